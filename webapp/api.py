"""The JSON routes. docs/reference.md describes them."""

import json

from flask import Blueprint, request

from scorer import score_play
from webapp import fields
from webapp.advice import advise
from webapp.counting import Choices, count_typed, peg_json
from webapp.doubts import Slot
from webapp.errors import InputError
from webapp.photos import advise_photo, count_photo
from webapp.uploads import with_upload

api = Blueprint("api", __name__, url_prefix="/api")

_MOST_JSON_BYTES = 20_000


def _body() -> fields.Fields:
    if request.mimetype in ("multipart/form-data", "application/x-www-form-urlencoded"):
        return request.form
    text = request.stream.read(_MOST_JSON_BYTES + 1)
    try:
        body = json.loads(text) if len(text) <= _MOST_JSON_BYTES else None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError(
            'The body is not a short JSON object. Send one, or a multipart file named "photo".'
        )
    return body


def _wants_photo(body: fields.Fields, typed: str) -> bool:
    return "photo" in request.files or (body is request.form and typed not in body)


@api.post("/count")
def count() -> dict[str, object]:
    body = _body()
    choices = Choices(fields.card(body, "starter"), fields.flag(body, "crib"), fields.claim(body))
    if _wants_photo(body, "hand"):
        return with_upload(lambda reader, photo: count_photo(reader, photo, choices)).to_json()
    return count_typed(fields.cards(body, "hand"), choices).to_json()


@api.post("/read")
def read() -> dict[str, object]:
    return with_upload(lambda reader, photo: reader.read(photo)).to_json()


@api.post("/peg")
def peg() -> dict[str, object]:
    body = _body()
    scored = score_play(fields.cards(body, "cards"), last=bool(fields.flag(body, "last")))
    return peg_json(scored, fields.claim(body))


@api.post("/discard")
def discard() -> dict[str, object]:
    body = _body()
    if (dealer := fields.flag(body, "dealer")) is None:
        raise InputError('"dealer" is missing. Give true for our crib, or false for theirs.')
    if _wants_photo(body, "cards"):
        return with_upload(lambda reader, photo: advise_photo(reader, photo, dealer)).to_json()
    return advise([Slot(card) for card in fields.cards(body, "cards")], dealer).to_json()
