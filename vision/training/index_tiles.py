"""This module makes the finder's batches: tiles of scenes, with their indices labelled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.image import affine
from vision.image.affine import Array
from vision.image.network_input import CELL_PIXELS, white_level
from vision.image.pyramid import scaling_transform
from vision.training.ground_truth import FACE_MASK_DOWNSCALE, GroundTruth
from vision.training.randomness import Rng, log_uniform, pick
from vision.training.scenes import SCENE_SIDE, Scene
from vision.training.tiles import TILE_SIDE, choose_transform, cut_tile

_BATCH_SIZE = 24
_TILES_PER_SCENE = 2

# Most tiles show indices of these heights in pixels. A narrow range is learnt sooner, and the
# search makes up for it by looking at several scales.
_USUAL_INDEX_PIXELS = (12.5, 36)
_MAX_USUAL_ZOOM = 1.6
_EMPTY_SCENE_ZOOMS = (0.25, 2.2)
# An index outside this range is not labelled, since another scale should find it.
_MIN_LABELLED_PIXELS, _MAX_LABELLED_PIXELS = 8, 66
_TINY_INDEX_PIXELS = 6

# A box is this share of its index's height. A full square would take in the neighbours in a fan.
_BOX_SHARE = 0.7
_MIN_BOX_PIXELS = 14

# The shares of tiles that have each feature.
_WRONG_SCALE_SHARE = 0.15  # Most of a photo's views are too near or too far for its cards.
_NEAR_AN_INDEX_SHARE = 0.85


@dataclass(frozen=True)
class _Tile:
    """This is one training example for the finder."""

    planes: Array  # the network's input
    patches: Array  # of the indices to be found, in the tile's pixels
    face_shares: Array  # how much of each cell is on a card's face, from 0 to 1


def _choose_centre_and_zoom(patches: Array, rng: Rng) -> tuple[Array, float]:
    """Return the point of the scene that a tile is centred on, and how much it is enlarged."""
    centre = rng.uniform(TILE_SIDE / 2, SCENE_SIDE - TILE_SIDE / 2, 2)
    zoom = log_uniform(rng, *_EMPTY_SCENE_ZOOMS)
    if len(patches):
        index_pixels = float(np.median(affine.size(patches)))
        zoom = min(_MAX_USUAL_ZOOM, log_uniform(rng, *_USUAL_INDEX_PIXELS) / index_pixels)
        if rng.random() < _WRONG_SCALE_SHARE:
            too_far = _TINY_INDEX_PIXELS / index_pixels
            zoom = pick(rng, [too_far, log_uniform(rng, 1, 2), log_uniform(rng, 1, 2)])
        if rng.random() < _NEAR_AN_INDEX_SHARE:
            centre = rng.choice(patches)[:, 2] + rng.uniform(-0.3, 0.3, 2) * TILE_SIDE / zoom
    return centre, zoom


def _label_patches(patches: Array, to_tile: Array) -> Array:
    """Return the patches that the finder should report in a tile, in the tile's pixels."""
    patches = affine.compose(to_tile, patches)
    if np.linalg.det(to_tile[:, :2]) < 0:
        patches[..., 0] *= -1  # Patches stay right-handed, and the classifier tells a mirror image.
    centres, sizes = patches[..., 2], affine.size(patches)
    is_inside = ((centres > 1) & (centres < TILE_SIDE - 1)).all(axis=1)
    is_in_range = (sizes > _MIN_LABELLED_PIXELS) & (sizes < _MAX_LABELLED_PIXELS)
    return np.asarray(patches[is_inside & is_in_range])


def _label_faces(face_mask: Array, to_tile: Array) -> Array:
    to_cells = affine.compose(scaling_transform(1 / CELL_PIXELS, 1 / CELL_PIXELS), to_tile)
    mask_to_scene = scaling_transform(FACE_MASK_DOWNSCALE, FACE_MASK_DOWNSCALE)
    cells = TILE_SIDE // CELL_PIXELS
    return cv2.warpAffine(face_mask, affine.compose(to_cells, mask_to_scene), (cells, cells)) / 255


def _make_tile(truth: GroundTruth, pixels: Array, white: Array, rng: Rng) -> _Tile:
    """Return a random tile of a scene, whose white level is `white`."""
    patches = truth.patches[truth.findable]
    to_tile = choose_transform(*_choose_centre_and_zoom(patches, rng), rng)
    planes = cut_tile(pixels, to_tile, white, rng)
    return _Tile(planes, _label_patches(patches, to_tile), _label_faces(truth.face_mask, to_tile))


def _collate(tiles: list[_Tile]) -> dict[str, Array]:
    """Return tiles as a batch for Ultralytics' pose loss, with "faces" added to its keys."""
    patches = np.concatenate([tile.patches for tile in tiles])
    patches[..., 2] += 0.5  # OpenCV counts from a pixel's centre, and Ultralytics from its corner.
    box_sides = np.maximum(affine.size(patches) * _BOX_SHARE, _MIN_BOX_PIXELS)
    return {
        "img": np.stack([tile.planes for tile in tiles]),
        "batch_idx": np.repeat(np.arange(len(tiles)), [len(tile.patches) for tile in tiles]),
        "faces": np.stack([tile.face_shares for tile in tiles]),
        "cls": np.zeros((len(patches), 1)),
        "bboxes": np.column_stack([patches[..., 2], box_sides, box_sides]) / TILE_SIDE,
        "keypoints": affine.transform_points(patches, affine.KEYPOINTS) / TILE_SIDE,
    }


def tile_batches(scenes: Sequence[Scene], rng: Rng) -> Iterator[dict[str, Array]]:
    """Yield random batches without end."""
    while True:
        tiles = []
        for _ in range(_BATCH_SIZE // _TILES_PER_SCENE):
            scene = pick(rng, scenes)
            pixels = scene.augmented_pixels(rng)
            white = white_level(pixels)
            tiles += [_make_tile(scene.truth, pixels, white, rng) for _ in range(_TILES_PER_SCENE)]
        yield _collate(tiles)
