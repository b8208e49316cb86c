"""The page: one document with four tabs, which never navigates.

A tab takes its state and one tap, and gives the next state and its screen. Count's and Discard's
state is their address. That of Game and of Practice is a document, which the browser keeps and
sends with each tap.
"""

from flask import Blueprint, Flask

from scorer import Rank, Suit
from scorer.call import parts
from scorer.cards import RankOnly, codes, parse_any_card
from scorer.rules import COUNTED_GAMES
from webapp.page import count, discard, live
from webapp.page.game import tab as game
from webapp.page.practice import tab as practice

# Each address, and its tab.
TABS = {"": "count", "discard": "discard", "practice": "practice"}
TABS |= dict.fromkeys(("game", "board", "pegging"), "game")
_VIEWS = {
    "count": count.view,
    "discard": discard.view,
    "practice": practice.view,
    "game": game.view,
}


def register_page(app: Flask) -> None:
    """The host reads each photo first, as webapp/page/snap.py describes."""
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(RANKS=[RankOnly(rank) for rank in Rank], SUITS=list(Suit))
    app.jinja_env.globals.update(COUNTED_GAMES=COUNTED_GAMES)
    app.jinja_env.filters.update(card=parse_any_card, codes=codes, parts=parts)
    page = Blueprint(
        "page", __name__, "static", static_url_path="/page", template_folder="templates"
    )
    for name, tab in TABS.items():
        page.add_url_rule(f"/{name}", name or tab, _VIEWS[tab], methods=["GET", "POST"])
    page.add_url_rule("/look", "look", live.view, methods=["POST"])
    app.register_blueprint(page)
