"""This module says what each card does to a pile, in a form that is quick to search.

Piles that score alike whatever is laid next are one `Pile`, so each is worked out only once.
"""

from functools import cache
from math import inf
from typing import NamedTuple

from scorer.cards import Rank, RankOnly, Suit
from scorer.combinations import FIFTEEN, FIFTEEN_POINTS, Kind, total_points
from scorer.play import MAX_COUNT, THIRTY_ONE_POINTS, score_play
from scorer.strategy.tables import Ranks

VALUES = {rank: RankOnly(rank).value for rank in Rank}
_SUITS = len(Suit)
_POINTS_BY_COUNT = {FIFTEEN: FIFTEEN_POINTS, MAX_COUNT: THIRTY_ONE_POINTS}


class Pile(NamedTuple):
    """A pile is its count, and the last cards laid that could still be part of a pair or a run."""

    total: int = 0
    tail: Ranks = ()


EMPTY = Pile()


def lay_on(pile: Pile, rank: Rank) -> tuple[int, Pile] | None:
    """Return what a card scores and the pile that it leaves, or None if it cannot be laid."""
    count = pile.total + VALUES[rank]
    if count > MAX_COUNT or pile.tail.count(rank) == _SUITS:
        return None
    tail = _trim_tail((*pile.tail, rank), MAX_COUNT - count)
    points = _POINTS_BY_COUNT.get(count, 0) + _score_tail(_trim_tail(tail, 0))
    return points, Pile(count, tail)


def pile_of(ranks: Ranks) -> Pile:
    """Return the pile of these cards, which are all those laid since the count was 0."""
    count = sum(VALUES[rank] for rank in ranks)
    return Pile(count, _trim_tail(ranks, MAX_COUNT - count))


@cache
def _score_tail(tail: Ranks) -> int:
    """Return what the last of these cards scores in pairs and runs."""
    scored = score_play([RankOnly(rank) for rank in tail]).combinations
    return total_points(part for part in scored if part.kind in (Kind.PAIR, Kind.RUN))


def _trim_tail(tail: Ranks, room: int) -> Ranks:
    """Drop cards from the start until the rest could be one pair or run, with `room` more pips."""
    while tail and _value_to_complete(tail) > room:
        tail = tail[1:]
    return tail


@cache
def _value_to_complete(tail: Ranks) -> float:
    """Return how much the count must rise before these cards all make one pair or one run."""
    ranks = set(tail)
    if len(ranks) == 1:
        return 0
    if len(ranks) < len(tail):
        return inf
    lowest, highest = min(tail), max(tail)
    return sum(
        value for rank, value in VALUES.items() if lowest < rank < highest and rank not in ranks
    )
