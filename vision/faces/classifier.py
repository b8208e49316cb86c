"""This module reads a crop of each proposed face.

The network also says where the card's corners really are, and whether its crop lies sideways. Such
a crop is corrected, and read again.
"""

import numpy as np

from vision.evidence import Evidence
from vision.faces import outputs
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.image.network_input import classifier_input, paper_colours
from vision.image.pyramid import Pyramid
from vision.networks import Network
from vision.probability import sigmoid, softmax

_MAX_READINGS = 3
_MIN_PRESENCE_LOGIT = -3.0  # Below this, a crop gets no more work and gives no evidence.
_MAX_ALIGNED_OFFSET = 0.035  # A crop is aligned if its corners are this near, on average.


async def classify_faces(
    network: Network, pyramid: Pyramid, proposed: Array, finder_scores: Array
) -> Evidence:
    """Read what lies in each proposed outline, leaving out what is clearly not a face."""
    patches = outlines.patch_of(proposed)
    predicted = np.zeros((len(patches), outputs.CLASSIFIER_OUTPUTS))
    papers = np.zeros((len(patches), 3))
    rows = np.arange(len(patches))
    for reading in range(_MAX_READINGS):
        if not len(rows):
            break
        if reading:
            patches[rows] = _next_crop(patches[rows], predicted[rows])
        crops = pyramid.cut(patches[rows], outputs.CROP)
        predicted[rows], papers[rows] = await network(classifier_input(crops)), paper_colours(crops)
        rows = rows[_is_worth_another_crop(predicted[rows])]

    corners = _corners(patches, predicted)
    hidden_shares = sigmoid(-predicted[:, outputs.VISIBLE])
    evidence = Evidence(
        outlines=corners,
        patches=outlines.patch_of(corners),
        is_face=np.ones(len(patches), bool),
        presence_logits=predicted[:, outputs.PRESENT],
        finder_scores=finder_scores,
        on_face_logits=np.zeros(len(patches)),
        ranks=softmax(predicted[:, outputs.RANK]),
        suits=softmax(predicted[:, outputs.SUIT]),
        rank_hidden=hidden_shares,
        suit_hidden=hidden_shares,
        is_unusual=sigmoid(predicted[:, outputs.LARGE_PRINT]),
        is_mirrored=np.zeros(len(patches), bool),
        paper_colours=papers,
    )
    return evidence[evidence.presence_logits > _MIN_PRESENCE_LOGIT]


def _is_sideways(predicted: Array) -> Array:
    return np.asarray(
        predicted[:, outputs.SIDEWAYS] > predicted[:, outputs.PRESENT].clip(min=_MIN_PRESENCE_LOGIT)
    )


def _is_worth_another_crop(predicted: Array) -> Array:
    is_out = np.abs(predicted[:, outputs.CORNER_OFFSETS]).mean(axis=1) > _MAX_ALIGNED_OFFSET
    may_be_face = predicted[:, outputs.PRESENT] > _MIN_PRESENCE_LOGIT
    return np.asarray(_is_sideways(predicted) | (may_be_face & is_out))


def _corners(patches: Array, predicted: Array) -> Array:
    """Return where the network puts the corners of the card in each patch."""
    offsets = predicted[:, outputs.CORNER_OFFSETS].reshape(-1, 4, 2)
    return affine.transform_points(patches, outlines.UNIT_OUTLINE + offsets)


def _next_crop(patches: Array, predicted: Array) -> Array:
    turned = affine.compose(patches, affine.QUARTER_TURNS[1])
    aligned = outlines.patch_of(_corners(patches, predicted))
    return np.where(_is_sideways(predicted)[:, None, None], turned, aligned)
