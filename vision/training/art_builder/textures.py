"""This module draws table tops procedurally: wood, felt, checked cloth, marble and a busy print."""

import cv2
import numpy as np

from vision.image.affine import Array
from vision.training.randomness import Rng

_SIDE = 512  # pixels
_PRINT_SHAPES = 150


def _make_noise(rng: Rng, columns: int, rows: int) -> Array:
    """Return smooth noise of about unit strength, with this many cells across and down."""
    cells = rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(cells, (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC)


def _shade(colour: Array, brightness: Array) -> Array:
    return np.asarray((colour * brightness[..., None]).clip(0, 255), np.uint8)


def draw_wood(rng: Rng) -> Array:
    """Draw wavy growth rings with a fine grain along them."""
    across_grain = np.linspace(0, rng.uniform(40, 120), _SIDE)[:, None]
    rings = np.sin(across_grain + 3 * _make_noise(rng, 3, 8))
    colour = np.array([190, 135, 85]) * rng.uniform(0.4, 1.15) + rng.normal(0, 6, 3)
    return _shade(colour, 1 + 0.09 * rings + 0.06 * _make_noise(rng, 12, 256))


def draw_felt(rng: Rng) -> Array:
    """Draw one dull colour with fibres and faint blotches."""
    brightness = 1 + 0.07 * _make_noise(rng, 300, 300) + 0.04 * _make_noise(rng, 6, 6)
    return _shade(rng.uniform(15, 140, 3), brightness)


def draw_checks(rng: Rng) -> Array:
    """Draw a gingham tablecloth."""
    stripes = np.arange(_SIDE) // rng.integers(10, 60) % 2
    dye_strength = (stripes[:, None] + stripes)[..., None] / 2
    colour = 240 + (rng.uniform(20, 220, 3) - 240) * dye_strength
    return _shade(colour, 1 + 0.04 * _make_noise(rng, 256, 256))


def draw_marble(rng: Rng) -> Array:
    """Draw pale stone with dark veins."""
    turbulence = sum(_make_noise(rng, cells, cells) * 4 / cells for cells in (4, 12, 36, 108))
    veins = np.exp(-6 * np.abs(turbulence))
    return _shade(rng.uniform(150, 235) + rng.normal(0, 6, 3), 1 - 0.4 * veins)


def draw_print(rng: Rng) -> Array:
    """Draw a cloth strewn with spots and triangles, some of which pass for pips."""
    cloth = _shade(rng.uniform(120, 255, 3), 1 + 0.03 * _make_noise(rng, 200, 200))
    palette = rng.uniform(0, 230, (4, 3))
    for _ in range(_PRINT_SHAPES):
        centre, radius = rng.integers(0, _SIDE, 2), int(rng.integers(4, 26))
        colour = rng.choice(palette).tolist()
        if rng.random() < 0.5:
            cv2.circle(cloth, centre.tolist(), radius, colour, -1, cv2.LINE_AA)
        else:
            corners = centre + rng.integers(-radius, radius, (3, 2))
            cv2.fillPoly(cloth, [corners.astype(np.int32)], colour, cv2.LINE_AA)
    return cloth


TEXTURES = {
    "wood": draw_wood,
    "felt": draw_felt,
    "checks": draw_checks,
    "marble": draw_marble,
    "print": draw_print,
}
