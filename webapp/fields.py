"""These functions parse the values in a form, a link or a JSON body.

Each is named for what it returns, so that a call reads as `fields.flag(body, "crib")`. An empty
value counts as not given, and a bad one raises an error that a player can read.
"""

from collections.abc import Mapping

from scorer.cards import AnyCard, parse_any_card
from scorer.errors import quote
from scorer.muggins import Claim, parse_claim
from scorer.rules import STANDARD, Rules, rules_for_game
from scorer.suits import Suits
from webapp.errors import InputError

Fields = Mapping[str, object]

_TRUE_WORDS = ("true", "1", "on", "yes")
_FALSE_WORDS = ("false", "0", "off", "no")
_MAX_DIGITS = 11  # Python refuses to convert a very long number, with an error of its own.


def _get_value(fields: Fields, name: str) -> object:
    """Return a field's value, or None if it is missing or blank."""
    value = fields.get(name)
    if isinstance(value, str) and not value.strip():
        return None
    return value


def _normalize(value: object) -> str:
    return str(value).strip().lower()


def flag(fields: Fields, name: str) -> bool | None:
    """Parse a field as true or false, or return None if it was not given."""
    value = _get_value(fields, name)
    if value is None:
        return None
    if _normalize(value) in _TRUE_WORDS:
        return True
    if _normalize(value) in _FALSE_WORDS:
        return False
    raise InputError(f'"{name}" cannot be {quote(value)}. Give true or false.')


def number(fields: Fields, name: str, lowest: int, highest: int) -> int | None:
    """Parse a field as a whole number within limits, or return None if it was not given."""
    value = _get_value(fields, name)
    if value is None:
        return None
    text = _normalize(value)
    if text.isdecimal() and len(text) <= _MAX_DIGITS and lowest <= int(text) <= highest:
        return int(text)
    raise InputError(f'"{name}" cannot be {quote(value)}. Give {lowest} to {highest}.')


def card(fields: Fields, name: str) -> AnyCard | None:
    """Parse a field as a card or a rank alone, or return None if it was not given."""
    value = _get_value(fields, name)
    return None if value is None else parse_any_card(str(value))


def card_words(fields: Fields, name: str) -> list[str]:
    """Return a required field of cards, given as one string or as a list, ready for parsing."""
    value = fields.get(name)
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [str(word) for word in value]
    problem = "is missing" if value is None else f"cannot be {quote(value)}"
    raise InputError(f'"{name}" {problem}. Give a list of cards, such as ["5H", "JC"].')


def optional_card_words(fields: Fields, name: str) -> list[str]:
    """Return what `card_words` does, or nothing if the field was not given."""
    return [] if _get_value(fields, name) is None else card_words(fields, name)


def score(fields: Fields) -> object:
    """Return the field "score", ready for parsing, or None if it was not given."""
    return _get_value(fields, "score")


def suits(fields: Fields) -> Suits | None:
    """Parse the field "suits", which answers a question about a count of ranks alone."""
    value = _get_value(fields, "suits")
    if value is None:
        return None
    if _normalize(value) not in tuple(Suits):
        raise InputError(f'"suits" cannot be {quote(value)}. Give {", ".join(Suits)}.')
    return Suits(_normalize(value))


def rules(fields: Fields) -> Rules:
    """Return the rules of the game that the field "game" names, or else those of six-card."""
    return rules_for_game(_normalize(_get_value(fields, "game") or STANDARD.game))


def claim(fields: Fields) -> Claim:
    """Parse the field "claim", with "muggins", "really_19" and "penalty", which qualify it."""
    points = _get_value(fields, "claim")
    return Claim(
        points=None if points is None else parse_claim(points),
        muggins=flag(fields, "muggins") is not False,
        literal=bool(flag(fields, "really_19")),
        penalty=flag(fields, "penalty") is not False,
    )
