"""The page's host in the browser's worker. static/worker.js calls `answer` for each request."""

import io
import json
from typing import Any

from jinja2 import ModuleLoader
from werkzeug.test import Client

from vision import PhotoError
from webapp.errors import InputError
from webapp.page.snap import SNAP, Snap, expected_by, is_quick_frame
from webapp.phone.app import COMPILED_TEMPLATES, create_app

_app = create_app()
_app.jinja_env.loader = ModuleLoader(COMPILED_TEMPLATES)
_client = Client(_app, use_cookies=False)


async def _snap(form: dict[str, str], picture: Any) -> Snap | Exception:
    from webapp.phone.reader import read_picture  # NumPy is loaded only after the first screen

    try:
        return Snap(await read_picture(picture, expected_by(form), is_quick_frame(form)))
    except (InputError, PhotoError) as error:
        return error


async def answer(address: str, fields: str, picture: Any = None, saved: Any = None) -> str:
    """`fields` and the reply are JSON. `picture` is RGBA pixels, and `saved` a file's bytes."""
    form = {name: str(value) for name, value in json.loads(fields).items()}
    snapped = {SNAP: await _snap(form, picture)} if picture else {}
    files = {"saved": (io.BytesIO(saved.to_bytes()), "saved")} if saved is not None else {}
    headers = {"X-Fragment": "1"}
    with _client.post(address, data=form | files, headers=headers, environ_base=snapped) as reply:
        return reply.get_data(as_text=True)
