"""Bad input that is neither a matter of the rules nor of the picture file."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision import Reading


class InputError(ValueError):
    """An argument, a field or a link that cannot be used."""


class CardsInPhotoError(ValueError):
    """A photo with too few or too many cards to count or advise on."""

    def __init__(self, message: str, reading: "Reading") -> None:
        super().__init__(message)
        self.reading = reading


class BusyError(RuntimeError):
    """More photos are waiting than the server will queue."""


def error_json(error: Exception) -> dict[str, object]:
    if isinstance(error, CardsInPhotoError):
        return {"error": str(error), "reading": error.reading.to_json()}
    return {"error": str(error)}
