"""This module simulates what a room's light and a phone's camera do to a scene.

*Harshness* scales how often and how badly things go wrong. Near 0 it gives a good photo, and at 1
it gives the full range of a bad evening.
"""

from functools import cache

import cv2
import numpy as np

from vision.image.affine import Array
from vision.training.geometry import rotation, to_homography
from vision.training.randomness import Rng, log_uniform, pick

_CAMERA_DISTANCES = (4.5, 9)  # in card heights
_LIGHT_GRID_SIDE = 96  # Light varies slowly, so it is worked out on a coarse grid.
_NOISE_MARGIN = 64  # Each photo cuts its noise from one larger sheet, at an offset of up to this.
_WARM_CAST = np.array([0, -0.35, -1])  # the logarithm of a lamp's gain in red, green and blue
_JPEG_QUALITY_RANGES = ((30, 65), (70, 96), (80, 96), (80, 96))

# The share of photos with each effect, at a harshness of 1.
_SHADOW_SHARE = 0.3
_GLARE_SHARE = 0.22
_DIM_SHARE = 0.28
_GREYSCALE_SHARE = 0.04
_SPECKLED_SHARE = 0.06
# One roll chooses the blur. It is shake below the first of these, and defocus below the second.
_MAX_SHAKE_ROLL = 0.22
_MAX_DEFOCUS_ROLL = 0.42
_MIN_SHARPENING_ROLL = 0.85


def viewpoint(rng: Rng, tilt: float, roll: float) -> Array:
    """Return a homography from the table to the picture, with unit scale at the origin.

    `tilt` is the camera's angle from straight down, and `roll` turns the picture. Both are radians.
    """
    perspective = np.sin(tilt) / rng.uniform(*_CAMERA_DISTANCES)
    tilted = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -perspective, 1]])
    return np.asarray(to_homography(rotation(roll), np.zeros(2)) @ tilted)


def _draw_shadow(rng: Rng) -> Array:
    """Return the share of the light that a soft-edged polygon takes from each cell of the grid."""
    shadow = np.zeros((_LIGHT_GRID_SIDE, _LIGHT_GRID_SIDE), np.float32)
    corner_count = rng.integers(3, 6)
    outline = rng.integers(-30, _LIGHT_GRID_SIDE + 30, (corner_count, 2)).astype(np.int32)
    cv2.fillPoly(shadow, [outline], (rng.uniform(0.25, 0.75),))
    return cv2.GaussianBlur(shadow, (0, 0), log_uniform(rng, 0.4, 4))


def _draw_glare(rng: Rng) -> Array:
    """Return the opacity of a round patch of white glare in each cell of the grid."""
    y, x = np.ogrid[:_LIGHT_GRID_SIDE, :_LIGHT_GRID_SIDE]
    centre_x, centre_y = rng.uniform(10, _LIGHT_GRID_SIDE - 10, 2)
    radius = log_uniform(rng, 10, 70)
    falloff = np.exp(-((x - centre_x) ** 2 + (y - centre_y) ** 2) / radius**2)
    return np.asarray(rng.uniform(0.3, 0.88) * falloff)


def _choose_light(rng: Rng, harshness: float) -> tuple[Array, Array]:
    """Return the gain and the added grey levels for each cell of the grid."""
    grid_size = (_LIGHT_GRID_SIDE, _LIGHT_GRID_SIDE)
    unevenness = rng.uniform(0.02, 0.3) * harshness
    log_gains = rng.normal(0, unevenness, (3, 3)).astype(np.float32)
    gain = np.exp(cv2.resize(log_gains - log_gains.max(), grid_size, interpolation=cv2.INTER_CUBIC))
    if rng.random() < _SHADOW_SHARE * harshness:
        gain *= 1 - _draw_shadow(rng)
    glare = np.zeros(grid_size, np.float32)
    if rng.random() < _GLARE_SHARE * harshness:
        glare += _draw_glare(rng)
    return gain * (1 - glare), glare * 255


