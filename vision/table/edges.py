"""This module moves a card's outline onto its edges in the picture.

A narrow strip is cut along each side. Of the straight lines through it, the edge is the one across
which the brightness steps most. A side that is covered shows no such step, and stays where it is.
"""

import numpy as np

from vision.image import affine, outlines
from vision.image.affine import Array
from vision.image.network_input import CropLayout
from vision.image.pyramid import Pyramid

_REACH = 9  # A line's ends may move this many rows of the strip either way.
_ROW_HEIGHT = 0.005  # in card heights
_COLUMNS = 16
_SIDE_SHARE = 0.84  # The strip stops short of the card's round corners.
_STEP_ROWS = 2  # A step is measured over this many rows on each side, so a printed line is weaker.
_MIN_STEP = 4.0  # in grey levels

_ROWS = 2 * (_REACH + _STEP_ROWS)
_STRIP = CropLayout(_COLUMNS, _ROWS, pixels_per_unit=(_COLUMNS, 1))
# Each line is given by the offsets of its two ends, and crosses each column at one of these rows.
_LINES = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1].reshape(2, -1).T
_ALONG = 0.5 + (np.arange(_COLUMNS) + 0.5 - _COLUMNS / 2) / _COLUMNS * _SIDE_SHARE
_LINE_ROWS = (_LINES @ [1 - _ALONG, _ALONG]).round().astype(int) + _REACH
_LINE_CELLS = _LINE_ROWS * _COLUMNS + np.arange(_COLUMNS)
_LINE_PRIORS = np.exp(-0.5 * np.square(_LINES / _REACH).sum(axis=1)).astype(np.float32)


def fit_to_edges(pyramid: Pyramid, corners: Array) -> Array:
    """Return a stack of outlines, each fitted to its card."""
    starts, ends = corners, np.roll(corners, -1, axis=1)
    sides = ends - starts
    row_heights = _ROW_HEIGHT * outlines.card_height(outlines.patch_of(corners))[:, None, None]
    across = sides[..., ::-1] * (-1, 1) / np.linalg.norm(sides, axis=2, keepdims=True) * row_heights
    patches = np.stack([sides * _SIDE_SHARE, across, (starts + ends) / 2], axis=3).reshape(-1, 2, 3)
    strips = pyramid.cut(patches, _STRIP, downscales=affine.height(patches))

    sums = np.cumsum(strips.sum(axis=3, dtype=np.float32) / 3, axis=1)
    sums = np.pad(sums, ((0, 0), (1, 0), (0, 0)))
    step = _STEP_ROWS
    steps = (sums[:, 2 * step :] - 2 * sums[:, step:-step] + sums[:, : -2 * step]) / step
    # The root keeps a pip or a picture that the line crosses from outweighing a long, faint edge.
    votes = (np.sign(steps) * np.sqrt(np.abs(steps))).reshape(len(strips), -1)
    scores = np.abs(votes[:, _LINE_CELLS].mean(axis=2)) * _LINE_PRIORS
    offsets = _LINES[scores.argmax(axis=1)] * (scores.max(axis=1) ** 2 > _MIN_STEP)[:, None]
    offsets = offsets.reshape(-1, 4, 2, 1)
    return _intersections(starts + offsets[:, :, 0] * across, ends + offsets[:, :, 1] * across)


def _intersections(starts: Array, ends: Array) -> Array:
    """Return the point where each side meets the one before it."""

    def cross(first: Array, second: Array) -> Array:
        return np.asarray(first[..., :1] * second[..., 1:] - first[..., 1:] * second[..., :1])

    sides = ends - starts
    earlier_starts, earlier_sides = np.roll(starts, 1, axis=1), np.roll(sides, 1, axis=1)
    along = cross(earlier_starts - starts, earlier_sides) / cross(sides, earlier_sides)
    return np.asarray(starts + sides * along)
