"""`CardReader` is the public, synchronous way to read photos on a computer."""

import os
from pathlib import Path

from scorer.cards import Card, CardLike, parse_any_card
from vision.coroutines import run_sync
from vision.image.photo import Photo
from vision.native.decoding import PhotoSource, open_photo
from vision.native.models import load_fusion, load_networks, shipped_folder
from vision.reader import read_cards
from vision.reading import Reading


class CardReader:
    """This reads the cards in photos. Make one and share it between threads.

    `models` is a folder of trained models to use in place of the shipped ones.

    >>> reading = CardReader().read("webapp/static/sample.jpg")
    >>> [str(seen.card) for seen in reading.cards]
    ['4C', '5H', '6S', 'JD', '5D']
    """

    def __init__(self, models: str | os.PathLike[str] | None = None) -> None:
        folder = Path(models) if models else shipped_folder()
        self._networks, self._fusion = load_networks(folder), load_fusion(folder)

    def read(
        self,
        photo: PhotoSource | Photo,
        *,
        expect: int | None = None,
        known: CardLike | None = None,
    ) -> Reading:
        """Read a path, bytes, an open file, a Pillow image or an RGB array.

        `expect` is how many cards there should be, and a missing one is then looked for harder.
        `known` is one of them that need not be in the photo, such as a starter already named.
        """
        if not isinstance(photo, Photo):
            photo = open_photo(photo)
        named = None if known is None else parse_any_card(known)
        card = named if isinstance(named, Card) else None  # A rank alone is no help.
        return run_sync(read_cards(self._networks, self._fusion, photo, expect, card))
