"""What several test folders share."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import strategies

from scorer.cards import DECK, Card, parse_cards

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "webapp" / "static" / "sample.jpg"
SAMPLE_HAND, SAMPLE_STARTER, SAMPLE_TOTAL = {"4C", "5H", "6S", "JD"}, "5D", 17


def shared(name):
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"needs the outside data at ../shared/{name}")
    return path


def real_photo():
    """One of five cards, and their codes."""
    folder = shared("photos/krtg")
    labels = json.loads((folder / "labels.json").read_text())
    return folder / "9.jpg", set(labels["9.jpg"]["cards"])


def cases(name):
    return json.loads(shared(f"cases/{name}").read_text())


def distinct_cards(count):
    return strategies.lists(
        strategies.sampled_from(DECK), min_size=count, max_size=count, unique=True
    )


def seen(code, rivals="", runners_up="", faint=False, at=0):
    """A card as a reader would report it."""
    from vision import SeenCard

    others = tuple(parse_cards(rivals)) + tuple(parse_cards(runners_up))
    box = (100 + 150 * at, 200, 140 + 150 * at, 280)
    return SeenCard(Card.parse(code), 0.9, box, others, tuple(parse_cards(rivals)), faint)


class StagedReader:
    """Reports what a test has staged, to reach doubts that a good reader seldom has."""

    def stage(self, *cards, starter=None, maybe=(), problems=()):
        from vision import Reading

        listed = [seen(c) if isinstance(c, str) else c for c in cards]
        listed = [replace(c, box=seen("AS", at=n).box) for n, c in enumerate(listed)]
        sure = not maybe and not any(c.doubtful for c in listed)
        starter = starter and Card.parse(starter)
        self.reading = Reading(tuple(listed), tuple(maybe), starter, sure, 1000, 700, problems)

    def read(self, photo, **hints):
        return self.reading
