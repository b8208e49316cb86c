"""The Flask app. Each request brings all that its answer depends on."""

import mimetypes

from flask import Flask, Response, jsonify, make_response, request
from werkzeug.exceptions import HTTPException

from scorer import CribbageError
from vision import CardReader, PhotoError, limits
from webapp.errors import (
    FAILURE_JSON,
    BusyError,
    CardsInPhotoError,
    InputError,
    error_json,
    status_of,
)
from webapp.server.about import about
from webapp.server.api import api
from webapp.server.bodies import with_warnings
from webapp.server.page_host import error_page, is_from_script, page
from webapp.server.uploads import RETRY_SECONDS, PhotoQueue

_MAX_FORM_BYTES = 5_000_000  # the page sends its saved game as a field
_MAX_BYTES = limits.MAX_BYTES + _MAX_FORM_BYTES
_MAX_FORM_PARTS = 30
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_HTTP_ERRORS = {
    404: "There is nothing at this address. Check it, or start from the first page.",
    405: "This address does not take that method. The /api routes take POST.",
}


def _refusal(body: dict[str, object], status: int) -> Response:
    """Answer a program with JSON, and a person with a page."""
    if request.path.startswith("/api/") or is_from_script():
        return make_response(jsonify(with_warnings(body)), status)
    return make_response(error_page(str(body["error"]), "failure" in body), status)


def _bad_input(error: Exception) -> Response:
    return _refusal(error_json(error), status_of(error))


def _too_large() -> str:
    """Say which limit a request passed. Werkzeug raises one error for all three of them."""
    length = request.content_length or 0
    parts = f"The form has more than {_MAX_FORM_PARTS} parts"
    field = f"a text field of over {_MAX_FORM_BYTES // 1_000_000} MB"
    if length > _MAX_BYTES:
        return limits.TOO_MANY_BYTES
    if length <= _MAX_FORM_BYTES:
        return f"{parts}. Send only the fields that the route takes."
    return f"{parts}, or {field}. Send only the fields that the route takes, and a photo as a file."


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 500:
        return _refusal(FAILURE_JSON, status)
    message = _too_large() if status == 413 else _HTTP_ERRORS.get(status, error.description)
    response = _refusal({"error": message}, status)
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if response.status_code == 503:
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


def create_app(reader: CardReader | None = None) -> Flask:
    """Return the WSGI app, or raise ModelError if it has to load the models and cannot.

    >>> create_app().test_client().post("/api/peg", json={"cards": "K 5"}).json["total"]
    2
    """
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain
    app = Flask("webapp")
    app.config["MAX_CONTENT_LENGTH"] = _MAX_BYTES
    app.config["MAX_FORM_MEMORY_SIZE"] = _MAX_FORM_BYTES
    app.config["MAX_FORM_PARTS"] = _MAX_FORM_PARTS
    app.extensions["cribsnap"] = PhotoQueue(reader or CardReader())
    app.register_blueprint(api)
    app.register_blueprint(about)
    app.register_blueprint(page)
    app.add_url_rule("/healthz", "healthz", lambda: {"status": "ok"})
    for kind in (CribbageError, InputError, PhotoError, CardsInPhotoError, BusyError):
        app.register_error_handler(kind, _bad_input)
    app.register_error_handler(HTTPException, _http_error)
    app.after_request(_add_headers)
    return app
