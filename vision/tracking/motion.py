"""This module finds what has changed in a camera's picture and come to rest.

It works on *thumbnails*, which are small grey copies of the frames. It compares their local
contrast and not their brightness, so a soft shadow or a change of exposure is no change at all.
"""

from dataclasses import dataclass

import numpy as np

from vision.image.affine import Array
from vision.tracking.geometry import Box

THUMBNAIL_SIDE = 128  # This is the long side, in pixels.
_CELL_PIXELS = 4  # Changes are judged in square cells of this side.
_BLUR_RADIUS_PIXELS = 2
_BLACK_LEVEL = 24  # Adding this to each pixel keeps the noise in dark parts from counting.
_STEPS_PER_LOG_UNIT = 100  # Contrast is stored in bytes, to be small enough to send.
_CONTRAST_TOLERANCE = 0.2  # Dim light changes the contrast of a pattern by up to this share.
# A cell has changed if its contrast, in log brightness, differs by more than a threshold.
# In a noisy picture, that rises to so many times a typical cell's change between frames.
_MIN_THRESHOLD = 0.04
_MAX_THRESHOLD = 0.08
_THRESHOLD_TIMES_NOISE = 3.0
_MIN_INDEX_DIFFERENCE = 0.03  # This is the threshold for the few pixels of one card's index.
_STRANGE_DIFFERENCE = 0.05  # A pixel that differs so much from the background is of something new.
_BACKGROUND_TENTHS = 50  # That becomes background when it has lain still for so many tenths.
_BUMPED_SHARE = 0.6  # If so much of the picture is new, it is the camera that has moved.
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
    rows = np.mean([padded[offset : offset + height] for offset in range(side)], axis=0)
    return np.asarray(np.mean([rows[:, offset : offset + width] for offset in range(side)], axis=0))


