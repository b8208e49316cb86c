"""The page: one document with four tabs, which never navigates.

A tab takes its state and one tap, and gives the next state and its screen. Count's and Discard's
state is their address. That of Game and of Practice is a document, which the browser keeps and
sends with each tap.
"""

from collections.abc import Callable

from flask import Blueprint, Flask

from scorer import Rank, Suit
from scorer.call import parts
from scorer.cards import RankOnly, codes, parse_any_card
from scorer.rules import COUNTED_GAMES
from webapp.page import count, discard
from webapp.page.game import tab as game
from webapp.page.practice import tab as practice


def register_page(app: Flask, read_photo_first: Callable[[], None]) -> None:
    """`read_photo_first` is the host's part, which webapp/page/snap.py describes."""
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(RANKS=[RankOnly(rank) for rank in Rank], SUITS=list(Suit))
    app.jinja_env.globals.update(COUNTED_GAMES=COUNTED_GAMES)
    app.jinja_env.filters.update(card=parse_any_card, codes=codes, parts=parts)
    page = Blueprint(
        "page", __name__, "static", static_url_path="/page", template_folder="templates"
    )
    page.before_request(read_photo_first)
    views = {"/": count.view, "/discard": discard.view, "/practice": practice.view}
    views |= dict.fromkeys(("/game", "/board", "/pegging"), game.view)
    for path, view in views.items():
        page.add_url_rule(path, path.strip("/") or "count", view, methods=["GET", "POST"])
    app.register_blueprint(page)
