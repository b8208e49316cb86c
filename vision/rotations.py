"""This module makes rotated copies of proposals, for decks that print the suit beside the rank.

The finder takes the direction from rank to suit as down, so on such a deck it often gets an index's
rotation wrong. One of the rotated copies is then near enough to upright to be classified.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import affine
from vision.finder import Proposals, concatenate_proposals

_NARROW_MIN_SCORE = 0.5  # a finder score
_NARROW_DEGREES = (40, 80)
_NARROW_SCALES = (1.2,)

_WIDE_MAX_PROPOSALS = 12
_WIDE_DEGREES = (-30, 0, 30, 60, 90, 120)
_WIDE_SCALES = (1.0, 1.4)


def rotate_narrowly(proposals: Proposals) -> Proposals:
    """Return a few rotations of the strong proposals, to learn whether this is such a deck."""
    strong = proposals[proposals.scores > _NARROW_MIN_SCORE]
    return _rotate_and_scale(strong, _NARROW_DEGREES, _NARROW_SCALES)


def rotate_widely(proposals: Proposals) -> Proposals:
    """Return many rotations of the first proposals on a card's face, once the deck is known."""
    on_a_face = proposals[proposals.face_logits > 0]
    return _rotate_and_scale(on_a_face[:_WIDE_MAX_PROPOSALS], _WIDE_DEGREES, _WIDE_SCALES)


def _rotate_and_scale(
    proposals: Proposals, degrees: Sequence[int], scales: Sequence[float]
) -> Proposals:
    """Return a copy of the proposals for every combination of angle and scale."""
    copies = []
    for angle in np.radians(degrees):
        cos, sin = np.cos(angle), np.sin(angle)
        rotation = np.array([[cos, -sin, 0], [sin, cos, 0]])
        for scale in scales:
            frames = affine.compose(proposals.frames, scale * rotation)
            copies.append(replace(proposals, frames=frames))
    return concatenate_proposals(copies)
