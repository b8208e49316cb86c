"""The server as the page's host: it reads a tap's photo before the tab sees the request."""

import base64
import io

from flask import request

from vision import PhotoError
from webapp.errors import InputError
from webapp.page.snap import SNAP, Snap, expected_by
from webapp.project import SAMPLE
from webapp.server.uploads import photo_queue, uploaded_photo

_COPY_SIDE = 900


def read_photo_first() -> None:
    tap = request.form.get("do")
    if tap not in ("photo", "sample"):
        return
    try:
        file = io.BytesIO(SAMPLE.read_bytes()) if tap == "sample" else uploaded_photo()
        reading, copy = photo_queue().read(file, expected_by(request.form), _COPY_SIDE)
    except (InputError, PhotoError) as error:
        request.environ[SNAP] = error
    else:
        request.environ[SNAP] = Snap(
            reading, "data:image/jpeg;base64," + base64.b64encode(copy).decode()
        )
