"""Looking for corners in one photo: coarsely first, and closely only when asked."""

import numpy as np

from vision import frames
from vision.corners import CLEAR, Corner, CornerReader, one_per_spot
from vision.finder import Proposals, distinct, propose, same_index
from vision.frames import Array
from vision.inputs import white_level
from vision.networks import Models
from vision.pyramid import Pyramid

# Long sides at which the finder looks. It knows indices from about 13 to 36 pixels tall.
_FIRST_VIEWS = (864, 384, 176, 96)
_CLOSER_VIEWS = (1440, 576, 256)
_DISTANT_CARDS_SHARE = 0.001  # of the picture; a lower white would blank their thin strokes
_MOST_PROPOSALS = 80
_STEEP = 1.45  # how much more one direction is squeezed than the other
_EASIEST_INDEX, _MOST_WARPED_PIXELS = 25, 1_200_000
_NAMED = 0.8
_SIDESTEPS = np.array([[[1, 0, x], [0, 1, 0]] for x in (-0.25, 0.25)])
_MIRROR_VOTE_LIMIT = 4.0
_COMFORTABLE_INDEX = 19  # pixels in the first view; where some are smaller, others may be missed


class Search:
    def __init__(self, models: Models, pixels: Array) -> None:
        self._models = models
        self.pyramid = Pyramid(pixels)
        self.white = white_level(pixels)
        self.corners: list[Corner] = []
        self._mirrored = False

    def look(self, lowest_score: float) -> None:
        self._look_at([self.pyramid.view(side) for side in _FIRST_VIEWS], self.white, lowest_score)

    def look_closer(self, lowest_score: float) -> None:
        white = white_level(self.pyramid.levels[0], _DISTANT_CARDS_SHARE)
        self._look_at([self.pyramid.view(side) for side in _CLOSER_VIEWS], white, lowest_score)

    def look_from_above(self, lowest_score: float) -> None:
        """Where the corners so far show a steep angle, undo it and look again."""
        found = np.array([corner.frame for corner in self.corners if corner.presence > 0])
        if len(found) and np.linalg.cond(flatten := frames.flattening(found)) > _STEEP:
            scale = _EASIEST_INDEX / np.median(frames.size(found))
            view = self.pyramid.warped(flatten * scale, _MOST_WARPED_PIXELS)
            self._look_at([view], self.white, lowest_score)

    def _look_at(self, views: list[tuple[Array, Array]], white: Array, lowest_score: float) -> None:
        found, scores = [], []
        for view, back in views:
            proposals = propose(self._models.finder, view, white, lowest_score)
            found.append(frames.compose(back, proposals.frames))
            scores.append(proposals.scores)
        proposals = distinct(Proposals(np.concatenate(found), np.concatenate(scores)))
        known = np.array([corner.frame for corner in self.clear]).reshape(-1, 2, 3)
        new = np.flatnonzero(~same_index(known, proposals.frames).any(axis=0))
        proposals = proposals[new[:_MOST_PROPOSALS]]
        corners = CornerReader(self._models, self.pyramid, self._mirrored).read(proposals)
        if not len(known) and _mirror_votes(corners) > 0:
            other_way = CornerReader(self._models, self.pyramid, not self._mirrored).read(proposals)
            if _mirror_votes(other_way) < -_MIRROR_VOTE_LIMIT / 2:
                corners, self.corners, self._mirrored = other_way, [], not self._mirrored
        corners = one_per_spot(corners)
        corners += CornerReader(self._models, self.pyramid, self._mirrored).read(_beside(corners))
        self.corners = one_per_spot(self.corners + corners)

    @property
    def clear(self) -> list[Corner]:
        return [corner for corner in self.corners if corner.presence > CLEAR]

    @property
    def cards_are_small(self) -> bool:
        smallest = min((float(frames.size(corner.frame)) for corner in self.clear), default=0)
        return smallest * _FIRST_VIEWS[0] / self.pyramid.long_side < _COMFORTABLE_INDEX


def _beside(corners: list[Corner]) -> Proposals:
    """Either side of plain corners that cannot be named: in a tight fan they may straddle two."""
    unnamed = [c.frame for c in corners if c.presence > CLEAR and c.chances.max() < _NAMED]
    found = frames.compose(np.array(unnamed).reshape(-1, 1, 2, 3), _SIDESTEPS).reshape(-1, 2, 3)
    return Proposals(found, np.full(len(found), 0.5))


def _mirror_votes(corners: list[Corner]) -> float:
    votes = [corner.mirrored for corner in corners if corner.presence > 0]
    return float(np.clip(votes, -_MIRROR_VOTE_LIMIT, _MIRROR_VOTE_LIMIT).sum())
