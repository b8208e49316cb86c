"""This module makes the index classifier's batches: crops of indices, and of things like them.

The crops are a little misaligned, as the finder's are, so that it learns to correct them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scorer.cards import DECK
from vision.image import affine, network_input
from vision.image.affine import Array
from vision.image.pyramid import Pyramid
from vision.indices import outputs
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
_MIN_SHARE_TO_EXIST = 0.25  # With less of both its rank and its suit, an index is no index.
_SLIVER_SHARES = (0.1, 0.7)  # A sliver shows this much of its rank.
_MAX_HIDDEN_SHARE = 0.55  # Up to this, a rank or a suit is labelled as hidden.
_MIN_PLAIN_SHARE = 0.85  # From this, it is labelled as not hidden. The label fades in between.
# A hidden rank keeps its true glyph at this weight, to teach a best guess.
_MIN_GLYPH_WEIGHT = 0.25

_ENDS = affine.KEYPOINTS[:2]  # the top and the bottom of an index
_TURNED_ENDS = affine.transform_points(affine.QUARTER_TURNS, _ENDS)
_CROP_HALF_SIZE = (
    np.array([outputs.CROP.width, outputs.CROP.height]) / outputs.CROP.pixels_per_unit / 2
)
_INDEX_TO_CROP = affine.invert(outputs.CROP.to_patch)
_LAST_CROP_PIXEL = (outputs.CROP.width - 1, outputs.CROP.height - 1)
# These are the index coordinates of each pixel of a crop.
_CROP_POINTS = affine.transform_points(
    outputs.CROP.to_patch, np.mgrid[: outputs.CROP.width, : outputs.CROP.height].T
)

# A mined scene is a scene with the patches of its hard negatives.
MinedScene = tuple[Scene, Array]


@dataclass(frozen=True)
class _Example:
    """This is one crop, its target outputs, and the weight of each group of them in the loss."""

    crop: Array
    target: Array  # laid out as in `vision/indices/outputs.py`
    presence_weight: float = 1
    glyph_weight: float = 0
    suit_weight: float = 0  # This also weighs the card's centre.
    attribute_weight: float = 0  # for the patch correction and the remaining yes-or-no outputs


def _negative_example(crop: Array, turns: int = 0) -> _Example:
    """Return a crop that shows no upright index. It would after `turns`, unless that is 0."""
    target = np.zeros(outputs.CLASSIFIER_OUTPUTS, np.float32)
    target[outputs.TURNS.start + turns] = 1
    return _Example(crop, target)


def _jitter(patch: Array, rng: Rng) -> Array:
    """Return a patch that is about as wrong as the finder leaves it."""
    strength = pick(rng, [0.4, 0.7, 1.0, 1.7])
    width, height, shear, angle, scale, x, y = rng.normal(0, strength, 7).clip(-3, 3)
    stretch = np.array([[np.exp(width * 0.12), 0], [shear * 0.1, np.exp(height * 0.03)]])
    linear = rotation(angle * 0.1) @ stretch * np.exp(scale * 0.07)
    return affine.compose(patch, np.column_stack([linear, (x * 0.05, y * 0.055)]))


def _random_negative_patch(truth: GroundTruth, rng: Rng) -> Array:
    """Return a patch on any spot at all, on an index but turned, or on a card's pips."""
    roll = rng.random()
    if not len(truth.patches) or roll < 0.15:
        linear = rotation(random_angle(rng)) * log_uniform(rng, 15, 70)
        return np.column_stack([linear, rng.uniform(20, SCENE_SIDE - 20, 2)])
    i = rng.integers(len(truth.patches))
    patch = truth.patches[i]
    if roll < 0.5:
        angle = pick(rng, [np.pi, rng.uniform(1, 2 * np.pi - 1)])
        return _jitter(affine.compose(patch, np.column_stack([rotation(angle), (0, 0)])), rng)
    angle = pick(rng, [0, np.pi, random_angle(rng)])
    to_card_centre = affine.inverse_transform_points(patch, truth.card_centres[i])
    offset = to_card_centre * rng.uniform(-0.2, 1.5, 2)
    linear = rotation(angle) * log_uniform(rng, 0.35, 3.5)
    return affine.compose(patch, np.column_stack([linear, offset]))


def _maybe_occlude(crop: Array, rank_centre: Array, rng: Rng) -> Array | None:
    """Sometimes cover the rank, or end the photo across it, and return which pixels that hides."""
    roll = rng.random()
    if roll < _COVERED_SHARE:
        return occlusion.cover(crop, _INDEX_TO_CROP, rank_centre, rng)
    if roll < _COVERED_SHARE + _CUT_OFF_SHARE:
        outward = rotation(occlusion.angle_from_above(rng))[:, 0]
        is_outside: Array = (_CROP_POINTS - rank_centre) @ outward > rng.uniform(-0.3, 0.2)
        crop[is_outside] = network_input.BORDER_VALUE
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
    """Return a crop's errors, by quarter turns and index. An index out of sight matches no crop."""
    true_ends = affine.transform_points(affine.compose(to_crop, truth.patches), _ENDS)
    errors = np.linalg.norm(true_ends - _TURNED_ENDS[:, None], axis=3).max(axis=2)
    is_out_of_sight = (truth.visible_shares < _MIN_SHARE_TO_EXIST).all(axis=1)
    return np.where(is_out_of_sight, np.inf, errors)


