"""Constants and helpers that several test folders share."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import strategies

from scorer.cards import DECK, Card, parse_cards
from vision import Reading, SeenCard

ROOT = Path(__file__).parent.parent
# Other people's photos, art and scores, which only tests/accuracy may use.
OUTSIDE_DATA = ROOT.parent / "shared"

SAMPLE = ROOT / "webapp" / "static" / "sample.jpg"
SAMPLE_HAND = {"4C", "5H", "6S", "JD"}
SAMPLE_STARTER = "5D"
SAMPLE_TOTAL = 17


def shared(name):
    """Return the path of a file or folder in the outside data, or fail if it is not there."""
    path = OUTSIDE_DATA / name
    if not path.exists():
        pytest.fail(f"This test needs the outside data at ../shared/{name}.", pytrace=False)
    return path


def real_photo():
    """Return the path of a real photo of five cards in the outside data, and the cards' codes."""
    folder = shared("photos/krtg")
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    return folder / "9.jpg", set(labels["9.jpg"]["cards"])


def cases(name):
    """Load a JSON file of reference answers from the outside data."""
    return json.loads(shared(f"cases/{name}").read_text(encoding="utf-8"))


def require_program(*names):
    """Return the path of the first of these programs that is installed, or fail if none is."""
    for name in names:
        if path := shutil.which(name):
            return path
    wanted = " or ".join(names)
    pytest.fail(f"This test needs {wanted}. Install it, and put it on the PATH.", pytrace=False)


def distinct_cards(count):
    """Return a Hypothesis strategy for lists of `count` different cards."""
    return strategies.lists(
        strategies.sampled_from(DECK), min_size=count, max_size=count, unique=True
    )


def _box_in_row(position):
    left = 100 + 150 * position
    return (left, 200, left + 40, 280)


def seen(code, rivals="", runners_up="", faint=False, at=0):
    """Make a card as the reader would report it, lying at position `at` in a row.

    `rivals` are other cards that it may well be, and `runners_up` are less likely ones.
    """
    rival_cards = tuple(parse_cards(rivals))
    alternatives = rival_cards + tuple(parse_cards(runners_up))
    return SeenCard(Card.parse(code), 0.9, _box_in_row(at), alternatives, rival_cards, faint)


class StagedReader:
    """This stand-in for the card reader reports whatever a test has staged.

    It lets a test reach the doubts that the real reader seldom has.
    """

    def stage(self, *cards, starter=None, maybe=(), problems=()):
        """Set the reading of every later photo. Each card is a code, or a result of `seen`."""
        row = []
        for position, card in enumerate(cards):
            seen_card = seen(card) if isinstance(card, str) else card
            row.append(replace(seen_card, box=_box_in_row(position)))
        sure = not maybe and not any(card.doubtful for card in row)
        starter_card = Card.parse(starter) if starter else None
        width, height = 1000, 700
        self.reading = Reading(
            tuple(row), tuple(maybe), starter_card, sure, width, height, problems
        )

    def read(self, photo, **hints):
        return self.reading
