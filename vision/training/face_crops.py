"""This module makes the face classifier's batches: crops of whole cards, and of things like them.

Most ordinary cards have their indices hidden, so that the network must go by the pips and is a
witness of its own. A partly covered card keeps its true name. That teaches the network to spread
its belief over all the cards that could look so, and not to count just the pips that show.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorer.cards import DECK
from vision.faces import outputs
from vision.faces.outputs import CROP
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.image.network_input import classifier_input
from vision.image.pyramid import Pyramid
from vision.indices.outputs import OUTLINE as INDEX_OUTLINE
from vision.training import occlusion
from vision.training.geometry import project, rotation, square_to_outline
from vision.training.ground_truth import FaceTruth, GroundTruth
from vision.training.index_crops import MinedScene, add_blur_and_noise
from vision.training.randomness import Rng, log_uniform, pick, random_angle
from vision.training.scenes import SCENE_SIDE

_BATCH_SIZE = 64
_SHUFFLED_BATCHES = 24  # This many are made at once and shuffled, to mix their scenes.
_MAX_FACES_PER_SCENE = 8
_MAX_HARD_NEGATIVES_PER_SCENE = 1

# A face with less of itself in view than the first of these is no face. From there to the second,
# it is used more and more often.
_VISIBLE_SHARE_RANGE = (0.12, 0.8)
_MIN_SHARE_FOR_PIPS = 0.5  # A face with less in view keeps its indices.
_LARGE_PRINT_SHARE_RANGE = (0.12, 0.3)  # A fan shows enough of such a card to name it.
# A crop's error is the mean distance from its corners to the nearest face's, in card heights. A
# crop between these two limits is neither a positive nor a negative, and is not used.
_MAX_POSITIVE_ERROR = 0.19
_MIN_NEGATIVE_ERROR = 0.27

# The shares of crops that have each feature.
_MIRRORED_SHARE = 0.15
_INDICES_HIDDEN_SHARE = 0.6
_COVERED_SHARE = 0.14
_DISTANT_SHARE = 0.2
_DISTANT_SCALES = (0.42, 0.8)
# The shares of scenes, and of the other things on their tables, that give a negative.
_RANDOM_NEGATIVE_SHARE = 0.5
_DISTRACTOR_SHARE = 0.35

_PATCH_TO_CROP = affine.invert(CROP.to_patch)
_LAST_CROP_PIXEL = (CROP.width - 1, CROP.height - 1)
# These points of a face are where its pips lie.
_MIDDLE_POINTS = np.mgrid[-0.28:0.28:5j, -0.38:0.38:9j].reshape(2, -1).T
_INDEX_PATCH = INDEX_OUTLINE * (1.35, 1.05)


@dataclass(frozen=True)
class _Example:
    """This is one crop and its target outputs."""

    crop: Array
    target: Array  # laid out as in `vision/faces/outputs.py`


def _jitter(patch: Array, rng: Rng) -> Array:
    """Return a patch that is about as wrong as the face finder leaves it."""
    strength = pick(rng, [0.3, 0.5, 0.9, 1.5])
    width, height, shear, angle, scale, x, y = rng.normal(0, strength, 7).clip(-3, 3)
    stretch = np.array([[np.exp(width * 0.06), 0], [shear * 0.05, np.exp(height * 0.04)]])
    proportions = np.diag([outlines.CARD_ASPECT, 1])
    turn = np.linalg.inv(proportions) @ rotation(angle * 0.07) @ proportions
    linear = turn @ stretch * np.exp(scale * 0.05)
    jittered = affine.compose(patch, np.column_stack([linear, (x * 0.05, y * 0.035)]))
    return affine.compose(jittered, affine.HALF_TURN) if rng.random() < 0.5 else jittered


def _random_negative_patch(patches: Array, rng: Rng) -> Array:
    """Return a patch on any spot at all, across a card, or on a card but badly placed."""
    roll = rng.random()
    if not len(patches) or roll < 0.15:
        linear = rotation(random_angle(rng)) * (outlines.CARD_ASPECT, 1) * log_uniform(rng, 45, 300)
        return np.column_stack([linear, rng.uniform(40, SCENE_SIDE - 40, 2)])
    patch = rng.choice(patches)
    if roll < 0.6:
        return _jitter(affine.compose(patch, affine.QUARTER_TURNS[1]), rng)
    linear = rotation(pick(rng, [0, 0, random_angle(rng)])) * log_uniform(rng, 0.35, 1.8)
    return affine.compose(patch, np.column_stack([linear, rng.normal(0, 0.35, 2)]))


def _choose_patches(truth: FaceTruth, hard_negatives: Array, rng: Rng) -> list[Array]:
    """Return the patches to crop from a scene: faces, distractors and other negatives."""
    patches = outlines.patch_of(truth.outlines)
    share_range = _LARGE_PRINT_SHARE_RANGE if truth.large_print.any() else _VISIBLE_SHARE_RANGE
    chances = np.interp(truth.visible_shares, share_range, (0, 1))
    chances[~truth.is_card] *= _DISTRACTOR_SHARE
    chosen = rng.permutation(patches[rng.random(len(patches)) < chances])[:_MAX_FACES_PER_SCENE]
    mined = rng.permutation(hard_negatives)[:_MAX_HARD_NEGATIVES_PER_SCENE]
    result = [_jitter(patch, rng) for patch in [*chosen, *mined]]
    if rng.random() < _RANDOM_NEGATIVE_SHARE:
        result.append(_random_negative_patch(patches[truth.is_card], rng))
    return result


def _hide_indices(crop: Array, index_patches: Array, rng: Rng) -> None:
    """Wash the indices out, or put something over each. Their patches are in the crop's pixels."""
    paper = np.percentile(crop[12:-12:4, 8:-8:4].reshape(-1, 3), pick(rng, [60, 80]), axis=0)
    is_washed_out = rng.random() < 0.5
    covered = crop.copy()
    for patch in index_patches:
        if not is_washed_out and rng.random() < 0.3:
            occlusion.cover(covered, patch, occlusion.USUAL_RANK_CENTRE, rng)
            continue
        skin = occlusion.skin_colour(rng) * paper.max() / 240
        colour = paper if is_washed_out else pick(rng, [skin, skin, paper, rng.uniform(0, 255, 3)])
        outline = affine.transform_points(patch, _INDEX_PATCH * rng.uniform(1, 1.4, (4, 2)))
        cv2.fillConvexPoly(covered, outline.round().astype(np.int32), colour.tolist(), cv2.LINE_AA)
    opacity = min(1, rng.uniform(0.75, 1.5)) if is_washed_out else 1
    cv2.addWeighted(covered, opacity, crop, 1 - opacity, 0, crop)


