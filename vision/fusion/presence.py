"""This module measures what tells a card from a false detection, or from one counted already.

Beside what its own witnesses say, a group is compared with the rest of the photo. The cards are of
one deck and about one size, two do not lie in one place, and a pack has each once.
"""

import numpy as np

from scorer.cards import Rank, Suit
from vision.evidence import Evidence
from vision.fusion.features import from_distance, from_logit, from_probability, stack
from vision.fusion.linking import strengths
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.probability import sigmoid

_MIN_STRENGTH_TO_COMPARE = 6.0  # A group this strong has even odds of being a standard for others.
_WIDE_INDEX_GLYPHS = (-0.25, 0.25)  # where they lie across it, in index heights
_PAPER_COLOUR_FLOOR = 10  # These grey levels are added, so that noise does not part dark papers.


def best_witnesses(evidence: Evidence, members: Array) -> tuple[Array, Array]:
    """Return each group's likeliest witness, and whether it has any."""
    # In a tight fan a face may be any of several cards', so an index goes before it.
    logits = np.where(members, evidence.presence_logits / (1 + evidence.is_face), -np.inf)
    return logits.argmax(axis=1), np.asarray(members.any(axis=1))


def group_features(
    evidence: Evidence, members: Array, links: Array, probabilities: Array, corners: Array
) -> Array:
    """Return the features of each group. The groups must come in order of strength."""
    by_rank = probabilities.reshape(-1, len(Rank), len(Suit))
    ranks, suits = by_rank.sum(axis=2), by_rank.sum(axis=1)
    strength = strengths(members, evidence)
    credence = sigmoid(strength - _MIN_STRENGTH_TO_COMPARE)
    others = credence * ~np.eye(len(members), dtype=bool)
    return stack(
        np.log1p(strength),
        from_probability(ranks.max(axis=1)),
        from_probability(suits.max(axis=1)),
        *_of_witnesses(evidence, members),
        *_against_the_deck(evidence, members, corners, others),
        *_against_stronger_groups(evidence, members, links, corners, ranks, suits, np.tril(others)),
    )


def _of_witnesses(evidence: Evidence, members: Array) -> list[Array]:
    indices = members & ~evidence.is_face
    best_index, has_index = best_witnesses(evidence, indices)
    indices[np.arange(len(members)), best_index] = False
    second_index, has_second = best_witnesses(evidence, indices)
    best_face, has_face = best_witnesses(evidence, members & evidence.is_face)
    measures = np.array([
        np.ones(len(evidence)),
        from_logit(evidence.presence_logits),
        evidence.finder_scores,
        evidence.rank_hidden,
        evidence.is_unusual,
        np.log(affine.size(evidence.patches).clip(6, 60) / 30),
        evidence.suit_hidden,
        from_logit(evidence.on_face_logits),
    ])  # fmt: skip
    return [
        *(measures[:, best_index] * has_index),
        *(measures[:3, second_index] * has_second),
        *(measures[:6, best_face] * has_face),
    ]


def _against_the_deck(
    evidence: Evidence, members: Array, corners: Array, others: Array
) -> list[Array]:
    """Return how each group differs from the others, which count by their weights in `others`."""
    best, _ = best_witnesses(evidence, members)
    best_index, has_index = best_witnesses(evidence, members & ~evidence.is_face)

    def least_difference(values: Array, weights: Array) -> Array:
        """Return how far each row of values is from the nearest of the others, or 0 with none."""
        differences = np.abs(values[:, None] - values).max(axis=2)
        nearness = (weights * np.exp(-3 * differences)).max(axis=1, initial=0)
        return np.asarray(weights.max(axis=1, initial=0) - nearness)

    with_indices = others * has_index * has_index[:, None]
    card_sizes = np.log(affine.size(outlines.patch_of(corners)))[:, None]
    index_sizes = np.log(affine.size(evidence.patches[best_index]))[:, None]
    papers = np.log(evidence.paper_colours[best] + _PAPER_COLOUR_FLOOR)
    return [
        others.max(axis=1, initial=0),
        least_difference(card_sizes, others),
        least_difference(index_sizes, with_indices),
        least_difference(papers, others),
        least_difference(evidence.is_unusual[best, None], others),
        least_difference(1.0 * evidence.is_mirrored[best_index, None], with_indices),
    ]


def _against_stronger_groups(
    evidence: Evidence,
    members: Array,
    links: Array,
    corners: Array,
    ranks: Array,
    suits: Array,
    stronger: Array,
) -> list[Array]:
    """Return how much each group looks like a part or a copy of one that outweighs it."""
    best, _ = best_witnesses(evidence, members)
    lies_on = _lies_on(evidence.patches[best, :, 2], corners)
    distances = from_distance(outlines.outline_distances(corners, corners), 0.1)
    nearness = np.exp(-distances)
    same_rank, same_suit = ranks @ ranks.T, suits @ suits.T
    likenesses = np.array([
        sigmoid(links[best][:, best] / 2),
        same_rank * same_suit,
        same_rank * same_suit * nearness,
        nearness,
        nearness * same_suit,
        lies_on,
        lies_on * same_rank,
        lies_on * same_suit,
        lies_on * _in_full_view(evidence, members),
        lies_on * _in_full_view(evidence, members) * same_rank,
        nearness * same_rank,
    ])  # fmt: skip
    return list((likenesses * stronger).max(axis=2))


def straddling(evidence: Evidence, members: Array, corners: Array) -> Array:
    """Return the chance that each group is one card's suit and the next card's rank.

    In a row of large print those pass for a wide index. But no glyph of one card can lie on another
    that is in full view.
    """
    best, _ = best_witnesses(evidence, members)
    left, right = (evidence.patches[best] @ (x, 0, 1) for x in _WIDE_INDEX_GLYPHS)
    reaches_onto = np.maximum(_lies_on(left, corners), _lies_on(right, corners))
    is_wide = (evidence.is_unusual * (1 - evidence.suit_hidden) * ~evidence.is_face)[best]
    in_full_view = _in_full_view(evidence, members)
    onto_stronger = np.tril(reaches_onto * in_full_view, -1)
    return np.asarray(is_wide * (1 - in_full_view) * onto_stronger.max(axis=1))


def _lies_on(points: Array, corners: Array) -> Array:
    """Return how surely each point lies within each outline."""
    to_cards = affine.invert(outlines.patch_of(corners))
    return sigmoid((0.5 - np.abs(affine.transform_points(to_cards, points)).max(axis=2).T) * 20)


def _in_full_view(evidence: Evidence, members: Array) -> Array:
    """Return how surely the whole of each group's face shows."""
    best_face, has_face = best_witnesses(evidence, members & evidence.is_face)
    return np.asarray(has_face * (1 - evidence.rank_hidden[best_face]) ** 4)
