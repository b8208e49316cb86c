"""The tests in this folder hold cribsnap to other people's photos, card art and scores.

That data is not part of the project. It is looked for in a folder ../shared beside the clone, and
the run stops before its first test if any of it is missing.
"""

import pytest

from tests.support import OUTSIDE_DATA

REQUIRED_FOLDERS = {
    "photos": "labelled photos of cards",
    "photos-french": "labelled photos of French decks",
    "faults": "photos that each show one kind of hard case",
    "art": "card faces, backs and tables to render scenes from",
    "cases": "reference scores, and the places of the cards' corners in the photos",
    "tools": "the scripts that degrade, film and grade the photos",
}


def pytest_configure():
    missing = [
        f"  ../shared/{name}: {contents}"
        for name, contents in REQUIRED_FOLDERS.items()
        if not (OUTSIDE_DATA / name).is_dir()
    ]
    if missing:
        heading = "The accuracy tests need outside data, and these folders of it are missing:"
        raise pytest.UsageError("\n".join([heading, *missing]))
