"""Counting and laying away for many deals at once. Cards are positions in DECK."""

from functools import cache
from itertools import combinations, combinations_with_replacement, permutations

import numpy as np

from benchmarks.selfplay.pegging import RANKS
from scorer import Rank
from scorer.cards import DECK
from scorer.show import rank_points
from vision.affine import Array

_JACK = Rank.JACK - 1
_AWAY = np.array(list(combinations(range(6), 2)))
_KEPT = np.array([[place for place in range(6) if place not in away] for away in _AWAY])


def rank_sets(size: int) -> Array:
    """In the order of the tables in scorer/skilled.json."""
    return np.array(list(combinations_with_replacement(range(RANKS), size)))


def by_ranks(numbers: Array, size: int) -> Array:
    """Such a table as an array that takes the ranks in any order."""
    table = np.zeros((RANKS,) * size)
    for order in permutations(rank_sets(size).T):
        table[order] = numbers
    return table


def look_up(table: Array, ranks: Array) -> Array:
    return np.asarray(table[tuple(np.moveaxis(ranks, -1, 0))])


@cache
def points_by_ranks() -> Array:
    sets = [tuple(Rank(rank + 1) for rank in ranks) for ranks in rank_sets(5).tolist()]
    return by_ranks(np.array([rank_points(ranks) for ranks in sets]), 5)


def show(cards: Array, starter: Array, crib: bool) -> Array:
    ranks, suits = np.divmod(cards, 4)
    matching = suits == starter[:, None] % 4
    flush = (suits == suits[:, :1]).all(axis=1) * np.where(matching[:, 0], 5, 4 * (not crib))
    by_rank = look_up(points_by_ranks(), np.column_stack([ranks, starter // 4]))
    return np.asarray(by_rank + flush + (matching & (ranks == _JACK)).any(axis=1))


def hand_means(dealt: Array) -> Array:
    """For each way to keep four of the six, over every starter."""
    ranks, suits = np.divmod(dealt, 4)
    unseen = len(DECK) - 6
    rank_chances = (4 - (ranks[:, :, None] == np.arange(RANKS)).sum(axis=1)) / unseen
    suit_chances = (RANKS - (suits[:, :, None] == suits[:, None, :]).sum(axis=1)) / unseen
    means = (look_up(points_by_ranks(), ranks[:, _KEPT]) * rank_chances[:, None]).sum(axis=2)
    flush = (suits[:, _KEPT] == suits[:, _KEPT[:, :1]]).all(axis=2)
    nobs = (suit_chances * (ranks == _JACK))[:, _KEPT].sum(axis=2)
    return np.asarray(means + nobs + flush * (4 + suit_chances[:, _KEPT[:, 0]]))


def crib_means(their_liking: Array) -> Array:
    """By the two ranks laid away, against an opponent with that liking for each pair of cards."""
    one, two, three, four, starter = np.indices((RANKS,) * 5)
    ways = (4 - (three == one) * 1 - (three == two)) * their_liking[three, four]
    ways *= (4 - (four == one) * 1 - (four == two) - (four == three)).clip(min=0)
    ways *= np.maximum(4 - sum(starter == rank for rank in (one, two, three, four)), 0)
    nobs = sum(rank == _JACK for rank in (one, two, three, four)) * (starter != _JACK) / 4
    return np.asarray(np.average(points_by_ranks() + nobs, axis=(2, 3, 4), weights=ways))


def lay_away(dealt: Array, hands: Array, crib: Array, play: Array) -> tuple[Array, Array]:
    """The cards kept and those laid away. `crib` is negative for pone."""
    ranks = dealt // 4
    best = (hands + look_up(crib, ranks[:, _AWAY]) + look_up(play, ranks[:, _KEPT])).argmax(axis=1)
    return np.take_along_axis(dealt, _KEPT[best], 1), np.take_along_axis(dealt, _AWAY[best], 1)
