"""More tries at a spot: where the suit stands beside the rank, the finder may misjudge down."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from vision import affine
from vision.finder import Proposals, concatenate_proposals

_STRONG = 0.5  # a finder score
_USUAL_DEGREES, _USUAL_SCALES = (40, 80), (1.2,)
_WIDE_DEGREES, _WIDE_SCALES = range(-30, 150, 30), (1.0, 1.4)
_MAX_SPOTS = 12


def _turned(spots: Proposals, degrees: Iterable[int], scales: Iterable[float]) -> Proposals:
    turns = [
        [[np.cos(a), -np.sin(a), 0], [np.sin(a), np.cos(a), 0]] for a in np.radians([*degrees])
    ]
    swings = [scale * np.array(turn) for turn in turns for scale in scales]
    return concatenate_proposals(
        [replace(spots, frames=affine.compose(spots.frames, s)) for s in swings]
    )


def rotate_narrowly(proposals: Proposals) -> Proposals:
    """A few tries, to learn whether the deck is such a one."""
    return _turned(proposals[proposals.scores > _STRONG], _USUAL_DEGREES, _USUAL_SCALES)


def rotate_widely(proposals: Proposals) -> Proposals:
    """Many more, once it is known to be. The likeliest proposals come first."""
    return _turned(proposals[proposals.on_face > 0][:_MAX_SPOTS], _WIDE_DEGREES, _WIDE_SCALES)
