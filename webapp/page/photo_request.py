"""What a host needs to know to read a tap's photo. The screen puts it in the photo's form."""

from collections.abc import Mapping

from scorer.cards import DECK, parse_suited_cards
from webapp import fields
from webapp.counting.photos import ExpectedCards

PHOTO_TAPS = ("photo", "sample", "frame")  # The host reads a picture before it answers these.
_MAX_SIZES = 3


def expected_cards(form: Mapping[str, str]) -> ExpectedCards:
    """Read back what the `expecting` macro wrote."""
    words = [word for word in form.get("expect", "").split(",")[:_MAX_SIZES] if word]
    sizes = tuple(fields.number({"expect": word}, "expect", 1, len(DECK)) or 1 for word in words)
    known = next(iter(parse_suited_cards(form.get("known", ""))), None)
    return ExpectedCards(sizes, known, fields.flag(form, "with_starter") is not False)


def is_quick_frame(form: Mapping[str, str]) -> bool:
    """Say whether the picture is a live frame that should be read quickly, not closely."""
    return form.get("do") == "frame" and not fields.flag(form, "closely")
