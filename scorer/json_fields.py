"""Checked values out of a saved game's JSON. A null counts as left out."""

from typing import Any, TypeVar

from scorer.errors import GameError, quote

Fields = dict[str, Any]
T = TypeVar("T")


def damaged_field_error(fields: Fields, name: str) -> GameError:
    found = f"cannot be {quote(fields[name])}" if name in fields else "is missing"
    return GameError(f'The game is damaged: "{name}" {found}. Open another copy of it.')


def read_field(fields: Fields, name: str, kind: type[T], default: T | None = None) -> T:
    value = default if fields.get(name) is None else fields[name]
    if type(value) is not kind:
        raise damaged_field_error(fields, name)
    return value


def read_number(fields: Fields, name: str, highest: int) -> int:
    if not 0 <= (value := read_field(fields, name, int)) <= highest:
        raise damaged_field_error(fields, name)
    return value


def read_optional_number(fields: Fields, name: str, highest: int) -> int | None:
    return None if fields.get(name) is None else read_number(fields, name, highest)
