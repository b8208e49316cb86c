"""The counting tab."""

from dataclasses import replace

from flask import Blueprint, request
from werkzeug.wrappers import Response

from scorer.game import Game
from scorer.muggins import possible_oversight
from scorer.show import SHOW_SIZE
from webapp import fields
from webapp.counting import Count
from webapp.page import recall, saved_game
from webapp.page.claims import under_setting
from webapp.page.count_state import CountState
from webapp.page.deal import SAMPLE_DEAL, STALE_TEXT, Deal
from webapp.page.saved_game import Offer
from webapp.page.snapping import snapped
from webapp.page.table import Table
from webapp.page.visit import Visit

blueprint = Blueprint("count", __name__)


def _from_photo(state: CountState, visit: Visit, deal: Deal, game: Game | None) -> CountState:
    state = state.next_count()
    if visit.form.get("claim"):  # the form without JavaScript has these fields
        state = replace(state, claim=replace(state.claim, points=fields.claim(visit.form).points))
    if (crib := fields.flag(visit.form, "crib")) is not None:
        state = replace(state, crib=crib)
    sample = visit.tap == ["sample"]
    known = None if sample else deal.starter
    reading = snapped(
        visit, lambda reader, photo: reader.read(photo, expect=SHOW_SIZE, known=known)
    )
    table = Table.from_reading(reading, known)
    state = replace(state, table=table, starter=reading.starter)
    if reading.starter and reading.starter not in table.cards:  # it was taken for `known`
        state = replace(state, starter=None)
    return state if sample else recall.with_remembered_starter(state, deal, visit, game)


def _is_hidden(state: CountState, count: Count) -> bool:
    if state.mode == "learn":
        return state.claim.points is None or state.revealed < len(count.show.combinations)
    return state.mode == "dispute" and state.claim.points is None


def _seats(state: CountState, game: Game) -> list[tuple[int, str]]:
    """Each hand or crib that this count could be, the next in the order of counting first."""
    order = game.counting_order
    turn = order.index(game.next_to_count)
    seats = order[turn:] + order[:turn]
    if standing := game.standing(state.table.ref):
        seats = [(standing.player, standing.reason)]
    elif state.crib is not None:
        seats = [seat for seat in seats if (seat[1] == "crib") == state.crib]
    return seats


def _offers(state: CountState, count: Count | None, game: Game | None) -> list[list[Offer]]:
    if not game or not count or count.questions or state.stale or _is_hidden(state, count):
        return []
    verdict = None if state.mode == "learn" else count.verdict
    total, ref = count.show.total, state.table.ref
    scores = [saved_game.score_of(*seat, total, ref, verdict) for seat in _seats(state, game)]
    by_seat = [saved_game.offers_for(game, score, verdict) for score in scores]
    return [offers for offers in by_seat if offers]


def _after_tap(
    state: CountState, visit: Visit, deal: Deal, game: Game | None
) -> tuple[CountState, Deal, Game | None]:
    match visit.tap:
        case ["photo" | "sample"]:
            state = _from_photo(state, visit, deal, game)
        case ["enter"]:
            state = recall.with_remembered_starter(state.tapped(visit), deal, visit, game)
        case ["new-deal"]:
            state, deal = CountState(mode=state.mode), Deal.fresh(visit, game).kept(visit)
        case ["stale", "same"]:
            state = state.with_starter(state.remembered or state.starter)
        case ["stale", "new"]:
            state, deal = recall.in_a_new_deal(state), Deal().kept(visit)
        case ["heels"]:
            game = saved_game.peg_heels(visit, game, deal)
        case ["peg", *_]:
            offers = [offer for seat in _offers(state, state.count(), game) for offer in seat]
            game = saved_game.take_offer(visit, game, offers)
        case _:
            state = state.tapped(visit)
    if visit.scripted:
        state = recall.checked(state, deal, visit, game)
        deal = recall.remembering(state, deal, visit, game)
        if visit.tap == ["sample"]:
            deal = replace(deal, board=SAMPLE_DEAL).kept(visit)
    return state, deal, game


@blueprint.route("/", methods=["GET", "POST"])
def page() -> Response:
    visit = Visit()
    state = before = CountState.from_link(request.args)
    deal, game = Deal.recalled(visit), saved_game.kept_game(visit)
    state = replace(state, claim=under_setting(state.claim, visit))
    if visit.tap:
        with visit.explaining():
            state, deal, game = _after_tap(state, visit, deal, game)
    state = replace(state, claim=under_setting(state.claim, visit))
    count = state.count()
    verdict = count and count.verdict
    same_count = before.table.ref == state.table.ref
    passing = before.screen in ("change", "too-few") or visit.tap == ["reveal"]
    return visit.answer(
        "count.html",
        state.url,
        step=not (same_count and passing),
        state=state,
        table=state.table,
        count=count,
        hidden=count and _is_hidden(state, count),
        oversight=count and verdict and possible_oversight(verdict, count.show.combinations),
        deal=deal,
        stale_text=STALE_TEXT.get(state.stale),
        game=game,
        offers=_offers(state, count, game),
        on_board=game and game.standing(state.table.ref),
        heels=saved_game.heels_due(game, deal),
    )
