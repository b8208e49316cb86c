"""Affine transforms describe where a corner index lies in an image.

The position, size, rotation and shear of an index are held in a local affine frame, or *frame* for
short: a 2 x 3 matrix that maps index coordinates to pixels. Index coordinates have their origin at
the centre of the index. The x axis points to its right, the y axis points from the rank down to the
suit, and the unit is the index's height. So a frame's columns are its x axis, y axis and centre.

Unless they say otherwise, the functions here take one matrix or a stack of them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The finder's keypoints in index coordinates: the top of the rank, the bottom of the suit, and a
# point to the right, which gives the shear.
KEYPOINTS = np.array([[0, -0.5], [0, 0.5], [0.5, 0]])
# The rectangle around an index, and around one whose suit is printed beside its rank.
OUTLINE = np.array([[-0.27, -0.56], [0.27, -0.56], [0.27, 0.56], [-0.27, 0.56]])
WIDE_OUTLINE = OUTLINE * (2, 0.65)

IDENTITY = np.eye(2, 3)
HALF_TURN = np.array([[-1.0, 0, 0], [0, -1, 0]])
MIRROR = np.array([[-1.0, 0, 0], [0, 1, 0]])
_COFACTOR_SIGNS = np.array([[1.0, -1], [-1, 1]])


def transform_points(frames: Array, points: Array) -> Array:
    """Map points from index coordinates to pixels."""
    linear, translation = frames[..., :2], frames[..., None, :, 2]
    return np.asarray(points @ np.swapaxes(linear, -1, -2) + translation)


def inverse_transform_points(frame: Array, pixels: Array) -> Array:
    """Map points from pixels to the index coordinates of a single frame."""
    linear, translation = frame[:, :2], frame[:, 2]
    return np.asarray((pixels - translation) @ np.linalg.inv(linear).T)


def compose(outer: Array, inner: Array) -> Array:
    """Return the transform that applies `inner` and then `outer`."""
    result = np.asarray(outer[..., :2] @ inner)
    result[..., 2] += outer[..., 2]
    return result


def _determinant(frames: Array) -> Array:
    # For so small a matrix, np.linalg.det takes several times as long.
    return np.asarray(frames[..., 0, 0] * frames[..., 1, 1] - frames[..., 0, 1] * frames[..., 1, 0])


def invert(frames: Array) -> Array:
    """Return the inverse of each transform."""
    adjugate = frames[..., ::-1, 1::-1].swapaxes(-1, -2) * _COFACTOR_SIGNS
    linear = adjugate / _determinant(frames)[..., None, None]
    translation = -linear @ frames[..., 2:]
    return np.concatenate([linear, translation], axis=-1)


def from_keypoints(keypoints: Array) -> Array:
    """Return the frames that map `KEYPOINTS` to these pixels."""
    top, bottom, right = keypoints[..., 0, :], keypoints[..., 1, :], keypoints[..., 2, :]
    centre = (top + bottom) / 2
    return np.stack([2 * (right - centre), bottom - top, centre], axis=-1)


def height(frames: Array) -> Array:
    """Return each index's height in pixels, along its own y axis."""
    return np.asarray(np.linalg.norm(frames[..., 1], axis=-1))


def size(frames: Array) -> Array:
    """Return each frame's scale in pixels, as the square root of its area.

    Seen from straight above, this equals the index's height. In a tilted photo it does not depend
    on which way the card is turned, as the height does.
    """
    return np.asarray(np.sqrt(np.abs(_determinant(frames))))


def rectification(frames: Array) -> Array:
    """Return the 2 x 2 matrix that undoes the foreshortening which a stack of frames shares.

    It makes the table look as it would from straight above, and it preserves area.
    """
    unit_frames = frames[..., :2] / size(frames)[:, None, None]
    covariance = (unit_frames @ unit_frames.transpose(0, 2, 1)).mean(axis=0)
    eigenvalues, eigenvectors = np.linalg.eigh(covariance)
    whitening = (eigenvectors * eigenvalues**-0.5) @ eigenvectors.T
    return np.asarray(whitening * eigenvalues.prod() ** 0.25)


def remove_shear(frames: Array) -> Array:
    """Return the frames with each x axis made perpendicular to the y axis, and of equal length."""
    result = frames.copy()
    result[..., 0, 0] = frames[..., 1, 1]
    result[..., 1, 0] = -frames[..., 0, 1]
    return result
