"""Looking for corners in one photo: coarsely first, and closely only when asked."""

from collections.abc import Sequence

import numpy as np

from vision import affine, network_io
from vision.affine import Array
from vision.classifier import Classification, IndexClassifier
from vision.corners import CONFIDENT_LOGIT, Corner, score_corners, suppress_duplicates
from vision.finder import (
    Proposals,
    concatenate_proposals,
    decode_proposals,
    distinct,
    find_face_cells,
    max_face_logit,
    run_finder,
    same_index,
)
from vision.networks import Models
from vision.pyramid import Pyramid
from vision.rotations import rotate_narrowly, rotate_widely

# Long sides at which the finder looks. It knows indices from about 13 to 36 pixels tall.
_COARSE_VIEWS = (384, 176, 96)
_FINE_VIEWS = (544, 864)  # one between these, by the size of the indices in the coarse views
_LARGE_INDEX = 30  # pixels in it for the smallest of them, so that far smaller ones are still found
_LIKELY = 0.65  # a finder score from which a spot's size is heeded
_REGION_MARGIN = 0.045  # round the faces, as a share of the long side
_CLOSER_VIEWS = (1440, 576, 256)
_DISTANT_CARDS_SHARE = 0.001  # of the picture; a lower white would blank their thin strokes
_HARDER = 0.4  # what the finder's threshold is multiplied by when a card is known to be missing
_MAX_PROPOSALS = 80
_STEEP = 1.45  # how much more one direction is squeezed than the other
_EASIEST_INDEX, _MAX_WARPED_PIXELS = 25, 1_200_000
_NAMED = 0.8
_COVERED = 0.9  # a chance of being hidden that is reason enough for having no name
_SIDESTEPS = np.array([[[1, 0, x], [0, 1, 0]] for x in (-0.25, 0.25)])
_SIDESTEP_SCORE = 0.5
_MIRROR_VOTE_LIMIT = 4.0
_COMFORTABLE_INDEX = 19  # pixels in the fine view; where some are smaller, others may be missed

# A picture or the finder's maps of it, and the map from its pixels to those of the photo.
View = tuple[Array, Array]


