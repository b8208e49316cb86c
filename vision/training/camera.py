"""What the room's light and a phone's camera do to a scene."""

from functools import cache

import cv2
import numpy as np

from vision.affine import Array
from vision.training.art import Rng, log_uniform, pick

_LIGHT_GRID = 96


def viewpoint(rng: Rng, tilt: float, roll: float) -> Array:
    """A homography from the table to the picture, with unit scale at the origin."""
    lean = np.sin(tilt) / rng.uniform(4.5, 9)
    tilted = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -lean, 1]])
    cos, sin = np.cos(roll), np.sin(roll)
    return np.asarray(np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ tilted)


@cache
def _grain(rows: int, columns: int) -> Array:
    return np.random.default_rng(0).standard_normal((rows + 64, columns + 64, 3), np.float32)


def _light(rng: Rng, harshness: float) -> tuple[Array, Array]:
    """The gain and the glare over the picture, on a coarse grid."""
    grid = (_LIGHT_GRID, _LIGHT_GRID)
    patches = rng.normal(0, rng.uniform(0.02, 0.3) * harshness, (3, 3)).astype(np.float32)
    gain = np.exp(cv2.resize(patches - patches.max(), grid, interpolation=cv2.INTER_CUBIC))
    if rng.random() < 0.3 * harshness:
        shadow = np.zeros(grid, np.float32)
        outline = rng.integers(-30, _LIGHT_GRID + 30, (rng.integers(3, 6), 2)).astype(np.int32)
        cv2.fillPoly(shadow, [outline], (rng.uniform(0.25, 0.75),))
        gain *= 1 - cv2.GaussianBlur(shadow, (0, 0), log_uniform(rng, 0.4, 4))
    glare = np.zeros(grid, np.float32)
    if rng.random() < 0.22 * harshness:
        y, x = np.ogrid[:_LIGHT_GRID, :_LIGHT_GRID]
        cx, cy = rng.uniform(10, _LIGHT_GRID - 10, 2)
        spot = np.exp(-((x - cx) ** 2 + (y - cy) ** 2) / log_uniform(rng, 10, 70) ** 2)
        glare += rng.uniform(0.3, 0.88) * spot
    return gain * (1 - glare), glare * 255


def _blur(image: Array, rng: Rng, index_pixels: float, harshness: float) -> Array:
    kind = rng.random() / harshness
    if kind < 0.22:
        length = round(index_pixels * rng.uniform(0.06, 0.3)) | 1
        streak = np.zeros((length, length), np.float32)
        angle = rng.uniform(0, np.pi)
        reach = np.array([np.cos(angle), np.sin(angle)]) * (length - 1) / 2
        ends = [np.rint(length // 2 + sign * reach).astype(int).tolist() for sign in (1, -1)]
        cv2.line(streak, ends[0], ends[1], (1,))
        return cv2.filter2D(image, -1, streak / streak.sum())
    if kind < 0.42:
        return cv2.GaussianBlur(image, (0, 0), index_pixels * rng.uniform(0.015, 0.06))
    soft = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 1.1))
    return cv2.addWeighted(image, 1.7, soft, -0.7, 0) if kind > 0.85 else soft


def photograph(image: Array, rng: Rng, index_pixels: float, harshness: float = 1.0) -> bytes:
    """An RGB scene as a JPEG. `harshness` runs from near 0, a good photo, to 1, any evening."""
    rows, columns = image.shape[:2]
    gain, glare = _light(rng, harshness)
    warmth = rng.uniform(-0.2, 0.25)
    exposure, noise = log_uniform(rng, 0.7, 1.6), log_uniform(rng, 0.5, 4)
    if rng.random() < 0.28 * harshness:
        warmth = rng.uniform(-0.1, 0.9)
        exposure = log_uniform(rng, 0.1, 0.6)
        # Small indices drown sooner, and a label that nobody could read teaches nothing.
        noise = min(rng.uniform(2, 7), exposure * index_pixels * 1.1)
    cast = np.exp(np.array([0, -0.35, -1]) * warmth + rng.normal(0, 0.035, 3))
    colour = (exposure * cast / cast.max()).astype(np.float32)
    lit: Array = _blur(image, rng, index_pixels, harshness).astype(np.float32)
    lit *= cv2.resize(gain[..., None] * colour, (columns, rows))
    if glare.any():
        lit += cv2.resize(glare[..., None] * np.minimum(colour * 1.1, 1), (columns, rows))
    top, left = rng.integers(64, size=2)
    lit = cv2.scaleAdd(_grain(rows, columns)[top : top + rows, left : left + columns], noise, lit)
    pixels = cv2.convertScaleAbs(cv2.max(lit, 0.0))
    curve = 255 * np.linspace(0, 1, 256) ** log_uniform(rng, 0.75, 1.25)
    pixels = cv2.LUT(pixels, curve.round().astype(np.uint8))
    order = cv2.COLOR_RGB2GRAY if rng.random() < 0.04 * harshness else cv2.COLOR_RGB2BGR
    quality = rng.integers(*pick(rng, [(30, 65), (70, 96), (80, 96), (80, 96)]))
    settings = [cv2.IMWRITE_JPEG_QUALITY, int(quality)]
    return cv2.imencode(".jpg", cv2.cvtColor(pixels, order), settings)[1].tobytes()
