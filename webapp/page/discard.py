"""The Discard tab."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from flask import request
from werkzeug.wrappers import Response

from scorer import CribbageError
from scorer.discard import ASSUMPTION
from scorer.record import Record, load_saved
from scorer.rules import FEWEST_PLAYERS, USUAL
from webapp import fields
from webapp.counting.advice import advise
from webapp.counting.doubts import every_card_question
from webapp.counting.photos import Expected
from webapp.page.spread import Need, Spread
from webapp.page.spread_link import spread_fields, spread_from
from webapp.page.visit import Visit, link

_BEST_FEW = 3
_STEPS = ("photo", "enter", "start", "change")


def _need(dealt: int) -> Need:
    return Need(dealt, starter=False, suits=True)


def _dealt_in_the_game(visit: Visit) -> int:
    try:
        record = Record.from_json(load_saved(visit.stored("game")))
    except CribbageError:
        return USUAL.dealt_to(FEWEST_PLAYERS)
    return record.rules.dealt_to(len(record.seats.players))


@dataclass(frozen=True)
class DiscardState:
    spread: Spread
    dealer: bool | None = None
    entering: bool = False
    see_all: bool = False

    @classmethod
    def from_link(cls, args: Mapping[str, str], usually_dealt: int) -> "DiscardState":
        dealt = fields.number(args, "dealt", min(USUAL.dealt), max(USUAL.dealt)) or usually_dealt
        entering, see_all = (bool(fields.flag(args, name)) for name in ("entering", "all"))
        return cls(spread_from(args, _need(dealt)), fields.flag(args, "dealer"), entering, see_all)

    def url(self, usually_dealt: int) -> str:
        dealt = self.spread.need.size
        return link("discard", {
            **spread_fields(self.spread),
            "dealer": self.dealer,
            "dealt": dealt if self.screen != "start" or dealt != usually_dealt else None,
            "entering": self.entering or None,
            "all": self.see_all or None,
        })  # fmt: skip

    @property
    def screen(self) -> str:
        return self.spread.screen if self.entering or self.spread.table.slots else "start"

    def tapped(self, visit: Visit) -> "DiscardState":
        # The crib changes hands with each deal, so it is asked again for the next cards.
        dealer = None if self.screen == "whole" else self.dealer
        fresh = DiscardState(Spread(self.spread.need), dealer)
        match visit.tap:
            case ["photo"]:
                return replace(fresh, spread=fresh.spread.from_photo(visit.reading()))
            case ["enter" | "start" as tap]:
                return replace(fresh, entering=tap == "enter")
            case ["dealer", ours]:
                return replace(self, dealer=ours == "1")
            case ["dealt", size] if size in map(str, USUAL.dealt):
                return replace(self, spread=replace(self.spread, need=_need(int(size))))
            case ["all", see_all]:
                return replace(self, see_all=see_all == "1")
        return replace(self, spread=self.spread.tapped(visit), entering=True)


def view() -> Response:
    visit = Visit("discard")
    usually_dealt = _dealt_in_the_game(visit)
    state = DiscardState.from_link(request.args, usually_dealt)
    if visit.tap:
        with visit.explaining():
            state = state.tapped(visit)
    table, options = state.spread.table, []
    questions = every_card_question(table)
    if state.screen == "whole" and state.dealer is not None and not questions:
        options = advise(table, state.dealer).options
    return visit.answer(
        "discard.html",
        state.url(usually_dealt),
        step=bool(visit.tap) and visit.tap[0] in _STEPS,
        state=state,
        spread=state.spread,
        expected=Expected((state.spread.need.size,)),
        sizes=dict.fromkeys(USUAL.dealt),
        question=next(iter(questions), None),
        options=options,
        listed=options if state.see_all else options[:_BEST_FEW],
        assumption=ASSUMPTION,
    )
