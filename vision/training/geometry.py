"""These are the rotations and perspective transforms that scenes are laid out with."""

import cv2
import numpy as np

from vision.image.affine import Array
from vision.image.outlines import UNIT_OUTLINE

_MIN_DEPTH = 0.05  # This keeps a point at or behind the camera from projecting to infinity.


def rotation(angle: float) -> Array:
    """Return the 2 x 2 matrix that turns by an angle in radians."""
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def to_homography(linear: Array, translation: Array) -> Array:
    """Return the 3 x 3 matrix that applies a 2 x 2 matrix and then a translation."""
    return np.vstack([np.column_stack([linear, translation]), [0, 0, 1]])


def scale_view(view: Array, scale: float, origin: Array) -> Array:
    """Return a homography like `view`, but scaled, and with its origin at the given pixel."""
    return np.asarray(to_homography(scale * np.eye(2), origin) @ view)


def square_to_outline(outline: Array) -> Array:
    """Return the homography from a face's own coordinates to the pixels of its outline."""
    return cv2.getPerspectiveTransform(UNIT_OUTLINE.astype(np.float32), outline.astype(np.float32))


def project(homography: Array, points: Array) -> Array:
    """Map an array of (x, y) points through a homography."""
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[:, :2] / np.maximum(mapped[:, 2:], _MIN_DEPTH))
