"""Values from a form, a link or a JSON body. An empty one counts as not given."""

from collections.abc import Mapping

from scorer.cards import AnyCard, parse_any_card
from scorer.errors import quote
from scorer.muggins import Claim, parse_claim
from scorer.rules import STANDARD, Rules, rules_for_game
from scorer.suits import Suits
from webapp.errors import InputError

Fields = Mapping[str, object]

_WORDS = dict.fromkeys(("true", "1", "on", "yes"), True)
_WORDS |= dict.fromkeys(("false", "0", "off", "no"), False)


def _given(fields: Fields, name: str) -> object:
    value = fields.get(name)
    return None if isinstance(value, str) and not value.strip() else value


def flag(fields: Fields, name: str) -> bool | None:
    if (value := _given(fields, name)) is None:
        return None
    if (word := str(value).strip().lower()) not in _WORDS:
        raise InputError(f'"{name}" cannot be {quote(value)}. Give true or false.')
    return _WORDS[word]


def number(fields: Fields, name: str, lowest: int, highest: int) -> int | None:
    if (value := _given(fields, name)) is None:
        return None
    text = str(value).strip()
    if not (text.isdecimal() and len(text) < 12 and lowest <= int(text) <= highest):
        raise InputError(f'"{name}" cannot be {quote(value)}. Give {lowest} to {highest}.')
    return int(text)


def card(fields: Fields, name: str) -> AnyCard | None:
    value = _given(fields, name)
    return None if value is None else parse_any_card(str(value))


def card_words(fields: Fields, name: str) -> list[str]:
    value = fields.get(name)
    if not isinstance(value, str | list):
        found = "is missing" if value is None else f"cannot be {quote(value)}"
        raise InputError(f'"{name}" {found}. Give a list of cards, such as ["5H", "JC"].')
    return [value] if isinstance(value, str) else [str(word) for word in value]


def suits(fields: Fields) -> Suits | None:
    if (value := _given(fields, "suits")) is None:
        return None
    if (word := str(value).strip().lower()) not in tuple(Suits):
        raise InputError(f'"suits" cannot be {quote(value)}. Give {", ".join(Suits)}.')
    return Suits(word)


def rules(fields: Fields) -> Rules:
    return rules_for_game(str(_given(fields, "game") or STANDARD.game).strip().lower())


def claim(fields: Fields) -> Claim:
    points = _given(fields, "claim")
    return Claim(
        points=None if points is None else parse_claim(points),
        muggins=flag(fields, "muggins") is not False,
        literal=bool(flag(fields, "really_19")),
        penalty=flag(fields, "penalty") is not False,
    )
