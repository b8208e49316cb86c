"""Running the reader: what each proposed index says, and whether it is one at all."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision import frames, inputs
from vision.finder import Proposals, plausible, same_spot, strongest
from vision.frames import Array
from vision.networks import Models
from vision.pyramid import Pyramid

CLEAR = 3.0  # log odds from which a corner is plainly one
_BEYOND_DOUBT = 5.0  # and from which others are measured against it
_USUAL_GAP = 0.25  # between the logarithms of two corners' sizes, papers or contrasts
_UNLIKENESS, _MOST_UNLIKENESS = 7.0, 4.0  # log odds against a corner, for each unit more and in all
_CUT_OFF = 3.0  # log odds against one whose rank runs off the picture
_HOPELESS = -4.0  # a first reading's logit of presence, below which a spot gets no second
_UNLIKELY = -0.5  # and below which, after that, it is not worth more work
_SETTLED = 5.0  # a logit margin above which more views would change nothing
_WELL_PLACED = 0.1  # a correction of the frame below which it is not cut again
_MOST_CORRECTIONS = 3
_WORTH_TURNING = 0.25  # a finder score at which a rejected spot is tried the other way up
_SAME_NAME_SPOT = (0.6, 0.6)  # within this, a second reading of one name is the same index
# Slightly different cuts of a doubtful index, whose readings are averaged.
_VIEWS = np.array([
    [[1.12, 0, 0], [0, 1.06, 0]],
    [[0.9, 0, 0], [0, 0.95, 0]],
    [[1, -0.07, 0.03], [0.07, 1, -0.03]],
    [[1, 0.07, -0.03], [-0.07, 1, 0.03]],
])  # fmt: skip


@dataclass(frozen=True, eq=False)
class Corner:
    frame: Array
    presence: float  # log odds that this is an index
    chances: Array  # of each card in DECK, if it is one
    reach: Array  # from here to the card's middle, in index coordinates
    mirrored: float  # log odds
    paper: Array  # the colour around it
    contrast: float  # of its ink, from 0 to 1

    @cached_property
    def card_middle(self) -> Array:
        return np.asarray(frames.place(self.frame, self.reach[None])[0])


def _softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())


def _paper_and_contrast(crop: Array) -> tuple[Array, float]:
    """From the crop's middle, where there is only paper and ink."""
    samples = np.sort(crop[12:-12:2, 12:-12:2].reshape(-1, 3), axis=0).astype(float)
    ink, paper = samples[len(samples) // 20], samples[len(samples) * 4 // 5]
    return paper, float(1 - ink[1] / (paper[1] + 1))  # red ink and black are both dark in green


def _margin(out: Array) -> Array:
    ranks, suits = np.sort(out[:, inputs.RANK]), np.sort(out[:, inputs.SUIT])
    lead = np.minimum(ranks[:, -1] - ranks[:, -2], suits[:, -1] - suits[:, -2])
    return np.asarray(np.minimum(lead, out[:, inputs.PRESENT]))


class CornerReader:
    """Reads proposals in one picture, or with `mirrored` in its mirror image."""

    def __init__(self, models: Models, pyramid: Pyramid, mirrored: bool = False) -> None:
        self._models, self._pyramid = models, pyramid
        self._handedness = frames.MIRROR if mirrored else np.eye(2, 3)

    def _run(self, found: Array) -> Array:
        if not len(found):
            return np.zeros((0, inputs.READER_OUTPUTS))
        crops = [self._pyramid.cut(frame) for frame in frames.compose(found, self._handedness)]
        return self._models.reader(inputs.reader_input(np.stack(crops)))

    def _corrected(self, found: Array, out: Array) -> Array:
        step = out[:, inputs.CORRECTION].reshape(-1, 2, 3).clip(-0.4, 0.4) + np.eye(2, 3)
        step = frames.compose(self._handedness, frames.compose(step, self._handedness))
        return plausible(frames.compose(found, step))

    def read(self, proposals: Proposals) -> list[Corner]:
        found, scores = proposals.frames, proposals.scores
        out = self._run(found)
        again = (out[:, inputs.PRESENT] < 0) & (scores > _WORTH_TURNING)
        turned = frames.compose(found[again], frames.HALF_TURN)
        found, out = np.concatenate([found, turned]), np.concatenate([out, self._run(turned)])
        scores = np.concatenate([scores, scores[again] / 2])

        hopeful = out[:, inputs.PRESENT] > _HOPELESS
        found, out, scores = found[hopeful], out[hopeful], scores[hopeful]
        for turn in range(_MOST_CORRECTIONS):
            askew = np.abs(out[:, inputs.CORRECTION]).max(axis=1) > _WELL_PLACED
            if turn == 0:
                again = askew | (_margin(out) < _SETTLED)
            else:
                again = askew & (out[:, inputs.PRESENT] > _UNLIKELY)
            found[again] = self._corrected(found[again], out[again])
            out[again] = self._run(found[again])

        unsettled = (_margin(out) < _SETTLED) & (out[:, inputs.PRESENT] > _UNLIKELY)
        views = frames.compose(found[unsettled, None], _VIEWS[None]).reshape(-1, 2, 3)
        more = self._run(views).reshape(-1, len(_VIEWS), inputs.READER_OUTPUTS)
        judged = slice(inputs.MIRRORED + 1)
        out[unsettled, judged] = (out[unsettled] + more.sum(1))[:, judged] / (1 + len(_VIEWS))
        return [self._corner(*parts) for parts in zip(found, out, scores, strict=True)]

    def _corner(self, frame: Array, out: Array, score: float) -> Corner:
        limits = self._models.thresholds
        rank = _softmax(out[inputs.RANK] / limits.temperature)
        suit = _softmax(out[inputs.SUIT] / limits.temperature)
        presence = out[inputs.PRESENT] - limits.scepticism
        presence += limits.finder_weight * np.log(score / (1.001 - score))
        presence += limits.legibility_weight * np.log(rank.max())
        top = frames.place(frame, frames.KEYPOINTS)[0]
        presence -= _CUT_OFF * bool((top < 0).any() or (top > self._pyramid.size).any())
        paper, contrast = _paper_and_contrast(self._pyramid.cut(frame))
        return Corner(
            frame=frame,
            presence=float(presence),
            chances=np.outer(rank, suit).ravel().astype(float),
            reach=self._handedness[:, :2] @ out[inputs.CARD_MIDDLE],
            mirrored=float(out[inputs.MIRRORED]),
            paper=paper,
            contrast=contrast,
        )


def one_per_spot(corners: list[Corner]) -> list[Corner]:
    """The best reading of each spot, the most certain first."""
    found = np.array([corner.frame for corner in corners]).reshape(-1, 2, 3)
    names = np.array([corner.chances.argmax() for corner in corners])
    clashes = same_spot(found, found)
    clashes |= (names == names[:, None]) & same_spot(found, found, _SAME_NAME_SPOT)
    presence = np.array([corner.presence for corner in corners])
    return [corners[n] for n in strongest(presence, clashes | clashes.T)]


def by_likeness(corners: list[Corner]) -> list[Corner]:
    """With less belief in reflections, and in any unlike the plain ones in size, paper or ink."""
    corners = [replace(c, presence=c.presence - 2 * max(0, c.mirrored)) for c in corners]
    plain = np.array([corner.presence > _BEYOND_DOUBT for corner in corners], bool)
    if plain.sum() < 2:
        return corners
    sizes = np.log([frames.size(corner.frame) for corner in corners])
    papers = np.log([corner.paper + 10 for corner in corners])
    size_gaps = np.abs(sizes[:, None] - sizes[plain]).min(axis=1)
    paper_gaps = np.abs(papers[:, None] - papers[plain]).max(axis=2).min(axis=1)
    contrasts = np.log([corner.contrast for corner in corners])
    gaps = np.array([size_gaps, paper_gaps, contrasts[plain].min() - contrasts])
    beyond = (gaps - _USUAL_GAP).clip(min=0).sum(axis=0)
    penalties = (_UNLIKENESS * beyond).clip(max=_MOST_UNLIKENESS)
    return [replace(c, presence=c.presence - p) for c, p in zip(corners, penalties, strict=True)]
