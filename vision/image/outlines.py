"""These functions describe where a card's face lies in an image.

An *outline* is the card's four corners in pixels, clockwise from the top left. A face's *patch* is
the affine transform that best maps the unit square to that outline, with the origin at the card's
centre. So its columns are the card's width, height and centre, as vectors.

A card looks the same after a half turn, so either of its ends may be taken for the top.
"""

import numpy as np

from vision.image import affine
from vision.image.affine import Array

UNIT_OUTLINE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
CARD_ASPECT = 0.68  # This is a usual card's width over its height.


def patch_of(outlines: Array) -> Array:
    """Return the patch of one outline, or of each in a stack."""
    axes = np.swapaxes(outlines, -1, -2) @ UNIT_OUTLINE
    return np.concatenate([axes, outlines.mean(axis=-2)[..., None]], axis=-1)


def outline_of(patches: Array) -> Array:
    """Return the outline of one patch, or of each in a stack."""
    return affine.transform_points(patches, UNIT_OUTLINE)


def card_height(patches: Array) -> Array:
    """Return each card's height in pixels, from its area, which does not depend on its angle."""
    return np.asarray(affine.size(patches) / CARD_ASPECT**0.5)


def half_turn(outlines: Array) -> Array:
    """Return the same outlines, with the other end of each card as its top."""
    return outlines[..., [2, 3, 0, 1], :]


def outline_distances(outlines: Array, others: Array) -> Array:
    """Return the mean distance between the corners of each pair, in heights of the first card."""
    either_way_up = np.stack([others, half_turn(others)])
    offsets = outlines[:, None, None] - either_way_up
    distances = np.linalg.norm(offsets, axis=-1).mean(axis=-1).min(axis=1)
    return np.asarray(distances / card_height(patch_of(outlines))[:, None])


def turned_like(outlines: Array, models: Array) -> Array:
    """Return the outlines, each with the end as its top that matches its model outline's."""
    sides, model_sides = (each[..., 3, :] - each[..., 0, :] for each in (outlines, models))
    is_opposed = (sides * model_sides).sum(axis=-1) < 0
    return np.where(is_opposed[..., None, None], half_turn(outlines), outlines)
