"""The web app's own errors live here, with the HTTP status and the JSON for any bad input.

The rules raise `scorer.CribbageError`, and a file that is no picture raises `vision.PhotoError`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from scorer.errors import CribbageError, EventError
from vision import Reading
from vision.errors import PhotoError, PhotoTooLargeError

# This is the answer when the error is cribsnap's own, and not the player's.
FAILURE_JSON: dict[str, object] = {
    "error": "Something went wrong in cribsnap. Try again, or enter the cards yourself.",
    "failure": True,
}


class InputError(ValueError):
    """An argument, a field or a link cannot be used.

    >>> from webapp import watch_film
    >>> watch_film("missing.mp4")
    Traceback (most recent call last):
    webapp.errors.InputError: missing.mp4: It cannot be opened: ...
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field  # The name of the form field in which it can be put right, if any.


class CardsInPhotoError(ValueError):
    """A photo has too few or too many cards to count or advise on."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading


class BusyError(RuntimeError):
    """More photos are waiting than the server will queue."""


@contextmanager
def about_field(name: str) -> Iterator[None]:
    """Raise any bad input within the block again as an InputError about the named form field."""
    try:
        yield
    except (CribbageError, InputError) as error:
        raise InputError(str(error), name) from error


def status_of(error: Exception) -> int:
    """Return the HTTP status with which to refuse a request that raised this error."""
    if isinstance(error, PhotoTooLargeError):
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE.value
    if isinstance(error, PhotoError):
        return HTTPStatus.UNSUPPORTED_MEDIA_TYPE.value
    if isinstance(error, CardsInPhotoError):
        return HTTPStatus.UNPROCESSABLE_ENTITY.value
    if isinstance(error, BusyError):
        return HTTPStatus.SERVICE_UNAVAILABLE.value
    return HTTPStatus.BAD_REQUEST.value


def error_json(error: Exception) -> dict[str, object]:
    """Return an error as JSON, with the event or the reading that caused it if there is one."""
    if isinstance(error, EventError):
        return {"error": str(error), "event": error.number}
    if isinstance(error, CardsInPhotoError):
        return {"error": str(error), "reading": error.reading.to_json()}
    return {"error": str(error)}
