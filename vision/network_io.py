"""This module defines the networks' inputs and the reader network's output vector.

Training and inference both use it, so their preprocessing cannot drift apart.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorer.cards import Suit
from vision import pixels
from vision.affine import Array
from vision.rank_glyphs import RANK_GLYPHS


@dataclass(frozen=True)
class CropLayout:
    """This says how large a network's crop is, and how large a frame appears at its centre."""

    width: int
    height: int
    pixels_per_unit: tuple[int, int]  # along the frame's x axis and along its y axis

    @cached_property
    def to_frame(self) -> Array:
        """This transform maps the crop's pixels to the frame's coordinates."""
        centring = np.array([[1, 0, (1 - self.width) / 2], [0, 1, (1 - self.height) / 2]])
        return np.asarray(centring / np.array(self.pixels_per_unit)[:, None])


# The reader network's input is a crop with an upright index at its centre.
CROP = CropLayout(width=48, height=64, pixels_per_unit=(42, 42))
BORDER_VALUE = 60  # This grey level fills the part of a crop that lies outside the image.

# Positions in the reader network's output vector. New outputs go in front, so that an older
# network's outputs are the tail of this layout. First come the logits:
RANK_HIDDEN = 0  # that much of the rank's ink is out of sight
SUIT_BESIDE_RANK = 1  # that the suit is printed beside the rank, and not below it
RANK_GLYPH = slice(2, 2 + len(RANK_GLYPHS))
SUIT = slice(RANK_GLYPH.stop, RANK_GLYPH.stop + len(Suit))
PRESENT = SUIT.stop  # that the crop shows an index
MIRRORED = PRESENT + 1  # that the index is a mirror image
# Then comes geometry, in the crop's index coordinates:
FRAME_CORRECTION = slice(MIRRORED + 1, MIRRORED + 7)  # the index's 2 x 3 frame, less the identity
CARD_CENTRE = slice(FRAME_CORRECTION.stop, FRAME_CORRECTION.stop + 2)  # x and y
READER_OUTPUTS = CARD_CENTRE.stop
_MISSING_OUTPUT_LOGIT = -30.0  # An output that an older network lacks is as good as never true.

# Preprocessing for the finder.
_CARD_PIXEL_SHARE = 0.01  # The brightest pixels of a photo, to this share, are usually the cards.
_WHITE_SAMPLES = 41  # About this many of them are enough to estimate their colour.
_MIN_WHITE_LEVEL = 24  # Below this grey level, more gain only adds noise.
_MAX_BRIGHTNESS = 1.5  # Highlights are clipped at this multiple of the white level.
_SHADOW_GAMMA = 0.7  # This brightens cards that lie in shadow.

# Preprocessing for the reader. These keep a black crop and a blank crop from becoming all noise.
_BRIGHTNESS_FLOOR = 6  # in grey levels
_CONTRAST_FLOOR = 0.02  # as a share of the brightness


def white_level(image: Array, share: float = _CARD_PIXEL_SHARE) -> Array:
    """Estimate the RGB colour of white paper, as the level that `share` of the pixels exceed."""
    samples_per_side = round((_WHITE_SAMPLES / share) ** 0.5)
    step = max(1, max(image.shape) // samples_per_side)
    samples = image[::step, ::step, :3].reshape(-1, 3)
    return np.asarray(np.percentile(samples, 100 - 100 * share, axis=0))


def finder_input(image: Array, white: Array, multiple: int = 1) -> Array:
    """Return an image as the finder takes it: white-balanced floats, with the channels first.

    Black becomes -1 and the `white` level becomes 1. Both sides are padded to a `multiple`.
    """
    brightness = np.arange(256)[:, None] / np.maximum(white, _MIN_WHITE_LEVEL)
    tone_curves = 2 * np.minimum(brightness, _MAX_BRIGHTNESS) ** _SHADOW_GAMMA - 1
    rows, columns = image.shape[:2]
    extra_rows, extra_columns = -rows % multiple, -columns % multiple
    planes = np.zeros((3, rows + extra_rows, columns + extra_columns), np.float32)
    pixels.apply_lut(image, tone_curves.astype(np.float32), planes[:, :rows, :columns])
    return planes


def reader_input(crops: Array) -> Array:
    """Return crops as the reader network takes them: floats, with the channels first.

    Each crop is normalised for its own brightness, colour cast and contrast.
    """
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), dtype=np.float32)
    mean = planes.mean(axis=(2, 3), keepdims=True)
    planes -= mean
    planes /= mean + _BRIGHTNESS_FLOOR
    rms_contrast = np.sqrt(np.square(planes).mean(axis=(1, 2, 3), keepdims=True))
    planes /= rms_contrast + _CONTRAST_FLOOR
    return planes


def pad_reader_output(outputs: Array) -> Array:
    """Pad outputs to the full layout, since a user's own older network may know only English."""
    missing_count = READER_OUTPUTS - outputs.shape[1]
    padding = np.full((len(outputs), missing_count), _MISSING_OUTPUT_LOGIT, np.float32)
    return np.hstack([padding, outputs])
