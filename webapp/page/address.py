"""Writing values as the fields of an address."""

from collections.abc import Mapping
from urllib.parse import urlencode

from scorer import Suit


def field_text(value: object) -> str:
    """Write one value. True and False are 1 and 0, a suit is its letter, and None is empty."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, Suit):
        return value.name[0]
    return str(value)


def text_fields(values: Mapping[str, object]) -> dict[str, str]:
    """Write each value, leaving out the empty ones."""
    texts = {name: field_text(value) for name, value in values.items()}
    return {name: text for name, text in texts.items() if text}


def build_query(values: Mapping[str, object]) -> str:
    return urlencode(text_fields(values))


def build_url(path: str, values: Mapping[str, object]) -> str:
    query = build_query(values)
    return f"{path}?{query}" if query else path
