"""This module reads a request to a JSON route, and warns of whatever in it goes unused.

A misspelt field would otherwise give a confident answer to another question than was asked.
"""

import codecs
import json
from collections.abc import Collection

from flask import g, request

from scorer.errors import quote
from webapp.errors import InputError
from webapp.fields import Fields
from webapp.server.uploads import chosen_photos

_MAX_JSON_BYTES = 20_000
_MAX_WARNINGS = 20
_BYTES_BEFORE_JSON = codecs.BOM_UTF8 + b" \t\r\n"


def warn(*sentences: str) -> None:
    """Add warnings to the reply to the current request."""
    g.setdefault("warnings", []).extend(sentences)


def with_warnings(reply: dict[str, object]) -> dict[str, object]:
    """Return the reply with the current request's `warnings`, or as it is if there are none."""
    warnings = list(dict.fromkeys(g.get("warnings", [])))
    if not warnings:
        return reply
    return reply | {"warnings": warnings[:_MAX_WARNINGS]}


def _is_short_enough_for_json() -> bool:
    return (request.content_length or 0) <= _MAX_JSON_BYTES


def _is_form() -> bool:
    """Tell whether the request's body is a form. Anything else is taken for JSON."""
    if request.mimetype != "application/x-www-form-urlencoded":
        return request.mimetype == "multipart/form-data"
    # curl gives this type to whatever it sends, JSON included, so the first character decides.
    if not _is_short_enough_for_json():
        return True
    return not request.get_data().lstrip(_BYTES_BEFORE_JSON).startswith((b"{", b"["))


def _parse_json_body() -> Fields:
    try:
        body = json.loads(request.get_data()) if _is_short_enough_for_json() else None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError(
            'The body is not a short JSON object. Send one, or a multipart file named "photo".'
        )
    return body


def warn_of_query_string() -> None:
    """Warn of each field in the address, since the routes read only the body."""
    for name in request.args:
        warn(f"{quote(name)} in the address was ignored. Send it in the body.")


def warn_of_unused_fields(body: Fields, known: Collection[str]) -> None:
    """Warn of each field and file that goes unused. `known` names those that the route takes."""
    route_takes = f"This route takes {', '.join(known)}."
    for name in body:
        if name not in known:
            warn(f"{quote(name)} was ignored. {route_takes}")
    if "photo" in body:
        warn('"photo" was ignored, as it is text. Send it as a multipart file.')
    for name, file in request.files.items(multi=True):
        is_used = name == "photo" and name in known
        if file.filename and not is_used:
            warn(f"The file {quote(name)} was ignored. {route_takes}")
    if "photo" in known and len(chosen_photos()) > 1:
        warn("Only the first photo was read. Send the others one at a time.")
    for name, values in request.form.lists():
        if len(values) > 1:
            warn(f"{quote(name)} came more than once, and only the first was used.")


def read_body(*known: str) -> Fields:
    """Return the request's form or JSON object, and warn of any field that is not `known`."""
    body = request.form if _is_form() else _parse_json_body()
    warn_of_unused_fields(body, known)
    return body


def wants_photo(body: Fields, cards_field: str) -> bool:
    """Tell whether the request is about a photo, and not about the typed cards in that field."""
    if "photo" not in request.files:
        # A form with neither most likely lost its photo, so that is what the error will name.
        return body is request.form and cards_field not in body
    if body.get(cards_field):
        warn(f'"{cards_field}" was ignored, because a photo came too. Send one or the other.')
    return True