def _has_sliver_beside(truth: GroundTruth, i: int) -> bool:
    """Return whether a little of another card's index shows just to the left of this one."""
    others = affine.compose(affine.invert(truth.patches[i]), truth.patches)
    is_beside = (np.abs(others[:, :, 2] - outputs.SLIVER_PATCH[:, 2]) < (0.25, 0.4)).all(axis=1)
    rank_shares = truth.visible_shares[:, 0]
    is_sliver = (rank_shares >= min(_SLIVER_SHARES)) & (rank_shares < max(_SLIVER_SHARES))
    return bool((is_beside & is_sliver & (others[:, 1, 1] > 0)).any())


def _build_target(
    truth: GroundTruth, i: int, to_crop: Array, shares: Array, mirrored: bool
) -> Array:
    """Return what the classifier should output for a crop of the scene's index number `i`."""
    true_patch = affine.compose(to_crop, truth.patches[i])
    if mirrored:
        true_patch = affine.compose(true_patch, affine.MIRROR)
    (card_centre,) = affine.transform_points(to_crop, truth.card_centres[i, None])
    hidden = np.interp(shares, (_MAX_HIDDEN_SHARE, _MIN_PLAIN_SHARE), (1, 0))

    target = np.zeros(outputs.CLASSIFIER_OUTPUTS, np.float32)
    target[outputs.PRESENT] = 1
    target[outputs.GLYPH.start + truth.glyphs[i]] = 1
    target[outputs.SUIT.start + DECK[truth.cards[i]].suit] = 1
    target[[outputs.RANK_HIDDEN, outputs.SUIT_HIDDEN]] = hidden
    target[outputs.TURNS.start] = 1
    target[outputs.SUIT_BESIDE_RANK] = truth.suit_beside_rank[i]
    target[outputs.MIRRORED] = mirrored
    target[outputs.SLIVER] = _has_sliver_beside(truth, i)
    target[outputs.PATCH_CORRECTION] = (true_patch - affine.IDENTITY).ravel()
    target[outputs.CARD_CENTRE] = card_centre
    target[outputs.LOG_CARD_HEIGHT] = np.log(truth.card_heights[i])
    return target


def _label_crop(
    truth: GroundTruth, crop: Array, patch: Array, mirrored: bool, rng: Rng
) -> _Example | None:
    """Label a crop, perhaps occluding it first. Return None if it is only partly on an index."""
    to_crop = affine.invert(patch)
    errors_by_turns = _alignment_errors(truth, to_crop)
    errors = errors_by_turns[0]
    if errors.min(initial=np.inf) > _MIN_NEGATIVE_ERROR:
        # Negatives are occluded too, so that a cover alone is no sign of an index.
        _maybe_occlude(crop, occlusion.USUAL_RANK_CENTRE, rng)
        least_errors = errors_by_turns.min(axis=1, initial=np.inf)
        is_turned = least_errors.min() < _MIN_NEGATIVE_ERROR
        return _negative_example(crop, int(least_errors.argmin()) if is_turned else 0)
    i = int(errors.argmin())
    if errors[i] > _MAX_POSITIVE_ERROR:
        return None

    ink_points = affine.transform_points(to_crop, truth.ink_points[i])
    in_crop = (np.abs(ink_points) < _CROP_HALF_SIZE).all(axis=2)
    shares = (_occlude_index(crop, ink_points, truth.visible[i], rng) & in_crop).mean(axis=1)
    rank_share, suit_share = shares
    if max(rank_share, suit_share) < _MIN_SHARE_TO_EXIST:
        return _negative_example(crop)
    legibility = float(np.interp(rank_share, (0, _MAX_HIDDEN_SHARE), (_MIN_GLYPH_WEIGHT, 1)))
    return _Example(
        crop,
        _build_target(truth, i, to_crop, shares, mirrored),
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


def _choose_patches(truth: GroundTruth, hard_negatives: Array, rng: Rng) -> list[Array]:
    """Return the patches to crop from a scene: indices, random negatives and hard negatives."""
    indices = rng.permutation(truth.patches[truth.findable])[:_MAX_INDICES_PER_SCENE]
    patches = [_jitter(patch, rng) for patch in indices]
    random_count = 1 if len(hard_negatives) else 1 + len(indices) // _INDICES_PER_RANDOM_NEGATIVE
    patches += [_random_negative_patch(truth, rng) for _ in range(random_count)]
    for patch in rng.permutation(hard_negatives)[:_MAX_HARD_NEGATIVES_PER_SCENE]:
        patches.append(_jitter(patch, rng) if rng.random() < 0.5 else patch)
    return patches


def _make_examples(scene: Scene, hard_negatives: Array, rng: Rng) -> Iterator[_Example]:
    pyramid = Pyramid(scene.augmented_pixels(rng))
    for chosen in _choose_patches(scene.truth, hard_negatives, rng):
        mirrored = rng.random() < _MIRRORED_SHARE
        patch = affine.compose(chosen, affine.MIRROR) if mirrored else chosen
        (crop,) = pyramid.cut(patch[None], outputs.CROP)
        if example := _label_crop(scene.truth, crop, patch, mirrored, rng):
            yield replace(example, crop=add_blur_and_noise(example.crop, rng))


def _collate(examples: list[_Example]) -> dict[str, Array]:
    return {
        "crops": network_input.classifier_input(np.stack([each.crop for each in examples])),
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
