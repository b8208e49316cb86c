"""These functions read checked values from a saved game's JSON. A null counts as left out."""

from typing import Any, TypeVar

from scorer.errors import GameError, quote

Fields = dict[str, Any]
_Value = TypeVar("_Value")


def damaged_field_error(fields: Fields, name: str) -> GameError:
    """Build the error for a field that is missing or has an impossible value."""
    value = fields.get(name)
    if value is None:
        problem = "is missing"
    elif isinstance(value, list | dict | bool):
        problem = "cannot be read"  # To quote it would show Python's notation.
    else:
        problem = f"cannot be {quote(value)}"
    return GameError(f'The game is damaged: "{name}" {problem}. Open another copy of it.')


def read_field(
    fields: Fields, name: str, kind: type[_Value], default: _Value | None = None
) -> _Value:
    """Return a field of exactly this type. Without a default, the field is required."""
    value = default if fields.get(name) is None else fields[name]
    # isinstance would take True for a number.
    if type(value) is not kind:
        raise damaged_field_error(fields, name)
    return value


def read_number(fields: Fields, name: str, highest: int) -> int:
    """Return a required whole number from 0 to `highest`."""
    value = read_field(fields, name, int)
    if not 0 <= value <= highest:
        raise damaged_field_error(fields, name)
    return value


def read_optional_number(fields: Fields, name: str, highest: int) -> int | None:
    """Return a whole number from 0 to `highest`, or None if it is left out."""
    if fields.get(name) is None:
        return None
    return read_number(fields, name, highest)
