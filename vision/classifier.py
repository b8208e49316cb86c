"""Running the reader: what it makes of each proposed index, before any threshold is applied."""

from dataclasses import dataclass

import numpy as np

from vision import affine, network_io
from vision.affine import Array
from vision.finder import Proposals, clamp_shear, concatenate_proposals
from vision.networks import Network
from vision.pyramid import Pyramid

_HOPELESS = -4.0  # a first reading's logit of presence, below which a spot gets no second
_UNLIKELY = -0.5  # and below which, after that, it is not worth more work
_SETTLED = 5.0  # a logit margin above which more views would change nothing
_WELL_PLACED = 0.1  # a correction of the frame below which it is not cut again
_NEAR_ENOUGH, _CERTAIN = 0.22, 6.5  # nor below this, with such a margin
_LARGEST_CORRECTION = 0.4
_MAX_CORRECTIONS = 3
_WORTH_TURNING = 0.25  # a finder score at which a rejected spot is tried the other way up
_TURNED_SCORE = 0.5  # the share of that score which it then keeps
# Slightly different cuts of a doubtful index, whose readings are averaged.
_VIEWS = np.array([
    [[1.12, 0, 0], [0, 1.06, 0]],
    [[0.9, 0, 0], [0, 0.95, 0]],
    [[1, -0.07, 0.03], [0.07, 1, -0.03]],
    [[1, 0.07, -0.03], [-0.07, 1, 0.03]],
])  # fmt: skip
_AVERAGED = slice(network_io.MIRRORED + 1)  # the outputs that do not depend on the cut
_CROP_MIDDLE = np.s_[:, 12:-12:2, 12:-12:2]  # where there is only paper and ink
_SUIT_MIDDLE = np.s_[:, 42:47, 22:26]
_INK_SHARE, _PAPER_SHARE = 0.05, 0.8  # of the way from the darkest of those pixels to the lightest
_GREEN = 1  # red ink and black are both dark in it


@dataclass(frozen=True, eq=False)
class Classification:
    frame: Array
    score: float  # the finder's
    on_face: float  # and its log odds that this lies on a card's face
    out: Array  # the reader's, laid out as in vision.network_io
    paper: Array  # the colour around the ink, if the ink is the darker
    contrast: float  # of the ink, from 0 to 1
    light_ink: bool


def _margin(out: Array) -> Array:
    marks, suits = np.sort(out[:, network_io.RANK_GLYPH]), np.sort(out[:, network_io.SUIT])
    lead = np.minimum(marks[:, -1] - marks[:, -2], suits[:, -1] - suits[:, -2])
    return np.asarray(np.minimum(lead, out[:, network_io.PRESENT]))


def _sightings(spots: Proposals, crops: Array, out: Array) -> list[Classification]:
    if not len(crops):
        return []
    samples = np.sort(crops[_CROP_MIDDLE].reshape(len(crops), -1, 3), axis=1, kind="stable")
    inks, papers = (
        samples[:, int(share * samples.shape[1])].astype(float)
        for share in (_INK_SHARE, _PAPER_SHARE)
    )
    contrasts = 1 - inks[:, _GREEN] / (papers[:, _GREEN] + 1)
    light = crops[_SUIT_MIDDLE].mean(axis=(1, 2, 3)) > samples.mean(axis=(1, 2))
    columns = (
        spots.frames,
        spots.scores.tolist(),
        spots.on_face.tolist(),
        out,
        papers,
        contrasts.tolist(),
        light.tolist(),
    )
    return [Classification(*row) for row in zip(*columns, strict=True)]


class IndexClassifier:
    """Reads proposals in one picture, or with `mirrored` in its mirror image."""

    def __init__(self, network: Network, pyramid: Pyramid, mirrored: bool = False) -> None:
        self._network, self._pyramid = network, pyramid
        self._handedness = affine.MIRROR if mirrored else np.eye(2, 3)

    def _cut(self, found: Array) -> Array:
        return self._pyramid.cut(affine.compose(found, self._handedness))

    async def _run(self, crops: Array) -> Array:
        if not len(crops):
            return np.zeros((0, network_io.READER_OUTPUTS))
        return network_io.reader_output(await self._network(network_io.reader_input(crops)))

    def _correction(self, out: Array) -> Array:
        step = out[:, network_io.FRAME_CORRECTION].clip(-_LARGEST_CORRECTION, _LARGEST_CORRECTION)
        step = affine.compose(step.reshape(-1, 2, 3) + np.eye(2, 3), self._handedness)
        return affine.compose(self._handedness, step)

    async def _first_reading(self, spots: Proposals) -> tuple[Proposals, Array, Array]:
        """The spots that may be indices, either way up, with their crops and outputs."""
        crops = self._cut(spots.frames)
        out = await self._run(crops)
        again = (out[:, network_io.PRESENT] < 0) & (spots.scores > _WORTH_TURNING)
        turned, turned_crops = spots[again], crops[again, ::-1, ::-1]
        upside_down = affine.compose(turned.frames, affine.HALF_TURN)
        spots = concatenate_proposals(
            [spots, Proposals(upside_down, turned.scores * _TURNED_SCORE, turned.on_face)]
        )
        crops = np.concatenate([crops, turned_crops])
        out = np.concatenate([out, await self._run(turned_crops)])
        hopeful = out[:, network_io.PRESENT] > _HOPELESS
        return spots[hopeful], crops[hopeful], out[hopeful]

    def _correct_in_place(self, found: Array, out: Array) -> None:
        """Move the frames of indices that are already beyond doubt, without reading them again."""
        near = np.abs(out[:, network_io.FRAME_CORRECTION]).max(axis=1) < _NEAR_ENOUGH
        done = near & (_margin(out) > _CERTAIN) & (out[:, network_io.RANK_HIDDEN] < -_SETTLED)
        step = out[done, network_io.FRAME_CORRECTION].reshape(-1, 2, 3) + np.eye(2, 3)
        middles = affine.transform_points(
            affine.invert(step), out[done, None, network_io.CARD_CENTRE]
        )
        found[done] = clamp_shear(affine.compose(found[done], self._correction(out[done])))
        out[done, network_io.CARD_CENTRE], out[done, network_io.FRAME_CORRECTION] = middles[:, 0], 0

    async def read(self, proposals: Proposals) -> list[Classification]:
        spots, crops, out = await self._first_reading(proposals)
        found = spots.frames
        self._correct_in_place(found, out)
        for turn in range(_MAX_CORRECTIONS):
            askew = np.abs(out[:, network_io.FRAME_CORRECTION]).max(axis=1) > _WELL_PLACED
            if turn == 0:
                again = askew | (_margin(out) < _SETTLED)
            else:
                again = askew & (out[:, network_io.PRESENT] > _UNLIKELY)
            if not again.any():
                break
            found[again] = clamp_shear(affine.compose(found[again], self._correction(out[again])))
            crops[again] = self._cut(found[again])
            out[again] = await self._run(crops[again])

        unsettled = (_margin(out) < _SETTLED) & (out[:, network_io.PRESENT] > _UNLIKELY)
        views = affine.compose(found[unsettled, None], _VIEWS[None]).reshape(-1, 2, 3)
        more = (await self._run(self._cut(views))).reshape(
            -1, len(_VIEWS), network_io.READER_OUTPUTS
        )
        out[unsettled, _AVERAGED] = (out[unsettled] + more.sum(1))[:, _AVERAGED] / (1 + len(_VIEWS))
        out[:, network_io.CARD_CENTRE] = out[:, network_io.CARD_CENTRE] @ self._handedness[:, :2]
        return _sightings(spots, crops, out)
