"""This module cuts square tiles from scenes at any angle and scale, for the two finders."""

import cv2
import numpy as np

from vision.image import affine
from vision.image.affine import Array
from vision.image.network_input import finder_input
from vision.image.pyramid import scaling_transform
from vision.training.geometry import rotation
from vision.training.randomness import Rng, log_uniform, pick, random_angle
from vision.training.scenes import SCENE_SIDE

TILE_SIDE = 128  # in pixels
_MIN_ZOOM_WITHOUT_ALIASING = 0.6

# The shares of tiles that have each feature.
_FORESHORTENED_SHARE = 0.15
_WASHED_OUT_SHARE = 0.1
_DIMMER_THAN_THE_REST_SHARE = 0.2


def choose_transform(centre: Array, zoom: float, rng: Rng) -> Array:
    """Return a random transform from a scene's pixels to a tile's. One in seven is mirrored."""
    margin = min(TILE_SIDE * 0.4 / zoom, SCENE_SIDE / 2)
    centre = centre.clip(margin, SCENE_SIDE - margin)
    x_sign = pick(rng, [1, 1, 1, 1, 1, 1, -1])
    linear = rotation(random_angle(rng)) * zoom * (x_sign, 1)
    if rng.random() < _FORESHORTENED_SHARE:
        stretch = rng.uniform(1, 1.3)
        linear = rotation(random_angle(rng)) @ np.diag([stretch, 1 / stretch]) @ linear
    return np.column_stack([linear, TILE_SIDE / 2 - linear @ centre])


def _warp(pixels: Array, to_tile: Array, border_colour: Array) -> Array:
    while affine.size(to_tile) < _MIN_ZOOM_WITHOUT_ALIASING:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        to_tile = affine.compose(to_tile, scaling_transform(2, 2))
    size = TILE_SIDE, TILE_SIDE
    return cv2.warpAffine(pixels, to_tile, size, borderValue=border_colour.tolist())


def cut_tile(pixels: Array, to_tile: Array, white: Array, rng: Rng) -> Array:
    """Return a tile as a finder's input. `white` is the scene's white level."""
    picture = _warp(pixels, to_tile, border_colour=white * 0.3)
    if rng.random() < _WASHED_OUT_SHARE:
        contrast = rng.uniform(0.25, 0.7)
        picture = cv2.convertScaleAbs(picture, alpha=contrast, beta=white.mean() * (1 - contrast))
    if rng.random() < _DIMMER_THAN_THE_REST_SHARE:
        white = white * log_uniform(rng, 1, 2.5)  # A lamp in the photo would raise its white level.
    return finder_input(picture, white * rng.uniform(0.92, 1.08, 3))