def _cell_means(difference: Array) -> Array:
    rows, columns = (side // _CELL_PIXELS for side in difference.shape)
    whole_cells = difference[: rows * _CELL_PIXELS, : columns * _CELL_PIXELS]
    return np.asarray(whole_cells.reshape(rows, _CELL_PIXELS, columns, -1).mean(axis=(1, 3)))


def cells_with(pixels: Array) -> Array:
    """Return which cells have any of these pixels."""
    return np.asarray(_cell_means(pixels) > 0)


def _part(image: Array, box: Box, scale: float) -> Array:
    left, top, right, bottom = (max(0, int(edge * scale)) for edge in box.edges)
    return image[top : bottom + 1, left : right + 1]


@dataclass(frozen=True)
class Motion:
    """This says where one frame has changed since it was last read, and where it is moving."""

    difference: Array  # This is by thumbnail pixel, and the other two are by cell.
    near_movement: Array
    due: Array  # These cells have changed, and it is time to read them.

    @property
    def due_box(self) -> Box | None:
        rows, columns = np.nonzero(self.due)
        if not len(rows):
            return None
        edges = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
        return Box(*(float(edge * _CELL_PIXELS / THUMBNAIL_SIDE) for edge in edges))

    def has_changed(self, index_box: Box) -> bool:
        patch = _part(self.difference, index_box, THUMBNAIL_SIDE)
        return bool(patch.size) and float(patch.mean()) > _MIN_INDEX_DIFFERENCE

    def is_at_rest(self, index_box: Box) -> bool:
        return not _part(self.near_movement, index_box, THUMBNAIL_SIDE / _CELL_PIXELS).any()


@dataclass
class MotionDetector:
    """This compares each frame's contrast with the one before, and with the last one read.

    Its pictures are kept as bytes, which can be sent to the browser and back.
    """

    width: int
    previous: bytes
    reference: bytes  # Each part of it is from the last time that the part was read.
    background: bytes  # This is the table with the cards that are known, and with no hands.
    still_tenths: bytes = b""  # This says how long each cell has been strange and still.
    seconds: float = 0
    changed_since: float | None = None
    at_rest_since: float | None = None

    def __post_init__(self) -> None:
        sizes = {len(image) for image in (self.previous, self.reference, self.background)}
        cells = _cell_means(self._image(self.previous)).size if self.still_tenths else 0
        if len(sizes) > 1 or len(self.still_tenths) != cells:
            raise ValueError("The pictures differ in size.")

    @classmethod
    def starting_with(cls, contrast: Array) -> "MotionDetector":
        picture = contrast.tobytes()
        return cls(contrast.shape[1], picture, picture, picture)

    def _image(self, saved: bytes) -> Array:
        return np.frombuffer(saved, np.int8).reshape(-1, self.width)

    @property
    def shape(self) -> tuple[int, ...]:
        return self._image(self.previous).shape

    def compare(self, contrast: Array, seconds: float) -> Motion:
        """Take in a frame. A change that is due to be read stays due until `mark_as_read`."""
        difference = _difference(contrast, self._image(self.reference))
        movement = _cell_means(_difference(contrast, self._image(self.previous)))
        noise_threshold = _THRESHOLD_TIMES_NOISE * float(np.median(movement))
        threshold = min(max(noise_threshold, _MIN_THRESHOLD), _MAX_THRESHOLD)
        changed = _cell_means(difference) > threshold
        is_first_frame = not self.still_tenths  # It cannot show that anything is at rest.
        moving = (movement > threshold) | is_first_frame
        near_movement = _box_mean(moving.astype(np.float32), _MOTION_REACH_CELLS) > 0
        self.previous = contrast.tobytes()
        self._age_background(near_movement, seconds)
        return Motion(difference, near_movement, self._find_due(changed, near_movement, seconds))

    def _age_background(self, near_movement: Array, seconds: float) -> None:
        before = np.frombuffer(self.still_tenths or bytes(near_movement.size), np.uint8)
        is_strange, elapsed = self.strange_cells(), max(10.0 * (seconds - self.seconds), 0.0)
        tenths = (before.reshape(is_strange.shape) + elapsed * ~near_movement) * is_strange
        was_bumped = is_strange.mean() > _BUMPED_SHARE and not near_movement.any()
        is_settled = (tenths >= _BACKGROUND_TENTHS) | was_bumped
        self.still_tenths = (tenths * ~is_settled).round().astype(np.uint8).tobytes()
        self.seconds = seconds
        self.take_as_background(self._pixels_of(is_settled))

    def _pixels_of(self, cells: Array) -> Array:
        pixels = cells.repeat(_CELL_PIXELS, axis=0).repeat(_CELL_PIXELS, axis=1)
        rest = [(0, whole - part) for whole, part in zip(self.shape, pixels.shape, strict=True)]
        return np.pad(pixels, rest, mode="edge")

    def _with_last_frame(self, saved: bytes, pixels: Array) -> bytes:
        return np.where(pixels, self._image(self.previous), self._image(saved)).tobytes()

    def take_as_background(self, pixels: Array) -> None:
        self.background = self._with_last_frame(self.background, pixels)

    def strange_cells(self) -> Array:
        """Return where the last frame shows something that the background lacks."""
        difference = _difference(self._image(self.previous), self._image(self.background))
        return cells_with(difference > _STRANGE_DIFFERENCE)

    def _find_due(self, changed: Array, near_movement: Array, seconds: float) -> Array:
        at_rest = np.asarray(changed & ~near_movement)
        self.changed_since = _since(self.changed_since, bool(changed.any()), seconds)
        self.at_rest_since = _since(self.at_rest_since, bool(at_rest.any()), seconds)
        if self.changed_since is not None and seconds - self.changed_since >= _RESTLESS_SECONDS:
            return changed
        if self.at_rest_since is not None:
            is_all_at_rest = not (changed & near_movement).any()
            if is_all_at_rest or seconds - self.at_rest_since >= _PATIENCE_SECONDS:
                return at_rest
        return np.zeros_like(changed)

    def mark_as_read(self, due: Array) -> None:
        """Take the last frame as the reference, in these cells and beside them."""
        cells = _box_mean(due.astype(np.float32), 1) > 0
        self.reference = self._with_last_frame(self.reference, self._pixels_of(cells))
        self.changed_since = self.at_rest_since = None


def _since(start: float | None, holds: bool, seconds: float) -> float | None:
    """Return the time since which something has held without a break, or None if it does not."""
    if not holds:
        return None
    return seconds if start is None else start
