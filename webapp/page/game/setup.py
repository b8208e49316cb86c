"""Beginning a match, from the form or from a file."""

from collections.abc import Mapping
from dataclasses import replace

from flask import request

from scorer.combinations import number_in_words
from scorer.match import Match
from scorer.record import MAX_BYTES, Record
from scorer.rules import (
    DOUBLE_SKUNK_GAP,
    GAMES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    STANDARD,
    WORTH_CHOICES,
    Rules,
)
from scorer.seats import MAX_NAME_LENGTH, Seats
from webapp import fields
from webapp.errors import InputError, about_field
from webapp.page.game.session import Session
from webapp.page.visit import Visit, as_text

_USUAL_NAMES = ("North", "East", "South", "West")
_USUAL_NAMES_FOR_TWO = ("North", "South")
_MATCH_ENDS = ("points", "games")
_LARGEST = 999
_WORTHS = {"/".join(map(str, worth)): list(worth) for worth in WORTH_CHOICES}
FORM = {
    "seatings": {"2": "Two", "3": "Three", "4": "Four", "partners": "Partners"},
    "games": GAMES,
    "worths": {name: name for name in _WORTHS},
    "places": range(MAX_PLAYERS),
    "longest_name": MAX_NAME_LENGTH,
    "street": DOUBLE_SKUNK_GAP,
}


def form_values(session: Session | None) -> dict[str, str]:
    """A new match starts from the last one's players and rules.

    Each game has its own target and skunk line, so that neither is carried into another game.
    """
    seats, rules = (session.game.seats, session.game.rules) if session else (None, STANDARD)
    players = seats.players if seats else ("",) * MIN_PLAYERS
    return as_text({
        "seats": "partners" if seats and seats.partners else len(players),
        **{f"name{n}": name for n, name in enumerate(players)},
        "dealer": 0,
        "board_only": bool(session and session.board_only),
        "game": rules.game,
        **{f"target-{name}": game.target for name, game in (GAMES | {rules.game: rules}).items()},
        "muggins": rules.muggins,
        "overclaim_penalty": rules.overclaim_penalty,
        "worth": "/".join(map(str, rules.worth)),
        f"skunk-{rules.game}": rules.skunk_line,
        "match": "points" if rules.match_points else "games" if rules.match_games else "open",
        "match_length": rules.match_points or rules.match_games,
    })  # fmt: skip


def has_house_rules(session: Session | None) -> bool:
    """Whether the form must show them, so that none is carried into a new match unseen."""
    rules = session.game.rules if session else STANDARD
    return replace(rules, target=STANDARD.target, muggins=STANDARD.muggins) != STANDARD


def _number(form: Mapping[str, str], name: str, label: str, least: int, most: int) -> int | None:
    with about_field(name):
        return fields.number({label: form.get(name)}, label, least, most)


def _rules(form: Mapping[str, str]) -> Rules:
    game = fields.rules(form)
    target = fields.number(form, f"target-{game.game}", 1, _LARGEST) or game.target
    saved = {
        "game": game.game,
        "target": target,
        "muggins": fields.flag(form, "muggins"),
        "overclaim_penalty": fields.flag(form, "overclaim_penalty"),
        "worth": _WORTHS.get(form.get("worth", "")),
    }
    highest = game.captains_target or target
    saved["skunk_line"] = _number(form, f"skunk-{game.game}", "Skunked at", 0, highest - 1)
    if (end := form.get("match")) in _MATCH_ENDS:
        if not (number := _number(form, "match_length", "How many", 1, _LARGEST)):
            raise InputError(f"Say how many {end} the match is to.", "match_length")
        saved[f"match_{end}"] = number
    return Rules.from_json(saved)


def _begun(form: Mapping[str, str]) -> Session:
    partners = form.get("seats") == "partners"
    count = MAX_PLAYERS if partners else fields.number(form, "seats", MIN_PLAYERS, MAX_PLAYERS)
    usual = _USUAL_NAMES[:count] if count and count > MIN_PLAYERS else _USUAL_NAMES_FOR_TWO
    names = tuple(form.get(f"name{n}", "").strip() or name for n, name in enumerate(usual))
    dealer = fields.number(form, "dealer", 0, MAX_PLAYERS - 1) or 0
    if dealer >= len(names):
        message = f"There are only {len(names)} players. Choose which of them deals first."
        raise InputError(message, "dealer")
    rules = _rules(form)
    if len(names) not in dict(rules.dealt):
        seats = " or ".join(number_in_words(players) for players, _ in rules.dealt)
        raise InputError(
            f"The {rules.game} game is for {seats} players. Choose that many, or another game.",
            "seats",
        )
    record = Record(Seats.for_rules(rules, names, partners), rules, dealer)
    return Session(Match(record), bool(fields.flag(form, "board_only")))


def _holds_nothing_more(replaced: Session, session: Session) -> bool:
    record = replaced.match.record
    return not (record.events or record.undone) or record == session.match.record


def another_match(replaced: Session | None, visit: Visit) -> Session:
    """The match that it replaces stays in the browser, so that no one tap can lose it.

    One that was never played, or is only being opened again, does not push out the one before it.
    """
    if visit.tap == ["begin"]:
        session = _begun(visit.form)
    elif visit.tap == ["earlier"]:
        session = Session.opened(visit.stored("earlier-game"))
    else:
        file = request.files.get("saved")
        session = Session.opened(file.stream.read(MAX_BYTES + 1) if file else b"")
    earlier = visit.stored("game")
    needless = replaced and replaced.has_earlier and _holds_nothing_more(replaced, session)
    if earlier and (visit.tap == ["earlier"] or not needless):
        visit.to_store["earlier-game"] = earlier
    if earlier and visit.tap != ["begin"]:
        visit.notice = "Opened. The menu can bring back the match before."
    return replace(session, has_earlier=bool(earlier))
