"""From sightings to corners: how far each is to be believed, and what it may say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision import affine, network_io
from vision.affine import Array
from vision.classifier import Classification
from vision.finder import non_max_suppression, same_position
from vision.probability import log_odds, sigmoid, softmax
from vision.rank_glyphs import RANK_GLYPHS, UNKNOWN_GLYPH
from vision.thresholds import Thresholds

CONFIDENT_LOGIT = 3.0  # log odds from which a corner is plainly one
_BEYOND_DOUBT = 5.0  # and from which others are measured against it
_MIN_TO_MEASURE_BY = 2
_USUAL_GAP = 0.25  # between the logarithms of two corners' sizes, papers or contrasts
_UNLIKENESS, _MAX_UNLIKENESS = 7.0, 4.0  # log odds against a corner, for each unit more and in all
_OTHER_STYLE = 3.0  # and against one whose suit is placed otherwise than the rest of the deck's
_PAPER_FLOOR = 10  # added to a colour, so that noise does not set two dark papers apart
_REFLECTION = 2.0  # log odds against a corner, for each that it is mirrored
_SAME_NAME_SPOT = (0.6, 0.6)  # within this, a second reading of one name is the same index


@dataclass(frozen=True, eq=False)
class Corner:
    frame: Array
    presence: float  # log odds that this is an index
    chances: Array  # if it is one, of each mark (in rows) with each suit
    centre_offset: Array  # from here to the card's middle, in index coordinates
    mirrored: float  # log odds
    paper: Array  # the colour around it
    contrast: float  # of its ink, from 0 to 1
    hidden: float = 0.0  # the chance that much of its rank is out of sight
    beside: bool = False  # its suit stands beside its rank
    light_ink: bool = False

    @cached_property
    def card_middle(self) -> Array:
        return np.asarray(affine.transform_points(self.frame, self.centre_offset[None])[0])

    @cached_property
    def size(self) -> float:
        return float(affine.size(self.frame))


def score_corners(sightings: Sequence[Classification], limits: Thresholds) -> list[Corner]:
    if not sightings:
        return []
    out = np.array([sighting.out for sighting in sightings], float)
    marks = softmax(out[:, network_io.RANK_GLYPH] / limits.temperature)
    suits = softmax(out[:, network_io.SUIT] / limits.temperature)
    hidden = sigmoid(out[:, network_io.RANK_HIDDEN])
    # A cover accounts for a rank that cannot be told, but then the suit is all there is to go by.
    legibility = hidden * suits.max(axis=1) + (1 - hidden) * marks.max(axis=1)
    presence = (
        out[:, network_io.PRESENT]
        - limits.scepticism
        - limits.hidden_scepticism * np.maximum(hidden, marks[:, RANK_GLYPHS.index(UNKNOWN_GLYPH)])
        + limits.finder_weight * log_odds(np.array([sighting.score for sighting in sightings]))
        + limits.face_weight * np.log(sigmoid(np.array([s.on_face for s in sightings])))
        + limits.legibility_weight * np.log(legibility)
    )
    # What is left of a rank can look just like another, so the reader's own doubt is not enough.
    guess = (limits.hidden_doubt * hidden)[:, None]
    marks = (1 - guess) * marks + guess / len(RANK_GLYPHS)
    return [
        Corner(
            frame=sighting.frame,
            presence=float(presence[n]),
            chances=np.outer(marks[n], suits[n]),
            centre_offset=out[n, network_io.CARD_CENTRE],
            mirrored=float(out[n, network_io.MIRRORED]),
            paper=sighting.paper,
            contrast=sighting.contrast,
            hidden=float(hidden[n]),
            beside=bool(out[n, network_io.SUIT_BESIDE_RANK] > 0),
            light_ink=sighting.light_ink,
        )
        for n, sighting in enumerate(sightings)
    ]


def suppress_duplicates(corners: list[Corner]) -> list[Corner]:
    """The best reading of each spot, the most certain first."""
    found = np.array([corner.frame for corner in corners]).reshape(-1, 2, 3)
    names = np.array([corner.chances.argmax() for corner in corners])
    clashes = same_position(found, found)
    clashes |= (names == names[:, None]) & same_position(found, found, _SAME_NAME_SPOT)
    presence = np.array([corner.presence for corner in corners])
    return [corners[n] for n in non_max_suppression(presence, clashes | clashes.T)]


def is_black_deck(corners: Sequence[Corner]) -> bool:
    return 2 * sum(corner.light_ink for corner in corners) > len(corners)


def penalise_outliers(corners: list[Corner]) -> list[Corner]:
    """With less belief in reflections, and in any unlike the plain ones in size, style or ink."""
    corners = [replace(c, presence=c.presence - _REFLECTION * max(0, c.mirrored)) for c in corners]
    plain = np.flatnonzero([corner.presence > _BEYOND_DOUBT for corner in corners])
    if len(plain) < _MIN_TO_MEASURE_BY:
        return corners
    sizes = np.log(affine.size(np.array([corner.frame for corner in corners])))
    gaps = [np.abs(sizes[:, None] - sizes[plain]).min(axis=1)]
    # On a black deck, red ink and white are too far apart for one to be judged by the other.
    if not is_black_deck([corners[n] for n in plain]):
        papers = np.log([corner.paper + _PAPER_FLOOR for corner in corners])
        contrasts = np.log([corner.contrast for corner in corners])
        uncovered = np.array([1 - corner.hidden for corner in corners])
        gaps.append(uncovered * np.abs(papers[:, None] - papers[plain]).max(axis=2).min(axis=1))
        gaps.append(uncovered * (contrasts[plain].min() - contrasts))
    beyond = (np.array(gaps) - _USUAL_GAP).clip(min=0).sum(axis=0)
    beside = np.array([corner.beside for corner in corners])
    other_style = _OTHER_STYLE * np.abs(beside - beside[plain].mean())
    penalties = (_UNLIKENESS * beyond + other_style).clip(max=_MAX_UNLIKENESS)
    return [replace(c, presence=c.presence - p) for c, p in zip(corners, penalties, strict=True)]
