"""What a host hands to the page, and what it gets back. Both are plain values."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property

from vision import Reading
from webapp.errors import InputError


@dataclass(frozen=True)
class Request:
    """One tap, or with no tap a request for the screen as it stands.

    The host reads any photo first. It passes the `reading`, or else the `photo_error`.
    """

    query: Mapping[str, str] = field(default_factory=dict)  # the fields of the address
    form: Mapping[str, str] = field(default_factory=dict)
    reading: Reading | None = None
    photo_error: str = ""
    photo_copy: str = ""  # a small picture as a data: URL, for a browser that runs no script
    file: bytes = b""  # a saved game that the player chose

    @property
    def tap(self) -> str:
        """The code of the message on the button that was pressed."""
        return self.form.get("do", "")

    @cached_property
    def stored(self) -> dict[str, str]:
        """The texts that the browser keeps and has sent, by name."""
        try:
            return {name: str(text) for name, text in json.loads(self.form["stored"]).items()}
        except KeyError:
            return {}
        except (ValueError, AttributeError, RecursionError) as error:
            raise InputError("What this browser keeps was damaged on its way. Reload.") from error


@dataclass(frozen=True)
class Reply:
    """The next screen, and what the browser must remember for the next tap."""

    html: str
    url: str  # relative to the page's root
    store: dict[str, str]  # to be written in this order; an empty text deletes the entry
    refused: str = ""  # why the tap was not used
    problem: str = ""  # the warning that the screen shows, which is that reason if there is one
    was_stale: bool = False  # the tap was meant for a screen that has gone

    def to_json(self) -> dict[str, object]:
        """Return what static/tab.js takes."""
        return asdict(self) | {"store": list(self.store.items())}
