"""These functions make evidence of any cards, as the networks would give it for a clean photo."""

from dataclasses import replace

import numpy as np

from scorer.cards import DECK, Card, Rank, Suit
from vision.evidence import Evidence
from vision.image import affine, outlines

CARD_WIDTH, CARD_HEIGHT = 476, 700  # in pixels
# This is where the top left index lies on its card.
_INDEX_ON_CARD = np.array([[0.2 / outlines.CARD_ASPECT, 0, -0.4], [0, 0.2, -0.36]])
_FLOOR = 1e-4  # No network is surer than this.


def card_patch(x=0, y=0, degrees=0):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y]]) * (CARD_WIDTH, CARD_HEIGHT, 1)


def probabilities_of(names):
    """Return probabilities by position in the deck, from a card's code or weights by code."""
    probabilities = np.zeros(len(DECK))
    for code, weight in ({names: 1} if isinstance(names, str) else names).items():
        probabilities[DECK.index(Card.parse(code))] = weight
    probabilities += _FLOOR / len(Suit)
    return probabilities / probabilities.sum()


def _witness(names, card, patch, **changes):
    by_rank = probabilities_of(names).reshape(len(Rank), len(Suit))
    plain = Evidence(
        outlines=outlines.outline_of(card)[None],
        patches=patch[None],
        is_face=np.array([False]),
        presence_logits=np.array([11.0]),
        finder_scores=np.array([0.88]),
        on_face_logits=np.array([4.0]),
        ranks=by_rank.sum(axis=1)[None],
        suits=by_rank.sum(axis=0)[None],
        rank_hidden=np.array([0.002]),
        suit_hidden=np.array([0.002]),
        is_unusual=np.array([0.0]),
        is_mirrored=np.array([False]),
        paper_colours=np.array([[230.0, 230, 225]]),
    )
    return replace(plain, **{name: np.array([value]) for name, value in changes.items()})


def index(names, x=0, y=0, degrees=0, right=False, **changes):
    """Return the top left index, or the top right one, of a card whose centre is at (x, y)."""
    card = card_patch(x, y, degrees)
    on_card = _INDEX_ON_CARD * ([[1, 1, -1], [1, 1, 1]] if right else 1)
    return _witness(names, card, affine.compose(card, on_card), **changes)


def hidden_rank(suit, x=0, y=0, degrees=0):
    """Return an index whose suit alone shows."""
    guesses = {rank + suit: 1 for rank in "A23456789TJQK"}
    return index(guesses, x, y, degrees, rank_hidden=0.99, presence_logits=8.0)


def face(names, x=0, y=0, degrees=0, in_view=0.99):
    card, hidden = card_patch(x, y, degrees), 1 - in_view
    changes = {"finder_scores": in_view, "rank_hidden": hidden, "suit_hidden": hidden}
    return _witness(names, card, card, is_face=True, on_face_logits=0.0, **changes)
