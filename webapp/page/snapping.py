"""The photo that a tap on the page sends."""

from collections.abc import Callable
from pathlib import Path

from vision import CardReader, Reading
from vision.photo import Photo
from webapp.page.table import thumbnail_url
from webapp.page.visit import Visit
from webapp.uploads import photo_queue, with_upload

SAMPLE = Path(__file__).parent.parent / "static" / "sample.jpg"


def snapped(visit: Visit, read: Callable[[CardReader, Photo], Reading]) -> Reading:
    """Read the upload, or the sample, and send a small copy of it back with the screen."""

    def work(reader: CardReader, photo: Photo) -> Reading:
        reading = read(reader, photo)
        visit.thumbnail = thumbnail_url(photo)
        return reading

    if visit.tap == ["sample"]:
        with SAMPLE.open("rb") as file:
            return photo_queue().run(file, work)
    return with_upload(work)
