"""The page's host in the browser's worker. static/worker.js calls `answer` for each request."""

import json
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from jinja2 import ModuleLoader

from scorer import CribbageError
from vision import PhotoError
from webapp.errors import FAILURE_JSON, InputError, error_json
from webapp.page.loop import respond
from webapp.page.photo_request import expected_cards, is_quick_frame
from webapp.page.rendering import create_environment
from webapp.page.request import Request
from webapp.page.routes import FRAME_ROUTE, tab_at

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")  # This is only in the site's archive.
_templates = create_environment(ModuleLoader(COMPILED_TEMPLATES))


async def _with_reading(request: Request, picture: Any) -> Request:
    from webapp.phone.reader import read_picture  # NumPy is loaded only after the first screen.

    form = request.form
    try:
        reading = await read_picture(picture, expected_cards(form), is_quick_frame(form))
    except (InputError, PhotoError) as error:
        return replace(request, photo_error=str(error))
    return replace(request, reading=reading)


def _respond(route: str, request: Request) -> dict[str, object]:
    try:
        if route == FRAME_ROUTE:
            from webapp.page.live.frames import respond_to_frame  # This needs NumPy too.

            return respond_to_frame(request, _templates)
        return respond(tab_at(route), request, _templates).to_json()
    except (CribbageError, InputError) as error:
        return error_json(error)
    except Exception:  # The worker is still sound, so it says so as a server would, and goes on.
        traceback.print_exc()
        return FAILURE_JSON


async def answer(address: str, fields: str, picture: Any = None, saved: Any = None) -> str:
    """Answer one request to an address, which is relative to the site's root.

    `fields` and the reply are JSON. `picture` is RGBA pixels, and `saved` is a file's bytes.
    """
    route, _, query = address.partition("?")
    form = {name: str(value) for name, value in json.loads(fields).items()}
    request = Request(
        query=dict(parse_qsl(query)),
        form=form,
        photo_error=form.get("photo_error", ""),
        file=b"" if saved is None else saved.to_bytes(),
    )
    if picture:
        request = await _with_reading(request, picture)
    return json.dumps(_respond(route, request))
