"""From marks to ranks. A photo holds one deck, so its cards say which alphabet each is in."""

from collections.abc import Sequence

import numpy as np

from scorer.cards import Rank
from vision.affine import Array
from vision.rank_glyphs import ALPHABETS, NUMBERS, RANK_GLYPHS, UNKNOWN_GLYPH

# How likely each deck is before anything is seen. English is far ahead, so that a blurred 8 on an
# English deck is not doubted for looking like a B.
_PRIORS = {
    "English": 1.0,
    "French": 0.03,
    "German": 0.03,
    "Dutch": 0.015,
    "Swedish": 0.015,
    "Russian": 0.015,
}
_UNKNOWN_DECK = 0.05  # one whose letters are of no alphabet here
# How often a deck has another ace than its alphabet's. So an A does not prove that a V is Dutch.
_OTHER_ACES = {"French": ("A", 0.1), "Dutch": ("1", 0.05), "Swedish": ("A", 0.3)}
_STRAY = 1e-3  # how often a card comes from another deck


def _meanings(marks: Sequence[str]) -> Array:
    """For each mark, in rows, the rank that it stands for."""
    return np.array([[mark == own for own in marks] for mark in RANK_GLYPHS], float)


def _decks() -> Array:
    """For each deck, how readily it prints each mark for each rank."""
    decks = {name: _meanings(marks) for name, marks in ALPHABETS.items()}
    anywhere = np.sum([_PRIORS[name] * deck for name, deck in decks.items()], axis=0)
    anywhere[RANK_GLYPHS.index(UNKNOWN_GLYPH)] = 1
    anywhere /= anywhere.sum(axis=1, keepdims=True)
    for name, (ace, share) in _OTHER_ACES.items():
        decks[name][RANK_GLYPHS.index(ace), Rank.ACE - 1] = share
    # In an unknown deck a letter may mean anything, even one that is known from elsewhere.
    unknown = _meanings(["", *NUMBERS, "", "", ""])
    unknown[RANK_GLYPHS.index(UNKNOWN_GLYPH)] = 1 / len(Rank)
    known = np.array([*(decks[name] for name in _PRIORS), unknown])
    return np.asarray(known + _STRAY * anywhere)


_DECKS = _decks()
_LOG_PRIORS = np.log([*_PRIORS.values(), _UNKNOWN_DECK])


def interpret_glyphs(evidence: Array, presence: Array) -> tuple[Array, Array]:
    """For each card of a photo, the chances of each card in DECK, and of a mark without meaning.

    `evidence` holds each one's chances by mark and suit, and `presence` its chance of being a card.
    """
    fits = evidence.sum(axis=2) @ _DECKS.sum(axis=2).T
    votes = np.log(presence[:, None] * fits + (1 - presence[:, None]))
    by_the_others = _LOG_PRIORS + votes.sum(axis=0) - votes
    decks = np.exp(by_the_others - by_the_others.max(axis=1, keepdims=True))
    meanings = np.tensordot(decks, _DECKS, 1)
    cards = (meanings.transpose(0, 2, 1) @ evidence).reshape(len(evidence), -1)
    row = RANK_GLYPHS.index(UNKNOWN_GLYPH)
    strange = meanings[:, row].sum(axis=1) * evidence[:, row].sum(axis=1)
    totals = cards.sum(axis=1)
    return cards / totals[:, None], strange / totals
