"""Bad input that is neither a matter of the rules nor of the picture file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from scorer.errors import CribbageError, EventError

if TYPE_CHECKING:
    from vision import Reading


class InputError(ValueError):
    """An argument, a field or a link that cannot be used."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field  # of a form, where it can be put right


@contextmanager
def about_field(name: str) -> Iterator[None]:
    try:
        yield
    except (CribbageError, InputError) as error:
        raise InputError(str(error), name) from error


class CardsInPhotoError(ValueError):
    """A photo with too few or too many cards to count or advise on."""

    def __init__(self, message: str, reading: "Reading") -> None:
        super().__init__(message)
        self.reading = reading


class BusyError(RuntimeError):
    """More photos are waiting than the server will queue."""


def status_of(error: Exception) -> int:
    """The HTTP status for bad input."""
    from vision.errors import PhotoError, PhotoTooLargeError

    statuses = {PhotoTooLargeError: 413, PhotoError: 415, CardsInPhotoError: 422, BusyError: 503}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 400)


def error_json(error: Exception) -> dict[str, object]:
    if isinstance(error, EventError):
        return {"error": str(error), "event": error.number}
    if isinstance(error, CardsInPhotoError):
        return {"error": str(error), "reading": error.reading.to_json()}
    return {"error": str(error)}
