"""This module renders an AisleRiot card theme, which is one SVG sheet, and cuts it into cards."""

import io
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from scorer.cards import RANK_LETTERS
from vision.affine import Array
from vision.training.art import ArtError
from vision.training.art_builder.packages import SVG_RENDERER

CARD_WIDTH, CARD_HEIGHT = 290, 420  # pixels

# A sheet has a row for each suit, from the ace to the king, then a row of two jokers and a back.
_ROW_SUITS = "CDHS"
_COLUMNS, _ROWS = len(RANK_LETTERS), len(_ROW_SUITS) + 1
_JOKER_COLUMN, _BACK_COLUMN = 0, 2


@dataclass(frozen=True)
class DeckImages:
    """The RGB images of one deck."""

    faces: dict[str, Array]  # by card code, such as "5H"
    joker: Array
    back: Array


def _render_sheet(theme: Path) -> Array:
    """Rasterise the whole sheet on white, stretched so that each card has the standard size."""
    size = [f"--width={CARD_WIDTH * _COLUMNS}", f"--height={CARD_HEIGHT * _ROWS}"]
    command = [SVG_RENDERER, *size, "--background-color=white", str(theme.resolve())]
    result = subprocess.run(command, capture_output=True, check=False)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip()
        raise ArtError(f"{SVG_RENDERER} could not render {theme}: {reason}")
    return np.asarray(Image.open(io.BytesIO(result.stdout)).convert("RGB"))


def render_theme(theme: Path) -> DeckImages:
    """Return the faces, a joker and the back of the theme in this .svgz file."""
    rows = [np.hsplit(row, _COLUMNS) for row in np.vsplit(_render_sheet(theme), _ROWS)]
    *suit_rows, extras = rows
    faces = {
        rank + suit: face
        for suit, row in zip(_ROW_SUITS, suit_rows, strict=True)
        for rank, face in zip(RANK_LETTERS, row, strict=True)
    }
    return DeckImages(faces, extras[_JOKER_COLUMN], extras[_BACK_COLUMN])
