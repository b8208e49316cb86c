"""This module runs the multi-scale search for corners in one photo.

The finder detects indices from about 13 to 36 pixels tall, so it runs on several resized views of
the photo. The first pass is cheap, and is enough for most photos. The caller asks for the second
pass when it is not.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision import affine, network_io
from vision.affine import Array
from vision.classifier import Classification, IndexClassifier
from vision.corners import (
    CONFIDENT_LOGIT,
    Corner,
    drop_false_wide_corners,
    score_corners,
    stack_frames,
    suppress_duplicates,
)
from vision.finder import (
    Proposals,
    concatenate_proposals,
    decode_proposals,
    deduplicate,
    find_face_cells,
    max_face_logit,
    run_finder,
    same_index,
)
from vision.networks import Models
from vision.pyramid import Pyramid
from vision.rotations import rotate_narrowly, rotate_widely

_MAX_PROPOSALS = 80  # No more than this are classified from one set of views.

# The first pass has three coarse views and a fine one. A view's size is its long side, in pixels.
_COARSE_VIEW_SIDES = (384, 176, 96)
_MIN_FINE_VIEW_SIDE = 544
_MAX_FINE_VIEW_SIDE = 864
# The fine view makes the smallest index so far this tall, so that far smaller ones are still found.
_FINE_VIEW_INDEX_PIXELS = 30
_MIN_SCORE_FOR_SIZING = 0.65  # Only proposals with a higher finder score count for that.
_REGION_MARGIN = 0.045  # The fine view covers the cards, and this share of the long side around.
_MIN_RELIABLE_INDEX_PIXELS = 19  # If the fine view has a smaller index, it may have missed others.

# A photo from a steep angle gets one more view, rectified to look as it would from above.
_MAX_FORESHORTENING = 1.45  # how many times more one direction is squeezed than the other
_RECTIFIED_INDEX_PIXELS = 25
_MAX_RECTIFIED_PIXELS = 1_200_000

# The second pass.
_SECOND_PASS_VIEW_SIDES = (1440, 576, 256)
# Distant cards cover this share of a photo. A lower white level would wash out their thin strokes.
_DISTANT_CARD_PIXEL_SHARE = 0.001
_MISSING_CARD_THRESHOLD_FACTOR = 0.4  # This lowers the finder's threshold when a card is missing.

# In a tight fan a crop may straddle two indices. So a confident corner is tried again to each side
# if its best class is less likely than this, unless its rank is very likely hidden.
_MIN_UNAMBIGUOUS_PROBABILITY = 0.8
_MAX_HIDDEN_PROBABILITY = 0.9
_SIDEWAYS_SHIFTS = np.array([[[1, 0, x], [0, 1, 0]] for x in (-0.25, 0.25)])  # in index heights
_SHIFTED_FINDER_SCORE = 0.5  # The finder never scored these proposals, so they get even odds.

# Corners vote with their logits on whether the photo is mirrored, as a front camera's often is.
_MAX_MIRROR_VOTE = 4.0  # Each corner's vote is clipped to this.
_MIN_FLIP_VOTE = 2.0  # Once flipped, the crops must vote this strongly that they look right.


@dataclass(frozen=True)
class _FinderOutput:
    """This is what the finder returned for one view."""

    maps: Array
    to_image: Array  # the transform from the view's pixels to the full image's


class CornerSearch:
    """This searches one image for corners. Each pass adds what it finds to `corners`."""

    def __init__(self, models: Models, image: Array) -> None:
        self.pyramid = Pyramid(image)
        self.white_level = network_io.white_level(image)
        self.corners: list[Corner] = []
        self.max_face_logit = -np.inf  # the logit that a card's face is somewhere in view
        self.is_empty = False  # The search stopped early, having seen nothing like a card.
        self._models = models
        self._thresholds = models.thresholds
        self._classifications: list[Classification] = []
        self._mirrored = False
        self._fine_view_side = _MAX_FINE_VIEW_SIDE

    @property
    def confident_corners(self) -> list[Corner]:
        return [corner for corner in self.corners if corner.presence_logit > CONFIDENT_LOGIT]

    @property
    def cards_are_small(self) -> bool:
        """This is true when the first pass found no index, or one too small to rely on it."""
        smallest = min((corner.size for corner in self.confident_corners), default=0)
        pixels_in_fine_view = smallest * self._fine_view_side / self.pyramid.long_side
        return pixels_in_fine_view < _MIN_RELIABLE_INDEX_PIXELS

    async def run_first_pass(self, stop_if_empty: bool) -> None:
        """Search the whole image coarsely, and then finely where that shows cards.

        With `stop_if_empty`, the pass ends early if its first view shows nothing like a card.
        """
        first_side, *other_sides = _COARSE_VIEW_SIDES
        first = await self._run_finder(self.pyramid.view(first_side), self.white_level)
        region = self._find_card_region(first)
        if stop_if_empty and region is None:
            self.is_empty = True
            return
        others = await self._run_finder_at_sizes(other_sides, self.white_level)
        coarse_proposals = _collect_proposals([first, *others], self._thresholds.proposal)

        self._fine_view_side = self._choose_fine_view_side(coarse_proposals)
        fine_view = self.pyramid.view(self._fine_view_side, region)
        fine = await self._run_finder(fine_view, self.white_level)
        fine_proposals = _collect_proposals([fine], self._thresholds.proposal)
        await self._add_proposals(concatenate_proposals([fine_proposals, coarse_proposals]))
        await self._search_rectified_view()

    async def run_second_pass(self, card_is_missing: bool) -> None:
        """Search the image at more scales, and accept weaker proposals if a card is missing."""
        white_level = network_io.white_level(self.pyramid.levels[0], _DISTANT_CARD_PIXEL_SHARE)
        outputs = await self._run_finder_at_sizes(_SECOND_PASS_VIEW_SIDES, white_level)
        min_score = self._thresholds.proposal
        if card_is_missing:
            min_score *= _MISSING_CARD_THRESHOLD_FACTOR
        await self._add_proposals(_collect_proposals(outputs, min_score))

    async def _search_rectified_view(self) -> None:
        """If the corners so far show a steep camera angle, undo it and search again."""
        frames = stack_frames([corner for corner in self.corners if corner.presence_logit > 0])
        if not len(frames):
            return
        rectify = affine.rectification(frames)
        if np.linalg.cond(rectify) > _MAX_FORESHORTENING:
            scale = _RECTIFIED_INDEX_PIXELS / np.median(affine.size(frames))
            view = self.pyramid.warp(rectify * scale, _MAX_RECTIFIED_PIXELS)
            output = await self._run_finder(view, self.white_level)
            await self._add_proposals(_collect_proposals([output], self._thresholds.proposal))

    async def _run_finder_at_sizes(
        self, long_sides: Sequence[int], white_level: Array
    ) -> list[_FinderOutput]:
        return [await self._run_finder(self.pyramid.view(side), white_level) for side in long_sides]

    async def _run_finder(self, view: tuple[Array, Array], white_level: Array) -> _FinderOutput:
        """Run the finder on a view from the pyramid, and note any card's face that it sees."""
        image, to_image = view
        maps = await run_finder(self._models.finder, image, white_level)
        self.max_face_logit = max(self.max_face_logit, max_face_logit(maps))
        return _FinderOutput(maps, to_image)

    def _choose_fine_view_side(self, proposals: Proposals) -> int:
        """Return the long side of a view that suits the smallest of the likely proposals."""
        sizes = affine.size(proposals.frames[proposals.scores > _MIN_SCORE_FOR_SIZING])
        if not len(sizes):
            return _MAX_FINE_VIEW_SIDE
        ideal_side = _FINE_VIEW_INDEX_PIXELS * self.pyramid.long_side / sizes.min()
        return int(np.clip(ideal_side, _MIN_FINE_VIEW_SIDE, _MAX_FINE_VIEW_SIDE))

    def _find_card_region(self, output: _FinderOutput) -> Array | None:
        """Return the top left and bottom right of a box around all the cards, if there are any."""
        points = affine.transform_points(output.to_image, find_face_cells(output.maps))
        if not len(points):
            return None
        margin = _REGION_MARGIN * self.pyramid.long_side
        return np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])

    async def _add_proposals(self, proposals: Proposals) -> None:
        """Classify the proposals that are new, retry the hard ones, and update `corners`."""
        proposals = self._drop_already_found(deduplicate(proposals))[:_MAX_PROPOSALS]
        classifications = await self._classify(proposals, self._mirrored)
        corners = score_corners(classifications, self._thresholds)

        if not self.confident_corners and _mirror_vote(corners) > 0:
            flipped_classifications = await self._classify(proposals, not self._mirrored)
            flipped_corners = score_corners(flipped_classifications, self._thresholds)
            if _mirror_vote(flipped_corners) < -_MIN_FLIP_VOTE:
                # Everything so far was classified the wrong way round.
                self._mirrored = not self._mirrored
                self._classifications = []
                classifications, corners = flipped_classifications, flipped_corners

        shifted = _shift_ambiguous_corners(suppress_duplicates(corners))
        classifications += await self._classify(shifted, self._mirrored)
        self._add_classifications(classifications)
        await self._try_rotations(proposals)

    async def _try_rotations(self, proposals: Proposals) -> None:
        """Retry the unread proposals rotated, in case the deck prints its suits beside its ranks.

        A rotated ordinary index can pass for one of those, so a mostly ordinary deck is left alone.
        """
        confident = self.confident_corners
        beside_count = sum(corner.suit_beside_rank for corner in confident)
        if beside_count < len(confident) / 2:
            return
        unread = self._drop_already_found(proposals)
        rotated = rotate_widely(unread) if beside_count else rotate_narrowly(unread)
        classifications = await self._classify(rotated, self._mirrored)
        self._add_classifications([each for each in classifications if each.suit_beside_rank])

    def _drop_already_found(self, proposals: Proposals) -> Proposals:
        """Return the proposals that match none of the confident corners."""
        matches = same_index(stack_frames(self.confident_corners), proposals.frames)
        already_found = matches.any(axis=0)
        return proposals[np.flatnonzero(~already_found)]

    def _add_classifications(self, classifications: list[Classification]) -> None:
        self._classifications += classifications
        corners = score_corners(self._classifications, self._thresholds)
        self.corners = suppress_duplicates(drop_false_wide_corners(corners))

    async def _classify(self, proposals: Proposals, mirrored: bool) -> list[Classification]:
        if not len(proposals.frames):
            return []
        classifier = IndexClassifier(self._models.reader, self.pyramid, mirrored)
        return await classifier.classify(proposals)


