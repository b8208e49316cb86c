"""vision.pixels in NumPy alone, for a browser. vision/native/pixels.py says what each does.

NumPy has no vector instructions there, so an RGBA pixel is worked on as one 32-bit word: red with
blue, and then green with alpha, each with eight spare bits to overflow into.
"""

from collections.abc import Sequence

import numpy as np

from vision.affine import Array

_ALTERNATE = np.uint32(0x00FF00FF)
_EACH = 0x00010001  # times a number, that number in both channels of a pair
_STEPS = 256  # from one pixel to the next
_RED, _GREEN, _BLUE = np.array([0.299, 0.587, 0.114], np.float32)  # shares of brightness


def _words(image: Array) -> Array:
    return image.view(np.uint32)[..., 0]


def _bytes(words: Array) -> Array:
    return np.ascontiguousarray(words)[..., None].view(np.uint8)


def _mixed(first: Array, second: Array, share: Array) -> Array:
    """`share` is the second's, in steps."""
    rest, half = _STEPS - share, _STEPS // 2 * _EACH
    low = (first & _ALTERNATE) * rest + (second & _ALTERNATE) * share + half
    high = (first >> 8 & _ALTERNATE) * rest + (second >> 8 & _ALTERNATE) * share + half
    return np.asarray(low >> 8 & _ALTERNATE | high & ~_ALTERNATE)


def _between(places: Array) -> tuple[Array, Array]:
    """The pixel before each place, and the next one's share."""
    steps = (places * _STEPS + 0.5).astype(np.int32)
    return steps >> 8, (steps & _STEPS - 1).view(np.uint32)


def halve(image: Array) -> Array:
    words = _words(image)[: image.shape[0] & ~1, : image.shape[1] & ~1]
    halves = []
    for pair in (words & _ALTERNATE, words >> 8 & _ALTERNATE):
        rows = pair[::2] + pair[1::2]
        halves.append(rows[:, ::2] + rows[:, 1::2] + 2 * _EACH >> 2 & _ALTERNATE)
    return _bytes(halves[0] | halves[1] << 8)


def resize(image: Array, size: tuple[int, int]) -> Array:
    words = _words(image)
    for axis, length in enumerate(size[::-1]):
        places = (np.arange(length) + 0.5) * words.shape[axis] / length - 0.5
        before, share = _between(places.clip(min=0))
        first, second = (words.take(before + step, axis, mode="clip") for step in (0, 1))
        words = _mixed(first, second, share if axis else share[:, None])
    return _bytes(words)


def _warped(image: Array, backs: Array, size: tuple[int, int], beyond: int) -> Array:
    words, (height, width) = _words(image).ravel(), image.shape[:2]
    maps = backs.astype(np.float32)[..., None, None]
    columns, rows = (np.arange(length, dtype=np.float32) for length in size)
    x, y = (
        maps[:, n, 0] * columns + (maps[:, n, 1] * rows[:, None] + maps[:, n, 2]) for n in (0, 1)
    )
    outside = (x < -0.5) | (x > width - 0.5) | (y < -0.5) | (y > height - 0.5)
    (left, across), (top, down) = _between(x.clip(0, width - 1)), _between(y.clip(0, height - 1))
    start = top * width + left
    upper, lower = (
        _mixed(words.take(at, mode="clip"), words.take(at + 1, mode="clip"), across)
        for at in (start, start + width)
    )
    mixed = _mixed(upper, lower, down)
    mixed[outside] = beyond * 0x01010101
    return _bytes(mixed)


def warp(image: Array, back: Array, size: tuple[int, int], beyond: int = 0) -> Array:
    return np.asarray(_warped(image, back[None], size, beyond)[0])


def cut(image: Array, backs: Sequence[Array], size: tuple[int, int], beyond: int) -> Array:
    return _warped(image, np.array(backs), size, beyond)[..., :3]


def apply_lut(image: Array, table: Array, planes: Array) -> None:
    for channel, plane in enumerate(planes):
        plane[:] = table[:, channel].take(image[..., channel])


def _smoothed(rows: Array) -> Array:
    return np.asarray(rows[:-2] + 2 * rows[1:-1] + rows[2:])


def slopes(image: Array) -> tuple[Array, Array]:
    grey = image[..., 0] * _RED + image[..., 1] * _GREEN + image[..., 2] * _BLUE
    across, down = grey[:, 2:] - grey[:, :-2], grey[2:] - grey[:-2]
    return across[:-2] + 2 * across[1:-1] + across[2:], down[:, :-2] + 2 * down[:, 1:-1] + down[
        :, 2:
    ]
