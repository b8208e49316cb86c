"""Where a corner index lies in a picture.

A frame is a 2 x 3 matrix from index coordinates to pixels. Index coordinates have their origin at
the middle of the index, x to its right and y from the rank down to the suit, in units of the
index's height. So the columns are: across, down, middle.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The finder's keypoints in index coordinates: top of the rank, foot of the suit, and one for shear.
KEYPOINTS = np.array([[0, -0.5], [0, 0.5], [0.5, 0]])
OUTLINE = np.array([[-0.27, -0.56], [0.27, -0.56], [0.27, 0.56], [-0.27, 0.56]])
WIDE_OUTLINE = OUTLINE * (2, 0.65)  # where the suit stands beside the rank
HALF_TURN = np.array([[-1.0, 0, 0], [0, -1, 0]])
MIRROR = np.array([[-1.0, 0, 0], [0, 1, 0]])
_COFACTOR_SIGNS = np.array([[1.0, -1], [-1, 1]])


def transform_points(frames: Array, points: Array) -> Array:
    """Points in index coordinates as pixels, for one frame or a stack of them."""
    return np.asarray(points @ np.swapaxes(frames[..., :2], -1, -2) + frames[..., None, :, 2])


def inverse_transform_points(frame: Array, pixels: Array) -> Array:
    """Pixels in the index coordinates of one frame."""
    return np.asarray((pixels - frame[:, 2]) @ np.linalg.inv(frame[:, :2]).T)


def compose(outer: Array, inner: Array) -> Array:
    """The map that applies `inner` and then `outer`."""
    result = np.asarray(outer[..., :2] @ inner)
    result[..., 2] += outer[..., 2]
    return result


def _area(frames: Array) -> Array:
    """The determinant. For so small a matrix, np.linalg takes several times as long."""
    return np.asarray(frames[..., 0, 0] * frames[..., 1, 1] - frames[..., 0, 1] * frames[..., 1, 0])


def invert(frames: Array) -> Array:
    linear = frames[..., ::-1, 1::-1].swapaxes(-1, -2) * _COFACTOR_SIGNS
    linear /= _area(frames)[..., None, None]
    return np.concatenate([linear, -linear @ frames[..., 2:]], axis=-1)


def from_keypoints(keypoints: Array) -> Array:
    top, foot, side = keypoints[..., 0, :], keypoints[..., 1, :], keypoints[..., 2, :]
    middle = (top + foot) / 2
    return np.stack([2 * (side - middle), foot - top, middle], axis=-1)


def height(frames: Array) -> Array:
    return np.asarray(np.linalg.norm(frames[..., 1], axis=-1))


def size(frames: Array) -> Array:
    """The index's height in pixels, averaged over the directions that a tilt squeezes."""
    return np.asarray(np.sqrt(np.abs(_area(frames))))


def rectification(frames: Array) -> Array:
    """The map, of unit area, that undoes the tilt which these frames share."""
    shapes = frames[..., :2] / size(frames)[:, None, None]
    spreads, axes = np.linalg.eigh((shapes @ shapes.transpose(0, 2, 1)).mean(axis=0))
    return np.asarray(axes * spreads**-0.5 @ axes.T * spreads.prod() ** 0.25)


def unsheared(frames: Array) -> Array:
    """The same frames as if seen from straight above."""
    result = frames.copy()
    result[..., 0, 0], result[..., 1, 0] = frames[..., 1, 1], -frames[..., 0, 1]
    return result
