"""The reader's lessons: indices cut out a little askew, and things that only look like one."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision import frames, inputs
from vision.frames import Array
from vision.pyramid import Pyramid
from vision.training.art import Rng, log_uniform, pick
from vision.training.canvas import Truth
from vision.training.layouts import turn
from vision.training.scenes import SCENE_SIDE, Scene

BATCH = 128
_SHUFFLED_BATCHES = 20
_MOST_INDICES_PER_SCENE = 10
_MIRRORED_SHARE = 0.06

# A scene, and the frames that a finder proposed in it.
Lesson = tuple[Scene, Array]


def _askew(frame: Array, rng: Rng) -> Array:
    """A frame about as wrong as the finder leaves it."""
    error = pick(rng, [0.4, 0.7, 1.0, 1.7])
    across, down, shear, angle, scale, x, y = rng.normal(0, error, 7).clip(-3, 3)
    stretch = np.array([[np.exp(across * 0.12), 0], [shear * 0.1, np.exp(down * 0.03)]])
    linear = turn(angle * 0.1) @ stretch * np.exp(scale * 0.07)
    return frames.compose(frame, np.column_stack([linear, (x * 0.05, y * 0.055)]))


def _decoy(truth: Truth, rng: Rng) -> Array:
    """A frame on something else: an index upside down, a card's pips, or any spot at all."""
    kind = rng.random()
    if not len(truth.frames) or kind < 0.15:
        linear = turn(rng.uniform(0, 7)) * log_uniform(rng, 15, 70)
        return np.column_stack([linear, rng.uniform(20, SCENE_SIDE - 20, 2)])
    n = rng.integers(len(truth.frames))
    frame = truth.frames[n]
    if kind < 0.45:
        return _askew(frames.compose(frame, frames.HALF_TURN), rng)
    angle = pick(rng, [0, np.pi, rng.uniform(0, 7)])
    offset = frames.locate(frame, truth.card_middles[n]) * rng.uniform(-0.2, 1.5, 2)
    return frames.compose(
        frame, np.column_stack([turn(angle) * log_uniform(rng, 0.35, 3.5), offset])
    )


def _label(truth: Truth, frame: Array, mirrored: bool) -> tuple[Array, Array] | None:
    """The target and the weights of naming, judging and placing; None for a borderline crop."""
    target = np.zeros(inputs.READER_OUTPUTS, np.float32)
    nothing = target, np.array([0.0, 1, 0])
    if not len(truth.frames):
        return nothing
    seen = frames.compose(frames.invert(frame), truth.frames)
    ends = frames.place(seen, frames.KEYPOINTS[:2]) - frames.KEYPOINTS[:2]
    misses = np.linalg.norm(ends, axis=2).max(axis=1) + (truth.rank_shown < 0.25)
    n = int(misses.argmin())
    if misses[n] > 0.5:
        return nothing
    if misses[n] > 0.36 or truth.rank_shown[n] < 0.5:
        return None
    rank, suit = divmod(int(truth.cards[n]), 4)
    target[[inputs.RANK.start + rank, inputs.SUIT.start + suit, inputs.PRESENT]] = 1
    target[inputs.MIRRORED] = mirrored
    correction = frames.compose(seen[n], frames.MIRROR) if mirrored else seen[n]
    target[inputs.CORRECTION] = (correction - np.eye(2, 3)).ravel()
    target[inputs.CARD_MIDDLE] = frames.locate(frame, truth.card_middles[n])
    return target, np.array([not mirrored, truth.findable[n], 1.0])


def _varied(crop: Array, rng: Rng) -> Array:
    """Fresh grain and softness, so that a scene seen again is not the same pixels."""
    if rng.random() < 0.15:
        crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.3))
    if rng.random() < 0.25:
        side = int(rng.integers(24, 64))
        grain = rng.standard_normal((side, side, 3), np.float32) * crop.std() * rng.uniform(0, 0.3)
        crop = (crop + cv2.resize(grain, crop.shape[1::-1])).clip(0, 255).astype(np.uint8)
    return crop


def _examples(lesson: Lesson, rng: Rng) -> Iterator[tuple[Array, Array, Array]]:
    scene, proposed = lesson
    truth, pyramid = scene.truth, Pyramid(scene.pixels())
    shown = rng.permutation(truth.frames[truth.rank_shown >= 0.5])[:_MOST_INDICES_PER_SCENE]
    cuts = [_askew(frame, rng) for frame in shown]
    cuts += [_decoy(truth, rng) for _ in range(1 if len(proposed) else 1 + len(shown) // 4)]
    cuts += [_askew(f, rng) if rng.random() < 0.5 else f for f in rng.permutation(proposed)[:3]]
    for cut in cuts:
        mirrored = rng.random() < _MIRRORED_SHARE
        frame = frames.compose(cut, frames.MIRROR) if mirrored else cut
        if label := _label(truth, frame, mirrored):
            yield _varied(pyramid.cut(frame), rng), *label


def crop_batches(lessons: Sequence[Lesson], rng: Rng) -> Iterator[dict[str, Array]]:
    while True:
        pool: list[tuple[Array, Array, Array]] = []
        while len(pool) < BATCH * _SHUFFLED_BATCHES:
            pool += _examples(pick(rng, lessons), rng)
        for chosen in rng.permutation(len(pool))[: BATCH * _SHUFFLED_BATCHES].reshape(-1, BATCH):
            crops, targets, weights = map(np.stack, zip(*(pool[n] for n in chosen), strict=True))
            yield {"crops": inputs.reader_input(crops), "target": targets, "weights": weights}
