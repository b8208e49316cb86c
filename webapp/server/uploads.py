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

MAX_WAITING = 32
RETRY_SECONDS = 2
_MAX_AT_ONCE = 2


class PhotoQueue:
    """A few threads do all the reading, as each thread that decodes keeps memory of its own."""

    def __init__(self, reader: CardReader) -> None:
        self._reader = reader
        self._places = threading.Semaphore(MAX_WAITING)
        self._threads = ThreadPoolExecutor(min(_MAX_AT_ONCE, os.cpu_count() or 1))

    def read(
        self,
        file: IO[bytes],
        expected: ExpectedCards,
        copy_side: int = 0,
        is_live_frame: bool = False,
    ) -> tuple[Reading, bytes]:
        """The reading, and a JPEG copy of the photo with that long side if one is asked for."""
        if not self._places.acquire(blocking=False):
            raise BusyError("The server is busy with other photos. Try again in a moment.")
        try:
            return self._threads.submit(
                self._read, file, expected, copy_side, is_live_frame
            ).result()
        finally:
            self._places.release()

    def _read(
        self, file: IO[bytes], expected: ExpectedCards, copy_side: int, is_live_frame: bool
    ) -> tuple[Reading, bytes]:
        photo = replace(open_photo(file), is_live_frame=is_live_frame)
        reading = expected.read_with(self._reader, photo)
        return reading, thumbnail(photo, copy_side) if copy_side else b""


def photo_queue() -> PhotoQueue:
    queue: PhotoQueue = current_app.extensions["cribsnap"]
    return queue


def chosen_photos() -> list[FileStorage]:
    """A form with two inputs sends one of them empty."""
    return [file for file in request.files.getlist("photo") if file.filename]


def uploaded_photo() -> IO[bytes]:
    if not (chosen := chosen_photos()):
        raise InputError('No photo came. Choose one, or send it as the multipart file "photo".')
    return chosen[0].stream
