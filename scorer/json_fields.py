"""Checked values out of a saved game's JSON. A null counts as left out."""

from typing import Any, TypeVar

from scorer.errors import GameError, quote

Fields = dict[str, Any]
T = TypeVar("T")


def damaged(fields: Fields, name: str) -> GameError:
    found = f"cannot be {quote(fields[name])}" if name in fields else "is missing"
    return GameError(f'The game is damaged: "{name}" {found}. Open another copy of it.')


def field(fields: Fields, name: str, kind: type[T], default: T | None = None) -> T:
    value = default if fields.get(name) is None else fields[name]
    if type(value) is not kind:
        raise damaged(fields, name)
    return value


def number(fields: Fields, name: str, highest: int) -> int:
    if not 0 <= (value := field(fields, name, int)) <= highest:
        raise damaged(fields, name)
    return value


def optional_number(fields: Fields, name: str, highest: int) -> int | None:
    return None if fields.get(name) is None else number(fields, name, highest)
