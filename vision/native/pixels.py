"""These are the image operations of `vision.pixels`, done by OpenCV. Sizes are (width, height)."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.affine import Array


def halve(image: Array) -> Array:
    """Shrink an image to half its size by averaging, dropping an odd last row or column."""
    height, width = image.shape[:2]
    even = image[: height - height % 2, : width - width % 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def resize(image: Array, size: tuple[int, int]) -> Array:
    """Resize an image by bilinear interpolation."""
    return cv2.resize(image, size)


def warp_affine(
    image: Array, to_source: Array, size: tuple[int, int], border_value: int = 0
) -> Array:
    """Warp an image by the transform that maps the result's pixels to the image's.

    Pixels that fall outside the image get the grey level `border_value`.
    """
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, to_source, size, flags=flags, borderValue=(border_value,) * 3)


def warp_affine_batch(
    image: Array, to_source: Sequence[Array], size: tuple[int, int], border_value: int
) -> Array:
    """Warp an image by each of several transforms, and return the results as an RGB stack."""
    return np.array([warp_affine(image, transform, size, border_value) for transform in to_source])


def apply_lut(image: Array, table: Array, planes: Array) -> None:
    """Fill the red, green and blue `planes`, each through its column of a lookup table."""
    for channel, column, plane in zip(cv2.split(image), table.T, planes, strict=True):
        cv2.LUT(channel, np.ascontiguousarray(column), dst=plane)


def sobel(image: Array) -> tuple[Array, Array]:
    """Return the x and y gradients of an image's brightness, without the outermost pixels."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    gradient_x = cv2.Sobel(grey, cv2.CV_32F, 1, 0)
    gradient_y = cv2.Sobel(grey, cv2.CV_32F, 0, 1)
    return gradient_x[1:-1, 1:-1], gradient_y[1:-1, 1:-1]
