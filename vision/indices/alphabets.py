"""This module turns rank glyphs into ranks, by inferring which alphabet the deck is printed in.

A glyph can be ambiguous: a V is a French jack or a Dutch queen. A photo nearly always holds one
deck, so the other cards in it are evidence for the alphabet, which Bayes' rule combines with a
prior.
"""

from collections.abc import Sequence

import numpy as np

from scorer.cards import Rank
from vision.image.affine import Array
from vision.probability import softmax
from vision.rank_glyphs import ALPHABETS, NUMBERS, RANK_GLYPHS, UNKNOWN_GLYPH_INDEX

# The prior weight of each alphabet. English is far ahead, so that a blurred 8 on an English deck is
# not doubted for looking like a B.
_PRIORS = {
    "English": 1.0,
    "French": 0.003,
    "German": 0.003,
    "Dutch": 0.0015,
    "Swedish": 0.0015,
    "Russian": 0.0015,
}
# Training shows a glyph that is not English about this often, beside one that is. The classifier's
# probabilities include that bias, which would favour a 7 over a 1 even on a French deck.
_FOREIGN_GLYPH_FREQUENCY = 0.1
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
    for matrix in matrices.values():
        matrix[~np.isin(RANK_GLYPHS, ALPHABETS["English"])] /= _FOREIGN_GLYPH_FREQUENCY

    # In an unknown alphabet a letter may mean anything, even one that is known from elsewhere.
    unknown_alphabet = _glyph_to_rank_matrix(["", *NUMBERS, "", "", ""])
    unknown_alphabet[UNKNOWN_GLYPH_INDEX] = 1 / len(Rank)

    by_alphabet = np.array([*(matrices[name] for name in _PRIORS), unknown_alphabet])
    return np.asarray(by_alphabet + _FOREIGN_CARD_PROBABILITY * any_alphabet)


_LIKELIHOODS = _build_likelihoods()
_LOG_PRIORS = np.log([*_PRIORS.values(), _UNKNOWN_ALPHABET_PRIOR])


def interpret_glyphs(glyphs: Array, credence: Array) -> tuple[Array, Array]:
    """Convert the glyph probabilities of all the indices in a photo to rank probabilities.

    `credence` is the probability that each is a legible index at all. The second result is the
    probability that each one's glyph is an unknown one.
    """
    alphabet_likelihoods = glyphs @ _LIKELIHOODS.sum(axis=2).T
    log_likelihoods = np.log(credence[:, None] * alphabet_likelihoods + (1 - credence[:, None]))
    # A glyph counts once however often it is printed, and is no evidence about itself.
    best = glyphs.argmax(axis=1)
    is_same = best[:, None] == best
    log_posteriors = _LOG_PRIORS + (~is_same / is_same.sum(axis=0)) @ log_likelihoods
    alphabet_weights = softmax(log_posteriors)

    weights = np.tensordot(alphabet_weights, _LIKELIHOODS, 1) * glyphs[:, :, None]
    weights /= weights.sum(axis=(1, 2), keepdims=True)
    return weights.sum(axis=1), weights[:, UNKNOWN_GLYPH_INDEX].sum(axis=1)