class CornerSearch:
    def __init__(self, models: Models, pixels: Array) -> None:
        self._models, self._limits = models, models.thresholds
        self.pyramid = Pyramid(pixels)
        self.white = network_io.white_level(pixels)
        self.sightings: list[Classification] = []
        self.corners: list[Corner] = []
        self.max_face_logit = -np.inf  # log odds that a card's face is somewhere in view
        self._mirrored = False
        self._fine_side = max(_FINE_VIEWS)

    async def look(self, unless_empty: bool = False) -> None:
        """Everywhere coarsely, and finely only where that shows cards.

        With `unless_empty`, the search ends if the first view shows nothing like a card.
        """
        first, *others = _COARSE_VIEWS
        scans = await self._scans([first], self.white)
        region = self._region_of_cards(*scans[0])
        if unless_empty and region is None:
            return
        coarse = _proposals(scans + await self._scans(others, self.white), self._limits.proposal)
        self._fine_side = self._side_to_suit(coarse)
        fine = await self._scan(self.pyramid.view(self._fine_side, region), self.white)
        await self._read(concatenate_proposals([_proposals([fine], self._limits.proposal), coarse]))
        await self._look_from_above()

    async def look_closer(self, harder: bool) -> None:
        white = network_io.white_level(self.pyramid.levels[0], _DISTANT_CARDS_SHARE)
        scans = await self._scans(_CLOSER_VIEWS, white)
        await self._read(_proposals(scans, self._limits.proposal * (_HARDER if harder else 1)))

    async def _look_from_above(self) -> None:
        """Where the corners so far show a steep angle, undo it and look again."""
        found = np.array([corner.frame for corner in self.corners if corner.presence > 0])
        if len(found) and np.linalg.cond(flatten := affine.rectification(found)) > _STEEP:
            scale = _EASIEST_INDEX / np.median(affine.size(found))
            view = self.pyramid.warped(flatten * scale, _MAX_WARPED_PIXELS)
            scanned = await self._scan(view, self.white)
            await self._read(_proposals([scanned], self._limits.proposal))

    async def _scans(self, sides: Sequence[int], white: Array) -> list[View]:
        return [await self._scan(self.pyramid.view(side), white) for side in sides]

    async def _scan(self, view: View, white: Array) -> View:
        maps = await run_finder(self._models.finder, view[0], white)
        self.max_face_logit = max(self.max_face_logit, max_face_logit(maps))
        return maps, view[1]

    def _side_to_suit(self, proposals: Proposals) -> int:
        sizes = affine.size(proposals.frames[proposals.scores > _LIKELY])
        if not len(sizes):
            return max(_FINE_VIEWS)
        return int(np.clip(_LARGE_INDEX * self.pyramid.long_side / sizes.min(), *_FINE_VIEWS))

    def _region_of_cards(self, maps: Array, back: Array) -> Array | None:
        points = affine.transform_points(back, find_face_cells(maps))
        if not len(points):
            return None
        margin = _REGION_MARGIN * self.pyramid.long_side
        return np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])

    async def _read(self, proposals: Proposals) -> None:
        proposals = self._unread(distinct(proposals))[:_MAX_PROPOSALS]
        sightings = await self._sight(proposals, self._mirrored)
        corners = score_corners(sightings, self._limits)
        if not self.clear and _mirror_votes(corners) > 0:
            other_way = await self._sight(proposals, not self._mirrored)
            reflected = score_corners(other_way, self._limits)
            if _mirror_votes(reflected) < -_MIRROR_VOTE_LIMIT / 2:
                sightings, corners = other_way, reflected
                self.sightings, self._mirrored = [], not self._mirrored
        sightings += await self._sight(_either_side(suppress_duplicates(corners)), self._mirrored)
        self._add(sightings)
        await self._swing(proposals)

    async def _swing(self, proposals: Proposals) -> None:
        """An ordinary index, rotate_narrowly, can pass for one with its suit beside. So not on such decks."""
        beside = sum(corner.beside for corner in self.clear)
        if 2 * beside >= len(self.clear):
            swing = rotate_widely if beside else rotate_narrowly
            sightings = await self._sight(swing(self._unread(proposals)), self._mirrored)
            self._add(
                [
                    sighting
                    for sighting in sightings
                    if sighting.out[network_io.SUIT_BESIDE_RANK] > 0
                ]
            )

    def _unread(self, proposals: Proposals) -> Proposals:
        known = np.array([corner.frame for corner in self.clear]).reshape(-1, 2, 3)
        return proposals[np.flatnonzero(~same_index(known, proposals.frames).any(axis=0))]

    def _add(self, sightings: list[Classification]) -> None:
        self.sightings = self.sightings + sightings
        self.corners = suppress_duplicates(score_corners(self.sightings, self._limits))

    async def _sight(self, proposals: Proposals, mirrored: bool) -> list[Classification]:
        if not len(proposals.scores):
            return []
        return await IndexClassifier(self._models.reader, self.pyramid, mirrored).read(proposals)

    @property
    def clear(self) -> list[Corner]:
        return [corner for corner in self.corners if corner.presence > CONFIDENT_LOGIT]

    @property
    def cards_are_small(self) -> bool:
        smallest = min((corner.size for corner in self.clear), default=0)
        return smallest * self._fine_side / self.pyramid.long_side < _COMFORTABLE_INDEX


def _proposals(scans: list[View], lowest_score: float) -> Proposals:
    return concatenate_proposals(
        [decode_proposals(maps, lowest_score).moved(back) for maps, back in scans]
    )


def _either_side(corners: list[Corner]) -> Proposals:
    """Of plain corners that cannot be named: in a tight fan they may straddle two."""
    plain = [c for c in corners if c.presence > CONFIDENT_LOGIT and c.hidden < _COVERED]
    unnamed = [c.frame for c in plain if c.chances.max() < _NAMED]
    found = affine.compose(np.array(unnamed).reshape(-1, 1, 2, 3), _SIDESTEPS).reshape(-1, 2, 3)
    return Proposals(
        found, np.full(len(found), _SIDESTEP_SCORE), np.full(len(found), CONFIDENT_LOGIT)
    )


def _mirror_votes(corners: list[Corner]) -> float:
    votes = [corner.mirrored for corner in corners if corner.presence > 0]
    return float(np.clip(votes, -_MIRROR_VOTE_LIMIT, _MIRROR_VOTE_LIMIT).sum())
