"""The Discard tab."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from flask import request
from werkzeug.wrappers import Response

from scorer import CribbageError
from scorer.record import Record, load_saved
from scorer.rules import COUNTED_GAMES, GAMES, MIN_PLAYERS, STANDARD, Rules
from webapp import fields
from webapp.counting.advice import advise
from webapp.counting.doubts import all_card_questions
from webapp.counting.live_status import LiveTarget
from webapp.counting.photos import expected_in_advice
from webapp.page.spread import Need, Spread
from webapp.page.spread_link import spread_fields, spread_from
from webapp.page.visit import Visit, link

_BEST_FEW = 3
_STEPS = ("photo", "live", "enter", "start", "change")


def _need(dealt: int) -> Need:
    return Need(dealt, starter=False, suits=True)


def _as_in_the_game(visit: Visit) -> tuple[Rules, int]:
    """The kind of game on the board, and the cards that it deals."""
    try:
        record = Record.from_json(load_saved(visit.stored("game")))
    except CribbageError:
        return STANDARD, STANDARD.dealt_to(MIN_PLAYERS)
    rules = GAMES[record.rules.game] if record.rules.game in COUNTED_GAMES else STANDARD
    return rules, rules.dealt_to(len(record.seats.players))


@dataclass(frozen=True)
class DiscardState:
    rules: Rules
    spread: Spread
    dealer: bool | None = None
    entering: bool = False
    see_all: bool = False
    skilled: bool = True
    live: bool = False  # the live camera is up, or gave these cards

    @classmethod
    def from_link(cls, args: Mapping[str, str], usual: tuple[Rules, int]) -> "DiscardState":
        rules, dealt = usual
        if args.keys() & {"game", "dealt", "cards"}:
            rules = fields.rules(args)
            sizes = rules.dealt_sizes
            dealt = fields.number(args, "dealt", min(sizes), max(sizes)) or (
                dealt if dealt in sizes and rules == usual[0] else sizes[0]
            )
        entering, see_all, live = (
            bool(fields.flag(args, n)) for n in ("entering", "all", "camera")
        )
        spread, skilled = spread_from(args, _need(dealt)), fields.flag(args, "skilled") is not False
        return cls(rules, spread, fields.flag(args, "dealer"), entering, see_all, skilled, live)

    def url(self, usual: tuple[Rules, int]) -> str:
        """Until there are cards, or a choice is made, the game on the board decides the deal."""
        settled = self.screen != "start" or (self.rules, self.spread.need.size) != usual
        return link("discard", {
            **spread_fields(self.spread),
            "dealer": self.dealer,
            "game": self.rules.game if settled and self.rules != STANDARD else None,
            "dealt": self.spread.need.size if settled else None,
            "entering": self.entering or None,
            "all": self.see_all or None,
            "skilled": None if self.skilled else False,
            "camera": self.live or None,
        })  # fmt: skip

    @property
    def screen(self) -> str:
        if self.entering or self.spread.table.cards:
            return self.spread.screen
        return "live" if self.live else "start"

    def tapped(self, visit: Visit) -> "DiscardState":
        # The crib changes hands with each deal, so it is asked again for the next cards.
        dealer = None if self.screen == "whole" else self.dealer
        fresh = DiscardState(self.rules, Spread(self.spread.need), dealer, skilled=self.skilled)
        match visit.tap:
            case ["seen"] if self.screen != "live":
                return self
            case ["photo" | "seen"]:
                spread = fresh.spread.from_photo(visit.reading())
                return replace(fresh, spread=spread, live=self.screen == "live")
            case ["live"]:
                return replace(fresh, live=True)
            case ["enter" | "start" as tap]:
                return replace(fresh, entering=tap == "enter")
            case ["dealer", ours]:
                return replace(self, dealer=ours == "1")
            case ["dealt", size] if size in map(str, self.rules.dealt_sizes):
                return replace(self, spread=replace(self.spread, need=_need(int(size))))
            case ["game", game] if game in COUNTED_GAMES:
                rules = GAMES[game]
                return replace(fresh, rules=rules, spread=Spread(_need(rules.dealt_sizes[0])))
            case ["skilled", skilled]:
                return replace(self, skilled=skilled == "1")
            case ["all", see_all]:
                return replace(self, see_all=see_all == "1")
        return replace(self, spread=self.spread.tapped(visit), entering=True)


def view() -> Response:
    visit = Visit("discard")
    usual = _as_in_the_game(visit)
    state = DiscardState.from_link(request.args, usual)
    if visit.tap:
        with visit.explaining():
            state = state.tapped(visit)
    table, advice = state.spread.table, None
    questions = all_card_questions(table)
    if state.screen == "whole" and state.dealer is not None and not questions:
        advice = advise(table, state.dealer, state.rules, state.skilled)
    options = advice.options if advice else []
    expected = expected_in_advice((state.spread.need.size,))
    return visit.answer(
        "live/screen.html" if state.screen == "live" else "discard.html",
        state.url(usual),
        step=bool(visit.tap) and visit.tap[0] in _STEPS,
        state=state,
        rules=state.rules,
        spread=state.spread,
        expected=expected,
        watch=LiveTarget("hand", expected),
        sizes=state.rules.dealt_sizes,
        question=next(iter(questions), None),
        options=options,
        listed=options if state.see_all else options[:_BEST_FEW],
        advice=advice,
    )
