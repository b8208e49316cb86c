"""These are the image operations of `vision.pixels` in NumPy alone, for browsers.

NumPy has no SIMD instructions there, so each RGBA pixel is treated as one 32-bit word, and two
channels are computed at once: red with blue, and then green with alpha. Masking out the other two
leaves each channel eight spare bits to overflow into. Sizes are (width, height).
"""

from collections.abc import Sequence

import numpy as np

from vision.affine import Array

_RED_BLUE_MASK = np.uint32(0x00FF00FF)
# Multiplying a byte by one of these repeats it in two channels, or in all four.
_IN_TWO_CHANNELS = 0x00010001
_IN_FOUR_CHANNELS = 0x01010101
# Interpolation weights are fixed-point numbers, in which this many bits are the fraction.
_WEIGHT_BITS = 8
_FULL_WEIGHT = 1 << _WEIGHT_BITS
_RED_LUMA, _GREEN_LUMA, _BLUE_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def _pack(image: Array) -> Array:
    """View an RGBA image as one word for each pixel."""
    return image.view(np.uint32)[..., 0]


def _unpack(words: Array) -> Array:
    """View words as an RGBA image."""
    return np.ascontiguousarray(words)[..., None].view(np.uint8)


def _red_blue(words: Array) -> Array:
    return np.asarray(words & _RED_BLUE_MASK)


def _green_alpha(words: Array) -> Array:
    return np.asarray((words >> 8) & _RED_BLUE_MASK)


def _interpolate(first: Array, second: Array, second_weight: Array) -> Array:
    """Blend two arrays of packed pixels linearly, by a fixed-point weight."""
    first_weight = _FULL_WEIGHT - second_weight
    rounding = _FULL_WEIGHT // 2 * _IN_TWO_CHANNELS
    red_blue = _red_blue(first) * first_weight + _red_blue(second) * second_weight + rounding
    green_alpha = (
        _green_alpha(first) * first_weight + _green_alpha(second) * second_weight + rounding
    )
    # The weights shifted every channel up by a byte, which is where green and alpha belong.
    return np.asarray(_red_blue(red_blue >> _WEIGHT_BITS) | (green_alpha & ~_RED_BLUE_MASK))


def _split_coordinates(coordinates: Array) -> tuple[Array, Array]:
    """Return the pixel before each coordinate, and the fixed-point weight of the pixel after."""
    fixed_point = (coordinates * _FULL_WEIGHT + 0.5).astype(np.int32)
    return fixed_point >> _WEIGHT_BITS, (fixed_point & (_FULL_WEIGHT - 1)).view(np.uint32)


def _average_2x2_blocks(channel_pairs: Array) -> Array:
    row_sums = channel_pairs[::2] + channel_pairs[1::2]
    block_sums = row_sums[:, ::2] + row_sums[:, 1::2]
    rounding = 2 * _IN_TWO_CHANNELS
    return np.asarray(((block_sums + rounding) >> 2) & _RED_BLUE_MASK)


def halve(image: Array) -> Array:
    """Shrink an image to half its size by averaging, dropping an odd last row or column."""
    height, width = image.shape[:2]
    words = _pack(image)[: height - height % 2, : width - width % 2]
    red_blue = _average_2x2_blocks(_red_blue(words))
    green_alpha = _average_2x2_blocks(_green_alpha(words))
    return _unpack(red_blue | (green_alpha << 8))


def resize(image: Array, size: tuple[int, int]) -> Array:
    """Resize an image by bilinear interpolation."""
    words = _pack(image)
    width, height = size
    for axis, length in enumerate((height, width)):
        coordinates = (np.arange(length) + 0.5) * words.shape[axis] / length - 0.5
        before, weights = _split_coordinates(coordinates.clip(min=0))
        if axis == 0:
            weights = weights[:, None]
        first = words.take(before, axis, mode="clip")
        second = words.take(before + 1, axis, mode="clip")
        words = _interpolate(first, second, weights)
    return _unpack(words)


def _warp_rgba(image: Array, to_source: Array, size: tuple[int, int], border_value: int) -> Array:
    """Sample an image bilinearly through each of a stack of affine transforms."""
    words = _pack(image).ravel()
    height, width = image.shape[:2]
    matrices = to_source.astype(np.float32)[..., None, None]
    columns = np.arange(size[0], dtype=np.float32)
    rows = np.arange(size[1], dtype=np.float32)[:, None]
    x = matrices[:, 0, 0] * columns + (matrices[:, 0, 1] * rows + matrices[:, 0, 2])
    y = matrices[:, 1, 0] * columns + (matrices[:, 1, 1] * rows + matrices[:, 1, 2])
    left, x_weights = _split_coordinates(x.clip(0, width - 1))
    top, y_weights = _split_coordinates(y.clip(0, height - 1))

    def sample_row(offsets: Array) -> Array:
        first, second = words.take(offsets, mode="clip"), words.take(offsets + 1, mode="clip")
        return _interpolate(first, second, x_weights)

    top_left = top * width + left
    result = _interpolate(sample_row(top_left), sample_row(top_left + width), y_weights)
    outside = (x < -0.5) | (x > width - 0.5) | (y < -0.5) | (y > height - 0.5)
    result[outside] = border_value * _IN_FOUR_CHANNELS
    return _unpack(result)


def warp_affine(
    image: Array, to_source: Array, size: tuple[int, int], border_value: int = 0
) -> Array:
    """Warp an image by the transform that maps the result's pixels to the image's."""
    return np.asarray(_warp_rgba(image, to_source[None], size, border_value)[0])


def warp_affine_batch(
    image: Array, to_source: Sequence[Array], size: tuple[int, int], border_value: int
) -> Array:
    """Warp an image by each of several transforms, and return the results as an RGB stack."""
    return _warp_rgba(image, np.array(to_source), size, border_value)[..., :3]


def apply_lut(image: Array, table: Array, planes: Array) -> None:
    """Fill the red, green and blue `planes`, each through its column of a lookup table."""
    for channel, plane in enumerate(planes):
        plane[:] = table[:, channel].take(image[..., channel])


def sobel(image: Array) -> tuple[Array, Array]:
    """Return the x and y gradients of an image's brightness, without the outermost pixels."""
    grey = image[..., 0] * _RED_LUMA + image[..., 1] * _GREEN_LUMA + image[..., 2] * _BLUE_LUMA
    dx = grey[:, 2:] - grey[:, :-2]
    dy = grey[2:] - grey[:-2]
    gradient_x = dx[:-2] + 2 * dx[1:-1] + dx[2:]
    gradient_y = dy[:, :-2] + 2 * dy[:, 1:-1] + dy[:, 2:]
    return gradient_x, gradient_y
