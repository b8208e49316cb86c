"""This module says why a photo was hard to read: it is dark, blurred or taken from too far."""

import numpy as np

from vision.image import pixels
from vision.image.affine import Array
from vision.image.pyramid import Pyramid

_MIN_PAPER_BRIGHTNESS = 75  # in grey levels, of 255
# The cards are distant if their indices are shorter than either of these.
_MIN_INDEX_PIXELS = 17
_MIN_INDEX_SHARE = 0.018  # of the photo's long side

# Blur is measured by comparing gradients in a fine view and a coarse one. A sharp edge is as steep,
# pixel for pixel, in both. A blurred edge is spread over more pixels in the fine view.
_FINE_VIEW_SIDE = 800  # in pixels
_COARSE_VIEW_DOWNSCALE = 4
_MIN_SHARP_GRADIENT_RATIO = 0.62  # of the fine view's gradient to the coarse view's
_MAX_FEATURELESS_GRADIENT = 12  # A Sobel response up to this is no edge, so blur cannot be told.
_DIRECTIONS = 4  # horizontal, vertical and the two diagonals
_COS_45_DEGREES = 0.707


def find_problems(
    pyramid: Pyramid, papers: Array, index_sizes: Array, is_live_frame: bool
) -> list[str]:
    """Return whichever of "dark", "blurred" and "distant" apply to a photo.

    `papers` are colours that white paper may have in it. Blur is slow to measure, so it is left out
    for a live frame.
    """
    problems = []
    if papers.mean(axis=1).max() < _MIN_PAPER_BRIGHTNESS:
        problems.append("dark")
    if not is_live_frame and _is_blurred(pyramid):
        problems.append("blurred")
    min_index_size = max(_MIN_INDEX_PIXELS, _MIN_INDEX_SHARE * pyramid.long_side)
    if len(index_sizes) and np.median(index_sizes) < min_index_size:
        problems.append("distant")
    return problems


def _is_blurred(pyramid: Pyramid) -> bool:
    fine_side = min(_FINE_VIEW_SIDE, pyramid.long_side)
    coarse = _strongest_gradients(pyramid, fine_side // _COARSE_VIEW_DOWNSCALE)
    if coarse.min() <= _MAX_FEATURELESS_GRADIENT:
        return False
    fine = _strongest_gradients(pyramid, fine_side)
    return bool((fine / coarse).min() < _MIN_SHARP_GRADIENT_RATIO)


def _strongest_gradients(pyramid: Pyramid, long_side: int) -> Array:
    """Return the gradient of a view's steepest edges in each of four directions.

    The directions are kept apart because motion blur leaves one of them sharp.
    """
    view, _ = pyramid.view(long_side)
    dx, dy = pixels.sobel(view)
    if not dx.size:  # The picture is a mere sliver.
        return np.zeros(_DIRECTIONS)
    gradients = np.abs([dx, dy, (dx + dy) * _COS_45_DEGREES, (dx - dy) * _COS_45_DEGREES])
    # An edge's share of the pixels falls as the view grows, so the percentile rises to match.
    percentile = 100 - 100 / long_side
    return np.asarray(np.percentile(gradients.reshape(_DIRECTIONS, -1), percentile, axis=1))
