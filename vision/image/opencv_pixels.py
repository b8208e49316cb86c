"""These are the operations of `pixels.py`, done by OpenCV. Sizes are (width, height)."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.image.affine import Array


def halve(image: Array) -> Array:
    """Shrink an image to half its size by averaging, dropping an odd last row or column."""
    height, width = image.shape[:2]
    even = image[: height - height % 2, : width - width % 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def resize(image: Array, size: tuple[int, int]) -> Array:
    """Resize an image by bilinear interpolation."""
    return cv2.resize(image, size)


def warp_affine_batch(
    image: Array, to_source: Sequence[Array], size: tuple[int, int], border_value: int
) -> Array:
    """Return an RGB stack, with the image warped by each transform from a result's pixels to its.

    Pixels that fall outside the image get the grey level `border_value`.
    """
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (border_value,) * 3
    return np.array(
        [cv2.warpAffine(image, each, size, flags=flags, borderValue=border) for each in to_source]
    )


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
