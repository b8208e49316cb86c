"""Readings as the card reader would give them, so that the page's tests need no photo."""

import base64
from dataclasses import replace

import numpy as np

from scorer import Card
from scorer.cards import DECK
from tests.support import seen
from vision import Reading
from vision.reading import Pose

WIDTH, HEIGHT = 1000, 700
THIRTEEN_CARDS = "AC 2D 3H 4S 5C 6D 7H 8S 9C TD JH QS KC"
_CARD_HEIGHT = 140
_CARDS_IN_A_ROW = 7


def covered(code):
    """Make a card whose suit can be seen and whose rank cannot. `code` is the reader's guess."""
    guess = Card.parse(code)
    rivals = tuple(card for card in DECK if card.suit == guess.suit and card != guess)
    return replace(seen(code), rivals=rivals, runners_up=rivals[:3], rank_hidden=True)


def placed(card, x, y=350):
    """Put a card, given as a code or by `seen`, with its middle at this point of the photo."""
    card = seen(card) if isinstance(card, str) else card
    box = (x - 45, y - 65, x - 25, y - 30)
    return replace(card, box=box, pose=Pose(complex(x, y), complex(x, y), _CARD_HEIGHT * 1j))


def row(*cards, x=300, y=350):
    """Lay cards side by side. A "-" leaves a gap."""
    return [placed(card, x + 110 * place, y) for place, card in enumerate(cards) if card != "-"]


def reading_of(placed_cards, starter=None, maybe=(), problems=()):
    is_sure = not maybe and not any(card.doubtful for card in placed_cards)
    starter_card = Card.parse(starter) if starter else None
    cards = tuple(placed_cards)
    return Reading(cards, tuple(maybe), starter_card, is_sure, WIDTH, HEIGHT, tuple(problems))


def photo_of(*cards, **more):
    """Make the reading of cards in a row or two. Each is a result of `seen`, or text of codes."""
    cards = [part for card in cards for part in (card.split() if isinstance(card, str) else [card])]
    first, second = cards[:_CARDS_IN_A_ROW], cards[_CARDS_IN_A_ROW:]
    return reading_of([*row(*first, x=150, y=270), *row(*second, x=150, y=420)], **more)


def two_hands(first, second, starter):
    """Make the reading of two hands that are as near as each other, with a starter between."""
    return reading_of([*row(*first, y=150), placed(starter, 850), *row(*second, y=550)])


def frame_fields(seconds, watcher="", seed=0):
    """Return what the script sends with each frame. Each seed gives another picture."""
    pixels = np.random.default_rng(seed).integers(256, size=(90, 128), dtype=np.uint8)
    return {
        "thumbnail": base64.b64encode(pixels.tobytes()).decode(),
        "thumbnail_width": "128",
        "time": str(round(1000 * seconds)),
        "watcher": watcher,
    }