def _maybe_cover(crop: Array, rng: Rng) -> Array:
    """Sometimes put a finger, glare or a scrap on the card, and return which pixels that hides."""
    if rng.random() >= _COVERED_SHARE:
        return np.zeros(crop.shape[:2], bool)
    linear = rotation(random_angle(rng)) * log_uniform(rng, 14, 50)
    patch = np.column_stack([linear, rng.uniform(8, np.array(_LAST_CROP_PIXEL) - 8)])
    return occlusion.cover(crop, patch, np.zeros(2), rng)


def _build_target(truth: FaceTruth, i: int, patch: Array, hidden_pixels: Array) -> Array:
    """Return what the network should output for a crop of the scene's face number `i`."""
    to_patch = affine.invert(patch)
    corners = affine.transform_points(to_patch, truth.outlines[i])
    if np.linalg.det(patch[:, :2]) < 0:
        corners = corners[[1, 0, 3, 2]]  # The crop is mirrored.
    if corners[0, 1] > corners[3, 1]:
        corners = outlines.half_turn(corners)

    points = project(square_to_outline(truth.outlines[i]), _MIDDLE_POINTS)
    in_crop = affine.transform_points(affine.compose(_PATCH_TO_CROP, to_patch), points)
    x, y = in_crop.round().clip(0, _LAST_CROP_PIXEL).astype(int).T
    is_visible = (truth.shown_at(points) == i) & ~hidden_pixels[y, x]

    card = DECK[truth.cards[i]]
    target = np.zeros(outputs.CLASSIFIER_OUTPUTS, np.float32)
    target[outputs.RANK.start + card.rank - 1] = 1
    target[outputs.SUIT.start + card.suit] = 1
    target[outputs.PRESENT] = 1
    target[outputs.VISIBLE] = is_visible.mean()
    target[outputs.LARGE_PRINT] = truth.large_print[i]
    target[outputs.CORNER_OFFSETS] = (corners - outlines.UNIT_OUTLINE).ravel()
    return target


