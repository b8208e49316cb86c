"""Affine transforms describe where an index or a face lies in an image.

A *patch* is a parallelogram of the image, held as the 2 x 3 matrix that maps a thing's own
coordinates to pixels. Those have their origin at the thing's centre, so a patch's columns are its
x axis, its y axis and its centre.

Unless they say otherwise, the functions here take one matrix or a stack of them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The finder's keypoints in index coordinates: the top of the rank, the bottom of the suit, and a
# point to the right, which gives the shear.
KEYPOINTS = np.array([[0, -0.5], [0, 0.5], [0.5, 0]])

IDENTITY = np.eye(2, 3)
HALF_TURN = np.array([[-1.0, 0, 0], [0, -1, 0]])
# These turn a patch by 0, 1, 2 and 3 quarter turns.
QUARTER_TURNS = np.array([IDENTITY, [[0, -1, 0], [1, 0, 0]], HALF_TURN, [[0, 1, 0], [-1, 0, 0]]])
MIRROR = np.array([[-1.0, 0, 0], [0, 1, 0]])
_COFACTOR_SIGNS = np.array([[1.0, -1], [-1, 1]])


def transform_points(patches: Array, points: Array) -> Array:
    """Map points from index coordinates to pixels."""
    linear, translation = patches[..., :2], patches[..., None, :, 2]
    return np.asarray(points @ np.swapaxes(linear, -1, -2) + translation)


def inverse_transform_points(patch: Array, pixels: Array) -> Array:
    """Map points from pixels to the index coordinates of a single patch."""
    linear, translation = patch[:, :2], patch[:, 2]
    return np.asarray((pixels - translation) @ np.linalg.inv(linear).T)


def compose(outer: Array, inner: Array) -> Array:
    """Return the transform that applies `inner` and then `outer`."""
    result = np.asarray(outer[..., :2] @ inner)
    result[..., 2] += outer[..., 2]
    return result


def _determinant(patches: Array) -> Array:
    # For so small a matrix, np.linalg.det takes several times as long.
    return np.asarray(
        patches[..., 0, 0] * patches[..., 1, 1] - patches[..., 0, 1] * patches[..., 1, 0]
    )


def is_mirrored(patches: Array) -> Array:
    return np.asarray(_determinant(patches) < 0)


def invert(patches: Array) -> Array:
    """Return the inverse of each transform."""
    adjugate = patches[..., ::-1, 1::-1].swapaxes(-1, -2) * _COFACTOR_SIGNS
    linear = adjugate / _determinant(patches)[..., None, None]
    translation = -linear @ patches[..., 2:]
    return np.concatenate([linear, translation], axis=-1)


def from_keypoints(keypoints: Array) -> Array:
    """Return the patches that map `KEYPOINTS` to these pixels."""
    top, bottom, right = keypoints[..., 0, :], keypoints[..., 1, :], keypoints[..., 2, :]
    centre = (top + bottom) / 2
    return np.stack([2 * (right - centre), bottom - top, centre], axis=-1)


def height(patches: Array) -> Array:
    """Return each index's height in pixels, along its own y axis."""
    return np.asarray(np.linalg.norm(patches[..., 1], axis=-1))


def size(patches: Array) -> Array:
    """Return each patch's scale in pixels, as the square root of its area.

    Seen from straight above, this equals the index's height. In a tilted photo it does not depend
    on which way the card is turned, as the height does.
    """
    return np.asarray(np.sqrt(np.abs(_determinant(patches))))


def rectification(patches: Array) -> Array:
    """Return the 2 x 2 matrix that undoes the foreshortening which a stack of patches shares.

    It makes the table look as it would from straight above, and it preserves area.
    """
    unit_patches = patches[..., :2] / size(patches)[:, None, None]
    covariance = (unit_patches @ unit_patches.transpose(0, 2, 1)).mean(axis=0)
    eigenvalues, eigenvectors = np.linalg.eigh(covariance)
    whitening = (eigenvectors * eigenvalues**-0.5) @ eigenvectors.T
    return np.asarray(whitening * eigenvalues.prod() ** 0.25)


def remove_shear(patches: Array) -> Array:
    """Return the patches with each x axis made perpendicular to the y axis, and of equal length."""
    result = patches.copy()
    result[..., 0, 0] = patches[..., 1, 1]
    result[..., 1, 0] = -patches[..., 0, 1]
    return result
