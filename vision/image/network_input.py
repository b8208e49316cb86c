"""This module prepares pixels as the networks take them.

Training and inference both use it, so their preprocessing cannot drift apart.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.image import pixels
from vision.image.affine import Array


@dataclass(frozen=True)
class CropLayout:
    """This says how large a network's crop is, and how large a patch appears at its centre."""

    width: int
    height: int
    pixels_per_unit: tuple[int, int]  # along the patch's x axis and along its y axis

    @cached_property
    def to_patch(self) -> Array:
        """This transform maps the crop's pixels to the patch's coordinates."""
        centring = np.array([[1, 0, (1 - self.width) / 2], [0, 1, (1 - self.height) / 2]])
        return np.asarray(centring / np.array(self.pixels_per_unit)[:, None])


CELL_PIXELS = 8  # A finder's maps have a value for each square of this side.
_MAX_STRIDE = 16  # The sides of a finder's input must be multiples of its largest stride.
BORDER_VALUE = 60  # This grey level fills the part of a crop that lies outside the image.

# Preprocessing for the finders.
_CARD_PIXEL_SHARE = 0.01  # The brightest pixels of a photo, to this share, are usually the cards.
_WHITE_SAMPLES = 41  # About this many of them are enough to estimate their colour.
_MIN_WHITE_LEVEL = 24  # Below this grey level, more gain only adds noise.
_MAX_BRIGHTNESS = 1.5  # Highlights are clipped at this multiple of the white level.
_SHADOW_GAMMA = 0.7  # This brightens cards that lie in shadow.

# Preprocessing for the classifiers. These keep a black or a blank crop from becoming all noise.
_BRIGHTNESS_FLOOR = 6  # in grey levels
_CONTRAST_FLOOR = 0.02  # as a share of the brightness


def white_level(image: Array, share: float = _CARD_PIXEL_SHARE) -> Array:
    """Estimate the RGB colour of white paper, as the level that `share` of the pixels exceed."""
    samples_per_side = round((_WHITE_SAMPLES / share) ** 0.5)
    step = max(1, max(image.shape) // samples_per_side)
    samples = image[::step, ::step, :3].reshape(-1, 3)
    return np.asarray(np.percentile(samples, 100 - 100 * share, axis=0))


def finder_input(image: Array, white: Array) -> Array:
    """Return an image as a finder takes it: white-balanced floats, with the channels first.

    Black becomes -1 and the `white` level becomes 1.
    """
    brightness = np.arange(256)[:, None] / np.maximum(white, _MIN_WHITE_LEVEL)
    tone_curves = 2 * np.minimum(brightness, _MAX_BRIGHTNESS) ** _SHADOW_GAMMA - 1
    rows, columns = image.shape[:2]
    extra_rows, extra_columns = -rows % _MAX_STRIDE, -columns % _MAX_STRIDE
    planes = np.zeros((3, rows + extra_rows, columns + extra_columns), np.float32)
    pixels.apply_lut(image, tone_curves.astype(np.float32), planes[:, :rows, :columns])
    return planes


def paper_colours(crops: Array) -> Array:
    """Return the RGB colour that most of the middle of each crop has."""
    _, rows, columns, _ = crops.shape
    middles = crops[:, rows // 5 : -rows // 5 : 6, columns // 5 : -columns // 5 : 4]
    samples = np.sort(middles.reshape(len(crops), -1, 3), axis=1)
    return np.asarray(samples[:, samples.shape[1] // 2])


def cell_centres(rows: Array, columns: Array) -> Array:
    """Return the (x, y) pixel coordinates of the centres of some cells of a finder's maps."""
    return np.asarray((np.column_stack([columns, rows]) + 0.5) * CELL_PIXELS - 0.5)


def classifier_input(crops: Array) -> Array:
    """Return crops as a classifier takes them: floats, with the channels first.

    Each crop is normalised for its own brightness, colour cast and contrast.
    """
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), dtype=np.float32)
    means = planes.mean(axis=(2, 3))
    planes -= means[..., None, None]
    variances = np.einsum("ncyx,ncyx->nc", planes, planes) / (crops.shape[1] * crops.shape[2])
    gains = 1 / (means + _BRIGHTNESS_FLOOR)
    rms_contrast = np.sqrt((variances * gains**2).mean(axis=1, keepdims=True))
    planes *= (gains / (rms_contrast + _CONTRAST_FLOOR))[..., None, None]
    return planes
