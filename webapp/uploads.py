"""Uploaded photos wait their turn here, which is what bounds the server's memory."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, TypeVar

from flask import current_app, request

from vision import CardReader, PhotoError
from vision.errors import PhotoTooLargeError
from vision.photo import Photo, open_photo
from webapp.errors import BusyError, CardsInPhotoError, InputError

MOST_WAITING = 32
RETRY_SECONDS = 2
_MOST_AT_ONCE = 2

T = TypeVar("T")


class PhotoQueue:
    """A few threads do all the reading, as each thread that decodes keeps memory of its own."""

    def __init__(self, reader: CardReader) -> None:
        self._reader = reader
        self._places = threading.Semaphore(MOST_WAITING)
        self._threads = ThreadPoolExecutor(min(_MOST_AT_ONCE, os.cpu_count() or 1))

    def run(self, file: IO[bytes], work: Callable[[CardReader, Photo], T]) -> T:
        if not self._places.acquire(blocking=False):
            raise BusyError("The server is busy with other photos. Try again in a moment.")
        try:
            return self._threads.submit(lambda: work(self._reader, open_photo(file))).result()
        finally:
            self._places.release()


def photo_queue() -> PhotoQueue:
    queue: PhotoQueue = current_app.extensions["cribsnap"]
    return queue


def with_upload(work: Callable[[CardReader, Photo], T]) -> T:
    """Run `work` on this request's photo."""
    files = request.files.getlist("photo")  # the page has two inputs, and one comes empty
    if not (chosen := [file for file in files if file.filename]):
        raise InputError('No photo came. Choose one, or send it as the multipart file "photo".')
    return photo_queue().run(chosen[0].stream, work)


def status_of(error: Exception) -> int:
    statuses = {PhotoTooLargeError: 413, PhotoError: 415, CardsInPhotoError: 422, BusyError: 503}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 400)
