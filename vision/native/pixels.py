"""vision.pixels, by OpenCV. A size is columns and then rows."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.affine import Array


def halve(image: Array) -> Array:
    even = image[: image.shape[0] & ~1, : image.shape[1] & ~1]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def resize(image: Array, size: tuple[int, int]) -> Array:
    return cv2.resize(image, size)


def warp(image: Array, back: Array, size: tuple[int, int], beyond: int = 0) -> Array:
    """`back` maps the result's pixels to the image's. `beyond` is the grey where that ends."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, back, size, flags=flags, borderValue=(beyond,) * 3)


def cut(image: Array, backs: Sequence[Array], size: tuple[int, int], beyond: int) -> Array:
    """A stack of small warps, in RGB."""
    return np.array([warp(image, back, size, beyond) for back in backs])


def apply_lut(image: Array, table: Array, planes: Array) -> None:
    """Fill a plane for each of red, green and blue, from its column of the table."""
    planes[:] = cv2.LUT(image, table[None]).transpose(2, 0, 1)


def slopes(image: Array) -> tuple[Array, Array]:
    """Of the brightness, across and down, by Sobel's weights. The outermost pixels have none."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    across, down = (cv2.Sobel(grey, cv2.CV_32F, dx, 1 - dx)[1:-1, 1:-1] for dx in (1, 0))
    return across, down
