"""Letters and covers that training never shows, to test the kind and not the cases."""

import cv2
import numpy as np

from vision.affine import Array
from vision.training.art import Rng, pick
from vision.training.canvas import Canvas
from vision.training.layouts import turn
from vision.training.packs import ENGLISH
from vision.training.tables import Cover

LETTERS = "GNYΣЖ&"
_SIDE = 128  # pixels in a drawing, which spans one index's height and a half
_SPAN = 1.5


def marks(rng: Rng) -> tuple[str, ...]:
    """English numbers, and four of the letters."""
    letters = iter(rng.permutation(list(LETTERS)).tolist())
    return tuple(next(letters) if mark.isalpha() else mark for mark in ENGLISH)


def _lay(canvas: Canvas, drawing: Array, frame: Array, rank: Array, angle: float) -> None:
    """An RGBA drawing, with its middle near the rank's."""
    linear = frame[:, :2] @ turn(angle) * _SPAN / _SIDE
    middle = rank + frame[:, :2] @ canvas.rng.uniform((-0.15, -0.15), (0.15, 0))
    placed = np.column_stack([linear, middle - linear @ (_SIDE / 2, _SIDE / 2)])
    smooth = cv2.GaussianBlur(drawing, (0, 0), 0.8)
    laid = cv2.warpAffine(smooth, placed, canvas.image.shape[1::-1])
    under = cv2.multiply(canvas.image, cv2.merge([255 - laid[..., 3]] * 3), scale=1 / 255)
    canvas.image[:] = cv2.add(under, laid[..., :3])


def _blank() -> Array:
    return np.zeros((_SIDE, _SIDE, 4), np.uint8)


def coin(canvas: Canvas, frame: Array, rank: Array) -> None:
    """With a rim, and a figure of its own."""
    rng, drawing = canvas.rng, _blank()
    metal = np.array(pick(rng, [(190, 190, 195), (205, 170, 80), (165, 100, 60)]))
    bright, dull = ([*(metal * shade).tolist(), 255] for shade in (1, 0.65))
    radius = int(rng.integers(24, 32))
    cv2.circle(drawing, (64, 64), radius, bright, -1)
    cv2.circle(drawing, (64, 64), radius - 3, dull, 2)
    cv2.putText(drawing, pick(rng, "125"), (54, 74), cv2.FONT_HERSHEY_DUPLEX, 1, dull, 2)
    _lay(canvas, drawing, frame, rank, rng.uniform(0, 7))


def peg(canvas: Canvas, frame: Array, rank: Array) -> None:
    """A cribbage peg lying across, with the rank's ends showing on both sides."""
    rng, drawing = canvas.rng, _blank()
    colour = pick(rng, [(200, 30, 30, 255), (30, 60, 170, 255), (30, 130, 60, 255)])
    cv2.line(drawing, (8, 64), (60, 64), colour, 10)
    cv2.line(drawing, (45, 64), (112, 64), colour, int(rng.integers(18, 28)))
    cv2.line(drawing, (45, 60), (112, 60), (245, 245, 245, 255), 2)
    _lay(canvas, drawing, frame, rank, pick(rng, [0, np.pi]) + rng.uniform(-0.7, 0.7))


def scribble(canvas: Canvas, frame: Array, rank: Array) -> None:
    rng, drawing = canvas.rng, _blank()
    ink = pick(rng, [(20, 20, 25, 255), (30, 40, 140, 255), (190, 30, 40, 255)])
    cv2.polylines(drawing, [rng.integers(42, 87, (14, 2), np.int32)], False, ink, 4)
    _lay(canvas, drawing, frame, rank, 0)


def sticker(canvas: Canvas, frame: Array, rank: Array) -> None:
    """A chequered square."""
    rng, drawing = canvas.rng, _blank()
    colours = np.column_stack([rng.integers(0, 256, (2, 3)), (255, 255)])
    rows, columns = np.indices((54, 54)) // rng.integers(5, 14)
    drawing[37:91, 37:91] = colours[(rows + columns) % 2]
    _lay(canvas, drawing, frame, rank, rng.uniform(0, 7))


COVERS: dict[str, Cover] = {"coin": coin, "peg": peg, "scribble": scribble, "sticker": sticker}
