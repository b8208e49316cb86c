"""The discard tab."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from flask import Blueprint, request
from werkzeug.wrappers import Response

from scorer.discard import ASSUMPTION, DEALT_SIZES
from webapp import fields
from webapp.advice import advise, dealt_questions
from webapp.page.saved_game import kept_game
from webapp.page.snapping import snapped
from webapp.page.table import Table
from webapp.page.visit import Visit, link, new_ref

blueprint = Blueprint("discard", __name__)


@dataclass(frozen=True)
class DiscardState:
    table: Table = field(default_factory=Table)
    dealer: bool | None = None
    dealt: int | None = None  # None leaves it to the number of players on the board

    @classmethod
    def from_link(cls, args: Mapping[str, str]) -> "DiscardState":
        dealt = fields.number(args, "dealt", min(DEALT_SIZES), max(DEALT_SIZES))
        return cls(Table.from_link(args), fields.flag(args, "dealer"), dealt)

    @property
    def url(self) -> str:
        return link("discard", {**self.table.to_link(), "dealer": self.dealer, "dealt": self.dealt})

    def tapped(self, visit: Visit, dealt: int) -> "DiscardState":
        # The crib changes hands with each deal, so it is asked again for the next cards.
        fresh = DiscardState(dealer=None if self.table.slots else self.dealer, dealt=self.dealt)
        match visit.tap:
            case ["photo"]:
                reading = snapped(visit, lambda reader, photo: reader.read(photo, expect=dealt))
                return replace(fresh, table=Table.from_reading(reading))
            case ["enter"]:
                return replace(fresh, table=Table(ref=new_ref()))
            case ["start"]:
                return fresh
            case ["dealer", ("0" | "1") as dealer]:
                return replace(self, dealer=dealer == "1")
            case ["dealt", ("5" | "6") as size]:
                return replace(self, dealt=int(size))
        return replace(self, table=self.table.tapped(visit))


@blueprint.route("/discard", methods=["GET", "POST"])
def page() -> Response:
    visit = Visit()
    state = before = DiscardState.from_link(request.args)
    game = kept_game(visit)
    usual = min(DEALT_SIZES) if game and len(game.record.players) > 2 else max(DEALT_SIZES)
    if visit.tap:
        with visit.explaining():
            state = state.tapped(visit, state.dealt or usual)
    table, dealt = state.table, state.dealt or usual
    screen, advice = table.screen(dealt), None
    if screen == "result" and state.dealer is not None:
        advice = advise(table.slots, state.dealer, table.extras)
    passing = before.table.screen(dealt) in ("change", "too-few")
    return visit.answer(
        "discard.html",
        state.url,
        step=not (passing and before.table.ref == table.ref),
        state=state,
        table=table,
        screen=screen,
        dealt=dealt,
        advice=advice,
        questions=dealt_questions(table.slots, table.extras),
        assumption=ASSUMPTION,
    )
