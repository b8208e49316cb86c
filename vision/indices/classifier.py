"""This module reads a crop of each proposed index.

The network also says how its crop is out: shifted, turned or mirrored. Such a crop is corrected,
and read again.
"""

from dataclasses import dataclass, replace

import numpy as np

from scorer.cards import Rank, Suit
from vision.evidence import Evidence, combine
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.image.network_input import classifier_input, paper_colours
from vision.image.pyramid import Pyramid
from vision.image.suppression import non_max_suppression
from vision.indices import outputs
from vision.indices.alphabets import interpret_glyphs
from vision.indices.finder import Proposals, clamp_shear, same_index
from vision.networks import Network
from vision.probability import sigmoid, softmax

_MAX_READINGS = 3
_MIN_PRESENCE_LOGIT = -3.0  # Below this, a crop gets no more work and gives no evidence.
_CERTAIN_MARGIN = 5.0  # With this lead in logits, a better crop would change nothing.
# Limits on the largest entry of a correction, in index heights.
_MAX_ALIGNED_CORRECTION = 0.07
_MAX_CORRECTION = 0.4


@dataclass(frozen=True)
class Classified:
    """These are proposals as they were last cropped, with what the network said of each crop."""

    proposals: Proposals  # A patch that is mirrored has been read as its mirror image.
    predicted: Array  # laid out in `outputs.py`
    paper_colours: Array

    def __getitem__(self, rows: Array) -> "Classified":
        return Classified(self.proposals[rows], self.predicted[rows], self.paper_colours[rows])

    def __add__(self, other: "Classified") -> "Classified":
        mine, theirs = self.proposals, other.proposals
        proposals = Proposals(
            np.concatenate([mine.patches, theirs.patches]),
            np.concatenate([mine.scores, theirs.scores]),
            np.concatenate([mine.on_face_logits, theirs.on_face_logits]),
        )
        predicted = np.concatenate([self.predicted, other.predicted])
        return Classified(
            proposals, predicted, np.vstack([self.paper_colours, other.paper_colours])
        )

    @property
    def is_certain(self) -> Array:
        """This says which are plainly indices, and plainly of one glyph and one suit."""
        return _is_certain(self.predicted)


async def classify_indices(network: Network, pyramid: Pyramid, proposals: Proposals) -> Classified:
    """Read the proposals, leaving out those that are clearly not indices."""
    patches = proposals.patches.copy()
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
    as_cropped = Proposals(patches, proposals.scores, proposals.on_face_logits)
    is_kept = predicted[:, outputs.PRESENT] > _MIN_PRESENCE_LOGIT
    return Classified(as_cropped, predicted, papers)[is_kept]


def _is_certain(predicted: Array) -> Array:
    glyphs, suits = np.sort(predicted[:, outputs.GLYPH]), np.sort(predicted[:, outputs.SUIT])
    lead = np.minimum(glyphs[:, -1] - glyphs[:, -2], suits[:, -1] - suits[:, -2])
    return np.asarray(np.minimum(lead, predicted[:, outputs.PRESENT]) > _CERTAIN_MARGIN)


def _is_worth_another_crop(predicted: Array) -> Array:
    is_turned = predicted[:, outputs.TURNS].argmax(axis=1) > 0
    corrections = np.abs(predicted[:, outputs.PATCH_CORRECTION]).max(axis=1)
    is_out = (corrections > _MAX_ALIGNED_CORRECTION) & ~_is_certain(predicted)
    may_be_index = predicted[:, outputs.PRESENT] > _MIN_PRESENCE_LOGIT
    return np.asarray(is_turned | (may_be_index & (is_out | (predicted[:, outputs.MIRRORED] > 0))))


