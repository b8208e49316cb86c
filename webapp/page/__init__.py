"""The page. Each tab is a function from a state and a tap to the next state and its screen.

A tab's state is its link, so reloading, Back and sharing need nothing more. What outlasts a link
(the deal's starter, the game, the muggins setting) is kept by the browser and sent with each tap.
"""

from flask import Flask

from scorer.cards import DECK, Card, labels
from webapp.page import board, count, discard, pegging
from webapp.page.drawing import PIPS


def register_page(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(DECK=DECK, PIPS=PIPS)
    app.jinja_env.filters.update(labels=labels, card=Card.parse)
    for tab in (count, pegging, board, discard):
        app.register_blueprint(tab.blueprint)
