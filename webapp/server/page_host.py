"""The server as the page's host: it reads a tap's photo, and hands the page a plain request."""

import base64
import io
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from flask import Blueprint, Response, current_app, jsonify, make_response, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from vision import PhotoError
from webapp.errors import InputError, status_of
from webapp.page.live.frames import respond_to_frame
from webapp.page.loop import respond
from webapp.page.photo_request import PHOTO_TAPS, expected_cards, is_quick_frame
from webapp.page.rendering import create_environment, opening_screen, template_files
from webapp.page.request import MAX_FILE_BYTES, Request
from webapp.page.routes import FRAME_ROUTE, TAB_NAMES, tab_at
from webapp.project import PACKAGE, SAMPLE
from webapp.server.uploads import photo_queue, uploaded_photo

_COPY_SIDE_PIXELS = 1000

page = Blueprint("page", __name__, PACKAGE / "page" / "static", static_url_path="/page")
_templates = create_environment(template_files(Path(__file__).with_name("templates")))


def _secure_address() -> str:
    """Return where this tab's live camera is, for a request that came by plain HTTP, or ""."""
    port = current_app.config.get("SECURE_PORT")
    host = urlsplit(request.host_url).hostname if port and not request.is_secure else None
    if not host:
        return ""
    origin = f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
    tab = TAB_NAMES.get(request.path.removeprefix("/"), "count")
    paths = {"game": "game", "discard": "discard?camera=1"}
    return f"{origin}/{paths.get(tab, '?camera=1')}"


_templates.globals["secure_address"] = _secure_address


def is_from_script() -> bool:
    """Tell whether the page's script is asking, and so wants JSON and not a whole document."""
    return "X-Fragment" in request.headers


def error_page(message: str, is_failure: bool) -> str:
    template = _templates.get_template("error.html")
    return template.render(root=f"{request.script_root}/", message=message, is_failure=is_failure)


def _document(tab: str, screen: str) -> str:
    template = _templates.get_template("page.html")
    return template.render(root=f"{request.script_root}/", tab=tab, screen=screen)


def _page_request() -> tuple[Request, int]:
    """Turn Flask's request into the page's, and give the HTTP status that its photo calls for."""
    form, saved = request.form.to_dict(), request.files.get("saved")
    plain = Request(
        query=request.args.to_dict(),
        form=form,
        photo_error=form.get("photo_error", ""),
        file=saved.stream.read(MAX_FILE_BYTES + 1) if saved else b"",
    )
    if plain.tap not in PHOTO_TAPS or plain.photo_error:
        return plain, HTTPStatus.OK
    copy_side = 0 if plain.tap == "frame" else _COPY_SIDE_PIXELS
    try:
        file = io.BytesIO(SAMPLE.read_bytes()) if plain.tap == "sample" else uploaded_photo()
        queue = photo_queue()
        reading, copy = queue.read(file, expected_cards(form), copy_side, is_quick_frame(form))
    except (InputError, PhotoError) as error:
        return replace(plain, photo_error=str(error)), status_of(error)
    photo_copy = "data:image/jpeg;base64," + base64.b64encode(copy).decode()
    return replace(plain, reading=reading, photo_copy=photo_copy), HTTPStatus.OK


def _answer_tab(route: str) -> AnyResponse:
    tab = tab_at(route)
    if tab.is_kept_by_browser and not is_from_script():
        return make_response(_document(tab.name, opening_screen(_templates, tab.name)))
    page_request, status = _page_request()
    if is_from_script():
        reply = respond(tab, replace(page_request, photo_copy=""), _templates)
        return jsonify(reply.to_json() | {"photo": page_request.photo_copy})
    reply = respond(tab, page_request, _templates)
    # Without the script, a tap leads to its address, unless the screen has more than that holds.
    if request.method == "POST" and not reply.problem and not page_request.photo_copy:
        return redirect(reply.url, HTTPStatus.SEE_OTHER)
    if reply.refused:
        status = HTTPStatus.BAD_REQUEST
    return make_response(_document(tab.name, reply.html), status)


@page.post(f"/{FRAME_ROUTE}")
def answer_frame() -> Response:
    page_request, _ = _page_request()
    return jsonify(respond_to_frame(page_request, _templates))


for _route in TAB_NAMES:
    page.add_url_rule(
        f"/{_route}",
        endpoint=_route or "count",
        view_func=_answer_tab,
        defaults={"route": _route},
        methods=["GET", "POST"],
    )
