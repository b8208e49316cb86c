"""The base of all messages, and those that several tabs share.

A message is one thing that a player can do. A screen's buttons each hold one, and a tap comes back
as that message's `code`.
"""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import ClassVar

from vision import Reading
from webapp.page.address import field_text
from webapp.page.live.sent import parse_sent
from webapp.page.request import Request

_PHOTO_ID = re.compile("[0-9a-f]{1,20}")
_NO_PHOTO = "No photo came. Choose one, or tap the cards."


@cache
def _hyphenated(class_name: str) -> str:
    return re.sub("(?<=.)([A-Z])", r"-\1", class_name).lower()


@dataclass(frozen=True)
class Message:
    """A field with `compare=False` is no part of the code, and `completed_from` fills it in."""

    # Most taps are meant for the screen that was showing, and are refused on any other.
    works_on_any_screen: ClassVar[bool] = False
    sends_form: ClassVar[bool] = False  # Its button sends what is typed on the screen.

    @property
    def code(self) -> str:
        """The text that stands for this message in a button, such as `lay:5`."""
        values = [getattr(self, part.name) for part in fields(self) if part.compare]
        return ":".join([_hyphenated(type(self).__name__), *map(field_text, values)])

    def completed_from(self, request: Request) -> "Message":
        """Return the message with whatever came beside the tap, such as a form or a photo."""
        return self


@dataclass(frozen=True)
class FormMessage(Message):
    """A message that brings the fields of the form that its button is in."""

    sends_form: ClassVar[bool] = True
    form: Mapping[str, str] = field(default_factory=dict, compare=False, kw_only=True)

    def completed_from(self, request: Request) -> Message:
        return replace(self, form=request.form)


@dataclass(frozen=True)
class Back(Message):
    """Leave this screen for the one before. The phone's own Back button sends it too."""


@dataclass(frozen=True)
class OpenAbout(Message):
    """Show the screen about privacy, installing and the licence."""


@dataclass(frozen=True)
class CardsSeen(Message):
    """The reader has read a picture. The browser keeps a small copy of it under `photo_id`."""

    reading: Reading
    photo_id: str = ""


@dataclass(frozen=True)
class PhotoFailed(Message):
    """A file could not be read as a picture."""

    reason: str


def _photo_id(request: Request) -> str:
    given = request.form.get("photo_id", "")
    return given if _PHOTO_ID.fullmatch(given) else secrets.token_hex(4)


@dataclass(frozen=True)
class Photo(Message):
    """Send a photo. It reaches `update` as `CardsSeen` or `PhotoFailed`."""

    def completed_from(self, request: Request) -> Message:
        if request.reading is None:
            return PhotoFailed(request.photo_error or _NO_PHOTO)
        return CardsSeen(request.reading, _photo_id(request))


@dataclass(frozen=True)
class Sample(Photo):
    """Send the sample photo that comes with cribsnap."""


@dataclass(frozen=True)
class CameraSettled(Message):
    """The script sends this when the live camera's frames agree. It becomes `CardsSeen`."""

    def completed_from(self, request: Request) -> Message:
        return CardsSeen(parse_sent(Reading, request.form.get("seen", "")), _photo_id(request))
