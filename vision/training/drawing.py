"""These functions resize, print and recolour pictures and masks.

A *picture* is an array of RGB bytes. A *mask* is one plane of bytes, in which 255 is solid ink.
"""

import cv2
import numpy as np

from vision.image.affine import Array

Colour = tuple[float, float, float]

_MAX_STROKE_CHANGE = 0.045  # as a share of a glyph's height


def resize(picture: Array, width: float, height: float) -> Array:
    """Resize a picture or a mask. A large one is halved first, to avoid aliasing."""
    target_width, target_height = max(1, round(width)), max(1, round(height))
    while picture.shape[0] > 2 * target_height and picture.shape[1] > 2 * target_width:
        picture = cv2.pyrDown(picture)
    return cv2.resize(picture, (target_width, target_height), interpolation=cv2.INTER_LINEAR)


def stamp(picture: Array, mask: Array, x: float, y: float, ink: Colour) -> None:
    """Print a mask with its centre at (x, y), cut off at the picture's edges."""
    rows, columns = mask.shape
    left, top = round(x - columns / 2), round(y - rows / 2)
    area = picture[max(top, 0) : max(top + rows, 0), max(left, 0) : max(left + columns, 0)]
    visible_mask = mask[max(-top, 0) :, max(-left, 0) :][: area.shape[0], : area.shape[1]]
    opacity = visible_mask[..., None] * np.float32(1 / 255)
    area[:] = area + (np.array(ink, np.float32) - area) * opacity


def disc(radius: int) -> Array:
    """Return a round structuring element, for dilating and eroding."""
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))


def embolden(mask: Array, amount: float) -> Array:
    """Return a glyph with bolder strokes for an amount up to 1, or thinner for one down to -1."""
    radius = max(1, round(len(mask) * _MAX_STROKE_CHANGE))
    padded = np.pad(mask, radius)
    change = cv2.dilate if amount > 0 else cv2.erode
    return cv2.addWeighted(padded, 1 - abs(amount), change(padded, disc(radius)), abs(amount), 0)


def reshape(mask: Array, x_shift: float, y_shift: float) -> Array:
    """Return a glyph with its middle moved by these shares of its size, and its edges kept."""

    def sources(length: int, shift: float) -> Array:
        places = np.linspace(0, 1, length)
        return np.asarray((places + shift * np.sin(np.pi * places)) * (length - 1), np.float32)

    rows, columns = mask.shape
    x, y = np.meshgrid(sources(columns, x_shift), sources(rows, y_shift))
    return cv2.remap(mask, x, y, cv2.INTER_LINEAR)


def invert_lightness(picture: Array) -> Array:
    """Return the picture with light and dark swapped, and its hues kept."""
    red, green, blue = cv2.split(picture)
    darkest = cv2.min(cv2.min(red, green), blue)
    lightest = cv2.max(cv2.max(red, green), blue)
    return cv2.merge([plane - darkest + (255 - lightest) for plane in (red, green, blue)])


def join_stacked(upper: Array, lower: Array, rows: int) -> Array:
    """Return two masks of one size, with the first at the top and the second at the bottom."""
    columns = max(upper.shape[1], lower.shape[1])
    masks = np.zeros((2, rows, columns), np.uint8)
    for mask, part, top in zip(masks, (upper, lower), (0, rows - len(lower)), strict=True):
        left = (columns - part.shape[1]) // 2
        mask[top : top + len(part), left : left + part.shape[1]] = part
    return masks


def join_side_by_side(left: Array, right: Array, columns: int) -> Array:
    """Return two masks of one size, with the first at the left and the second at the right."""
    return np.ascontiguousarray(join_stacked(left.T, right.T, columns).transpose(0, 2, 1))
