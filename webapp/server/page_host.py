"""The server as the page's host: it reads a tap's photo before the tab sees the request."""

import base64
import io

from flask import request

from vision import PhotoError
from webapp.errors import InputError
from webapp.page.snap import PHOTO_TAPS, SNAP, Snap, expected_by, is_quick_frame
from webapp.project import SAMPLE
from webapp.server.uploads import photo_queue, uploaded_photo

_COPY_SIDE = 900


def read_photo_first() -> None:
    if request.blueprint != "page" or request.form.get("do") not in PHOTO_TAPS:
        return
    form = request.form
    copy_side = 0 if form["do"] == "frame" else _COPY_SIDE
    try:
        file = io.BytesIO(SAMPLE.read_bytes()) if form["do"] == "sample" else uploaded_photo()
        reading, copy = photo_queue().read(file, expected_by(form), copy_side, is_quick_frame(form))
    except (InputError, PhotoError) as error:
        request.environ[SNAP] = error
    else:
        url = "data:image/jpeg;base64," + base64.b64encode(copy).decode()
        request.environ[SNAP] = Snap(reading, url)
