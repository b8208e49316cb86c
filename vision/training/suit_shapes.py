"""This module draws the four suits in random proportions, from slender to plump.

Real decks differ more in their suits than the art does. A plump club is nearly a spade, and only
many examples teach where one ends and the other begins. Lengths are in heights of the suit.
"""

import cv2
import numpy as np

from vision.image.affine import Array
from vision.training.art import GlyphSet
from vision.training.randomness import Rng

_PIXELS = 120  # to a unit of length
_STEPS = np.linspace(0, 1, 16)[:, None]
_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])

Point = tuple[float, float]


def _curve(start: Point, first: Point, second: Point, end: Point) -> Array:
    """Return points along a cubic Bézier curve."""
    t = _STEPS
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.asarray(weights @ np.array([start, first, second, end]))


def _mirrored(right_half: Array) -> Array:
    return np.vstack([right_half, right_half[::-1] * (-1, 1)])


def _ink(*shapes: Array) -> Array:
    """Return the mask of some filled outlines, cropped tight."""
    mask = np.zeros((2 * _PIXELS, 2 * _PIXELS), np.uint8)
    for shape in shapes:
        points = ((shape + np.array([1, 0.5])) * _PIXELS).round().astype(np.int32)
        cv2.fillPoly(mask, [points], (255,), cv2.LINE_AA)
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


def _heart(rng: Rng) -> Array:
    notch, widest, lobe = rng.uniform((0.13, 0.22, 0.22), (0.32, 0.36, 0.3))
    shoulder, tip_width, tip_length = rng.uniform((0.12, 0.06, 0.14), (0.3, 0.24, 0.34))
    inner = _curve((0, notch), (0.04, notch * 0.4), (lobe - 0.12, 0), (lobe, 0))
    outer = _curve((lobe, 0), (lobe + 0.14, 0), (0.5, widest * 0.45), (0.5, widest))
    side = _curve((0.5, widest), (0.5, widest + shoulder), (tip_width, 1 - tip_length), (0, 1))
    return _mirrored(np.vstack([inner, outer, side]))


def _stem(rng: Rng) -> Array:
    neck, foot, flare = rng.uniform((0.012, 0.07, 0), (0.06, 0.24, 1))
    bend = neck + (foot - neck) * 0.5 * (1 - flare)
    side = _curve((neck, 0.45), (neck, 0.7), (bend, 0.88 + 0.1 * flare), (foot, 1))
    return _mirrored(side)


def _spade(rng: Rng) -> Array:
    body_height = rng.uniform(0.74, 0.9)
    body = _heart(rng) * (rng.uniform(0.72, 0.95), -body_height) + (0, body_height)
    return _ink(body, _stem(rng))


def _club(rng: Rng) -> Array:
    radius = rng.uniform(0.185, 0.29)
    # The lobes' centres are 1.4 to 2.3 radii apart, so that they always keep a notch between them.
    spread = radius * rng.uniform(0.85, 1.25)
    drop = min(0.9 - 2 * radius, radius * rng.uniform(1.3, 2))
    top = _CIRCLE * radius * (rng.uniform(0.85, 1.05), 1) + (0, radius)
    right = _CIRCLE * radius * rng.uniform(0.9, 1.02, 2) + (spread, radius + drop)
    middle = _CIRCLE * radius * rng.uniform(0.45, 0.8) + (0, radius + drop * 0.7)
    return _ink(top, right, right * (-1, 1), middle, _stem(rng))


def _diamond(rng: Rng) -> Array:
    hollowness = rng.uniform(1.85, 2.7)  # At 2 the sides are straight.
    return _ink(np.sign(_CIRCLE) * np.abs(_CIRCLE) ** hollowness * (0.4, 0.5) + (0, 0.5))


def draw_suits(rng: Rng) -> GlyphSet:
    """Return the ink of four newly invented suits."""
    return {"C": _club(rng), "D": _diamond(rng), "H": _ink(_heart(rng)), "S": _spade(rng)}
