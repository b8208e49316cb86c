"""This module chooses the views of a photo in which to look for indices.

The finder detects indices from about 13 to 36 pixels tall, so it runs on several resized views. A
view's size is its long side, in pixels.
"""

from collections.abc import Sequence

import numpy as np

from vision.evidence import FaceMap
from vision.image import affine
from vision.image.affine import Array
from vision.image.network_input import white_level
from vision.image.pyramid import Pyramid
from vision.indices.classifier import Classified, classify_indices
from vision.indices.finder import Proposals, find_indices, merge_proposals, same_index
from vision.networks import Networks

_MAX_PROPOSALS = 80  # No more than this are classified in one look.

# An index that needs more than this is too small to read. It spares the live camera most of its
# work, since that reads small parts of its frames.
_MAX_ENLARGEMENT = 2

_COARSE_VIEW_SIDES = (384, 176, 96, 48)
_FINE_VIEW_SIDES = (544, 864)  # the least and the most
# The fine view makes the smallest index so far this tall, so that far smaller ones are still found.
_FINE_VIEW_INDEX_PIXELS = 30
_MIN_SCORE_FOR_SIZING = 0.65
_REGION_MARGIN = 0.06  # The fine view covers the cards, and this share of the long side around.
# The fine view may have missed other indices, if one is less than this share of the long side.
_MIN_RELIABLE_INDEX_SHARE = 0.022

_CLOSER_VIEW_SIDES = (1440, 576, 256)
# Distant cards cover this share of a photo. A lower white level would wash out their thin strokes.
_DISTANT_CARD_PIXEL_SHARE = 0.001


async def first_look(
    networks: Networks, pyramid: Pyramid, white: Array
) -> tuple[Classified, FaceMap]:
    """Search the whole image coarsely, and then finely where that shows cards."""
    proposals, face_map = await _find(networks, pyramid, _COARSE_VIEW_SIDES, white)
    points = np.vstack([face_map.points, proposals.patches[:, :, 2]])
    if len(points):
        margin = _REGION_MARGIN * pyramid.long_side
        region = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])
        view = pyramid.view(_fine_view_side(proposals, pyramid), region)
        fine_proposals, _ = await find_indices(networks.index_finder, view, white)
        proposals = merge_proposals([fine_proposals, proposals])
    chosen = proposals[:_MAX_PROPOSALS]
    return await classify_indices(networks.index_classifier, pyramid, chosen), face_map


async def closer_look(networks: Networks, pyramid: Pyramid, so_far: Classified) -> Classified:
    """Search the whole image at other scales, and add what that shows."""
    white = white_level(pyramid.levels[0], _DISTANT_CARD_PIXEL_SHARE)
    proposals, _ = await _find(networks, pyramid, _CLOSER_VIEW_SIDES, white)
    is_known = same_index(so_far.proposals.patches[so_far.is_certain], proposals.patches).any(
        axis=0
    )
    new = proposals[np.flatnonzero(~is_known)][:_MAX_PROPOSALS]
    return so_far + await classify_indices(networks.index_classifier, pyramid, new)


def indices_are_small(indices: Classified, pyramid: Pyramid) -> bool:
    """Return whether the first look found an index so small that it may have missed others."""
    sizes = affine.size(indices.proposals.patches[indices.is_certain])
    return bool((sizes < _MIN_RELIABLE_INDEX_SHARE * pyramid.long_side).any())


async def _find(
    networks: Networks, pyramid: Pyramid, view_sides: Sequence[int], white: Array
) -> tuple[Proposals, FaceMap]:
    """Return the proposals in several views, and the first view's map of faces."""
    sides = dict.fromkeys(min(side, _MAX_ENLARGEMENT * pyramid.long_side) for side in view_sides)
    found = [await find_indices(networks.index_finder, pyramid.view(side), white) for side in sides]
    return merge_proposals([proposals for proposals, _ in found]), found[0][1]


def _fine_view_side(proposals: Proposals, pyramid: Pyramid) -> int:
    sizes = affine.size(proposals.patches[proposals.scores > _MIN_SCORE_FOR_SIZING])
    least, most = _FINE_VIEW_SIDES
    side = _FINE_VIEW_INDEX_PIXELS * pyramid.long_side / sizes.min() if len(sizes) else most
    least, most = min(least, pyramid.long_side), min(most, _MAX_ENLARGEMENT * pyramid.long_side)
    return int(np.clip(side, least, most))
