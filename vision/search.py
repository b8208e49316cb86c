"""Looking for corners in one photo: coarsely first, and closely only when asked."""

import numpy as np

from vision import frames, inputs
from vision.corners import CLEAR, Corner, judge, one_per_spot
from vision.finder import Proposals, distinct, face_odds, propose, same_index, scan
from vision.frames import Array
from vision.networks import Models
from vision.pyramid import Pyramid
from vision.sightings import IndexReader, Sighting

# Long sides at which the finder looks. It knows indices from about 13 to 36 pixels tall.
_FIRST_VIEWS = (864, 384, 176, 96)
_CLOSER_VIEWS = (1440, 576, 256)
_DISTANT_CARDS_SHARE = 0.001  # of the picture; a lower white would blank their thin strokes
_HARDER = 0.4  # what the finder's threshold is multiplied by when a card is known to be missing
_MOST_PROPOSALS = 80
_STEEP = 1.45  # how much more one direction is squeezed than the other
_EASIEST_INDEX, _MOST_WARPED_PIXELS = 25, 1_200_000
_NAMED = 0.8
_SIDESTEPS = np.array([[[1, 0, x], [0, 1, 0]] for x in (-0.25, 0.25)])
_SIDESTEP_SCORE = 0.5
_MIRROR_VOTE_LIMIT = 4.0
_COMFORTABLE_INDEX = 19  # pixels in the first view; where some are smaller, others may be missed


class Search:
    def __init__(self, models: Models, pixels: Array) -> None:
        self._models, self._limits = models, models.thresholds
        self.pyramid = Pyramid(pixels)
        self.white = inputs.white_level(pixels)
        self.sightings: list[Sighting] = []
        self.corners: list[Corner] = []
        self.face_odds = -np.inf  # log odds that a card's face is somewhere in view
        self._mirrored = False

    def look(self) -> None:
        views = [self.pyramid.view(side) for side in _FIRST_VIEWS]
        self._look_at(views, self.white, self._limits.proposal)
        self._look_from_above()

    def look_closer(self, harder: bool) -> None:
        white = inputs.white_level(self.pyramid.levels[0], _DISTANT_CARDS_SHARE)
        views = [self.pyramid.view(side) for side in _CLOSER_VIEWS]
        self._look_at(views, white, self._limits.proposal * (_HARDER if harder else 1))

    def _look_from_above(self) -> None:
        """Where the corners so far show a steep angle, undo it and look again."""
        found = np.array([corner.frame for corner in self.corners if corner.presence > 0])
        if len(found) and np.linalg.cond(flatten := frames.flattening(found)) > _STEEP:
            scale = _EASIEST_INDEX / np.median(frames.size(found))
            view = self.pyramid.warped(flatten * scale, _MOST_WARPED_PIXELS)
            self._look_at([view], self.white, self._limits.proposal)

    def _look_at(self, views: list[tuple[Array, Array]], white: Array, lowest_score: float) -> None:
        found, scores = [], []
        for view, back in views:
            maps = scan(self._models.finder, view, white)
            self.face_odds = max(self.face_odds, face_odds(maps))
            proposals = propose(maps, lowest_score)
            found.append(frames.compose(back, proposals.frames))
            scores.append(proposals.scores)
        proposals = distinct(Proposals(np.concatenate(found), np.concatenate(scores)))
        known = np.array([corner.frame for corner in self.clear]).reshape(-1, 2, 3)
        new = np.flatnonzero(~same_index(known, proposals.frames).any(axis=0))
        self._read(proposals[new[:_MOST_PROPOSALS]])

    def _read(self, proposals: Proposals) -> None:
        sightings = self._sight(proposals, self._mirrored)
        corners = judge(sightings, self._limits)
        if not self.clear and _mirror_votes(corners) > 0:
            other_way = self._sight(proposals, not self._mirrored)
            reflected = judge(other_way, self._limits)
            if _mirror_votes(reflected) < -_MIRROR_VOTE_LIMIT / 2:
                sightings, corners = other_way, reflected
                self.sightings, self._mirrored = [], not self._mirrored
        sightings += self._sight(_either_side(one_per_spot(corners)), self._mirrored)
        self.sightings = self.sightings + sightings
        self.corners = one_per_spot(judge(self.sightings, self._limits))

    def _sight(self, proposals: Proposals, mirrored: bool) -> list[Sighting]:
        if not len(proposals.scores):
            return []
        return IndexReader(self._models.reader, self.pyramid, mirrored).read(proposals)

    @property
    def clear(self) -> list[Corner]:
        return [corner for corner in self.corners if corner.presence > CLEAR]

    @property
    def cards_are_small(self) -> bool:
        smallest = min((corner.size for corner in self.clear), default=0)
        return smallest * _FIRST_VIEWS[0] / self.pyramid.long_side < _COMFORTABLE_INDEX


def _either_side(corners: list[Corner]) -> Proposals:
    """Of plain corners that cannot be named: in a tight fan they may straddle two."""
    unnamed = [c.frame for c in corners if c.presence > CLEAR and c.chances.max() < _NAMED]
    found = frames.compose(np.array(unnamed).reshape(-1, 1, 2, 3), _SIDESTEPS).reshape(-1, 2, 3)
    return Proposals(found, np.full(len(found), _SIDESTEP_SCORE))


def _mirror_votes(corners: list[Corner]) -> float:
    votes = [corner.mirrored for corner in corners if corner.presence > 0]
    return float(np.clip(votes, -_MIRROR_VOTE_LIMIT, _MIRROR_VOTE_LIMIT).sum())
