"""Pixels as the two networks take them. Training and reading share this, so they cannot drift."""

import cv2
import numpy as np

from vision.frames import Array, compose

CROP_WIDTH, CROP_HEIGHT = 48, 64
CROP_INDEX_HEIGHT = 42

# The reader's output vector.
RANK, SUIT = slice(0, 13), slice(13, 17)
PRESENT, MIRRORED = 17, 18
CORRECTION = slice(19, 25)  # the true frame in the crop's frame, less the identity
CARD_MIDDLE = slice(25, 27)  # in the crop's frame
READER_OUTPUTS = 27

_CROP_TO_INDEX = (
    np.array([[1, 0, (1 - CROP_WIDTH) / 2], [0, 1, (1 - CROP_HEIGHT) / 2]]) / CROP_INDEX_HEIGHT
)
_DARKEST_WHITE = 24  # below this, more gain only adds noise


def white_level(image: Array, share: float = 0.01) -> Array:
    """The colour of the brightest share of the picture, which is usually the cards."""
    step = max(1, max(image.shape) // round(6.4 / share**0.5))
    return np.asarray(
        np.percentile(image[::step, ::step].reshape(-1, 3), 100 - 100 * share, axis=0)
    )


def finder_input(image: Array, white: Array) -> Array:
    """An RGB picture with its exposure and colour cast evened out: floats, channels last."""
    level = np.arange(256)[:, None] / np.maximum(white, _DARKEST_WHITE)
    curve = 2 * np.minimum(level, 1.5) ** 0.7 - 1  # lifts cards that lie in shadow
    return cv2.LUT(image, curve.astype(np.float32)[None])


def cut_index(image: Array, frame: Array) -> Array:
    """One index, turned upright and brought to the reader's size."""
    return cv2.warpAffine(
        image,
        compose(frame, _CROP_TO_INDEX),
        (CROP_WIDTH, CROP_HEIGHT),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=(60, 60, 60),
    )


def reader_input(crops: Array) -> Array:
    """A stack of crops, each freed of its own light and contrast: floats, channels first."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), dtype=np.float32)
    mean = planes.mean(axis=(2, 3), keepdims=True)
    planes -= mean
    planes /= mean + 6
    planes /= np.sqrt(np.square(planes).mean(axis=(1, 2, 3), keepdims=True)) + 0.02
    return planes