def _make_example(truth: GroundTruth, pyramid: Pyramid, patch: Array, rng: Rng) -> _Example | None:
    """Crop a patch and label it. Return None if it is only roughly on a face."""
    faces = truth.faces
    either_way = outlines.outline_of(affine.compose(patch, affine.QUARTER_TURNS[:2]))
    distances = outlines.outline_distances(faces.outlines, either_way)
    distances[~faces.is_card | (faces.visible_shares < _VISIBLE_SHARE_RANGE[0])] = np.inf
    errors, sideways_errors = distances.T
    error = errors.min(initial=np.inf)
    if _MAX_POSITIVE_ERROR < error < _MIN_NEGATIVE_ERROR:
        return None
    is_large_print = faces.large_print.any()
    if not is_large_print and rng.random() < _MIRRORED_SHARE:
        patch = affine.compose(patch, affine.MIRROR)
    (crop,) = pyramid.cut(patch[None], CROP)
    if error >= _MIN_NEGATIVE_ERROR:
        _maybe_cover(crop, rng)
        target = np.zeros(outputs.CLASSIFIER_OUTPUTS, np.float32)
        target[outputs.SIDEWAYS] = sideways_errors.min(initial=np.inf) < _MAX_POSITIVE_ERROR
        return _Example(crop, target)

    i = int(errors.argmin())
    can_go_by_pips = not is_large_print and faces.visible_shares[i] > _MIN_SHARE_FOR_PIPS
    if can_go_by_pips and rng.random() < _INDICES_HIDDEN_SHARE:
        to_crop = affine.compose(_PATCH_TO_CROP, affine.invert(patch))
        own_indices = (truth.owners == i) & truth.visible.any(axis=(1, 2))
        _hide_indices(crop, affine.compose(to_crop, truth.patches[own_indices]), rng)
    return _Example(crop, _build_target(faces, i, patch, _maybe_cover(crop, rng)))


def _degrade(crop: Array, rng: Rng) -> Array:
    """Sometimes make a crop as coarse as a distant card's, or else blur it and add noise."""
    if rng.random() >= _DISTANT_SHARE:
        return add_blur_and_noise(crop, rng)
    scale = rng.uniform(*_DISTANT_SCALES)
    small = cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.resize(small, (CROP.width, CROP.height))


def face_crop_batches(scenes: Sequence[MinedScene], rng: Rng) -> Iterator[dict[str, Array]]:
    """Yield random batches without end. Large print is drawn twice as often as it was rendered."""
    scenes = [*scenes, *(each for each in scenes if each[0].truth.faces.large_print.any())]
    pool_size = _BATCH_SIZE * _SHUFFLED_BATCHES
    while True:
        pool: list[_Example] = []
        while len(pool) < pool_size:
            scene, hard_negatives = pick(rng, scenes)
            if patches := _choose_patches(scene.truth.faces, hard_negatives, rng):
                pyramid = Pyramid(scene.augmented_pixels(rng))
                examples = [_make_example(scene.truth, pyramid, patch, rng) for patch in patches]
                pool += [example for example in examples if example]
        for chosen in rng.permutation(len(pool))[:pool_size].reshape(-1, _BATCH_SIZE):
            crops = np.stack([_degrade(pool[i].crop, rng) for i in chosen])
            yield {
                "crops": classifier_input(crops),
                "target": np.stack([pool[i].target for i in chosen]),
            }
