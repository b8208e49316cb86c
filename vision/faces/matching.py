"""This module relates a face to the indices that are printed on it, by their geometry alone."""

from collections.abc import Sequence

import numpy as np

from scorer.cards import Suit
from vision import affine
from vision.affine import Array
from vision.corners import Corner, stack_frames
from vision.faces import geometry
from vision.faces.classifier import Face
from vision.grouping import CornerGroup
from vision.poses import INDEX_TO_TOP_EDGE
from vision.rank_glyphs import RANK_GLYPHS

# An index is a face's own if it is within all of these limits.
_MAX_CENTRE_DISTANCE = 0.3  # from the centre that it predicts to the face's, in card heights
_MAX_ANGLE = 22  # in degrees
_MAX_POSITION = 0.53  # from the face's centre, as a share of the card's width or height
_MIN_CORNER_POSITION = (0.2, 0.15)  # The index must be this far out, in x and in y.
# A steep view distorts all that but the centre, so these two limits are enough by themselves.
_MAX_CERTAIN_DISTANCE = 0.07
_MAX_ROUGH_POSITION = 0.6

# A face with no index is given two at the usual places, of these heights in card heights.
_USUAL_INDEX_HEIGHT = 0.2
_LARGE_PRINT_INDEX_HEIGHT = 0.34
_INDEX_TO_SIDE_EDGE = 0.42  # in index heights


def measure_misfits(groups: Sequence[CornerGroup], outlines: Sequence[Array]) -> Array:
    """Return how badly each group fits each outline, by outline and group. Below 1, it fits."""
    if not groups or not outlines:
        return np.zeros((len(outlines), len(groups)))
    stack = np.array(outlines)
    frames = geometry.frame_of(stack)
    indices = stack_frames([group.strongest_corner for group in groups])

    offsets = frames[:, None, :, 2] - np.array([group.centre for group in groups])
    distances = np.linalg.norm(offsets, axis=2) / geometry.card_height(frames)[:, None]
    lengths = np.outer(affine.height(frames), affine.height(indices))
    cosines = np.abs(frames[:, :, 1] @ indices[:, :, 1].T) / lengths
    angles = np.degrees(np.arccos(cosines.clip(max=1)))
    misfits = np.maximum(distances / _MAX_CENTRE_DISTANCE, angles / _MAX_ANGLE)

    positions = np.abs(geometry.locate_points(stack, indices[:, :, 2]))
    in_a_corner = ((positions >= _MIN_CORNER_POSITION) & (positions <= _MAX_POSITION)).all(axis=2)
    misfits = np.where(in_a_corner, misfits, np.inf)
    is_centred = (distances < _MAX_CERTAIN_DISTANCE) & (positions < _MAX_ROUGH_POSITION).all(axis=2)
    return np.where(is_centred, distances / _MAX_CENTRE_DISTANCE, misfits)


def usual_corners(face: Face) -> CornerGroup:
    """Return a corner at each of the two places where a face's indices would be.

    They say nothing about the card. They give it a box to show the player, and a pose.
    """
    height = _LARGE_PRINT_INDEX_HEIGHT if face.large_print else _USUAL_INDEX_HEIGHT
    width = height / geometry.CARD_ASPECT
    centre_offset = np.array([0.5 / width - _INDEX_TO_SIDE_EDGE, 0.5 / height - INDEX_TO_TOP_EDGE])
    index_to_face = np.column_stack([np.diag([width, height]), -centre_offset * (width, height)])
    uniform = np.full((len(RANK_GLYPHS), len(Suit)), 1 / len(RANK_GLYPHS) / len(Suit))
    return CornerGroup([
        Corner(
            frame=affine.compose(face.frame, sign * index_to_face),
            presence_logit=face.presence_logit,
            probabilities=uniform,
            centre_offset=centre_offset,
            mirrored_logit=0,
            paper_colour=face.paper_colour,
            contrast=1,
        )
        for sign in (1, -1)
    ])  # fmt: skip
