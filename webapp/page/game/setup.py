"""Beginning a match, from the form or from a file."""

from collections.abc import Mapping
from dataclasses import replace

from flask import request

from scorer.match import Match
from scorer.record import MOST_BYTES, Record
from scorer.rules import FEWEST_PLAYERS, MOST_PLAYERS, USUAL, Rules
from scorer.seats import Seats
from webapp import fields
from webapp.errors import InputError
from webapp.page.game.session import Session
from webapp.page.visit import Visit, as_text

SEATINGS = {"2": "Two", "3": "Three", "4": "Four", "partners": "Partners"}


def form_values(session: Session | None) -> dict[str, str]:
    """A new match starts from the last one's players and rules."""
    if session is None:
        values = {"seats": FEWEST_PLAYERS, "target": USUAL.target, "muggins": USUAL.muggins}
        return as_text({**values, "dealer": 0, "board_only": False})
    seats, rules = session.game.seats, session.game.rules
    return as_text({
        "seats": "partners" if seats.partners else len(seats.players),
        **{f"name{n}": name for n, name in enumerate(seats.players)},
        "dealer": 0,
        "target": rules.target,
        "muggins": rules.muggins,
        "board_only": session.board_only,
    })  # fmt: skip


def _begun(form: Mapping[str, str]) -> Session:
    partners = form.get("seats") == "partners"
    count = MOST_PLAYERS if partners else fields.number(form, "seats", FEWEST_PLAYERS, MOST_PLAYERS)
    names = [
        form.get(f"name{n}", "").strip() or f"Player {n + 1}"
        for n in range(count or FEWEST_PLAYERS)
    ]
    dealer = fields.number(form, "dealer", 0, MOST_PLAYERS - 1) or 0
    if dealer >= len(names):
        raise InputError(f"There are only {len(names)} players. Choose which of them deals first.")
    target = fields.number(form, "target", 1, 999)
    rules = Rules.from_json({"target": target, "muggins": fields.flag(form, "muggins")})
    record = Record(Seats(tuple(names), partners), rules, dealer)
    return Session(Match(record), bool(fields.flag(form, "board_only")))


def another_match(visit: Visit) -> Session:
    """The match that it replaces stays in the browser, so that no tap can lose one."""
    if visit.tap == ["begin"]:
        session = _begun(visit.form)
    elif visit.tap == ["earlier"]:
        session = Session.opened(visit.stored("earlier-game"))
    else:
        file = request.files.get("saved")
        session = Session.opened(file.stream.read(MOST_BYTES + 1) if file else b"")
    if earlier := visit.stored("game"):
        visit.to_store["earlier-game"] = earlier
    return replace(session, has_earlier=bool(earlier))
