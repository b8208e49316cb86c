"""What a request to a JSON route holds, and what of it the route has no use for."""

import json
from collections.abc import Collection, Iterable

from flask import g, request

from scorer.errors import quote
from webapp.errors import InputError
from webapp.fields import Fields
from webapp.server.uploads import chosen_photos

_MAX_JSON_BYTES = 20_000
_MAX_WARNINGS = 20


def warn(sentences: Iterable[str]) -> None:
    g.setdefault("warnings", []).extend(sentences)


def with_warnings(reply: dict[str, object]) -> dict[str, object]:
    """The field is left out where nothing was ignored."""
    warnings = list(dict.fromkeys(g.get("warnings", [])))[:_MAX_WARNINGS]
    return reply | {"warnings": warnings} if warnings else reply


def _is_form() -> bool:
    if request.mimetype != "application/x-www-form-urlencoded":
        return request.mimetype == "multipart/form-data"
    # curl gives this type to whatever it sends, JSON included.
    short = (request.content_length or 0) <= _MAX_JSON_BYTES
    return not (
        short and request.get_data().lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"["))
    )


def _json_body() -> Fields:
    short = (request.content_length or 0) <= _MAX_JSON_BYTES
    try:
        body = json.loads(request.get_data()) if short else None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError(
            'The body is not a short JSON object. Send one, or a multipart file named "photo".'
        )
    return body


def warn_of_the_query() -> None:
    warn(f"{quote(name)} in the address was ignored. Send it in the body." for name in request.args)


def warn_of_the_rest(body: Fields, known: Collection[str]) -> None:
    """`known` names the fields that the route uses, with "photo" if it takes one."""
    takes = f"This route takes {', '.join(known)}."
    warn(f"{quote(name)} was ignored. {takes}" for name in body if name not in known)
    if "photo" in body:
        warn(['"photo" was ignored, as it is text. Send it as a multipart file.'])
    files = [name for name, file in request.files.items(multi=True) if file.filename]
    unused = [name for name in files if name != "photo" or name not in known]
    warn(f"The file {quote(name)} was ignored. {takes}" for name in unused)
    if "photo" in known and len(chosen_photos()) > 1:
        warn(["Only the first photo was read. Send the others one at a time."])
    repeated = [name for name, values in request.form.lists() if len(values) > 1]
    warn(f"{quote(name)} came more than once, and only the first was used." for name in repeated)


def read_body(*known: str) -> Fields:
    body = request.form if _is_form() else _json_body()
    warn_of_the_rest(body, known)
    return body


def wants_photo(body: Fields, typed: str) -> bool:
    """Whether to read a photo, and not the field of typed cards."""
    if "photo" in request.files and body.get(typed):
        warn([f'"{typed}" was ignored, because a photo came too. Send one or the other.'])
    return "photo" in request.files or (body is request.form and typed not in body)
