"""This module adds up what the witnesses of one card say.

A fitted model gives each witness a weight for the rank, one for the suit and one for the outline.
So a covered rank counts for little, and four indices in the same bad light count for less than four
times one. It also gives a *floor* under the witness's probabilities, for the chance that it is sure
and yet wrong. So one witness cannot outvote several, however sure it is.
"""

import numpy as np

from scorer.cards import DECK, Rank
from vision.evidence import Evidence
from vision.fusion.features import from_logit, from_probability, stack
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.probability import sigmoid, softmax

# The model's outputs are logarithms. A floor is scaled from its own, so that 0 gives a usual one.
WEIGHER_OUTPUTS = 5
WEIGHTS, FLOORS = slice(0, 3), slice(3, 5)
USUAL_FLOOR, FLOOR_EXPONENT = 3e-4, 3


def rank_votes(evidence: Evidence, members: Array) -> Array:
    """Return each witness's probabilities for the rank, less those that mean nothing in this deck.

    Some decks print one pip on every card. One such card that is plainly no ace shows that up, and
    then no face with one pip says anything of its rank.
    """
    is_legible = ~evidence.is_face & (evidence.presence_logits > 0) & (evidence.rank_hidden < 0.5)
    reads_as_ace = evidence.ranks.argmax(axis=1) == Rank.ACE - 1
    has_one_pip = evidence.is_face & reads_as_ace
    is_one_pip_deck = (members @ has_one_pip) @ (members @ (is_legible & ~reads_as_ace))
    return np.where((has_one_pip & is_one_pip_deck)[:, None], 1 / len(Rank), evidence.ranks)


def witness_features(evidence: Evidence, members: Array) -> Array:
    """Return the features of each witness, among the others of its group."""
    fellows = (members.T @ members) & ~np.eye(len(evidence), dtype=bool)
    credence = fellows * sigmoid(evidence.presence_logits)
    in_view = credence * (1 - evidence.rank_hidden)
    is_face, votes = evidence.is_face, rank_votes(evidence, members)

    def disagreement(probabilities: Array) -> Array:
        """Return how firmly any fellow says otherwise. One that has no idea says nothing."""
        shortfalls = probabilities.max(axis=1) - probabilities @ probabilities.T
        return np.asarray((credence * shortfalls * probabilities.max(axis=1)).max(axis=1))

    return stack(
        is_face,
        from_logit(evidence.presence_logits),
        evidence.finder_scores,
        from_probability(evidence.rank_hidden),
        evidence.rank_hidden,
        evidence.suit_hidden,
        evidence.is_unusual,
        np.log(affine.size(evidence.patches).clip(8, 120) / 30),
        from_probability(evidence.ranks.max(axis=1)),
        from_probability(evidence.suits.max(axis=1)),
        is_face * evidence.ranks[:, -3:].sum(axis=1),  # The courts look much alike.
        np.log1p(in_view @ ~is_face),
        (credence @ is_face).clip(max=1),
        (credence * is_face * votes.max(axis=1) ** 2).max(axis=1) * 2,
        disagreement(votes),
        disagreement(evidence.suits),
    )


def aligned_outlines(evidence: Evidence, members: Array) -> Array:
    """Return each witness's outline, the same way up as the others of its group."""
    leaders = members.argmax(axis=1) @ members
    return outlines.turned_like(evidence.outlines, evidence.outlines[leaders])


def add_up(evidence: Evidence, members: Array, weighed: Array) -> tuple[Array, Array]:
    """Return each group's probabilities, by position in the deck, and its outline."""
    values = np.exp(weighed)
    rank_weights, suit_weights, outline_weights = values[:, WEIGHTS].T[:, None] * members
    rank_floors, suit_floors = USUAL_FLOOR * values[:, FLOORS].T[:, :, None] ** FLOOR_EXPONENT
    votes = rank_votes(evidence, members)
    ranks = softmax(rank_weights @ np.log(votes + rank_floors))
    # Indices that all look odd may bear a glyph that no scene has, however well they agree.
    blindness = np.where(evidence.is_face, 1 - votes.max(axis=1), evidence.rank_hidden)
    unknown = np.where(members, blindness, 1).prod(axis=1, keepdims=True)
    ranks = ranks * (1 - unknown) + unknown / len(Rank)
    suits = softmax(suit_weights @ np.log(evidence.suits + suit_floors))
    shares = outline_weights / outline_weights.sum(axis=1, keepdims=True)
    corners = np.tensordot(shares, aligned_outlines(evidence, members), 1)
    return (ranks[:, :, None] * suits[:, None]).reshape(-1, len(DECK)), corners
