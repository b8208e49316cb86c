"""This module runs the face reader on a crop of each proposal.

The network also says where the card's corners really are, so each crop that may show a face is
aligned and read again. The second reading is upside down, and the two are averaged.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision import affine
from vision.affine import Array
from vision.faces import geometry, network_io
from vision.network_io import reader_input
from vision.networks import Network
from vision.probability import sigmoid, softmax
from vision.pyramid import Pyramid

_MIN_LOGIT_TO_REFINE = -2.0  # Below this logit of being a face, a crop gets no more work.
_MIN_CONVINCING_LOGIT = 5.0  # Below this one, a crop is also tried with a quarter turn.
_MAX_ALIGNED_OFFSET = 0.06  # A crop is aligned if its corners are this near, on average.
_MAX_REFINEMENTS = 2
_MIDDLE = np.s_[:, 16:-16:4, 12:-12:4]  # This region of a stack of crops is on the card.
_PAPER_PERCENTILE = 80


@dataclass(frozen=True, eq=False)
class Face:
    """This is one card's face, as the face reader sees it."""

    outline: Array
    presence_logit: float  # that it is the face of a card
    probabilities: Array  # by position in the deck
    visible_share: float  # of the card's middle, where the pips are
    large_print: bool
    paper_colour: Array  # RGB

    @cached_property
    def frame(self) -> Array:
        return geometry.frame_of(self.outline)


async def classify_faces(
    network: Network, pyramid: Pyramid, outlines: Sequence[Array]
) -> list[Face]:
    """Read what lies in each outline, leaving out those that are clearly not faces."""
    frames = geometry.frame_of(np.array(outlines).reshape(-1, 4, 2))
    frames, crops, outputs = await _read_either_way(network, pyramid, frames)
    kept = outputs[:, network_io.PRESENT] > _MIN_LOGIT_TO_REFINE
    frames, crops, outputs = frames[kept], crops[kept], outputs[kept]
    for _ in range(_MAX_REFINEMENTS):
        offsets = np.abs(outputs[:, network_io.CORNER_OFFSETS]).mean(axis=1)
        redo = offsets > _MAX_ALIGNED_OFFSET
        frames[redo] = geometry.frame_of(_true_outlines(frames[redo], outputs[redo]))
        crops[redo], outputs[redo] = await _read(network, pyramid, frames[redo])

    first_outlines = _true_outlines(frames, outputs)
    turned = geometry.frame_of(geometry.half_turn(first_outlines))
    _, turned_outputs = await _read(network, pyramid, turned)
    mean_outlines = (
        first_outlines + geometry.half_turn(_true_outlines(turned, turned_outputs))
    ) / 2
    mean_outputs = (outputs + turned_outputs) / 2
    return [
        _build_face(outline, output, middle)
        for outline, output, middle in zip(mean_outlines, mean_outputs, crops[_MIDDLE], strict=True)
    ]


async def _read(network: Network, pyramid: Pyramid, frames: Array) -> tuple[Array, Array]:
    """Return the crop of each frame, and the network's outputs for it."""
    crops = pyramid.cut(frames, network_io.CROP)
    if not len(crops):
        return crops, np.zeros((0, network_io.READER_OUTPUTS))
    return crops, await network(reader_input(crops))


async def _read_either_way(
    network: Network, pyramid: Pyramid, frames: Array
) -> tuple[Array, Array, Array]:
    """Return the frames, their crops and the outputs, with a quarter turn where that reads better.

    The finder can take a card's sides for its ends, above all when a slant makes it look square.
    """
    crops, outputs = await _read(network, pyramid, frames)
    unconvincing = np.flatnonzero(outputs[:, network_io.PRESENT] < _MIN_CONVINCING_LOGIT)
    turned = affine.compose(frames[unconvincing], geometry.QUARTER_TURN)
    turned_crops, turned_outputs = await _read(network, pyramid, turned)
    is_better = turned_outputs[:, network_io.PRESENT] > outputs[unconvincing, network_io.PRESENT]
    replaced = unconvincing[is_better]
    frames[replaced] = turned[is_better]
    crops[replaced] = turned_crops[is_better]
    outputs[replaced] = turned_outputs[is_better]
    return frames, crops, outputs


def _true_outlines(frames: Array, outputs: Array) -> Array:
    """Return where the network puts the corners of the card in each frame."""
    offsets = outputs[:, network_io.CORNER_OFFSETS].reshape(-1, 4, 2)
    return affine.transform_points(frames, geometry.UNIT_OUTLINE + offsets)


def _build_face(outline: Array, output: Array, middle: Array) -> Face:
    ranks, suits = softmax(output[network_io.RANK]), softmax(output[network_io.SUIT])
    return Face(
        outline=outline,
        presence_logit=float(output[network_io.PRESENT]),
        probabilities=np.outer(ranks, suits).ravel().astype(float),
        visible_share=float(sigmoid(output[network_io.VISIBLE])),
        large_print=bool(output[network_io.LARGE_PRINT] > 0),
        paper_colour=np.percentile(middle.reshape(-1, 3), _PAPER_PERCENTILE, axis=0),
    )
