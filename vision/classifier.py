"""This module runs the reader network on a crop of each proposal, and returns its raw outputs.

Besides the logits for glyph and suit, the network predicts a correction to the proposal's frame, so
a badly aligned crop is refined and classified again. A crop that stays uncertain gets test-time
augmentation. `corners.py` decides how far to believe the results.
"""

from dataclasses import dataclass

import numpy as np

from vision import affine, network_io
from vision.affine import Array
from vision.finder import Proposals, clamp_shear, concatenate_proposals
from vision.network_io import CARD_CENTRE, FRAME_CORRECTION, PRESENT, READER_OUTPUTS
from vision.networks import Network
from vision.pyramid import Pyramid

# Limits on the network's logit that a crop shows an index.
_MIN_LOGIT_TO_KEEP = -4.0  # Below this at first sight, a proposal is dropped.
_MIN_LOGIT_TO_REFINE = -0.5  # Below this after one refinement, it gets no more work.

# Limits on the logit margin, which `_logit_margin` defines.
_CONFIDENT_MARGIN = 5.0  # Above this, more crops would change nothing.
_CERTAIN_MARGIN = 6.5  # Above this, a slightly misaligned crop is good enough.
_RANK_VISIBLE_LOGIT = -5.0  # Below this logit of being hidden, a rank is surely in full view.

# Limits on the largest entry of a frame correction, in index heights.
_MAX_ALIGNED_CORRECTION = 0.1  # Up to this, a crop counts as aligned.
_MAX_CORRECTION_IF_CERTAIN = 0.22  # Up to this, a certain index is not cropped again.
_MAX_CORRECTION = 0.4  # Larger corrections are clipped.
_MAX_REFINEMENTS = 3

# A rejected proposal with this finder score is tried upside down, with its score scaled down.
_MIN_SCORE_TO_FLIP = 0.25
_FLIPPED_SCORE_FACTOR = 0.5

# Test-time augmentation zooms out, zooms in, and turns the crop about four degrees each way.
_AUGMENTATIONS = np.array([
    [[1.12, 0, 0], [0, 1.06, 0]],
    [[0.9, 0, 0], [0, 0.95, 0]],
    [[1, -0.07, 0.03], [0.07, 1, -0.03]],
    [[1, 0.07, -0.03], [-0.07, 1, 0.03]],
])  # fmt: skip
# Only the logits are averaged. The outputs after them are geometry, relative to each crop.
_LOGITS = slice(network_io.MIRRORED + 1)

# Regions of a stack of crops, in pixels. The central region holds only paper and ink.
_CENTRAL_REGION = np.s_[:, 12:-12:2, 12:-12:2]
_SUIT_REGION = np.s_[:, 42:47, 22:26]
# The quantiles of the central region's brightness that are taken for its ink and its paper.
_INK_QUANTILE = 0.05
_PAPER_QUANTILE = 0.8
_GREEN = 1  # Contrast is measured in this channel, where both red ink and black ink are dark.


@dataclass(frozen=True, eq=False)
class Classification:
    """A classification holds what the two networks and the crop's pixels say about one proposal."""

    frame: Array  # after refinement
    finder_score: float
    face_logit: float  # the finder's logit that the proposal lies on a card's face
    outputs: Array  # the reader network's output vector, laid out in `network_io.py`
    paper_colour: Array  # RGB, assuming that the paper is lighter than the ink
    contrast: float  # between ink and paper, from 0 to 1
    light_ink: bool  # the ink is lighter than the paper, as on a black deck

    @property
    def suit_beside_rank(self) -> bool:
        return bool(self.outputs[network_io.SUIT_BESIDE_RANK] > 0)


