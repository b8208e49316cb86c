"""Pixels as the two networks take them. Training and reading share this, so they cannot drift."""

import numpy as np

from vision import pixels
from vision.affine import Array
from vision.rank_glyphs import RANK_GLYPHS

CROP_WIDTH, CROP_HEIGHT = 48, 64
CROP_INDEX_HEIGHT = 42
CROP_TO_INDEX = (
    np.array([[1, 0, (1 - CROP_WIDTH) / 2], [0, 1, (1 - CROP_HEIGHT) / 2]]) / CROP_INDEX_HEIGHT
)
BORDER_VALUE = 60  # the grey of a crop where the picture ends

# The reader's output vector. New outputs go in front, so that an earlier reader's are its tail.
RANK_HIDDEN = 0  # much of the rank's ink is out of sight
SUIT_BESIDE_RANK = 1  # the suit stands beside the rank
RANK_GLYPH = slice(2, 2 + len(RANK_GLYPHS))
SUIT = slice(RANK_GLYPH.stop, RANK_GLYPH.stop + 4)
PRESENT, MIRRORED = SUIT.stop, SUIT.stop + 1
FRAME_CORRECTION = slice(
    MIRRORED + 1, MIRRORED + 7
)  # the true frame in the crop's, less the identity
CARD_CENTRE = slice(FRAME_CORRECTION.stop, FRAME_CORRECTION.stop + 2)  # in the crop's frame
READER_OUTPUTS = CARD_CENTRE.stop
_NEVER = -30.0  # the logit of an output that a reader lacks

_CARDS_SHARE = 0.01  # of a picture: its brightest pixels are usually the cards
_BRIGHT_SAMPLES = 41  # enough pixels of that share to judge its colour by
_DARKEST_WHITE = 24  # below this, more gain only adds noise
_BRIGHTEST_LEVEL = 1.5  # as a multiple of white
_SHADOW_GAMMA = 0.7  # lifts cards that lie in shadow
_BLACK_FLOOR = 6  # added to a crop's brightness, so that a black one is not all noise
_CONTRAST_FLOOR = 0.02  # and to its contrast, so that a blank one is not


def white_level(image: Array, share: float = _CARDS_SHARE) -> Array:
    """The colour of the brightest share of the picture."""
    step = max(1, max(image.shape) // round((_BRIGHT_SAMPLES / share) ** 0.5))
    return np.asarray(
        np.percentile(image[::step, ::step, :3].reshape(-1, 3), 100 - 100 * share, axis=0)
    )


def finder_input(image: Array, white: Array, multiple: int = 1) -> Array:
    """A picture with its exposure and colour cast evened out: floats, channels first.

    Its sides are padded to a multiple of that number.
    """
    level = np.arange(256)[:, None] / np.maximum(white, _DARKEST_WHITE)
    curve = 2 * np.minimum(level, _BRIGHTEST_LEVEL) ** _SHADOW_GAMMA - 1
    rows, columns = image.shape[:2]
    planes = np.zeros((3, rows + -rows % multiple, columns + -columns % multiple), np.float32)
    pixels.apply_lut(image, curve.astype(np.float32), planes[:, :rows, :columns])
    return planes


def reader_input(crops: Array) -> Array:
    """A stack of crops, each freed of its own light and contrast: floats, channels first."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), dtype=np.float32)
    mean = planes.mean(axis=(2, 3), keepdims=True)
    planes -= mean
    planes /= mean + _BLACK_FLOOR
    planes /= np.sqrt(np.square(planes).mean(axis=(1, 2, 3), keepdims=True)) + _CONTRAST_FLOOR
    return planes


def reader_output(out: Array) -> Array:
    """At full width, though a reader of one's own may know the English marks alone."""
    lacking = np.full((len(out), READER_OUTPUTS - out.shape[1]), _NEVER, np.float32)
    return np.hstack([lacking, out])
