"""The finder's lessons: square tiles cut from scenes at any angle, a mirrored one now and then."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision import affine
from vision.affine import Array
from vision.finder import CELL_PIXELS
from vision.network_io import finder_input, white_level
from vision.pyramid import scaling_transform
from vision.training.art import Rng, log_uniform, pick
from vision.training.canvas import FACES_SHRINK
from vision.training.layouts import turn
from vision.training.scenes import SCENE_SIDE, Scene

TILE = 128
BATCH = 24
_TILES_PER_SCENE = 2
_BOX_SHARE = 0.7  # of the index's height: a full square would take in its neighbours in a fan
_INDEX_PIXELS = (12.5, 36)  # a narrow range is learnt sooner, and several views make up for it
_FINDABLE_PIXELS = (8, 66)
_MAX_ZOOM = 1.6


def _tile(scene: Scene, pixels: Array, white: Array, rng: Rng) -> tuple[Array, Array, Array]:
    """The tile, the frames of its indices, and how much of each cell is a card's face."""
    indices = scene.truth.frames[scene.truth.findable]
    middle = rng.uniform(TILE / 2, SCENE_SIDE - TILE / 2, 2)
    zoom = log_uniform(rng, 0.4, 1.1)
    if len(indices):
        size = float(np.median(affine.size(indices)))
        zoom = min(_MAX_ZOOM, log_uniform(rng, *_INDEX_PIXELS) / size)
        if rng.random() < 0.15:  # most of a photo's views are too near or too far for its cards
            zoom = pick(rng, [6 / size, log_uniform(rng, 1, 2), log_uniform(rng, 1, 2)])
        if rng.random() < 0.85:
            middle = rng.choice(indices)[:, 2] + rng.uniform(-0.3, 0.3, 2) * TILE / zoom
    margin = min(TILE * 0.4 / zoom, SCENE_SIDE / 2)
    middle = middle.clip(margin, SCENE_SIDE - margin)
    mirror = np.array([pick(rng, [1, 1, 1, 1, 1, 1, -1]), 1])
    linear = turn(rng.uniform(0, 7)) * zoom * mirror
    if rng.random() < 0.15:  # as if seen from lower down
        squeeze = rng.uniform(1, 1.3)
        linear = turn(rng.uniform(0, 7)) @ np.diag([squeeze, 1 / squeeze]) @ linear
    to_tile = np.column_stack([linear, TILE / 2 - linear @ middle])
    source, sampled = pixels, to_tile
    while affine.size(sampled) < 0.6:
        source = cv2.resize(source, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        sampled = affine.compose(sampled, scaling_transform(2, 2))
    tile = cv2.warpAffine(source, sampled, (TILE, TILE), borderValue=(white * 0.3).tolist())
    placed = affine.compose(to_tile, indices)
    placed[..., 0] *= mirror[0]  # frames stay right-handed: telling a mirror is the reader's job
    inside = ((placed[..., 2] > 1) & (placed[..., 2] < TILE - 1)).all(axis=1)
    inside &= (affine.size(placed) > _FINDABLE_PIXELS[0]) & (
        affine.size(placed) < _FINDABLE_PIXELS[1]
    )
    if rng.random() < 0.1:  # washed out by glare
        contrast = rng.uniform(0.25, 0.7)
        tile = cv2.convertScaleAbs(tile, alpha=contrast, beta=white.mean() * (1 - contrast))
    brighter_elsewhere = log_uniform(rng, 1, 2.5) if rng.random() < 0.2 else 1
    level = white * brighter_elsewhere * rng.uniform(0.92, 1.08, 3)
    to_cells = affine.compose(scaling_transform(1 / CELL_PIXELS, 1 / CELL_PIXELS), to_tile)
    from_faces = affine.compose(to_cells, scaling_transform(FACES_SHRINK, FACES_SHRINK))
    faces = cv2.warpAffine(scene.truth.faces, from_faces, (TILE // CELL_PIXELS,) * 2)
    return finder_input(tile, level), placed[inside], faces / 255


def tile_batches(scenes: Sequence[Scene], rng: Rng) -> Iterator[dict[str, Array]]:
    """Batches in the form that Ultralytics' pose loss takes."""
    while True:
        tiles = []
        for _ in range(BATCH // _TILES_PER_SCENE):
            scene = pick(rng, scenes)
            pixels = scene.lesson_pixels(rng)
            white = white_level(pixels)
            tiles += [_tile(scene, pixels, white, rng) for _ in range(_TILES_PER_SCENE)]
        pictures, placed, faces = zip(*tiles, strict=True)
        indices = np.concatenate(placed)
        indices[..., 2] += 0.5  # OpenCV counts from a pixel's middle, Ultralytics from its corner
        side = np.maximum(affine.size(indices) * _BOX_SHARE, 14)
        yield {
            "img": np.stack(pictures),
            "batch_idx": np.repeat(np.arange(BATCH), [len(some) for some in placed]),
            "faces": np.stack(faces),
            "cls": np.zeros((len(indices), 1)),
            "bboxes": np.column_stack([indices[..., 2], side, side]) / TILE,
            "keypoints": affine.transform_points(indices, affine.KEYPOINTS) / TILE,
        }
