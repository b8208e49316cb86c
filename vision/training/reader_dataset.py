"""This module makes the reader's batches: crops of indices, and of things that only look like one.

The crops are a little misaligned, as the finder's are, so that the reader learns to correct them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scorer.cards import DECK
from vision import affine, network_io
from vision.affine import Array
from vision.pyramid import Pyramid
from vision.training import occlusion
from vision.training.geometry import rotation
from vision.training.ground_truth import GroundTruth, is_findable
from vision.training.randomness import Rng, log_uniform, pick, random_angle
from vision.training.scenes import SCENE_SIDE, Scene

_BATCH_SIZE = 128
_SHUFFLED_BATCHES = 20  # This many are made at once and shuffled, to mix their scenes.
_MAX_INDICES_PER_SCENE = 10
_MAX_HARD_NEGATIVES_PER_SCENE = 3
_INDICES_PER_RANDOM_NEGATIVE = 4

# The shares of crops that have each feature.
_MIRRORED_SHARE = 0.06
_COVERED_SHARE = 0.1
_CUT_OFF_SHARE = 0.012
_BLURRED_SHARE = 0.15
_NOISY_SHARE = 0.25

# A crop's error is how far its top or bottom is from the nearest index's, in index heights. A crop
# between these two limits is neither a positive nor a negative, and is not used.
_MAX_POSITIVE_ERROR = 0.36
_MIN_NEGATIVE_ERROR = 0.5

# Limits on the visible share of a glyph's ink.
_MIN_SHARE_TO_EXIST = 0.3  # With less of both its rank and its suit, an index is no index.
_MIN_RANK_SHARE_TO_CROP = 0.5  # An index that is not findable is still cropped with this much rank.
_MAX_HIDDEN_SHARE = 0.55  # Up to this, a rank is labelled as hidden.
_MIN_PLAIN_SHARE = 0.85  # From this, it is labelled as not hidden. The label fades in between.
# A hidden rank keeps its true glyph at this weight, to teach a best guess.
_MIN_GLYPH_WEIGHT = 0.15

_INDEX_TO_CROP = affine.invert(network_io.CROP.to_frame)
_LAST_CROP_PIXEL = (network_io.CROP.width - 1, network_io.CROP.height - 1)
# These are the index coordinates of each pixel of a crop.
_CROP_POINTS = affine.transform_points(
    network_io.CROP.to_frame, np.mgrid[: network_io.CROP.width, : network_io.CROP.height].T
)

# A mined scene is a scene with the frames of its hard negatives.
MinedScene = tuple[Scene, Array]


@dataclass(frozen=True)
class _Example:
    """This is one crop, its target outputs, and the weight of each group of them in the loss."""

    crop: Array
    target: Array  # laid out as in `network_io.py`
    presence_weight: float = 1
    glyph_weight: float = 0
    suit_weight: float = 0  # This also weighs the card's centre.
    attribute_weight: float = 0  # for the frame correction and the remaining yes-or-no outputs


def _negative_example(crop: Array) -> _Example:
    return _Example(crop, target=np.zeros(network_io.READER_OUTPUTS, np.float32))


def _jitter(frame: Array, rng: Rng) -> Array:
    """Return a frame that is about as wrong as the finder leaves it."""
    strength = pick(rng, [0.4, 0.7, 1.0, 1.7])
    width, height, shear, angle, scale, x, y = rng.normal(0, strength, 7).clip(-3, 3)
    stretch = np.array([[np.exp(width * 0.12), 0], [shear * 0.1, np.exp(height * 0.03)]])
    linear = rotation(angle * 0.1) @ stretch * np.exp(scale * 0.07)
    return affine.compose(frame, np.column_stack([linear, (x * 0.05, y * 0.055)]))


def _random_negative_frame(truth: GroundTruth, rng: Rng) -> Array:
    """Return a frame on any spot at all, on an upside-down index, or on a card's pips."""
    roll = rng.random()
    if not len(truth.frames) or roll < 0.15:
        linear = rotation(random_angle(rng)) * log_uniform(rng, 15, 70)
        return np.column_stack([linear, rng.uniform(20, SCENE_SIDE - 20, 2)])
    i = rng.integers(len(truth.frames))
    frame = truth.frames[i]
    if roll < 0.45:
        return _jitter(affine.compose(frame, affine.HALF_TURN), rng)
    angle = pick(rng, [0, np.pi, random_angle(rng)])
    to_card_centre = affine.inverse_transform_points(frame, truth.card_centres[i])
    offset = to_card_centre * rng.uniform(-0.2, 1.5, 2)
    linear = rotation(angle) * log_uniform(rng, 0.35, 3.5)
    return affine.compose(frame, np.column_stack([linear, offset]))


