"""This package reads the playing cards in a photo.

`CardReader.read` takes a photo and returns a `Reading`. To learn how it works, start with the
docstring of `vision/reader.py`.
"""

from typing import TYPE_CHECKING

from vision.errors import ModelError, PhotoError
from vision.reading import Reading, SeenCard

if TYPE_CHECKING:
    from vision.native.card_reader import CardReader

__all__ = ["CardReader", "ModelError", "PhotoError", "Reading", "SeenCard"]


def __getattr__(name: str) -> object:
    """Import `CardReader` on first use, so that counting typed cards never waits for OpenCV."""
    if name == "CardReader":
        from vision.native.card_reader import CardReader

        return CardReader
    raise AttributeError(f"module 'vision' has no attribute {name!r}")
