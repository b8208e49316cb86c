"""The pad for a claim or a score: one tap for a common number, and digits for any other.

Its whole state is `digits`, which is None while the one-tap keys are up.
"""

from collections.abc import Callable
from dataclasses import dataclass

from scorer.muggins import MAX_CLAIM
from webapp.page.messages import Message
from webapp.page.view import Button, Buttons

_HIGHEST_ONE_TAP_NUMBER = 16
_DIGIT_KEYS = "1234567890"


@dataclass(frozen=True)
class Points(Message):
    """Give this number as the pad's answer."""

    points: int


@dataclass(frozen=True)
class EnterDigits(Message):
    """Give the digits keyed so far as the pad's answer."""


@dataclass(frozen=True)
class Digit(Message):
    """Key a digit. An empty one only brings the digit keys up."""

    digit: str


@dataclass(frozen=True)
class DeleteDigit(Message):
    """Delete the last digit or, with none left, go back to the one-tap keys."""


def is_valid(digits: str) -> bool:
    is_number = digits.isascii() and digits.isdecimal() and len(digits) <= len(str(MAX_CLAIM))
    return is_number and int(digits) <= MAX_CLAIM


def update_digits(digits: str | None, message: Digit | DeleteDigit) -> str | None:
    if isinstance(message, Digit):
        return (digits or "").lstrip("0") + message.digit
    return digits[:-1] if digits else None


def answer_of(digits: str | None, message: Points | EnterDigits) -> int:
    return message.points if isinstance(message, Points) else int(digits or 0)


def number_buttons(
    digits: str | None,
    verb: str,
    accepts: Callable[[int], bool] = lambda _: True,
    highest: int = _HIGHEST_ONE_TAP_NUMBER,
) -> Buttons:
    """Make the pad's keys. `verb` labels the Enter key, and `accepts` says what may be given."""
    if digits is None:
        numbers = [
            Button(Points(points), str(points), "key", enabled=accepts(points))
            for points in range(highest + 1)
        ]
        # A computer's keyboard goes straight to digits, or "14" would be taken as 1.
        typing = [Button(Digit(digit), digit, kind="hidden", key=digit) for digit in _DIGIT_KEYS]
        return {"numbers": [*numbers, Button(Digit(""), "More", "key word"), *typing]}
    keys = [
        Button(
            Digit(digit),
            digit,
            "key",
            enabled=is_valid(digits.lstrip("0") + digit),
            key=digit,
            repeats=True,
        )
        for digit in _DIGIT_KEYS
    ]
    delete = Button(DeleteDigit(), "Delete", "key", "icon", icon="delete", key="BACKSPACE")
    can_enter = bool(digits) and accepts(int(digits))
    enter = Button(
        EnterDigits(), f"{verb} {digits}".strip(), "main span-4", enabled=can_enter, key="ENTER"
    )
    return {"digits": [*keys, delete, enter]}
