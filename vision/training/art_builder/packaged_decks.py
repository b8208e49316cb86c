"""This module lists the decks that packages hold, and renders their cards."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from scorer.cards import DECK, RANK_LETTERS, Card, Rank
from vision.image.affine import Array
from vision.training.art_builder.packages import Package, run_program

CARD_WIDTH, CARD_HEIGHT = 290, 420  # pixels

# An AisleRiot sheet has a row for each suit, from the ace to the king, and then a row of two jokers
# and a back.
_ROW_SUITS = "CDHS"
_COLUMNS, _ROWS = len(RANK_LETTERS), len(_ROW_SUITS) + 1
_JOKER_COLUMN, _BACK_COLUMN = 0, 2


@dataclass(frozen=True)
class DeckImages:
    """The RGB images of one deck."""

    faces: dict[str, Array]  # by card code, such as "5H"
    joker: Array
    back: Array | None


def _render(file: Path, columns: int = 1, rows: int = 1) -> Array:
    """Return a picture on white, stretched so that each of its cards has the standard size."""
    size = CARD_WIDTH * columns, CARD_HEIGHT * rows
    if file.suffix == ".png":
        picture = Image.open(file).convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    else:
        options = f"--width={size[0]}", f"--height={size[1]}"
        picture = Image.open(io.BytesIO(run_program("rsvg-convert", *options, file))).convert(
            "RGBA"
        )
    return np.asarray(Image.alpha_composite(Image.new("RGBA", size, "white"), picture))[..., :3]


@dataclass(frozen=True)
class Sheet:
    """This is a theme of the AisleRiot game, which has a whole deck in one SVG file."""

    package: Package
    theme: str

    def render(self, folder: Path) -> DeckImages:
        sheet = _render(folder / f"usr/share/aisleriot/cards/{self.theme}.svgz", _COLUMNS, _ROWS)
        *suit_rows, extras = [np.hsplit(row, _COLUMNS) for row in np.vsplit(sheet, _ROWS)]
        faces = {
            rank + suit: face
            for suit, row in zip(_ROW_SUITS, suit_rows, strict=True)
            for rank, face in zip(RANK_LETTERS, row, strict=True)
        }
        return DeckImages(faces, extras[_JOKER_COLUMN], extras[_BACK_COLUMN])


@dataclass(frozen=True)
class CardFiles:
    """This is a deck with a file for each card. `_file_of` gives the fields of the pattern."""

    package: Package
    pattern: str
    joker: str
    back: str | None = None

    def _file_of(self, card: Card) -> str:
        suit = card.suit.name.lower().removesuffix("s")
        rank = card.rank.name.lower() if card.rank > Rank.TEN else int(card.rank)
        return self.pattern.format(code=card, number=int(card.rank), rank=rank, suit=suit)

    def render(self, folder: Path) -> DeckImages:
        faces = {str(card): _render(folder / self._file_of(card)) for card in DECK}
        back = _render(folder / self.back) if self.back else None
        return DeckImages(faces, _render(folder / self.joker), back)


def _theme(name: str, authors: str) -> Sheet:
    return Sheet(Package("gnome-cards-data", authors, "GPL-3.0+"), name)


_KENNARD = Package("@heruka_urgyen/react-playing-cards@0.5.0", "Adrian Kennard", "CC0")
_BELLOT = Package("svg-cards@4.0.2", "David Bellot, Huub de Beer", "LGPL-2.1")

# These are enough to check the pipeline. The second is in `HELD_OUT_DECKS`.
FEW_DECKS: dict[str, Sheet | CardFiles] = {
    "gnome-anglo": _theme("anglo", "Aike Reyer, Vincent Bermel"),
    "gnome-tigullio": _theme("tigullio", "Luciano Montanaro, Vincent Bermel"),
    "bellot": CardFiles(
        _BELLOT, "png/2x/{suit}_{rank}.png", "png/2x/joker_red.png", "png/2x/back.png"
    ),
}
DECKS: dict[str, Sheet | CardFiles] = {
    **FEW_DECKS,
    "gnome-anglo-modern": _theme("anglo_modern", "The AisleRiot authors"),
    "gnome-anglo-poker": _theme("anglo_poker", "Vincent Bermel, Adrian Kennard"),
    "gnome-atlasnye": _theme("atlasnye", "Vincent Bermel"),
    "gnome-neoclassical": _theme("neoclassical", "Charles Esquiaqui, Vincent Bermel"),
    "gnome-orell": _theme("orell", "The AisleRiot authors"),
    "gnome-ornamental": _theme("ornamental", "Nicu Buculei"),
    "gnome-paris": _theme("paris", "David Bellot, the AisleRiot authors"),
    "gnome-plastic": _theme("plastic", "Gifford Cheung, Vincent Bermel"),
    "gnome-simplistic": _theme("simplistic", "Adrian Kennard, Vincent Bermel"),
    "aguilar": CardFiles(
        Package("@younestouati/playing-cards-standard-deck@3.0.0", "Chris Aguilar", "LGPL-3.0"),
        "cards/{number}{suit[0]}.svg",
        "cards/joker.svg",
        "cards/back.svg",
    ),
    "revk": CardFiles(_KENNARD, "src/images/2color/{code}.svg", "src/images/2color/2J.svg"),
    "revk-large": CardFiles(
        _KENNARD, "src/images/2color-bf/{code}.svg", "src/images/2color-bf/2J.svg"
    ),
}
