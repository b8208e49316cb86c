"""What a tab and its host tell each other about a photo.

A screen's photo input carries what the tab expects. The host reads the picture, and leaves a
`Snap`, or the error that it met, in the request's environment under `SNAP`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from scorer import parse_cards
from scorer.cards import DECK
from vision import Reading
from webapp import fields
from webapp.counting.photos import ExpectedCards

SNAP = "cribsnap.snap"
PHOTO_TAPS = ("photo", "sample", "frame")
_MAX_SIZES = 2


@dataclass(frozen=True)
class Snap:
    reading: Reading
    copy: str | None = None  # a small picture as a data: URL, unless the script has its own


def expected_by(form: Mapping[str, str]) -> ExpectedCards:
    words = filter(None, form.get("expect", "").split(",")[:_MAX_SIZES])
    sizes = tuple(fields.number({"expect": word}, "expect", 1, len(DECK)) or 1 for word in words)
    known = next(iter(parse_cards(form.get("known", ""))), None)
    return ExpectedCards(sizes, known, fields.flag(form, "with_starter") is not False)


def is_quick_frame(form: Mapping[str, str]) -> bool:
    return form.get("do") == "frame" and not fields.flag(form, "closely")
