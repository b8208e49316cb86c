"""Photo in, cards out."""

from typing import TYPE_CHECKING

from vision.errors import ModelError, PhotoError
from vision.reading import Reading, SeenCard

if TYPE_CHECKING:
    from vision.native.card_reader import CardReader

__all__ = ["CardReader", "ModelError", "PhotoError", "Reading", "SeenCard"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that counting typed cards never waits for OpenCV.
    if name == "CardReader":
        from vision.native.card_reader import CardReader

        return CardReader
    raise AttributeError(f"module 'vision' has no attribute {name!r}")
