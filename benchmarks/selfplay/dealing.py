"""This module counts hands and chooses discards for many deals at once."""

from functools import cache
from itertools import combinations, combinations_with_replacement, permutations

import numpy as np

from benchmarks.selfplay import RANK_COUNT, SUIT_COUNT
from scorer import Rank
from scorer.cards import DECK
from scorer.rules import MIN_PLAYERS, STANDARD
from scorer.show import rank_points
from vision.image.affine import Array

DEAL_SIZE = STANDARD.dealt_to(MIN_PLAYERS)
HAND_SIZE = STANDARD.hand_size
DISCARD_SIZE = DEAL_SIZE - HAND_SIZE
_SHOW_SIZE = HAND_SIZE + 1
_JACK = Rank.JACK - 1
# Each row is one of the 15 ways to discard, as positions among the six cards dealt.
_DISCARDS = np.array(list(combinations(range(DEAL_SIZE), DISCARD_SIZE)))
_KEEPS = np.array([np.setdiff1d(range(DEAL_SIZE), discard) for discard in _DISCARDS])


def list_rank_sets(size: int) -> Array:
    """List every set of so many ranks, in the order of the tables in scorer/strategy."""
    return np.array(list(combinations_with_replacement(range(RANK_COUNT), size)))


def expand_table(numbers: Array, size: int) -> Array:
    """Turn an entry for each set of ranks into an array that takes the ranks in any order."""
    table = np.zeros((RANK_COUNT,) * size + numbers.shape[1:])
    for order in permutations(list_rank_sets(size).T):
        table[order] = numbers
    return table


def look_up(table: Array, ranks: Array) -> Array:
    """Index an expanded table by the sets of ranks along the last axis of `ranks`."""
    return np.asarray(table[tuple(np.moveaxis(ranks, -1, 0))])


def count_ranks(cards: Array) -> Array:
    """Return how many cards of each rank each row holds."""
    return np.asarray((cards[..., None] // SUIT_COUNT == np.arange(RANK_COUNT)).sum(axis=-2))


@cache
def _get_rank_points_table() -> Array:
    """Return the points in fifteens, pairs and runs of every five ranks."""
    rank_sets = list_rank_sets(_SHOW_SIZE).tolist()
    points = [rank_points(tuple(Rank(rank + 1) for rank in ranks)) for ranks in rank_sets]
    return expand_table(np.array(points), _SHOW_SIZE).astype(int)


def count_shows(cards: Array, starters: Array, crib: bool) -> Array:
    """Return the score of each hand, or each crib, with its starter."""
    ranks, suits = np.divmod(cards, SUIT_COUNT)
    starter_ranks, starter_suits = np.divmod(starters, SUIT_COUNT)
    points = look_up(_get_rank_points_table(), np.column_stack([ranks, starter_ranks]))
    matches_starter = suits == starter_suits[:, None]
    is_one_suit = (suits == suits[:, :1]).all(axis=1)
    flush_points = np.where(matches_starter[:, 0], _SHOW_SIZE, 0 if crib else HAND_SIZE)
    has_nobs = (matches_starter & (ranks == _JACK)).any(axis=1)
    return np.asarray(points + np.where(is_one_suit, flush_points, 0) + np.where(has_nobs, 1, 0))


def average_hands(dealt: Array) -> Array:
    """Return the mean hand over every starter, for each way to keep four of the six cards."""
    ranks, suits = np.divmod(dealt, SUIT_COUNT)
    unseen_count = len(DECK) - DEAL_SIZE
    starter_rank_chances = (SUIT_COUNT - count_ranks(dealt)) / unseen_count
    dealt_of_same_suit = (suits[:, :, None] == suits[:, None, :]).sum(axis=1)
    # For each card dealt, this is the chance that the starter is of its suit.
    same_suit_chances = (RANK_COUNT - dealt_of_same_suit) / unseen_count

    points_by_starter = look_up(_get_rank_points_table(), ranks[:, _KEEPS])
    rank_means = (points_by_starter * starter_rank_chances[:, None]).sum(axis=2)
    nobs_means = np.where(ranks == _JACK, same_suit_chances, 0)[:, _KEEPS].sum(axis=2)
    is_flush = (suits[:, _KEEPS] == suits[:, _KEEPS[:, :1]]).all(axis=2)
    flush_means = np.where(is_flush, HAND_SIZE + same_suit_chances[:, _KEEPS[:, 0]], 0)
    return np.asarray(rank_means + nobs_means + flush_means)


def average_cribs(opponent_preference: Array, opponent_keeps: Array) -> Array:
    """Return the mean crib for each two ranks that we lay away, leaving out the rare flush.

    `opponent_preference` weights each two ranks that the opponent might lay away. Beside those
    two, `opponent_keeps` has the chance that they keep a given card of each rank.
    """
    # The axes are our two ranks, the opponent's two, and the starter's.
    ranks = np.indices((RANK_COUNT,) * _SHOW_SIZE)
    weights = opponent_preference[ranks[2], ranks[3]]
    for not_kept in (ranks[0], ranks[1], ranks[4]):
        weights = weights * (1 - opponent_keeps[ranks[2], ranks[3], not_kept])
    for drawn in range(DISCARD_SIZE, _SHOW_SIZE):
        already_taken = (ranks[:drawn] == ranks[drawn]).sum(axis=0)
        weights = weights * (SUIT_COUNT - already_taken).clip(min=0)
    jacks_in_crib = (ranks[:-1] == _JACK).sum(axis=0)
    nobs_chances = np.where(ranks[-1] == _JACK, 0, jacks_in_crib / SUIT_COUNT)
    points = _get_rank_points_table() + nobs_chances
    return np.asarray(np.average(points, axis=(2, 3, 4), weights=weights))


def lay_away(
    dealt: Array, hand_means: Array, crib_table: Array, play_table: Array
) -> tuple[Array, Array]:
    """Choose the best discard in each deal, and return the cards kept and those laid away.

    `crib_table` is negative for pone, since the crib then counts against the player.
    """
    ranks = dealt // SUIT_COUNT
    crib_means = look_up(crib_table, ranks[:, _DISCARDS])
    play_means = look_up(play_table, ranks[:, _KEEPS])
    best = (hand_means + crib_means + play_means).argmax(axis=1)
    kept = np.take_along_axis(dealt, _KEEPS[best], axis=1)
    laid_away = np.take_along_axis(dealt, _DISCARDS[best], axis=1)
    return kept, laid_away
