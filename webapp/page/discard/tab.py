"""The Discard tab's loop, with its model as an address and back."""

from collections.abc import Mapping

from scorer.rules import STANDARD
from scorer.strategy.chances import holes_needed
from scorer.strategy.scores import read_score
from webapp import fields
from webapp.page.address import build_url
from webapp.page.card_entry.history import history_text, parse_history
from webapp.page.card_entry.link import entry_fields, parse_entry
from webapp.page.card_entry.model import EntrySpec
from webapp.page.card_entry.screens import (
    AboutScreen,
    CameraScreen,
    CardsScreen,
    MenuScreen,
    StartScreen,
)
from webapp.page.discard.board import deal_as_in_game
from webapp.page.discard.model import DealtCards, DiscardModel, ScoreScreen, Screen
from webapp.page.discard.screens import view
from webapp.page.discard.update import update
from webapp.page.loop import Outcome, Tab
from webapp.page.request import Request

_NAMED_SCREENS: dict[str, Screen] = {
    "keys": CardsScreen(),
    "score": ScoreScreen(),
    "menu": MenuScreen(),
    "about": AboutScreen(),
}


def _parse_deal(query: Mapping[str, str]) -> DealtCards:
    rules = fields.rules(query)
    sizes = rules.dealt_sizes
    size = fields.number(query, "dealt", min(sizes), max(sizes)) or sizes[0]
    entry = parse_entry(query, EntrySpec(size, has_starter=False))
    score, _ = read_score(fields.score(query), None)
    if score:
        holes_needed(*score)  # This refuses a game that is over.
    return DealtCards(rules, entry, fields.flag(query, "dealer"), score)


def _deal_fields(deal: DealtCards) -> dict[str, object]:
    return {
        **entry_fields(deal.entry),
        "dealer": deal.dealer,
        "score": deal.score and "-".join(map(str, deal.score)),
        "game": deal.rules.game if deal.rules != STANDARD else None,
        "dealt": deal.entry.spec.size,
    }


def _parse_screen(query: Mapping[str, str]) -> Screen:
    if query.get("screen") in _NAMED_SCREENS:
        return _NAMED_SCREENS[query["screen"]]
    if query.get("cards"):
        return CardsScreen()
    return CameraScreen() if fields.flag(query, "camera") else StartScreen()


def _load(request: Request) -> Outcome[DiscardModel]:
    query = request.query
    names_a_deal = bool(query.keys() & {"game", "dealt", "cards"})
    saved_game = request.stored.get("game") or request.stored.get("old.game", "")
    deal = _parse_deal(query) if names_a_deal else deal_as_in_game(saved_game)
    model = DiscardModel(
        screen=_parse_screen(query),
        deal=deal,
        history=tuple(map(_parse_deal, parse_history(query.get("history", "")))),
        follows_game=not names_a_deal or bool(fields.flag(query, "follows")),
        see_all=bool(fields.flag(query, "all")),
        by_score=bool(fields.flag(query, "by_score")),
        saved_game=saved_game,
        used_camera=bool(fields.flag(query, "used_camera")),
    )
    return Outcome(model)


def _url(model: DiscardModel) -> str:
    has_cards = bool(model.deal.entry.table.cards)
    values: dict[str, object] = {}
    if has_cards or not model.follows_game:
        values = _deal_fields(model.deal) | {"follows": model.follows_game or None}
    if not has_cards or model.screen == ScoreScreen():
        names = [name for name, screen in _NAMED_SCREENS.items() if screen == model.screen]
        values |= {"screen": "".join(names), "camera": model.screen == CameraScreen() or None}
    values |= {
        "all": model.see_all or None,
        "by_score": model.by_score or None,
        "used_camera": model.used_camera or None,
        "history": history_text([_deal_fields(deal) for deal in model.history]),
    }
    return build_url("discard", values)


DISCARD = Tab("discard", _load, update, view, _url)
