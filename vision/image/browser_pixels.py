"""These are the image operations of `vision.image.pixels` for browsers, which have no OpenCV.

This module makes the arrays, and JavaScript fills them. Sizes are (width, height).
"""

from collections.abc import Sequence

import numpy as np
import pixel_loops  # This is webapp/phone/static/pixel_loops.js, which the worker offers to Python.

from vision.image.affine import Array

_IN_THREE_CHANNELS = 0x010101  # Multiplying a grey level by this gives its pixel.
_RED_LUMA, _GREEN_LUMA, _BLUE_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def _pack(image: Array) -> Array:
    """Return an RGBA image as the loops take it: a word for each pixel, in rows with no gaps."""
    words = image.view(np.int32)[..., 0]
    row_step, column_step = words.strides
    if row_step > 0 and column_step == words.itemsize:
        return words
    return np.ascontiguousarray(words)


def _unpack(words: Array) -> Array:
    """View words as an RGBA image."""
    return words[..., None].view(np.uint8)


def halve(image: Array) -> Array:
    """Shrink an image to half its size by averaging, dropping an odd last row or column."""
    height, width = image.shape[:2]
    result = np.empty((height // 2, width // 2), np.int32)
    pixel_loops.halve(_pack(image), result)
    return _unpack(result)


def resize(image: Array, size: tuple[int, int]) -> Array:
    """Resize an image by bilinear interpolation."""
    width, height = size
    result = np.empty((height, width), np.int32)
    pixel_loops.resize(_pack(image), result)
    return _unpack(result)


def warp_affine_batch(
    image: Array, to_source: Sequence[Array], size: tuple[int, int], border_value: int
) -> Array:
    """Sample an image bilinearly through each of several transforms, and return an RGB stack."""
    width, height = size
    transforms = np.ascontiguousarray(to_source, np.float64)
    results = np.empty((len(transforms), height, width), np.int32)
    pixel_loops.warp(_pack(image), transforms, results, int(border_value) * _IN_THREE_CHANNELS)
    return _unpack(results)[..., :3]


def apply_lut(image: Array, table: Array, planes: Array) -> None:
    """Fill the red, green and blue `planes`, each through its column of a lookup table."""
    pixel_loops.lookUp(_pack(image), np.ascontiguousarray(table, np.float32), planes)


def sobel(image: Array) -> tuple[Array, Array]:
    """Return the x and y gradients of an image's brightness, without the outermost pixels."""
    grey = image[..., 0] * _RED_LUMA + image[..., 1] * _GREEN_LUMA + image[..., 2] * _BLUE_LUMA
    dx = grey[:, 2:] - grey[:, :-2]
    dy = grey[2:] - grey[:-2]
    gradient_x = dx[:-2] + 2 * dx[1:-1] + dx[2:]
    gradient_y = dy[:, :-2] + 2 * dy[:, 1:-1] + dy[:, 2:]
    return gradient_x, gradient_y
