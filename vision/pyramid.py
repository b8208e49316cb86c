"""A picture at halving sizes, so that any view of it is taken from a level close to its own."""

import cv2
import numpy as np

from vision import frames
from vision.frames import Array
from vision.inputs import CROP_HEIGHT, CROP_INDEX_HEIGHT, CROP_WIDTH, cut_index

_SMALLEST_SIDE = 32
_MOST_CROP_SHRINK = 1.5  # as in the training scenes


def rescaling(x_scale: float, y_scale: float) -> Array:
    """The map between two sizes of one picture, with pixels counted from their middles."""
    return np.array([[x_scale, 0, (x_scale - 1) / 2], [0, y_scale, (y_scale - 1) / 2]])


class Pyramid:
    def __init__(self, pixels: Array) -> None:
        self.size: tuple[int, int] = pixels.shape[1], pixels.shape[0]
        self.long_side = max(self.size)
        self.levels = [pixels]
        while min(pixels.shape[:2]) >= 2 * _SMALLEST_SIDE:
            even = pixels[: pixels.shape[0] & ~1, : pixels.shape[1] & ~1]
            pixels = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self.levels.append(pixels)

    def view(self, long_side: int, region: Array | None = None) -> tuple[Array, Array]:
        """The picture at that size, and the map from its pixels to those of the full one.

        With `region`, its top left and bottom right corners in the full one, only that part.
        """
        depth = self._depth(self.long_side / long_side)
        level, start = self.levels[depth], np.zeros(2, int)
        scale = long_side / max(level.shape[:2])
        if region is not None:
            start = (region[0] / 2**depth).clip(0, np.array(level.shape[1::-1]) - 1).astype(int)
            right, foot = np.maximum(region[1] / 2**depth, start).astype(int) + 1
            level = level[start[1] : foot, start[0] : right]
        rows, columns = level.shape[:2]
        size = max(1, round(columns * scale)), max(1, round(rows * scale))
        back = rescaling(2**depth * columns / size[0], 2**depth * rows / size[1])
        back[:, 2] += start * 2**depth
        return cv2.resize(level, size), back

    def warped(self, linear: Array, most_pixels: float) -> tuple[Array, Array]:
        """Like `view`, but through any linear map, scaled down if the result would be larger."""
        columns, rows = self.size
        outline = np.array([(0, 0), (columns, 0), (0, rows), (columns, rows)]) @ linear.T
        scale = min(1.0, (most_pixels / np.ptp(outline, axis=0).prod()) ** 0.5)
        forth = np.column_stack([linear, -outline.min(axis=0)]) * scale
        depth = self._depth(1 / float(frames.size(forth)))
        from_level = frames.compose(forth, rescaling(2**depth, 2**depth))
        size = np.ceil(np.ptp(outline, axis=0) * scale).astype(int).tolist()
        return cv2.warpAffine(self.levels[depth], from_level, size), frames.invert(forth)

    def cut(self, frame: Array) -> Array:
        depth = self._depth(2 * float(frames.size(frame)) / CROP_INDEX_HEIGHT / _MOST_CROP_SHRINK)
        return cut_index(self.levels[depth], frames.compose(rescaling(*[0.5**depth] * 2), frame))

    def cut_all(self, found: Array) -> Array:
        crops = np.array([self.cut(frame) for frame in found], np.uint8)
        return crops.reshape(-1, CROP_HEIGHT, CROP_WIDTH, 3)

    def _depth(self, shrink: float) -> int:
        return min(int(np.log2(max(shrink, 1))), len(self.levels) - 1)
