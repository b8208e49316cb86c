"""This module turns rank glyphs into ranks, by inferring which alphabet the deck is printed in.

A glyph can be ambiguous: a V is a French jack or a Dutch queen. A photo nearly always holds one
deck, so the other cards in it are evidence for the alphabet, which Bayes' rule combines with a
prior.
"""

from collections.abc import Sequence

import numpy as np

from scorer.cards import Rank
from vision.affine import Array
from vision.rank_glyphs import ALPHABETS, NUMBERS, RANK_GLYPHS, UNKNOWN_GLYPH_INDEX

# The prior weight of each alphabet. English is far ahead, so that a blurred 8 on an English deck is
# not doubted for looking like a B.
_PRIORS = {
    "English": 1.0,
    "French": 0.03,
    "German": 0.03,
    "Dutch": 0.015,
    "Swedish": 0.015,
    "Russian": 0.015,
}
_UNKNOWN_ALPHABET_PRIOR = 0.05
# Some decks print another ace than their alphabet's, with these probabilities. So an A beside a V
# does not prove that the deck is Dutch.
_ALTERNATIVE_ACES = {"French": ("A", 0.1), "Dutch": ("1", 0.05), "Swedish": ("A", 0.3)}
_FOREIGN_CARD_PROBABILITY = 1e-3  # A card may have strayed in from another deck.


def _glyph_to_rank_matrix(alphabet: Sequence[str]) -> Array:
    """Return a matrix of glyphs by ranks, with a 1 where the alphabet prints that glyph."""
    return np.array([[glyph == printed for printed in alphabet] for glyph in RANK_GLYPHS], float)


def _build_likelihoods() -> Array:
    """Return how likely each rank is to be printed as each glyph, by alphabet, glyph and rank.

    The alphabets are those of `_PRIORS`, followed by one that stands for all unknown alphabets.
    """
    matrices = {name: _glyph_to_rank_matrix(glyphs) for name, glyphs in ALPHABETS.items()}

    any_alphabet = np.sum([_PRIORS[name] * matrix for name, matrix in matrices.items()], axis=0)
    any_alphabet[UNKNOWN_GLYPH_INDEX] = 1
    any_alphabet /= any_alphabet.sum(axis=1, keepdims=True)

    for name, (ace, probability) in _ALTERNATIVE_ACES.items():
        matrices[name][RANK_GLYPHS.index(ace), Rank.ACE - 1] = probability

    # In an unknown alphabet a letter may mean anything, even one that is known from elsewhere.
    unknown_alphabet = _glyph_to_rank_matrix(["", *NUMBERS, "", "", ""])
    unknown_alphabet[UNKNOWN_GLYPH_INDEX] = 1 / len(Rank)

    by_alphabet = np.array([*(matrices[name] for name in _PRIORS), unknown_alphabet])
    return np.asarray(by_alphabet + _FOREIGN_CARD_PROBABILITY * any_alphabet)


_LIKELIHOODS = _build_likelihoods()
_LOG_PRIORS = np.log([*_PRIORS.values(), _UNKNOWN_ALPHABET_PRIOR])


def interpret_glyphs(glyph_suit_probabilities: Array, presence: Array) -> tuple[Array, Array]:
    """Convert the glyph probabilities of all the detections in a photo to card probabilities.

    `glyph_suit_probabilities` is indexed by detection, glyph and suit. `presence` is the
    probability that each detection is a card at all. The first result is indexed by detection and
    position in `DECK`. The second is the probability that each detection's glyph is an unknown one.
    """
    glyph_probabilities = glyph_suit_probabilities.sum(axis=2)
    alphabet_likelihoods = glyph_probabilities @ _LIKELIHOODS.sum(axis=2).T
    # A false detection says nothing about the alphabet.
    log_likelihoods = np.log(presence[:, None] * alphabet_likelihoods + (1 - presence[:, None]))
    # Each detection is left out of its own posterior, or its glyph would count twice below.
    log_posteriors = _LOG_PRIORS + log_likelihoods.sum(axis=0) - log_likelihoods
    alphabet_weights = np.exp(log_posteriors - log_posteriors.max(axis=1, keepdims=True))

    glyph_to_rank = np.tensordot(alphabet_weights, _LIKELIHOODS, 1)
    rank_suit_weights = glyph_to_rank.transpose(0, 2, 1) @ glyph_suit_probabilities
    card_weights = rank_suit_weights.reshape(len(presence), -1)
    unknown_weights = (
        glyph_to_rank[:, UNKNOWN_GLYPH_INDEX].sum(axis=1)
        * glyph_probabilities[:, UNKNOWN_GLYPH_INDEX]
    )
    totals = card_weights.sum(axis=1)
    return card_weights / totals[:, None], unknown_weights / totals
