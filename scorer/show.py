"""The show: what a hand or a crib is worth with the starter."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations as subsets
from math import comb
from operator import add

from scorer.call import show_call
from scorer.cards import MAX_CARD_VALUE, AnyCard, Rank, card_count_error, labels, require_distinct
from scorer.combinations import (
    FIFTEEN,
    FIFTEEN_POINTS,
    MIN_RUN_LENGTH,
    PAIR_POINTS,
    Combination,
    Kind,
    is_run,
    number_in_words,
    total_points,
)
from scorer.errors import SuitsError
from scorer.near_misses import explain_near_misses
from scorer.rules import STANDARD, rules_for_game
from scorer.suits import Suits, possible_suits, suit_combinations


@dataclass(frozen=True)
class Show:
    """A counted hand or crib. `combinations` runs in the order that players count.

    Where suits were not given and could change the total, `open_suits` lists how they may lie,
    and the total is the least that it can be.
    """

    hand: tuple[AnyCard, ...]
    starter: AnyCard
    crib: bool
    combinations: tuple[Combination, ...]
    open_suits: tuple[Suits, ...] = ()
    game: str = STANDARD.game

    @property
    def total(self) -> int:
        return total_points(self.combinations)

    @property
    def call(self) -> str:
        """The count as players say it aloud."""
        return show_call(self.combinations, rules_for_game(self.game).nineteen_is_nothing)

    @property
    def notes(self) -> list[str]:
        """Why things that look as if they should score do not."""
        return explain_near_misses(self.hand, self.starter, self.combinations)


def count_show(
    hand: Sequence[AnyCard],
    starter: AnyCard,
    *,
    crib: bool = False,
    suits: Suits | None = None,
    game: str = STANDARD.game,
) -> Show:
    """`suits` says how the suits lie, for cards that were given as ranks alone."""
    held = tuple(hand)
    if len(held) != (size := rules_for_game(game).cards_held(crib)):
        name = "The crib" if crib else "A hand"
        raise card_count_error(f"{name} is {number_in_words(size)} cards besides the starter", held)
    require_distinct((*held, starter))
    cases = possible_suits(held, starter)
    if suits and suits not in cases:
        raise SuitsError(
            f'The suits of {labels(held)} with {starter.label} cannot be "{suits}". '
            f"Give {' or '.join(cases)}."
        )
    by_points: dict[int, Suits] = {}
    for case in [suits] if suits else cases:
        by_points.setdefault(total_points(suit_combinations(case, held, starter, crib)), case)
    found = rank_combinations((*held, starter))
    found += suit_combinations(by_points[min(by_points)], held, starter, crib)
    open_suits = tuple(by_points.values()) if len(by_points) > 1 else ()
    return Show(held, starter, crib, tuple(found), open_suits, game)


def rank_combinations(cards: Sequence[AnyCard]) -> list[Combination]:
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
    for size in range(len(cards), MIN_RUN_LENGTH - 1, -1):
        if runs := [run for run in subsets(ordered, size) if is_run(run)]:
            return found + [Combination(Kind.RUN, run, size) for run in runs]
    return found


@cache
def rank_points(ranks: tuple[Rank, ...]) -> int:
    """What `rank_combinations` adds up to, without listing them. Advice needs thousands."""
    sums = [1] + [0] * FIFTEEN  # how many sets of the cards so far add up to each number
    for rank in ranks:
        value = min(rank, MAX_CARD_VALUE)
        sums[value:] = map(add, sums[value:], sums)
    points = sums[FIFTEEN] * FIFTEEN_POINTS
    length, runs = 0, 1
    for rank in sorted(set(ranks)):
        alike = ranks.count(rank)
        points += comb(alike, 2) * PAIR_POINTS
        length, runs = length + 1, runs * alike
        if rank + 1 not in ranks:
            points += length * runs if length >= MIN_RUN_LENGTH else 0
            length, runs = 0, 1
    return points
