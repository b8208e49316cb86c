"""An image pyramid supplies the resized views and the crops that the networks take.

Each is sampled from the level nearest its own scale, which is fast and avoids aliasing.
"""

import numpy as np

from vision.image import affine, network_input, pixels
from vision.image.affine import Array

_MIN_LEVEL_SIDE = 32  # in pixels
_MAX_CROP_DOWNSCALE = 1.5  # A crop shrinks its level by no more than this, as in training.


def scaling_transform(x_scale: float, y_scale: float) -> Array:
    """Return the transform between two sizes of an image, with pixels located by their centres."""
    return np.array([[x_scale, 0, (x_scale - 1) / 2], [0, y_scale, (y_scale - 1) / 2]])


class Pyramid:
    """A pyramid holds an image at full size, half size, quarter size and so on."""

    def __init__(self, image: Array) -> None:
        self.size: tuple[int, int] = image.shape[1], image.shape[0]
        self.long_side = max(self.size)
        self.levels = [image]
        while min(self.levels[-1].shape[:2]) >= 2 * _MIN_LEVEL_SIDE:
            self.levels.append(pixels.halve(self.levels[-1]))

    def view(self, long_side: int, region: Array | None = None) -> tuple[Array, Array]:
        """Return the image resized to `long_side`, and the transform back to full-size pixels.

        If `region` is given, as its top left and bottom right points at full size, only that part
        of the resized image is returned.
        """
        depth = self._choose_depth(self.long_side / long_side)
        level, level_factor = self.levels[depth], 2**depth
        scale = long_side / max(level.shape[:2])
        origin = np.zeros(2, int)
        if region is not None:
            top_left, bottom_right = region / level_factor
            last_pixel = np.array([level.shape[1], level.shape[0]]) - 1
            origin = top_left.clip(0, last_pixel).astype(int)
            left, top = origin
            right, bottom = np.maximum(bottom_right, origin).astype(int) + 1
            level = level[top:bottom, left:right]

        rows, columns = level.shape[:2]
        width, height = max(1, round(columns * scale)), max(1, round(rows * scale))
        to_image = scaling_transform(level_factor * columns / width, level_factor * rows / height)
        to_image[:, 2] += origin * level_factor
        return pixels.resize(level, (width, height)), to_image

    def cut(
        self, patches: Array, layout: network_input.CropLayout, downscales: Array | None = None
    ) -> Array:
        """Return an upright RGB crop of what each patch holds.

        `downscales` are the image's pixels to one of each crop's, in the direction that matters.
        """
        width, height = layout.width, layout.height
        crop_to_image = affine.compose(patches, layout.to_patch)
        if downscales is None:
            downscales = affine.size(crop_to_image)
        # `_choose_depth` leaves a downscale of up to 2, so this rescales it to leave less.
        downscales = 2 * downscales / _MAX_CROP_DOWNSCALE
        depths = np.array([self._choose_depth(each) for each in downscales.tolist()], int)
        crops = np.empty((len(patches), height, width, 3), np.uint8)
        for depth in set(depths.tolist()):
            selected = depths == depth
            image_to_level = scaling_transform(0.5**depth, 0.5**depth)
            crop_to_level = affine.compose(image_to_level, crop_to_image[selected])
            crops[selected] = pixels.warp_affine_batch(
                self.levels[depth], list(crop_to_level), (width, height), network_input.BORDER_VALUE
            )
        return crops

    def _choose_depth(self, downscale: float) -> int:
        """Return the position of the smallest level that is shrunk by no more than `downscale`."""
        return min(int(np.log2(max(downscale, 1))), len(self.levels) - 1)