def _collect_proposals(outputs: list[_FinderOutput], min_score: float) -> Proposals:
    """Return the proposals of several views together, in the full image's pixels."""
    return concatenate_proposals(
        [decode_proposals(output.maps, min_score).moved(output.to_image) for output in outputs]
    )


def _shift_ambiguous_corners(corners: list[Corner]) -> Proposals:
    """Return a proposal to each side of every confident corner whose class is unclear."""
    ambiguous = [
        corner
        for corner in corners
        if corner.presence_logit > CONFIDENT_LOGIT
        and corner.hidden_probability < _MAX_HIDDEN_PROBABILITY
        and corner.probabilities.max() < _MIN_UNAMBIGUOUS_PROBABILITY
    ]
    frames = affine.compose(stack_frames(ambiguous)[:, None], _SIDEWAYS_SHIFTS).reshape(-1, 2, 3)
    return Proposals(
        frames,
        scores=np.full(len(frames), _SHIFTED_FINDER_SCORE),
        face_logits=np.full(len(frames), CONFIDENT_LOGIT),
    )


def _mirror_vote(corners: list[Corner]) -> float:
    """Return the corners' total vote, which is positive if they look like mirror images."""
    votes = [corner.mirrored_logit for corner in corners if corner.presence_logit > 0]
    return float(np.clip(votes, -_MAX_MIRROR_VOTE, _MAX_MIRROR_VOTE).sum())
