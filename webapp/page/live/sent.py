"""What the camera's script carries between requests, as text. The host keeps nothing."""

import json
from typing import Any

from webapp.errors import InputError
from webapp.page.dataclass_json import DAMAGE, from_json, to_json

DAMAGED = "What the camera saw was damaged on its way. Try again."


def sent_text(value: object) -> str:
    return json.dumps(to_json(value))


def parse_sent(kind: Any, text: str) -> Any:
    """Return the value of type `kind` that `sent_text` wrote."""
    try:
        return from_json(kind, json.loads(text))
    except DAMAGE as error:
        raise InputError(DAMAGED) from error