class IndexClassifier:
    """This classifies the proposals in one image. If `mirrored`, it flips every crop first."""

    def __init__(self, network: Network, pyramid: Pyramid, mirrored: bool = False) -> None:
        self._network = network
        self._pyramid = pyramid
        self._reflection = affine.MIRROR if mirrored else affine.IDENTITY

    async def classify(self, proposals: Proposals) -> list[Classification]:
        """Classify the proposals, leaving out those that are clearly not indices."""
        proposals, crops, outputs = await self._classify_either_way_up(proposals)
        # These three steps update the arrays in place.
        self._align_certain_frames(proposals.frames, outputs)
        await self._refine(proposals.frames, crops, outputs)
        await self._average_over_augmentations(proposals.frames, outputs)
        outputs[:, CARD_CENTRE] = outputs[:, CARD_CENTRE] @ self._reflection[:, :2]
        return _build_classifications(proposals, crops, outputs)

    async def _classify_either_way_up(self, proposals: Proposals) -> tuple[Proposals, Array, Array]:
        """Return the proposals that may be indices, with their crops and network outputs."""
        crops = self._crop(proposals.frames)
        outputs = await self._run_network(crops)

        retry = (outputs[:, PRESENT] < 0) & (proposals.scores > _MIN_SCORE_TO_FLIP)
        flipped = Proposals(
            affine.compose(proposals.frames[retry], affine.HALF_TURN),
            proposals.scores[retry] * _FLIPPED_SCORE_FACTOR,
            proposals.face_logits[retry],
        )
        flipped_crops = crops[retry, ::-1, ::-1]
        proposals = concatenate_proposals([proposals, flipped])
        crops = np.concatenate([crops, flipped_crops])
        outputs = np.concatenate([outputs, await self._run_network(flipped_crops)])

        keep = outputs[:, PRESENT] > _MIN_LOGIT_TO_KEEP
        return proposals[keep], crops[keep], outputs[keep]

    def _align_certain_frames(self, frames: Array, outputs: Array) -> None:
        """Correct the frames of indices that are already certain, without another network run."""
        certain = (
            (_correction_size(outputs) < _MAX_CORRECTION_IF_CERTAIN)
            & (_logit_margin(outputs) > _CERTAIN_MARGIN)
            & (outputs[:, network_io.RANK_HIDDEN] < _RANK_VISIBLE_LOGIT)
        )
        # The card's centre was predicted in the old frame, and must follow it into the new one.
        corrections = outputs[certain, FRAME_CORRECTION].reshape(-1, 2, 3) + affine.IDENTITY
        old_centres = outputs[certain, None, CARD_CENTRE]
        new_centres = affine.transform_points(affine.invert(corrections), old_centres)[:, 0]
        frames[certain] = self._correct_frames(frames[certain], outputs[certain])
        outputs[certain, CARD_CENTRE] = new_centres
        outputs[certain, FRAME_CORRECTION] = 0

    async def _refine(self, frames: Array, crops: Array, outputs: Array) -> None:
        """Correct, crop and classify the misaligned proposals again, until they are aligned."""
        for iteration in range(_MAX_REFINEMENTS):
            misaligned = _correction_size(outputs) > _MAX_ALIGNED_CORRECTION
            if iteration == 0:
                retry = misaligned | (_logit_margin(outputs) < _CONFIDENT_MARGIN)
            else:
                retry = misaligned & (outputs[:, PRESENT] > _MIN_LOGIT_TO_REFINE)
            if not retry.any():
                break
            frames[retry] = self._correct_frames(frames[retry], outputs[retry])
            crops[retry] = self._crop(frames[retry])
            outputs[retry] = await self._run_network(crops[retry])

    async def _average_over_augmentations(self, frames: Array, outputs: Array) -> None:
        """Replace each uncertain proposal's logits by their mean over slightly different crops."""
        worth_refining = outputs[:, PRESENT] > _MIN_LOGIT_TO_REFINE
        uncertain = worth_refining & (_logit_margin(outputs) < _CONFIDENT_MARGIN)
        augmented_frames = affine.compose(frames[uncertain, None], _AUGMENTATIONS[None])
        augmented = await self._run_network(self._crop(augmented_frames.reshape(-1, 2, 3)))
        augmented = augmented.reshape(-1, len(_AUGMENTATIONS), READER_OUTPUTS)
        totals = outputs[uncertain] + augmented.sum(axis=1)
        outputs[uncertain, _LOGITS] = totals[:, _LOGITS] / (1 + len(_AUGMENTATIONS))

    def _correct_frames(self, frames: Array, outputs: Array) -> Array:
        """Return the frames with the network's predicted corrections applied."""
        deltas = outputs[:, FRAME_CORRECTION].clip(-_MAX_CORRECTION, _MAX_CORRECTION)
        in_crop = deltas.reshape(-1, 2, 3) + affine.IDENTITY
        in_image = affine.compose(self._reflection, affine.compose(in_crop, self._reflection))
        return clamp_shear(affine.compose(frames, in_image))

    def _crop(self, frames: Array) -> Array:
        return self._pyramid.cut(affine.compose(frames, self._reflection))

    async def _run_network(self, crops: Array) -> Array:
        if not len(crops):
            return np.zeros((0, READER_OUTPUTS))
        return network_io.pad_reader_output(await self._network(network_io.reader_input(crops)))


def _logit_margin(outputs: Array) -> Array:
    """Return how certain each output is, in logits.

    That is the least of the best glyph's lead over the next, the best suit's lead over the next,
    and the logit that the crop shows an index.
    """
    glyphs = np.sort(outputs[:, network_io.RANK_GLYPH])
    suits = np.sort(outputs[:, network_io.SUIT])
    lead = np.minimum(glyphs[:, -1] - glyphs[:, -2], suits[:, -1] - suits[:, -2])
    return np.asarray(np.minimum(lead, outputs[:, PRESENT]))


def _correction_size(outputs: Array) -> Array:
    return np.asarray(np.abs(outputs[:, FRAME_CORRECTION]).max(axis=1))


def _build_classifications(
    proposals: Proposals, crops: Array, outputs: Array
) -> list[Classification]:
    """Measure the ink and paper of each crop, and bundle them with the networks' outputs."""
    if not len(crops):
        return []
    samples = np.sort(crops[_CENTRAL_REGION].reshape(len(crops), -1, 3), axis=1, kind="stable")
    sample_count = samples.shape[1]
    ink_colours = samples[:, int(_INK_QUANTILE * sample_count)].astype(float)
    paper_colours = samples[:, int(_PAPER_QUANTILE * sample_count)].astype(float)
    contrasts = 1 - ink_colours[:, _GREEN] / (paper_colours[:, _GREEN] + 1)
    light_inks = crops[_SUIT_REGION].mean(axis=(1, 2, 3)) > samples.mean(axis=(1, 2))
    return [
        Classification(
            frame=proposals.frames[i],
            finder_score=float(proposals.scores[i]),
            face_logit=float(proposals.face_logits[i]),
            outputs=outputs[i],
            paper_colour=paper_colours[i],
            contrast=float(contrasts[i]),
            light_ink=bool(light_inks[i]),
        )
        for i in range(len(crops))
    ]