def _maybe_occlude(crop: Array, rank_centre: Array, rng: Rng) -> Array | None:
    """Sometimes cover the rank, or end the photo across it, and return which pixels that hides."""
    roll = rng.random()
    if roll < _COVERED_SHARE:
        return occlusion.cover(crop, _INDEX_TO_CROP, rank_centre, rng)
    if roll < _COVERED_SHARE + _CUT_OFF_SHARE:
        outward = rotation(occlusion.angle_from_above(rng))[:, 0]
        is_outside: Array = (_CROP_POINTS - rank_centre) @ outward > rng.uniform(-0.3, 0.2)
        crop[is_outside] = network_io.BORDER_VALUE
        return is_outside
    return None


def _occlude_index(crop: Array, ink_points: Array, visible: Array, rng: Rng) -> Array:
    """Sometimes occlude an index that is in full view, and return which ink points still show."""
    if not visible.all():
        return visible
    hidden_pixels = _maybe_occlude(crop, ink_points[0].mean(axis=0), rng)
    if hidden_pixels is None:
        return visible
    pixels = affine.transform_points(_INDEX_TO_CROP, ink_points).round().clip(0, _LAST_CROP_PIXEL)
    x, y = np.moveaxis(pixels.astype(int), -1, 0)
    return np.asarray(~hidden_pixels[y, x])


def _alignment_errors(truth: GroundTruth, to_crop: Array) -> Array:
    """Return a crop's error with respect to each index. An index out of sight matches no crop."""
    ends = affine.KEYPOINTS[:2]
    true_ends = affine.transform_points(affine.compose(to_crop, truth.frames), ends)
    errors = np.linalg.norm(true_ends - ends, axis=2).max(axis=1)
    is_out_of_sight = (truth.visible_shares < _MIN_SHARE_TO_EXIST).all(axis=1)
    return np.where(is_out_of_sight, np.inf, errors)


def _build_target(
    truth: GroundTruth, i: int, to_crop: Array, rank_share: float, mirrored: bool
) -> Array:
    """Return what the reader should output for a crop of the scene's index number `i`."""
    true_frame = affine.compose(to_crop, truth.frames[i])
    if mirrored:
        true_frame = affine.compose(true_frame, affine.MIRROR)
    (card_centre,) = affine.transform_points(to_crop, truth.card_centres[i, None])
    hidden = np.interp(rank_share, (_MAX_HIDDEN_SHARE, _MIN_PLAIN_SHARE), (1, 0))

    target = np.zeros(network_io.READER_OUTPUTS, np.float32)
    target[network_io.PRESENT] = 1
    target[network_io.RANK_GLYPH.start + truth.glyphs[i]] = 1
    target[network_io.SUIT.start + DECK[truth.cards[i]].suit] = 1
    target[network_io.RANK_HIDDEN] = hidden
    target[network_io.SUIT_BESIDE_RANK] = truth.suit_beside_rank[i]
    target[network_io.MIRRORED] = mirrored
    target[network_io.FRAME_CORRECTION] = (true_frame - affine.IDENTITY).ravel()
    target[network_io.CARD_CENTRE] = card_centre
    return target


