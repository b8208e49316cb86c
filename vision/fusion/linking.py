"""This module decides which witnesses are of one card.

A fitted model gives each pair a logit, from where they put the card and what they call it. Then the
clustering is agglomerative: the likeliest two groups are merged, until no logit is positive.
"""

import numpy as np

from vision.evidence import Evidence
from vision.fusion.features import floored_log, from_distance, from_logit, stack
from vision.fusion.settings import Perceptron
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.probability import sigmoid


def pair_features(evidence: Evidence) -> Array:
    """Return the features of each pair, as the first of them sees the second."""
    cards = outlines.patch_of(evidence.outlines)
    to_cards, marks = affine.invert(cards), evidence.patches[:, :, 2]
    # These are in the first card's own coordinates, by first and second witness.
    centres = affine.transform_points(to_cards, cards[:, :, 2])
    places = affine.transform_points(to_cards, marks)
    axes = cards[:, :, 1] @ to_cards[:, :, :2].swapaxes(1, 2) * (outlines.CARD_ASPECT, 1)
    own_places = places.diagonal().T
    # An index can be taken for a left corner when it is a right one. Its card then lies here.
    other_side_x = centres[..., 0] - 2 * own_places[:, :1]

    lengths = np.linalg.norm(axes, axis=2)
    misplacement = np.abs(places) - np.abs(own_places)
    mark_sizes = np.log(affine.size(evidence.patches))
    own = [
        evidence.is_face,
        from_logit(evidence.presence_logits),
        evidence.rank_hidden,
        evidence.suit_hidden,
        evidence.is_unusual,
    ]
    return stack(
        *(each[:, None] for each in own),
        *own,
        from_distance(centres[..., 0], 0.1),
        from_distance(centres[..., 1], 0.1),
        from_distance(np.minimum(np.abs(other_side_x), np.abs(centres[..., 0])), 0.1),
        from_distance(axes[..., 0] / lengths, 0.1),
        np.sign(axes[..., 1]) * ~(evidence.is_face | evidence.is_face[:, None]),
        from_distance(np.log(lengths), 0.1),
        from_distance(mark_sizes - mark_sizes[:, None], 0.1),
        from_distance(misplacement[..., 0], 0.1),
        from_distance(misplacement[..., 1], 0.1),
        from_distance(places[..., 0] - own_places[:, :1], 0.1),
        from_distance(places[..., 1] - own_places[:, 1:], 0.1),
        floored_log(evidence.ranks @ evidence.ranks.T) / 2,
        floored_log(evidence.suits @ evidence.suits.T) / 2,
    )


def link_logits(linker: Perceptron, evidence: Evidence) -> Array:
    """Return the logit that each pair is of one card. A sliver is never of the card beside it."""
    one_way = linker(pair_features(evidence))[..., 0]
    one_way[evidence.is_sliver] = -np.inf
    return np.asarray((one_way + one_way.T) / 2)


def cluster(logits: Array, evidence: Evidence) -> Array:
    """Return a matrix of groups by witnesses that says who is in each, the strongest group first.

    The logit of two groups is the mean over their pairs, in which a weak witness counts for little.
    So does a face that is mostly covered, which would otherwise join neighbours in a fan.
    """
    members = np.eye(len(evidence), dtype=bool)
    in_view = np.where(evidence.is_face, 1 - evidence.rank_hidden, 1)
    weights = sigmoid(evidence.presence_logits) * in_view
    logits = logits.copy()
    np.fill_diagonal(logits, -np.inf)
    while logits.max(initial=0) > 0:
        kept, merged = pair = list(divmod(int(logits.argmax()), len(logits)))
        logits[kept] = logits[:, kept] = weights[pair] @ logits[pair] / weights[pair].sum()
        logits[merged] = logits[:, merged] = -np.inf
        weights[kept] += weights[merged]
        members[kept] |= members[merged]
        members[merged] = False
    members = members[members.any(axis=1)]
    return np.asarray(members[np.argsort(-strengths(members, evidence), kind="stable")])


def strengths(members: Array, evidence: Evidence) -> Array:
    """Return a rough measure, in logits, of how much speaks for each group."""
    return np.asarray(members @ np.logaddexp(0, evidence.presence_logits))
