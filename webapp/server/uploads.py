"""Uploaded photos wait their turn here, which is what bounds the server's memory."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import IO

from flask import current_app, request
from werkzeug.datastructures import FileStorage

from vision import CardReader, Reading
from vision.native.annotate import thumbnail
from vision.native.decoding import open_photo
from webapp.counting.photos import ExpectedCards
from webapp.errors import BusyError, InputError

MAX_WAITING = 32  # Photos that are being read or waiting. One more is refused as busy.
RETRY_SECONDS = 2  # How long a client that was refused is told to wait.
_MAX_READING_THREADS = 2


class PhotoQueue:
    """A bounded queue of photos, which a few threads read in turn.

    Requests do not read on their own threads, because every thread that has decoded a photo
    keeps memory of its own.
    """

    def __init__(self, reader: CardReader) -> None:
        self._reader = reader
        self._free_places = threading.Semaphore(MAX_WAITING)
        self._executor = ThreadPoolExecutor(min(_MAX_READING_THREADS, os.cpu_count() or 1))

    def read(
        self,
        file: IO[bytes],
        expected: ExpectedCards,
        copy_side: int = 0,
        is_live_frame: bool = False,
    ) -> tuple[Reading, bytes]:
        """Wait for a photo to be read, or raise BusyError at once if the queue is full.

        Return the reading and a JPEG copy of the photo, whose long side is `copy_side` pixels.
        The copy is empty if `copy_side` is 0.
        """
        if not self._free_places.acquire(blocking=False):
            raise BusyError("The server is busy with other photos. Try again in a moment.")
        try:
            job = self._executor.submit(self._read, file, expected, copy_side, is_live_frame)
            return job.result()
        finally:
            self._free_places.release()

    def _read(
        self, file: IO[bytes], expected: ExpectedCards, copy_side: int, is_live_frame: bool
    ) -> tuple[Reading, bytes]:
        photo = replace(open_photo(file), is_live_frame=is_live_frame)
        reading = expected.read_with(self._reader, photo)
        copy = thumbnail(photo, copy_side) if copy_side else b""
        return reading, copy


def photo_queue() -> PhotoQueue:
    """Return the queue of the app that is handling the current request."""
    queue: PhotoQueue = current_app.extensions["cribsnap"]
    return queue


def chosen_photos() -> list[FileStorage]:
    """Return the request's photos, without the empty part that an unused file input sends."""
    return [file for file in request.files.getlist("photo") if file.filename]


def uploaded_photo() -> IO[bytes]:
    """Return the request's first photo as an open file, or raise InputError if none came."""
    chosen = chosen_photos()
    if not chosen:
        raise InputError('No photo came. Choose one, or send it as the multipart file "photo".')
    return chosen[0].stream
