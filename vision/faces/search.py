"""This module chooses the views of a photo in which to look for faces, and which faces to read."""

import numpy as np

from vision.evidence import Evidence
from vision.faces.classifier import classify_faces
from vision.faces.finder import find_faces
from vision.faces.outputs import USUAL_CARD_PIXELS
from vision.image import outlines
from vision.image.affine import Array
from vision.image.pyramid import Pyramid
from vision.image.suppression import non_max_suppression
from vision.networks import Networks

# If the cards' size is in doubt, these views are searched. A size is the long side, in pixels.
_VIEW_SIDES = (400, 200, 110, 64)
_VIEW_SIDE_RANGE = (64, 560)
_MAX_SAME_FACE_DISTANCE = 0.12  # between two outlines, in card heights
_MAX_FOUND_READ, _MAX_HINTS_READ = 20, 8


async def search_faces(
    networks: Networks, pyramid: Pyramid, white: Array, hints: Array, at_every_scale: bool
) -> Evidence:
    """Find the faces and read them.

    `hints` are outlines where cards are thought to lie. They say how large the cards are, and they
    are read too, because the finder passes over a card that is mostly covered.
    """
    view_sides: tuple[int, ...] = _VIEW_SIDES
    if len(hints) and not at_every_scale:
        height = np.median(outlines.card_height(outlines.patch_of(hints)))
        view_sides = (
            int(np.clip(USUAL_CARD_PIXELS * pyramid.long_side / height, *_VIEW_SIDE_RANGE)),
        )
    found = [
        proposal
        for side in view_sides
        for proposal in await find_faces(networks.face_finder, pyramid.view(side), white)
    ]
    proposed = np.array([*(each.outline for each in found), *hints]).reshape(-1, 4, 2)
    scores = np.array([min(1, each.support) for each in found] + [0] * len(hints), float)
    chosen = _distinct(proposed, scores)
    is_hint = chosen >= len(found)
    chosen = np.concatenate([chosen[~is_hint][:_MAX_FOUND_READ], chosen[is_hint][:_MAX_HINTS_READ]])
    faces = await classify_faces(
        networks.face_classifier, pyramid, proposed[chosen], scores[chosen]
    )
    return faces[_distinct(faces.outlines, faces.presence_logits)]


def _distinct(corners: Array, scores: Array) -> Array:
    """Return the position of the best outline of each face, in order of score."""
    overlaps = outlines.outline_distances(corners, corners) < _MAX_SAME_FACE_DISTANCE
    return non_max_suppression(scores, overlaps)
