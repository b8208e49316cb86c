"""The reader's lessons: indices cut out a little askew, and things that only look like one."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from scorer.cards import Suit
from vision import affine, network_io
from vision.affine import Array
from vision.pyramid import Pyramid
from vision.training.art import Rng, log_uniform, pick
from vision.training.canvas import Truth, is_findable
from vision.training.layouts import turn
from vision.training.occlusion import OPAQUE, cover
from vision.training.scenes import SCENE_SIDE, Scene

BATCH = 128
_SHUFFLED_BATCHES = 20
_MAX_INDICES_PER_SCENE = 10
_MIRRORED_SHARE = 0.06
_COVERED_SHARE, _CUT_OFF_SHARE = 0.1, 0.012
_ON_AN_INDEX, _OFF_AN_INDEX = 0.36, 0.5  # how far a crop's ends miss, in index heights
_GONE = 0.3  # the share of a rank, or of a suit, in sight below which it is no sign of an index
_HIDDEN, _PLAIN = 0.55, 0.85  # and of a rank, between which it comes to count as hidden
_USUAL_RANK_MIDDLE = np.array([0, -0.25])
_INDEX_TO_CROP = affine.invert(network_io.CROP_TO_INDEX)
_CROP_LIMITS = (network_io.CROP_WIDTH - 1, network_io.CROP_HEIGHT - 1)
_CROP_POINTS = affine.transform_points(
    network_io.CROP_TO_INDEX, np.mgrid[: network_io.CROP_WIDTH, : network_io.CROP_HEIGHT].T
)

# A scene, and the frames that a finder proposed in it.
Lesson = tuple[Scene, Array]
# A crop, its target, and the weights of naming, judging, placing and spelling it.
Example = tuple[Array, Array, Array]


def _askew(frame: Array, rng: Rng) -> Array:
    """A frame about as wrong as the finder leaves it."""
    error = pick(rng, [0.4, 0.7, 1.0, 1.7])
    across, down, shear, angle, scale, x, y = rng.normal(0, error, 7).clip(-3, 3)
    stretch = np.array([[np.exp(across * 0.12), 0], [shear * 0.1, np.exp(down * 0.03)]])
    linear = turn(angle * 0.1) @ stretch * np.exp(scale * 0.07)
    return affine.compose(frame, np.column_stack([linear, (x * 0.05, y * 0.055)]))


def _decoy(truth: Truth, rng: Rng) -> Array:
    """A frame on something else: an index upside down, a card's pips, or any spot at all."""
    kind = rng.random()
    if not len(truth.frames) or kind < 0.15:
        linear = turn(rng.uniform(0, 7)) * log_uniform(rng, 15, 70)
        return np.column_stack([linear, rng.uniform(20, SCENE_SIDE - 20, 2)])
    n = rng.integers(len(truth.frames))
    frame = truth.frames[n]
    if kind < 0.45:
        return _askew(affine.compose(frame, affine.HALF_TURN), rng)
    angle = pick(rng, [0, np.pi, rng.uniform(0, 7)])
    offset = affine.inverse_transform_points(frame, truth.card_middles[n]) * rng.uniform(
        -0.2, 1.5, 2
    )
    return affine.compose(
        frame, np.column_stack([turn(angle) * log_uniform(rng, 0.35, 3.5), offset])
    )


def _spoil(crop: Array, rank_middle: Array, rng: Rng) -> Array | None:
    """Sometimes cover the rank, or end the picture across it. Returns the pixels so hidden."""
    kind = rng.random()
    if kind < _COVERED_SHARE:
        return cover(crop, _INDEX_TO_CROP, rank_middle, rng) > OPAQUE
    if kind < _COVERED_SHARE + _CUT_OFF_SHARE:
        outward = turn(rng.uniform(-np.pi - 0.2, 0.2))[:, 0]
        beyond: Array = (_CROP_POINTS - rank_middle) @ outward > rng.uniform(-0.3, 0.2)
        crop[beyond] = network_io.BORDER_VALUE
        return beyond
    return None


