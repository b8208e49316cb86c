"""These letters and covers are drawn for the benchmark alone, and training never shows them.

They test whether the reader doubts what it does not know. The scribble is the weakest such test,
because the training scenes have scribbles too, although other code draws those.
"""

import cv2
import numpy as np

from vision.image.affine import Array
from vision.training.canvas import Canvas
from vision.training.deck_styles import ENGLISH, Alphabet
from vision.training.geometry import rotation
from vision.training.randomness import Rng, pick, random_angle
from vision.training.tables import Cover

LETTERS = "GNYΣЖ&"

# A cover is drawn in RGBA on a square of this many pixels, which spans this many index heights.
_DRAWING_SIDE = 128
_DRAWING_SPAN = 1.5
_CENTRE = (64, 64)
_METALS = ((190, 190, 195), (205, 170, 80), (165, 100, 60))
_PEG_COLOURS = ((200, 30, 30, 255), (30, 60, 170, 255), (30, 130, 60, 255))
_PEN_INKS = ((20, 20, 25, 255), (30, 40, 140, 255), (190, 30, 40, 255))


def random_alphabet(rng: Rng) -> Alphabet:
    """Return an alphabet with English numbers, and four of `LETTERS` for the other ranks."""
    letters = iter(rng.permutation(list(LETTERS)).tolist())
    return tuple(next(letters) if glyph.isalpha() else glyph for glyph in ENGLISH)


def _blank_drawing() -> Array:
    return np.zeros((_DRAWING_SIDE, _DRAWING_SIDE, 4), np.uint8)


def _paint(canvas: Canvas, drawing: Array, patch: Array, rank_centre: Array, angle: float) -> None:
    """Paint a drawing onto the canvas, with its centre near the rank's."""
    linear = patch[:, :2] @ rotation(angle) * _DRAWING_SPAN / _DRAWING_SIDE
    centre = rank_centre + patch[:, :2] @ canvas.rng.uniform((-0.15, -0.15), (0.15, 0))
    to_canvas = np.column_stack([linear, centre - linear @ _CENTRE])
    smooth = cv2.GaussianBlur(drawing, (0, 0), 0.8)
    warped = cv2.warpAffine(smooth, to_canvas, canvas.image.shape[1::-1])
    transparency = cv2.merge([255 - warped[..., 3]] * 3)
    background = cv2.multiply(canvas.image, transparency, scale=1 / 255)
    canvas.image[:] = cv2.add(background, warped[..., :3])


def cover_with_coin(canvas: Canvas, patch: Array, rank_centre: Array) -> None:
    """Paint a coin, which has a rim and a digit of its own."""
    rng, drawing = canvas.rng, _blank_drawing()
    metal = np.array(pick(rng, _METALS))
    bright, dull = [*metal.tolist(), 255], [*(metal * 0.65).tolist(), 255]
    radius = int(rng.integers(24, 32))
    cv2.circle(drawing, _CENTRE, radius, bright, cv2.FILLED)
    cv2.circle(drawing, _CENTRE, radius - 3, dull, 2)
    cv2.putText(drawing, pick(rng, "125"), (54, 74), cv2.FONT_HERSHEY_DUPLEX, 1, dull, 2)
    _paint(canvas, drawing, patch, rank_centre, random_angle(rng))


def cover_with_peg(canvas: Canvas, patch: Array, rank_centre: Array) -> None:
    """Paint a cribbage peg that lies across the rank, whose ends show on both sides."""
    rng, drawing = canvas.rng, _blank_drawing()
    colour = pick(rng, _PEG_COLOURS)
    cv2.line(drawing, (8, 64), (60, 64), colour, 10)  # the pin
    cv2.line(drawing, (45, 64), (112, 64), colour, int(rng.integers(18, 28)))  # the body
    cv2.line(drawing, (45, 60), (112, 60), (245, 245, 245, 255), 2)  # a highlight
    _paint(canvas, drawing, patch, rank_centre, pick(rng, [0, np.pi]) + rng.uniform(-0.7, 0.7))


def cover_with_scribble(canvas: Canvas, patch: Array, rank_centre: Array) -> None:
    """Paint a pen's straight strokes between random points."""
    rng, drawing = canvas.rng, _blank_drawing()
    ink = pick(rng, _PEN_INKS)
    points = rng.integers(42, 87, (14, 2), np.int32)
    cv2.polylines(drawing, [points], isClosed=False, color=ink, thickness=4)
    _paint(canvas, drawing, patch, rank_centre, angle=0)


def cover_with_sticker(canvas: Canvas, patch: Array, rank_centre: Array) -> None:
    """Paint a chequered square in two random colours."""
    rng, drawing = canvas.rng, _blank_drawing()
    colours = np.column_stack([rng.integers(0, 256, (2, 3)), (255, 255)])
    rows, columns = np.indices((54, 54)) // rng.integers(5, 14)
    drawing[37:91, 37:91] = colours[(rows + columns) % 2]
    _paint(canvas, drawing, patch, rank_centre, random_angle(rng))


COVERS: dict[str, Cover] = {
    "coin": cover_with_coin,
    "peg": cover_with_peg,
    "scribble": cover_with_scribble,
    "sticker": cover_with_sticker,
}
