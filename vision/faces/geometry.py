"""These functions describe where a card's face lies in an image.

An *outline* is the card's four corners in pixels, clockwise from the top left. A face's *frame* is
the affine transform that best maps the unit square to that outline, with the origin at the card's
centre. So its columns are the card's width, height and centre, as vectors.

A card looks the same after a half turn, so either of its ends may be taken for the top.
"""

import numpy as np

from vision import affine
from vision.affine import Array

UNIT_OUTLINE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
CARD_ASPECT = 0.68  # This is a usual card's width over its height.
QUARTER_TURN = np.array([[0, -1.0, 0], [1, 0, 0]])  # This makes a frame's sides its ends.


def frame_of(outlines: Array) -> Array:
    """Return the frame of one outline, or of each in a stack."""
    axes = np.swapaxes(outlines, -1, -2) @ UNIT_OUTLINE
    return np.concatenate([axes, outlines.mean(axis=-2)[..., None]], axis=-1)


def outline_of(frames: Array) -> Array:
    """Return the outline of one frame, or of each in a stack."""
    return affine.transform_points(frames, UNIT_OUTLINE)


def card_height(frames: Array) -> Array:
    """Return each card's height in pixels, from its area, which does not depend on its angle."""
    return np.asarray(affine.size(frames) / CARD_ASPECT**0.5)


def half_turn(outlines: Array) -> Array:
    """Return the same outlines, with the other end of each card as its top."""
    return outlines[..., [2, 3, 0, 1], :]


def outline_distances(outlines: Array, others: Array) -> Array:
    """Return the mean distance between the corners of each pair, in heights of the first card."""
    either_way_up = np.stack([others, half_turn(others)])
    offsets = outlines[:, None, None] - either_way_up
    distances = np.linalg.norm(offsets, axis=-1).mean(axis=-1).min(axis=1)
    return np.asarray(distances / card_height(frame_of(outlines))[:, None])


def turned_like(outlines: Array, model: Array) -> Array:
    """Return the outlines, each with the end as its top that matches the model outline's."""
    is_opposed = (outlines[:, 3] - outlines[:, 0]) @ (model[3] - model[0]) < 0
    return np.where(is_opposed[:, None, None], half_turn(outlines), outlines)


def locate_points(outlines: Array, points: Array) -> Array:
    """Return where points lie on a face, or on each of a stack of faces.

    The result's x and y run from -0.5 to 0.5 between the card's edges, even in perspective.
    """
    edges = outlines[..., [1, 2, 3, 0], :] - outlines
    inward = edges[..., ::-1] * (-1, 1) / np.linalg.norm(edges, axis=-1, keepdims=True)
    distances = inward @ points.T - (inward * outlines).sum(axis=-1, keepdims=True)
    top, right, bottom, left = np.moveaxis(distances, -2, 0)
    return np.asarray(np.stack([left / (left + right), top / (top + bottom)], axis=-1) - 0.5)
