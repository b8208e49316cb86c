"""This module decodes a video file, and runs the table watcher over its frames."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path

# FFmpeg would otherwise write its own complaints about a damaged file to the terminal.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

import cv2

from vision.errors import VideoError
from vision.image.affine import Array
from vision.image.photo import Photo
from vision.native.card_reader import CardReader
from vision.tracking.motion import THUMBNAIL_SIDE
from vision.tracking.table import Table
from vision.tracking.watcher import FRAME_GAP_SECONDS, Plan, TableWatcher

Frame = tuple[float, Array]  # This is the time in seconds, and the pixels in OpenCV's BGR order.

_CHOOSE_A_VIDEO = "Choose a video from a phone: MP4 or MOV."
_MAX_READ_SIDE = 1500  # A larger part of a frame is shrunk to this before it is read.
_SILENT = 0
_TIME_TOLERANCE_SECONDS = 0.01
# A file is cut short if its frames end this long before the length that it declares.
_MAX_SHORTFALL_SECONDS = 1.0


class Video:
    """This is an open video file. Frames are decoded one at a time, and are turned upright."""

    def __init__(self, path: str) -> None:
        try:
            Path(path).open("rb").close()
        except OSError as error:
            raise VideoError(f"It cannot be opened: {error.strerror}. Check its name.") from error
        getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)  # OpenCV 4.13 moved it there.
        # The prefix keeps FFmpeg from taking a file's name for an address or a pattern.
        self._address = f"file:{Path(path).resolve()}"
        if self._count_stored_frames(limit=2) < 2:
            raise VideoError(
                f"It is not a video, or it was cut short before it was saved. {_CHOOSE_A_VIDEO}"
            )
        self._capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG)
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 has this off.
        self._stated_frames = int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        frame_rate = self._capture.get(cv2.CAP_PROP_FPS)
        has_length = self._stated_frames > 1 and frame_rate > 0  # A WebM may state none.
        self.seconds = self._stated_frames / frame_rate if has_length else None
        self.seconds_read = 0.0

    def _count_stored_frames(self, limit: int) -> int:
        """Count frames without decoding them, which includes any that a trim has hidden."""
        packets = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
        return next((count for count in range(limit) if not packets.grab()), limit)

    @property
    def is_cut_short(self) -> bool:
        """Whether the frames ended early, once they have all been read."""
        if self.seconds is None or self.seconds - self.seconds_read <= _MAX_SHORTFALL_SECONDS:
            return False
        return self._count_stored_frames(self._stated_frames) < self._stated_frames

    def frames(self) -> Iterator[Frame]:
        """Yield frames as often as the watcher wants them."""
        next_due = 0.0
        while self._capture.grab():
            self.seconds_read = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if self.seconds_read >= next_due:
                next_due = self.seconds_read + FRAME_GAP_SECONDS - _TIME_TOLERANCE_SECONDS
                is_decoded, pixels = self._capture.retrieve()
                if is_decoded:
                    yield self.seconds_read, pixels
        self._capture.release()


def thumbnail_of(pixels: Array) -> Array:
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    scale = THUMBNAIL_SIDE / max(grey.shape)
    size = [max(1, round(side * scale)) for side in reversed(grey.shape)]
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA)


def _photo_of(pixels: Array, plan: Plan) -> Photo:
    long_side = max(pixels.shape[:2])
    left, top, right, bottom = (round(edge * long_side) for edge in plan.region.edges)
    part = cv2.cvtColor(pixels[top:bottom, left:right], cv2.COLOR_BGR2RGB)
    scale = _MAX_READ_SIDE / max(part.shape)
    if scale < 1:
        part = cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return Photo(part, part.shape[1], part.shape[0], is_live_frame=not plan.thorough)


def watch_frame(
    watcher: TableWatcher, frame: Frame, reader: CardReader, is_last: bool = False
) -> Table | None:
    """Show the watcher one frame, and return the table if that has changed."""
    seconds, pixels = frame
    plan = watcher.plan(thumbnail_of(pixels), seconds, is_last)
    return watcher.update(plan, reader.read(_photo_of(pixels, plan))) if plan else None


def watch_frames(
    frames: Iterable[Frame], reader: CardReader
) -> Iterator[tuple[float, Table | None]]:
    """Yield each frame's time, with the table if that has changed."""
    watcher = TableWatcher()
    for frame, following in pairwise(chain(frames, [None])):
        assert frame is not None
        yield frame[0], watch_frame(watcher, frame, reader, is_last=following is None)
