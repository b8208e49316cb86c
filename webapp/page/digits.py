"""A number as it is keyed, a digit at a time."""

from scorer.muggins import MAX_CLAIM
from webapp.errors import InputError
from webapp.page.visit import Visit

DIGIT_TAPS = ("digit", "no-digit")


def digits_from(text: str) -> str:
    """From a link or a saved game, where anything but a number counts as none."""
    is_number = text.isascii() and text.isdecimal() and len(text) <= len(str(MAX_CLAIM))
    return text if is_number and int(text) <= MAX_CLAIM else ""


def digits_after(digits: str, visit: Visit) -> str:
    match visit.tap:
        case ["digit", digit] if digits_from(digit):
            if longer := digits_from(digits.lstrip("0") + digit):
                return longer
            raise InputError(f"{digits}{digit} is too many: the most is {MAX_CLAIM} at a time.")
        case ["no-digit"]:
            return digits[:-1]
    raise visit.unknown_tap()