def _choose_exposure(rng: Rng, index_pixels: float, harshness: float) -> tuple[Array, float]:
    """Return the gain in red, green and blue, and the sensor's noise in grey levels."""
    warmth = rng.uniform(-0.2, 0.25)
    exposure = log_uniform(rng, 0.7, 1.6)
    noise = log_uniform(rng, 0.5, 4)
    if rng.random() < _DIM_SHARE * harshness:
        warmth = rng.uniform(-0.1, 0.9)
        exposure = log_uniform(rng, 0.1, 0.6)
        # Small indices drown sooner, and a label that nobody could read teaches nothing.
        noise = min(rng.uniform(2, 7), exposure * index_pixels * 1.1)
    cast = np.exp(_WARM_CAST * warmth + rng.normal(0, 0.035, 3))
    return (exposure * cast / cast.max()).astype(np.float32), noise


def _shake(image: Array, rng: Rng, index_pixels: float) -> Array:
    """Return the image with motion blur along a straight line."""
    length = round(index_pixels * rng.uniform(0.06, 0.3)) | 1  # A kernel's side must be odd.
    angle = rng.uniform(0, np.pi)
    half_line = np.array([np.cos(angle), np.sin(angle)]) * (length - 1) / 2
    start = np.rint(length // 2 + half_line).astype(int).tolist()
    end = np.rint(length // 2 - half_line).astype(int).tolist()
    kernel = np.zeros((length, length), np.float32)
    cv2.line(kernel, start, end, (1,))
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def _blur(image: Array, rng: Rng, index_pixels: float, harshness: float) -> Array:
    """Return the image shaken, out of focus, slightly soft, or sharpened as phones do."""
    roll = rng.random() / harshness
    if roll < _MAX_SHAKE_ROLL:
        return _shake(image, rng, index_pixels)
    if roll < _MAX_DEFOCUS_ROLL:
        return cv2.GaussianBlur(image, (0, 0), index_pixels * rng.uniform(0.015, 0.06))
    soft = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 1.1))
    if roll > _MIN_SHARPENING_ROLL:
        return cv2.addWeighted(image, 1.7, soft, -0.7, 0)  # This is an unsharp mask.
    return soft


@cache
def _noise_sheet(rows: int, columns: int) -> Array:
    """Return Gaussian noise, which is kept because it is slow to make."""
    shape = rows + _NOISE_MARGIN, columns + _NOISE_MARGIN, 3
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def _add_noise(image: Array, rng: Rng, strength: float) -> Array:
    rows, columns = image.shape[:2]
    top, left = rng.integers(_NOISE_MARGIN, size=2)
    noise = _noise_sheet(rows, columns)[top : top + rows, left : left + columns]
    return cv2.scaleAdd(noise, strength, image)


def _add_specks(image: Array, rng: Rng) -> None:
    """Turn some pixels black or white, as dust, crumbs and a poor sensor do."""
    rows, columns = image.shape[:2]
    count = round(rows * columns * log_uniform(rng, 0.0005, 0.015))
    y, x = rng.integers((rows, columns), size=(count, 2)).T
    image[y, x] = rng.integers(2, size=(count, 1)) * 255


def _encode(image: Array, rng: Rng, harshness: float) -> bytes:
    """Return a floating-point image as a JPEG, with a random tone curve and quality."""
    pixels = cv2.convertScaleAbs(cv2.max(image, 0.0))
    tone_curve = 255 * np.linspace(0, 1, 256) ** log_uniform(rng, 0.75, 1.25)
    pixels = cv2.LUT(pixels, tone_curve.round().astype(np.uint8))
    is_greyscale = rng.random() < _GREYSCALE_SHARE * harshness
    pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY if is_greyscale else cv2.COLOR_RGB2BGR)
    quality = int(rng.integers(*pick(rng, _JPEG_QUALITY_RANGES)))
    _, jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return jpeg.tobytes()


def photograph(image: Array, rng: Rng, index_pixels: float, harshness: float = 1.0) -> bytes:
    """Return an RGB scene as a JPEG. Blur and noise are kept in proportion to `index_pixels`."""
    size = image.shape[1], image.shape[0]
    gain, glare = _choose_light(rng, harshness)
    colour_gain, noise = _choose_exposure(rng, index_pixels, harshness)
    lit: Array = _blur(image, rng, index_pixels, harshness).astype(np.float32)
    lit *= cv2.resize(gain[..., None] * colour_gain, size)
    if glare.any():
        glare_colour = np.minimum(colour_gain * 1.1, 1)
        lit += cv2.resize(glare[..., None] * glare_colour, size)
    if rng.random() < _SPECKLED_SHARE * harshness:
        _add_specks(lit, rng)
    return _encode(_add_noise(lit, rng, noise), rng, harshness)
