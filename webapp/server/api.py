"""These are the JSON routes, which docs/reference.md describes."""

from flask import Blueprint, request

from scorer.cards import parse_cards, parse_count
from scorer.events import Lay
from scorer.match import Match, open_match
from scorer.moves import stated_event
from scorer.record import MAX_BYTES
from scorer.strategy.chances import dealer_chance
from scorer.strategy.lay import lays_json, weigh_lays
from scorer.strategy.review import match_json, review_match
from scorer.strategy.scores import parse_scores, read_score
from scorer.strategy.sight import Sight, parse_pile
from vision import Reading
from webapp import fields
from webapp.counting import photos
from webapp.counting.advice import AdviceOptions, advise
from webapp.counting.count import CountOptions, count_table, peg_json, typed_peg, typed_table
from webapp.counting.table import Table
from webapp.errors import InputError
from webapp.server import bodies
from webapp.server.bodies import read_body, wants_photo, with_warnings
from webapp.server.uploads import photo_queue, uploaded_photo

_MAX_CARDS_REVIEWED = 1500  # This is about 20 games, and each takes up to a second.

api = Blueprint("api", __name__, url_prefix="/api")
api.before_request(bodies.warn_of_query_string)

_CLAIM_FIELDS = ("claim", "muggins", "really_19", "penalty")


def _read_upload(expected: photos.ExpectedCards) -> Reading:
    reading, _ = photo_queue().read(uploaded_photo(), expected)
    return reading


@api.post("/count")
def count_hand() -> dict[str, object]:
    """Count a hand or a crib, from a photo or from typed cards."""
    body = read_body("hand", "photo", "starter", "crib", "suits", *_CLAIM_FIELDS, "game")
    starter = fields.card(body, "starter")
    options = CountOptions(
        crib=fields.flag(body, "crib"),
        suits=fields.suits(body),
        claim=fields.claim(body),
        rules=fields.rules(body),
    )
    if wants_photo(body, "hand"):
        reading = _read_upload(photos.expected_in_count(options.sizes, starter))
        count = photos.count_reading(reading, starter, options)
    else:
        cards = parse_count(fields.card_words(body, "hand"), starter)
        count = count_table(typed_table(cards, starter, options), options)
    return with_warnings(count.to_json())


@api.post("/read")
def read_photo() -> dict[str, object]:
    """List the cards in a photo, however many there are."""
    bodies.warn_of_unused_fields(request.form, ["photo"])
    return with_warnings(_read_upload(photos.ExpectedCards()).to_json())


@api.post("/peg")
def score_card() -> dict[str, object]:
    """Score the last card laid in the play."""
    body = read_body("cards", "last", *_CLAIM_FIELDS, "game")
    cards = parse_cards(fields.card_words(body, "cards"))
    rules = fields.rules(body)
    peg = typed_peg(cards, bool(fields.flag(body, "last")), rules)
    return with_warnings(peg_json(peg, fields.claim(body).with_rules(rules)))


@api.post("/discard")
def advise_on_discard() -> dict[str, object]:
    """Rank the discards, from a photo or from typed cards."""
    body = read_body("cards", "photo", "dealer", "game", "skilled", "score")
    rules = fields.rules(body)
    skilled = bool(fields.flag(body, "skilled"))
    score, dealer = read_score(fields.score(body), fields.flag(body, "dealer"))
    if dealer is None:
        raise InputError('"dealer" is missing. Give true for our crib, or false for theirs.')
    wanted = AdviceOptions(dealer, rules, skilled, score)
    if wants_photo(body, "cards"):
        reading = _read_upload(photos.expected_in_advice(rules.dealt_sizes))
        advice = photos.advise_reading(reading, wanted)
    else:
        cards = parse_cards(fields.card_words(body, "cards"))
        advice = advise(Table.of(cards), wanted)
    return with_warnings(advice.to_json())


@api.post("/chances")
def give_chances() -> dict[str, object]:
    """Give the chance that the dealer wins from a score."""
    score = fields.score(read_body("score"))
    if score is None:
        raise InputError('"score" is missing. Give the dealer\'s and then pone\'s, as in "95-102".')
    return with_warnings({"dealer": dealer_chance(*parse_scores(score).dealer_first)})


@api.post("/lay")
def advise_on_play() -> dict[str, object]:
    """Rank the cards that may be laid in the play."""
    body = read_body("held", "cards", "pile", "seen", "score", "dealer")
    # The other routes call their typed cards "cards", so that name is taken here too.
    name = "cards" if "cards" in body and "held" not in body else "held"
    if name == "held" and "cards" in body:
        bodies.warn('"cards" was ignored, because "held" came too. Send one or the other.')
    held = parse_cards(fields.card_words(body, name))
    pile = parse_pile(fields.optional_card_words(body, "pile"))
    sight = Sight.from_pile(held, pile, parse_cards(fields.optional_card_words(body, "seen")))
    score, dealer = read_score(fields.score(body), fields.flag(body, "dealer"))
    return with_warnings(lays_json(sight, weigh_lays(sight, score, dealer)))


@api.post("/game")
def replay_game() -> dict[str, object]:
    """Replay the saved game that is the request's body."""
    return with_warnings(_read_match().to_json())


@api.post("/review")
def review_games() -> dict[str, object]:
    """Review the saved game that is the request's body."""
    match = _read_match()
    events = [stated_event(event) for game in match.record.games for event in game]
    if sum(isinstance(event, Lay) for event in events) > _MAX_CARDS_REVIEWED:
        raise InputError(
            f"That match is too long to review here, with over {_MAX_CARDS_REVIEWED:,} cards laid. "
            "Use the command cribsnap review, or review one game on the page."
        )
    return with_warnings(match_json(review_match(match)))


def _read_match() -> Match:
    if request.mimetype == "multipart/form-data":
        raise InputError("Send the saved game as the body itself, not as multipart/form-data.")
    text = request.stream.read(MAX_BYTES + 1)  # One byte more shows that it is too large.
    match, warnings = open_match(text)
    bodies.warn(*warnings)
    return match
