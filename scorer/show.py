"""The show: what four cards and the starter are worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations as subsets

from scorer.call import call
from scorer.cards import Card, Rank, require_distinct, wrong_number
from scorer.combinations import (
    FIFTEEN,
    FIFTEEN_POINTS,
    PAIR_POINTS,
    SHORTEST_RUN,
    Combination,
    Kind,
    is_run,
    points_of,
)
from scorer.notes import near_misses

HAND_SIZE = 4
SHOW_SIZE = HAND_SIZE + 1
NOBS_POINTS = 1


@dataclass(frozen=True)
class Show:
    """A counted hand or crib. `combinations` runs in the order that players count."""

    hand: tuple[Card, ...]
    starter: Card
    crib: bool
    combinations: tuple[Combination, ...]

    @property
    def total(self) -> int:
        return points_of(self.combinations)

    @property
    def call(self) -> str:
        """The count as players say it aloud."""
        return call(self.combinations)

    @property
    def notes(self) -> list[str]:
        """Why things that look as if they should score do not."""
        return near_misses(self.hand, self.starter, self.combinations)


def count_show(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> Show:
    if len(hand) != HAND_SIZE:
        raise wrong_number("A hand is four cards besides the starter", hand)
    cards = (*hand, starter)
    require_distinct(cards)
    found = rank_combinations(cards)
    if all(card.suit == hand[0].suit for card in hand):
        if starter.suit == hand[0].suit:
            found.append(Combination(Kind.FLUSH, cards, SHOW_SIZE))
        elif not crib:
            found.append(Combination(Kind.FLUSH, tuple(hand), HAND_SIZE))
    found += [Combination(Kind.NOBS, (c,), NOBS_POINTS) for c in hand if is_nobs(c, starter)]
    return Show(tuple(hand), starter, crib, tuple(found))


def is_nobs(held: Card, starter: Card) -> bool:
    return held.rank == Rank.JACK and held.suit == starter.suit


def rank_combinations(cards: Sequence[Card]) -> list[Combination]:
    """The fifteens, pairs and runs, none of which depends on suits or on which is the starter."""
    values = [card.value for card in cards]
    found = [
        Combination(Kind.FIFTEEN, subset, FIFTEEN_POINTS)
        for size in range(2, len(cards) + 1)
        for subset, addends in zip(subsets(cards, size), subsets(values, size), strict=True)
        if sum(addends) == FIFTEEN
    ]
    ordered = sorted(cards, key=lambda card: card.rank)
    found += [
        Combination(Kind.PAIR, (a, b), PAIR_POINTS)
        for a, b in subsets(ordered, 2)
        if a.rank == b.rank
    ]
    for size in range(len(cards), SHORTEST_RUN - 1, -1):
        if runs := [run for run in subsets(ordered, size) if is_run(run)]:
            return found + [Combination(Kind.RUN, run, size) for run in runs]
    return found