def _corrected(patches: Array, predicted: Array) -> Array:
    """Return where the network puts each index."""
    deltas = predicted[:, outputs.PATCH_CORRECTION].clip(-_MAX_CORRECTION, _MAX_CORRECTION)
    corrected = affine.compose(patches, deltas.reshape(-1, 2, 3) + affine.IDENTITY)
    reflections = _reflections(affine.is_mirrored(patches))
    return affine.compose(clamp_shear(affine.compose(corrected, reflections)), reflections)


def _reflections(is_mirrored: Array) -> Array:
    return np.where(is_mirrored[:, None, None], affine.MIRROR, affine.IDENTITY)


def _next_crop(patches: Array, predicted: Array) -> Array:
    turns = predicted[:, outputs.TURNS].argmax(axis=1)
    turned = affine.compose(patches, affine.QUARTER_TURNS[turns])
    reflections = _reflections(predicted[:, outputs.MIRRORED] > 0)
    aligned = affine.compose(_corrected(patches, predicted), reflections)
    return np.where(turns[:, None, None] > 0, turned, aligned)


def to_evidence(classified: Classified) -> Evidence:
    """Return a witness for each distinct index of one photo."""
    patches = _corrected(classified.proposals.patches, classified.predicted)
    kept = non_max_suppression(
        classified.predicted[:, outputs.PRESENT], same_index(patches, patches)
    )
    patches, classified = patches[kept], classified[kept]
    proposals, predicted = classified.proposals, classified.predicted

    is_mirrored = affine.is_mirrored(patches)
    patches = affine.compose(patches, _reflections(is_mirrored))
    centres = affine.transform_points(proposals.patches, predicted[:, None, outputs.CARD_CENTRE])
    sides = np.exp(predicted[:, outputs.LOG_CARD_HEIGHT, None, None]) * (outlines.CARD_ASPECT, 1)
    cards = np.concatenate([patches[:, :, :2] * sides, centres.swapaxes(1, 2)], axis=2)

    rank_hidden = sigmoid(predicted[:, outputs.RANK_HIDDEN])
    credence = sigmoid(predicted[:, outputs.PRESENT]) * (1 - rank_hidden)
    ranks, is_unknown = interpret_glyphs(softmax(predicted[:, outputs.GLYPH]), credence)
    indices = Evidence(
        outlines=outlines.outline_of(cards),
        patches=patches,
        is_face=np.zeros(len(patches), bool),
        presence_logits=predicted[:, outputs.PRESENT],
        finder_scores=proposals.scores,
        on_face_logits=proposals.on_face_logits,
        ranks=ranks,
        suits=softmax(predicted[:, outputs.SUIT]),
        rank_hidden=np.maximum(rank_hidden, is_unknown),
        suit_hidden=sigmoid(predicted[:, outputs.SUIT_HIDDEN]),
        is_unusual=sigmoid(predicted[:, outputs.SUIT_BESIDE_RANK]),
        is_mirrored=is_mirrored,
        paper_colours=classified.paper_colours,
    )
    sliver_logits = np.minimum(predicted[:, outputs.SLIVER], indices.presence_logits)
    has_sliver = sliver_logits > 0
    return combine([indices, _slivers(indices[has_sliver], sliver_logits[has_sliver])])


def _slivers(covers: Evidence, logits: Array) -> Evidence:
    """Return a witness for the card that peeps out beside each of these, and cannot be read."""
    as_read = affine.compose(covers.patches, _reflections(covers.is_mirrored))
    shifts = (as_read[:, :, :2] @ outputs.SLIVER_PATCH[:, 2])[:, None]
    return replace(
        covers,
        outlines=covers.outlines + shifts,
        patches=covers.patches + shifts.swapaxes(1, 2) * (0, 0, 1),
        presence_logits=logits,
        finder_scores=np.zeros(len(covers)),
        ranks=np.full_like(covers.ranks, 1 / len(Rank)),
        suits=np.full_like(covers.suits, 1 / len(Suit)),
        rank_hidden=np.ones(len(covers)),
        suit_hidden=np.ones(len(covers)),
    )
