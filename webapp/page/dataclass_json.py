"""Dataclasses as JSON values and back, by their type annotations.

This is for working state, which the browser holds between requests. Formats that must last from
one release to the next are written out by hand.
"""

import base64
import math
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from scorer.cards import AnyCard, Card, RankOnly, parse_any_card

# These are what `from_json` raises for a value that does not have the type.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)

_field_types = cache(get_type_hints)


def to_json(value: Any) -> Any:
    if isinstance(value, Card | RankOnly):
        return str(value)
    if is_dataclass(value):
        saved = {field.name: to_json(getattr(value, field.name)) for field in fields(value)}
        return {"class": type(value).__name__, **saved}
    if isinstance(value, complex):
        return [value.real, value.imag]
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, dict):
        return [to_json(pair) for pair in value.items()]
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    return value


def from_json(kind: Any, saved: Any) -> Any:
    """Return the value of type `kind` that `to_json` saved."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Card:
        return Card.parse(saved)
    if kind == AnyCard:
        return parse_any_card(saved)
    if origin is UnionType:
        return _from_union(arguments, saved)
    if origin is dict:
        key_kind, value_kind = arguments
        return {from_json(key_kind, key): from_json(value_kind, item) for key, item in saved}
    if origin is tuple and ... not in arguments:
        return tuple(from_json(of, item) for of, item in zip(arguments, saved, strict=True))
    if kind is bytes:
        return base64.b64decode(saved)
    if origin in (tuple, list):
        return origin(from_json(arguments[0], item) for item in saved)
    if kind is complex:
        parts = saved if isinstance(saved, list) else [saved]
        return complex(*(from_json(float, part) for part in parts))
    if kind is float and not math.isfinite(saved):
        raise ValueError("It is not a number.")
    if is_dataclass(kind) and isinstance(kind, type):
        return kind(**{name: from_json(of, saved[name]) for name, of in _field_types(kind).items()})
    return kind(saved)


def _from_union(kinds: tuple[Any, ...], saved: Any) -> Any:
    """Read a value that may be None, or that is one of several dataclasses."""
    if saved is None and NoneType in kinds:
        return None
    if isinstance(saved, dict):
        return from_json({kind.__name__: kind for kind in kinds}[saved["class"]], saved)
    return from_json(kinds[0], saved)
