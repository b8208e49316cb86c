"""This module turns raw classifications into corners, and weeds out duplicates and outliers.

A corner is one detected index, with the probability of each glyph and suit, and a logit for its
being an index at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision import affine, network_io
from vision.affine import Array
from vision.classifier import Classification
from vision.finder import non_max_suppression, same_position
from vision.probability import logit, sigmoid, softmax
from vision.rank_glyphs import RANK_GLYPHS, UNKNOWN_GLYPH_INDEX
from vision.thresholds import Thresholds

CONFIDENT_LOGIT = 3.0  # Above this presence logit, a corner is confidently an index.

# Two corners of the same class are duplicates within this x and y distance, in index heights.
_MAX_SAME_CLASS_OFFSET = (0.6, 0.6)

# An index with its suit beside its rank reaches this far in x and y, in index heights.
_WIDE_INDEX_HALF_SIZE = (0.6, 0.4)
_MAX_PLAIN_HIDDEN_PROBABILITY = 0.5  # Below this, a corner is taken to show its rank.

# Outliers are measured against reference corners: those above this presence logit.
_MIN_REFERENCE_LOGIT = 5.0
_MIN_REFERENCES = 2
# The logarithm of a corner's size, paper colour or contrast may differ from theirs by this much.
_MAX_NORMAL_LOG_RATIO = 0.25
_PAPER_COLOUR_FLOOR = 10  # These grey levels are added, so that noise does not part dark papers.
# Penalties, in logits.
_PENALTY_PER_LOG_RATIO = 7.0  # for each unit of difference beyond the normal
_OTHER_STYLE_PENALTY = 3.0  # for a suit that is placed differently from the references' suits
_MAX_OUTLIER_PENALTY = 4.0  # for those two together
_PENALTY_PER_MIRRORED_LOGIT = 2.0  # for looking like a reflection, as in a glossy table


@dataclass(frozen=True, eq=False)
class Corner:
    """A corner is one detected index: where it is, what it may say, and how it looks."""

    frame: Array
    presence_logit: float  # that this is an index, and not a false detection
    probabilities: Array  # by glyph and suit, given that it is an index
    centre_offset: Array  # from here to the card's centre, in index coordinates
    mirrored_logit: float
    paper_colour: Array  # RGB
    contrast: float  # between ink and paper, from 0 to 1
    hidden_probability: float = 0.0  # that much of the rank is covered or cut off
    suit_beside_rank: bool = False
    light_ink: bool = False

    @cached_property
    def card_centre(self) -> Array:
        """This is where the corner predicts its card's centre to be, in pixels."""
        return np.asarray(affine.transform_points(self.frame, self.centre_offset[None])[0])

    @cached_property
    def size(self) -> float:
        """This is roughly the index's height in pixels."""
        return float(affine.size(self.frame))


def score_corners(
    classifications: Sequence[Classification], thresholds: Thresholds
) -> list[Corner]:
    """Make a corner of each classification, combining both networks' evidence that it is real."""
    if not classifications:
        return []
    outputs = np.array([each.outputs for each in classifications], float)
    finder_scores = np.array([each.finder_score for each in classifications])
    face_logits = np.array([each.face_logit for each in classifications])
    glyphs = softmax(outputs[:, network_io.RANK_GLYPH] / thresholds.temperature)
    suits = softmax(outputs[:, network_io.SUIT] / thresholds.temperature)
    hidden = sigmoid(outputs[:, network_io.RANK_HIDDEN])

    # A covered rank has a reason to be illegible, but then the suit is all there is to go by.
    legibility = hidden * suits.max(axis=1) + (1 - hidden) * glyphs.max(axis=1)
    no_known_rank = np.maximum(hidden, glyphs[:, UNKNOWN_GLYPH_INDEX])
    presence_logits = (
        outputs[:, network_io.PRESENT]
        - thresholds.scepticism
        - thresholds.hidden_scepticism * no_known_rank
        + thresholds.finder_weight * logit(finder_scores)
        + thresholds.face_weight * np.log(sigmoid(face_logits))
        + thresholds.legibility_weight * np.log(legibility)
    )

    # What shows of a covered rank can look just like another rank, so the network's own doubt is
    # not enough, and its probabilities are smoothed towards uniform.
    smoothing = (thresholds.hidden_doubt * hidden)[:, None]
    glyphs = (1 - smoothing) * glyphs + smoothing / len(RANK_GLYPHS)
    return [
        Corner(
            frame=classification.frame,
            presence_logit=float(presence_logits[i]),
            probabilities=np.outer(glyphs[i], suits[i]),
            centre_offset=outputs[i, network_io.CARD_CENTRE],
            mirrored_logit=float(outputs[i, network_io.MIRRORED]),
            paper_colour=classification.paper_colour,
            contrast=classification.contrast,
            hidden_probability=float(hidden[i]),
            suit_beside_rank=classification.suit_beside_rank,
            light_ink=classification.light_ink,
        )
        for i, classification in enumerate(classifications)
    ]


