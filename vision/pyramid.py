"""A picture at halving sizes, so that any view of it is taken from a level close to its own."""

import numpy as np

from vision import affine, network_io, pixels
from vision.affine import Array

_SMALLEST_SIDE = 32
_MAX_CROP_SHRINK = 1.5  # as in the training scenes


def scaling_transform(x_scale: float, y_scale: float) -> Array:
    """The map between two sizes of one picture, with pixels counted from their middles."""
    return np.array([[x_scale, 0, (x_scale - 1) / 2], [0, y_scale, (y_scale - 1) / 2]])


class Pyramid:
    def __init__(self, image: Array) -> None:
        self.size: tuple[int, int] = image.shape[1], image.shape[0]
        self.long_side = max(self.size)
        self.levels = [image]
        while min(self.levels[-1].shape[:2]) >= 2 * _SMALLEST_SIDE:
            self.levels.append(pixels.halve(self.levels[-1]))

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
        back = scaling_transform(2**depth * columns / size[0], 2**depth * rows / size[1])
        back[:, 2] += start * 2**depth
        return pixels.resize(level, size), back

    def warped(self, linear: Array, most_pixels: float) -> tuple[Array, Array]:
        """Like `view`, but through any linear map, scaled down if the result would be larger."""
        columns, rows = self.size
        outline = np.array([(0, 0), (columns, 0), (0, rows), (columns, rows)]) @ linear.T
        scale = min(1.0, (most_pixels / np.ptp(outline, axis=0).prod()) ** 0.5)
        forth = np.column_stack([linear, -outline.min(axis=0)]) * scale
        depth = self._depth(1 / float(affine.size(forth)))
        from_level = affine.compose(forth, scaling_transform(2**depth, 2**depth))
        width, height = np.ceil(np.ptp(outline, axis=0) * scale).astype(int).tolist()
        picture = pixels.warp(self.levels[depth], affine.invert(from_level), (width, height))
        return picture, affine.invert(forth)

    def cut(self, found: Array) -> Array:
        """Each index, turned upright and brought to the reader's size."""
        size = network_io.CROP_WIDTH, network_io.CROP_HEIGHT
        shrinks = 2 * affine.size(found) / network_io.CROP_INDEX_HEIGHT / _MAX_CROP_SHRINK
        depths = np.array([self._depth(shrink) for shrink in shrinks.tolist()], int)
        crops = np.empty((len(found), *size[::-1], 3), np.uint8)
        for depth in set(depths.tolist()):
            in_level = affine.compose(
                scaling_transform(0.5**depth, 0.5**depth), found[depths == depth]
            )
            backs = list(affine.compose(in_level, network_io.CROP_TO_INDEX))
            level = self.levels[depth]
            crops[depths == depth] = pixels.cut(level, backs, size, network_io.BORDER_VALUE)
        return crops

    def _depth(self, shrink: float) -> int:
        return min(int(np.log2(max(shrink, 1))), len(self.levels) - 1)
