"""The JSON routes. docs/reference.md describes them."""

from flask import Blueprint, request

from scorer import parse_cards
from scorer.cards import parse_any_cards
from scorer.errors import quote
from scorer.match import Match
from scorer.record import MAX_BYTES, Record, ignored_fields, load_saved
from vision import Reading
from webapp import fields
from webapp.counting import photos
from webapp.counting.advice import advise
from webapp.counting.count import CountOptions, count_table, peg_json, typed_peg, typed_table
from webapp.counting.table import Table
from webapp.errors import InputError
from webapp.server import bodies
from webapp.server.bodies import read_body, wants_photo, with_warnings
from webapp.server.uploads import photo_queue, uploaded_photo

api = Blueprint("api", __name__, url_prefix="/api")
api.before_request(bodies.warn_of_the_query)

_CLAIM = ("claim", "muggins", "really_19", "penalty", "game")


def _read_upload(expected: photos.ExpectedCards) -> Reading:
    return photo_queue().read(uploaded_photo(), expected)[0]


@api.post("/count")
def count() -> dict[str, object]:
    body = read_body("hand", "photo", "starter", "crib", "suits", *_CLAIM)
    starter = fields.card(body, "starter")
    choices = CountOptions(
        fields.flag(body, "crib"), fields.suits(body), fields.claim(body), fields.rules(body)
    )
    if wants_photo(body, "hand"):
        reading = _read_upload(photos.expected_in_count(choices.sizes, starter))
        return with_warnings(photos.count_reading(reading, starter, choices).to_json())
    table = typed_table(parse_any_cards(fields.card_words(body, "hand")), starter, choices)
    return with_warnings(count_table(table, choices).to_json())


@api.post("/read")
def read() -> dict[str, object]:
    bodies.warn_of_the_rest(request.form, ["photo"])
    return with_warnings(_read_upload(photos.ExpectedCards()).to_json())


@api.post("/peg")
def peg() -> dict[str, object]:
    body = read_body("cards", "last", *_CLAIM)
    cards = parse_any_cards(fields.card_words(body, "cards"))
    rules = fields.rules(body)
    scored = typed_peg(cards, bool(fields.flag(body, "last")), rules)
    return with_warnings(peg_json(scored, fields.claim(body).with_rules(rules)))


@api.post("/discard")
def discard() -> dict[str, object]:
    body = read_body("cards", "photo", "dealer", "game", "skilled")
    rules, skilled = fields.rules(body), bool(fields.flag(body, "skilled"))
    if (dealer := fields.flag(body, "dealer")) is None:
        raise InputError('"dealer" is missing. Give true for our crib, or false for theirs.')
    if wants_photo(body, "cards"):
        reading = _read_upload(photos.expected_in_advice(rules.dealt_sizes))
        advice = photos.advise_reading(reading, dealer, rules, skilled)
    else:
        advice = advise(
            Table.of(parse_cards(fields.card_words(body, "cards"))), dealer, rules, skilled
        )
    return with_warnings(advice.to_json())


@api.post("/game")
def game() -> dict[str, object]:
    if request.mimetype == "multipart/form-data":
        raise InputError("Send the saved game as the body itself, not as multipart/form-data.")
    saved = load_saved(request.stream.read(MAX_BYTES + 1))
    match = Match(Record.from_json(saved))
    bodies.warn(f"{quote(name)} was ignored." for name in ignored_fields(saved))
    return with_warnings(match.to_json())