def _example(truth: Truth, crop: Array, frame: Array, mirrored: bool, rng: Rng) -> Example | None:
    """The crop, perhaps spoilt, with its label. None for one that is neither index nor decoy."""
    target = np.zeros(network_io.READER_OUTPUTS, np.float32)
    nothing = crop, target, np.array([0.0, 1, 0, 0])
    to_frame = affine.invert(frame)
    seen = affine.compose(to_frame, truth.frames)
    ends = affine.transform_points(seen, affine.KEYPOINTS[:2]) - affine.KEYPOINTS[:2]
    gone = (truth.in_sight.mean(axis=2) < _GONE).all(axis=1)
    misses = np.linalg.norm(ends, axis=2).max(axis=1) + gone
    if misses.min(initial=1) > _OFF_AN_INDEX:
        _spoil(crop, _USUAL_RANK_MIDDLE, rng)
        return nothing
    n = int(misses.argmin())
    if misses[n] > _ON_AN_INDEX:
        return None
    probes, in_sight = affine.transform_points(to_frame, truth.probes[n]), truth.in_sight[n]
    if in_sight.all() and (hidden := _spoil(crop, probes[0].mean(axis=0), rng)) is not None:
        x, y = (
            affine.transform_points(_INDEX_TO_CROP, probes)
            .round()
            .clip(0, _CROP_LIMITS)
            .astype(int)
            .T
        )
        in_sight = ~hidden[y, x].T
    rank_shown, suit_shown = in_sight.mean(axis=1)
    if max(rank_shown, suit_shown) < _GONE:
        return nothing
    suit = network_io.SUIT.start + truth.cards[n] % len(Suit)
    target[[network_io.RANK_GLYPH.start + truth.marks[n], suit, network_io.PRESENT]] = 1
    target[network_io.RANK_HIDDEN] = np.interp(rank_shown, (_HIDDEN, _PLAIN), (1, 0))
    target[network_io.SUIT_BESIDE_RANK], target[network_io.MIRRORED] = truth.beside[n], mirrored
    correction = affine.compose(seen[n], affine.MIRROR) if mirrored else seen[n]
    target[network_io.FRAME_CORRECTION] = (correction - np.eye(2, 3)).ravel()
    target[network_io.CARD_CENTRE] = affine.transform_points(to_frame, truth.card_middles[n, None])[
        0
    ]
    # A hidden rank keeps its true name, for the sake of the best guess, but teaches less.
    legible = (not mirrored) * np.interp(rank_shown, (0, _HIDDEN), (0.15, 1))
    findable = is_findable(rank_shown, suit_shown)
    return crop, target, np.array([not mirrored, findable, 1.0, legible])


def _varied(crop: Array, rng: Rng) -> Array:
    """Fresh grain and softness, so that a scene seen again is not the same pixels."""
    if rng.random() < 0.15:
        crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.3))
    if rng.random() < 0.25:
        side = int(rng.integers(24, 64))
        grain = rng.standard_normal((side, side, 3), np.float32) * crop.std() * rng.uniform(0, 0.3)
        crop = (crop + cv2.resize(grain, crop.shape[1::-1])).clip(0, 255).astype(np.uint8)
    return crop


def _examples(lesson: Lesson, rng: Rng) -> Iterator[Example]:
    scene, proposed = lesson
    truth, pyramid = scene.truth, Pyramid(scene.lesson_pixels(rng))
    partly = truth.in_sight[:, 0].mean(axis=1) >= 0.5
    shown = rng.permutation(truth.frames[truth.findable | partly])[:_MAX_INDICES_PER_SCENE]
    cuts = [_askew(frame, rng) for frame in shown]
    cuts += [_decoy(truth, rng) for _ in range(1 if len(proposed) else 1 + len(shown) // 4)]
    cuts += [_askew(f, rng) if rng.random() < 0.5 else f for f in rng.permutation(proposed)[:3]]
    for cut in cuts:
        mirrored = rng.random() < _MIRRORED_SHARE
        frame = affine.compose(cut, affine.MIRROR) if mirrored else cut
        if example := _example(truth, pyramid.cut(frame[None])[0], frame, mirrored, rng):
            yield _varied(example[0], rng), *example[1:]


def crop_batches(lessons: Sequence[Lesson], rng: Rng) -> Iterator[dict[str, Array]]:
    while True:
        pool: list[Example] = []
        while len(pool) < BATCH * _SHUFFLED_BATCHES:
            pool += _examples(pick(rng, lessons), rng)
        for chosen in rng.permutation(len(pool))[: BATCH * _SHUFFLED_BATCHES].reshape(-1, BATCH):
            crops, targets, weights = map(np.stack, zip(*(pool[n] for n in chosen), strict=True))
            yield {"crops": network_io.reader_input(crops), "target": targets, "weights": weights}
