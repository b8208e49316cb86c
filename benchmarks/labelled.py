"""This module lists the real photos in the outside data, with the cards that each one shows."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Labelled:
    """This is one photo and its ground truth."""

    photo: Path
    cards: frozenset[str]  # as codes, such as "TH"


def labelled_photos(shared: Path) -> list[Labelled]:
    """Return every photo that is listed in a `photos/*/labels.json` under the folder `shared`."""
    return [
        Labelled(labels_file.parent / name, frozenset(label["cards"]))
        for labels_file in sorted(shared.glob("photos/*/labels.json"))
        for name, label in json.loads(labels_file.read_bytes()).items()
    ]