def _label_crop(
    truth: GroundTruth, crop: Array, frame: Array, mirrored: bool, rng: Rng
) -> _Example | None:
    """Label a crop, perhaps occluding it first. Return None if it is only partly on an index."""
    to_crop = affine.invert(frame)
    errors = _alignment_errors(truth, to_crop)
    if errors.min(initial=np.inf) > _MIN_NEGATIVE_ERROR:
        # Negatives are occluded too, so that a cover alone is no sign of an index.
        _maybe_occlude(crop, occlusion.USUAL_RANK_CENTRE, rng)
        return _negative_example(crop)
    i = int(errors.argmin())
    if errors[i] > _MAX_POSITIVE_ERROR:
        return None

    ink_points = affine.transform_points(to_crop, truth.ink_points[i])
    rank_share, suit_share = _occlude_index(crop, ink_points, truth.visible[i], rng).mean(axis=1)
    if max(rank_share, suit_share) < _MIN_SHARE_TO_EXIST:
        return _negative_example(crop)
    legibility = float(np.interp(rank_share, (0, _MAX_HIDDEN_SHARE), (_MIN_GLYPH_WEIGHT, 1)))
    return _Example(
        crop,
        _build_target(truth, i, to_crop, rank_share, mirrored),
        presence_weight=1 if is_findable(rank_share, suit_share) else 0,
        glyph_weight=0 if mirrored else legibility,
        suit_weight=0 if mirrored else 1,
        attribute_weight=1,
    )


def add_blur_and_noise(crop: Array, rng: Rng) -> Array:
    """Sometimes degrade a crop, so that a scene that is used again gives different pixels."""
    if rng.random() < _BLURRED_SHARE:
        crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.3))
    if rng.random() < _NOISY_SHARE:
        side = int(rng.integers(24, 64))
        noise = rng.standard_normal((side, side, 3), np.float32) * crop.std() * rng.uniform(0, 0.3)
        crop = (crop + cv2.resize(noise, crop.shape[1::-1])).clip(0, 255).astype(np.uint8)
    return crop


def _choose_frames(truth: GroundTruth, hard_negatives: Array, rng: Rng) -> list[Array]:
    """Return the frames to crop from a scene: indices, random negatives and hard negatives."""
    shows_rank = truth.visible_shares[:, 0] >= _MIN_RANK_SHARE_TO_CROP
    indices = rng.permutation(truth.frames[truth.findable | shows_rank])[:_MAX_INDICES_PER_SCENE]
    frames = [_jitter(frame, rng) for frame in indices]
    random_count = 1 if len(hard_negatives) else 1 + len(indices) // _INDICES_PER_RANDOM_NEGATIVE
    frames += [_random_negative_frame(truth, rng) for _ in range(random_count)]
    for frame in rng.permutation(hard_negatives)[:_MAX_HARD_NEGATIVES_PER_SCENE]:
        frames.append(_jitter(frame, rng) if rng.random() < 0.5 else frame)
    return frames


def _make_examples(scene: Scene, hard_negatives: Array, rng: Rng) -> Iterator[_Example]:
    pyramid = Pyramid(scene.augmented_pixels(rng))
    for chosen in _choose_frames(scene.truth, hard_negatives, rng):
        mirrored = rng.random() < _MIRRORED_SHARE
        frame = affine.compose(chosen, affine.MIRROR) if mirrored else chosen
        (crop,) = pyramid.cut(frame[None])
        if example := _label_crop(scene.truth, crop, frame, mirrored, rng):
            yield replace(example, crop=add_blur_and_noise(example.crop, rng))


def _collate(examples: list[_Example]) -> dict[str, Array]:
    return {
        "crops": network_io.reader_input(np.stack([each.crop for each in examples])),
        "target": np.stack([each.target for each in examples]),
        "presence_weight": np.array([each.presence_weight for each in examples]),
        "glyph_weight": np.array([each.glyph_weight for each in examples]),
        "suit_weight": np.array([each.suit_weight for each in examples]),
        "attribute_weight": np.array([each.attribute_weight for each in examples]),
    }


def crop_batches(scenes: Sequence[MinedScene], rng: Rng) -> Iterator[dict[str, Array]]:
    """Yield random batches without end."""
    pool_size = _BATCH_SIZE * _SHUFFLED_BATCHES
    while True:
        pool: list[_Example] = []
        while len(pool) < pool_size:
            scene, hard_negatives = pick(rng, scenes)
            pool += _make_examples(scene, hard_negatives, rng)
        for chosen in rng.permutation(len(pool))[:pool_size].reshape(-1, _BATCH_SIZE):
            yield _collate([pool[i] for i in chosen])
