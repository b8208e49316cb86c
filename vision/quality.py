"""Why a photo may have been hard to read."""

from collections.abc import Sequence

import numpy as np

from vision import pixels
from vision.affine import Array
from vision.corners import Corner, is_black_deck
from vision.pyramid import Pyramid

_DARK_PAPER = 75
_DISTANT_INDEX_PIXELS = 17
_DISTANT_INDEX_SHARE = 0.018  # of the long side
_FINE_SIDE = 800
_BLURRED = 0.62  # a sharp edge is as steep, pixel for pixel, in a large view as in a small one
_FEATURELESS = 12


def _steepness(pyramid: Pyramid, long_side: int) -> Array:
    """Of the steepest edges, in four directions, since a shaken photo stays sharp in one."""
    x, y = pixels.slopes(pyramid.view(long_side)[0])
    if not x.size:  # a mere sliver of a picture
        return np.zeros(4)
    slopes = np.abs([x, y, (x + y) * 0.707, (x - y) * 0.707]).reshape(4, -1)
    return np.asarray(np.percentile(slopes, 100 - 100 / long_side, axis=1))


def _is_blurred(pyramid: Pyramid) -> bool:
    side = min(_FINE_SIDE, pyramid.long_side)
    coarse = _steepness(pyramid, side // 4)
    if coarse.min() <= _FEATURELESS:
        return False
    return bool((_steepness(pyramid, side) / coarse).min() < _BLURRED)


def find_problems(
    pyramid: Pyramid, white: Array, corners: Sequence[Corner], is_live_frame: bool
) -> list[str]:
    """Blur is slow to measure, so a hurried look leaves it out."""
    problems = []
    by_paper = corners and not is_black_deck(corners)
    paper = np.median([corner.paper for corner in corners]) if by_paper else white.mean()
    if paper < _DARK_PAPER:
        problems.append("dark")
    if not is_live_frame and _is_blurred(pyramid):
        problems.append("blurred")
    smallest = max(_DISTANT_INDEX_PIXELS, _DISTANT_INDEX_SHARE * pyramid.long_side)
    if corners and np.median([corner.size for corner in corners]) < smallest:
        problems.append("distant")
    return problems