def stack_frames(corners: Sequence[Corner]) -> Array:
    """Return the corners' frames as one array, of shape (N, 2, 3) even when N is zero."""
    return np.array([corner.frame for corner in corners]).reshape(-1, 2, 3)


def suppress_duplicates(corners: list[Corner]) -> list[Corner]:
    """Return the best corner at each position, by non-maximum suppression. The best is first."""
    frames = stack_frames(corners)
    classes = np.array([corner.probabilities.argmax() for corner in corners])
    same_class = classes == classes[:, None]
    nearby = same_position(frames, frames, _MAX_SAME_CLASS_OFFSET)
    overlaps = same_position(frames, frames) | (same_class & nearby)
    presence_logits = np.array([corner.presence_logit for corner in corners])
    return [corners[i] for i in non_max_suppression(presence_logits, overlaps | overlaps.T)]


def drop_false_wide_corners(corners: list[Corner]) -> list[Corner]:
    """Drop each corner with its suit beside its rank that has a confident ordinary one inside it.

    At a coarse scale, an ordinary index and the pip next to it look like one large-print index.
    """
    ordinary = [
        corner
        for corner in corners
        if not corner.suit_beside_rank
        and corner.presence_logit > CONFIDENT_LOGIT
        and corner.hidden_probability < _MAX_PLAIN_HIDDEN_PROBABILITY
    ]
    contains = same_position(stack_frames(corners), stack_frames(ordinary), _WIDE_INDEX_HALF_SIZE)
    return [
        corner
        for corner, contains_each in zip(corners, contains, strict=True)
        if not (corner.suit_beside_rank and contains_each.any())
    ]


def is_black_deck(corners: Sequence[Corner]) -> bool:
    """Return whether most of the corners are printed in light ink on dark paper."""
    return sum(corner.light_ink for corner in corners) > len(corners) / 2


def penalise_outliers(corners: list[Corner]) -> list[Corner]:
    """Lower the presence logit of reflections, and of corners unlike the most confident ones.

    The cards in a photo share a deck, a distance and a light, and false detections seldom do.
    """
    corners = [
        _penalise(corner, _PENALTY_PER_MIRRORED_LOGIT * max(0, corner.mirrored_logit))
        for corner in corners
    ]
    references = np.flatnonzero([each.presence_logit > _MIN_REFERENCE_LOGIT for each in corners])
    if len(references) < _MIN_REFERENCES:
        return corners
    differences = _appearance_differences(corners, references)
    excess = (differences - _MAX_NORMAL_LOG_RATIO).clip(min=0).sum(axis=0)
    styles = np.array([corner.suit_beside_rank for corner in corners], float)
    style_difference = np.abs(styles - styles[references].mean())
    penalties = _PENALTY_PER_LOG_RATIO * excess + _OTHER_STYLE_PENALTY * style_difference
    penalties = penalties.clip(max=_MAX_OUTLIER_PENALTY)
    return [_penalise(corner, penalty) for corner, penalty in zip(corners, penalties, strict=True)]


def _penalise(corner: Corner, penalty: float) -> Corner:
    return replace(corner, presence_logit=corner.presence_logit - penalty)


def _appearance_differences(corners: list[Corner], references: Array) -> Array:
    """Return each corner's log ratio to the nearest reference, with a row for each feature."""
    log_sizes = np.log(affine.size(stack_frames(corners)))
    size_difference = np.abs(log_sizes[:, None] - log_sizes[references]).min(axis=1)
    if is_black_deck([corners[i] for i in references]):
        # On a black deck, red ink and white ink are too different to be compared.
        return np.array([size_difference])

    log_papers = np.log([corner.paper_colour + _PAPER_COLOUR_FLOOR for corner in corners])
    paper_difference = np.abs(log_papers[:, None] - log_papers[references]).max(axis=2).min(axis=1)
    log_contrasts = np.log([corner.contrast for corner in corners])
    contrast_deficit = log_contrasts[references].min() - log_contrasts
    # Whatever covers a rank also changes the crop's colours, which is no fault of the corner's.
    visible = np.array([1 - corner.hidden_probability for corner in corners])
    return np.array([size_difference, visible * paper_difference, visible * contrast_deficit])
