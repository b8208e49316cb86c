"""What a host hands to the page, and what it gets back. Both are plain values."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta, timezone
from functools import cached_property

from vision import Reading
from webapp.errors import InputError

MAX_FILE_BYTES = 50_000_000  # A backup of this size holds some eight thousand games.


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
    file: bytes = b""  # a saved game or a backup that the player chose

    @property
    def tap(self) -> str:
        """The code of the message on the button that was pressed."""
        return self.form.get("do", "")

    @property
    def now(self) -> datetime:
        """The time by the browser's clock and in its time zone, or by the host's without those."""
        try:
            zone = timezone(timedelta(minutes=int(self.form["utc_offset_minutes"])))
            return datetime.fromtimestamp(int(self.form["clock_ms"]) / 1000, zone)
        except (KeyError, ValueError, OverflowError, OSError):
            return datetime.now().astimezone()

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
    store: dict[str, str]  # texts by name, of which an empty one deletes its entry
    refused: str = ""  # why the tap was not used
    problem: str = ""  # the warning that the screen shows, which is that reason if there is one
    was_stale: bool = False  # the tap was meant for a screen that has gone
    needs: tuple[str, ...] = ()  # If there are any, the request must come again with these texts.

    def to_json(self) -> dict[str, object]:
        """Return what static/tab.js takes."""
        return asdict(self) | {"store": list(self.store.items())}
