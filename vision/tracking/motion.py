"""This module finds what has changed in a camera's picture and come to rest.

It works on *thumbnails*, which are small grey copies of the frames. It compares their local
contrast and not their brightness, so a soft shadow or a change of exposure is no change at all.
"""

from dataclasses import dataclass

import numpy as np

from vision.affine import Array
from vision.tracking.geometry import Box

THUMBNAIL_SIDE = 128  # This is the long side, in pixels.
_CELL_PIXELS = 4  # Changes are judged in square cells of this side.
_BLUR_RADIUS_PIXELS = 2
_BLACK_LEVEL = 24  # Adding this to each pixel keeps the noise in dark parts from counting.
_STEPS_PER_LOG_UNIT = 100  # Contrast is stored in bytes, to be small enough to send.
_CONTRAST_TOLERANCE = 0.2  # Dim light changes the contrast of a pattern by up to this share.
# A cell has changed if its contrast, in log brightness, differs by more than a threshold on average.
# In a noisy picture, that rises to so many times what a typical cell differs by between frames.
_MIN_THRESHOLD = 0.04
_MAX_THRESHOLD = 0.08
_THRESHOLD_TIMES_NOISE = 3.0
_MIN_INDEX_DIFFERENCE = 0.03  # This is the threshold for the few pixels of one card's index.
_MOTION_REACH_CELLS = 2  # A cell this near to movement is not yet at rest.

# A part that is at rest waits so long for the remainder of a change to finish.
_PATIENCE_SECONDS = 0.7
# A part that never rests, as in a film taken by hand, is read this often all the same.
_RESTLESS_SECONDS = 1.2


def local_contrast(thumbnail: Array) -> Array:
    """Return how much brighter each pixel is than those around it, as a byte for each."""
    brightness = np.log(thumbnail.astype(np.float32) + _BLACK_LEVEL)
    log_ratio = brightness - _box_mean(brightness, _BLUR_RADIUS_PIXELS)
    return np.asarray((log_ratio * _STEPS_PER_LOG_UNIT).round().clip(-127, 127), np.int8)


def _difference(first: Array, second: Array) -> Array:
    """Return by how much two pictures' contrast differs, beyond what the light could explain."""
    first, second = (each / np.float32(_STEPS_PER_LOG_UNIT) for each in (first, second))
    tolerance = _CONTRAST_TOLERANCE * np.maximum(np.abs(first), np.abs(second))
    return np.asarray(np.maximum(np.abs(first - second) - tolerance, 0))


def _box_mean(image: Array, radius: int) -> Array:
    """Return the mean of the square around each pixel."""
    height, width = image.shape
    side = 2 * radius + 1
    padded = np.pad(image, radius, mode="edge")
    rows = sum(padded[offset : offset + height] for offset in range(side))
    return np.asarray(sum(rows[:, offset : offset + width] for offset in range(side)) / side**2)


def _cell_means(difference: Array) -> Array:
    rows, columns = (side // _CELL_PIXELS for side in difference.shape)
    whole_cells = difference[: rows * _CELL_PIXELS, : columns * _CELL_PIXELS]
    return np.asarray(whole_cells.reshape(rows, _CELL_PIXELS, columns, -1).mean(axis=(1, 3)))


@dataclass(frozen=True)
class Change:
    """This is a part of the picture that differs from when it was last read."""

    cells: Array
    difference: Array  # This is by thumbnail pixel.
    is_at_rest: bool

    @property
    def box(self) -> Box:
        rows, columns = np.nonzero(self.cells)
        edges = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
        return Box(*(float(edge * _CELL_PIXELS / THUMBNAIL_SIDE) for edge in edges))

    def touches(self, box: Box) -> bool:
        """Return whether the picture has changed inside a small box."""
        left, top, right, bottom = (max(0, int(edge * THUMBNAIL_SIDE)) for edge in box.edges)
        patch = self.difference[top : bottom + 1, left : right + 1]
        return bool(patch.size) and float(patch.mean()) > _MIN_INDEX_DIFFERENCE


@dataclass
class MotionDetector:
    """This compares each frame's contrast with the one before, and with the picture as last read."""

    previous: Array
    reference: Array  # Each part of it is from the last time that the part was read.
    changed_since: float | None = None
    at_rest_since: float | None = None

    def find_change(self, contrast: Array, seconds: float) -> Change | None:
        """Return the change that is due to be read, if any. It stays due until `mark_as_read`."""
        difference = _difference(contrast, self.reference)
        movement = _cell_means(_difference(contrast, self.previous))
        noise_threshold = _THRESHOLD_TIMES_NOISE * float(np.median(movement))
        threshold = min(max(noise_threshold, _MIN_THRESHOLD), _MAX_THRESHOLD)
        changed, moving = _cell_means(difference) > threshold, movement > threshold
        self.previous = contrast
        if not changed.any():
            self.changed_since = self.at_rest_since = None
            return None
        if self.changed_since is None:
            self.changed_since = seconds

        near_movement = _box_mean(moving.astype(np.float32), _MOTION_REACH_CELLS) > 0
        at_rest = changed & ~near_movement
        if not at_rest.any():
            self.at_rest_since = None
        elif self.at_rest_since is None:
            self.at_rest_since = seconds
        if self.at_rest_since is not None:
            is_all_at_rest = not (changed & near_movement).any()
            if is_all_at_rest or seconds - self.at_rest_since >= _PATIENCE_SECONDS:
                return Change(at_rest, difference, is_all_at_rest)
        if seconds - self.changed_since >= _RESTLESS_SECONDS:
            return Change(changed, difference, is_at_rest=False)
        return None

    def mark_as_read(self, change: Change) -> None:
        """Take the last frame as the reference, in the cells of a change and beside them."""
        cells = _box_mean(change.cells.astype(np.float32), 1) > 0
        pixels = cells.repeat(_CELL_PIXELS, axis=0).repeat(_CELL_PIXELS, axis=1)
        height, width = pixels.shape
        self.reference = self.reference.copy()
        self.reference[:height, :width][pixels] = self.previous[:height, :width][pixels]
        self.changed_since = self.at_rest_since = None
