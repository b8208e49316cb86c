"""This module counts the show, which is what a hand or a crib is worth with the starter."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations as subsets
from math import comb

from scorer.call import show_call
from scorer.cards import (
    MAX_CARD_VALUE,
    AnyCard,
    CardLike,
    CardsLike,
    Rank,
    as_cards,
    card_count_error,
    labels,
    parse_any_card,
    parse_count,
    require_distinct,
)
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
    """A show is a counted hand or crib. `combinations` runs in the order that players count.

    Where suits were not given and could change the total, `open_suits` lists how they may lie, and
    the total is the least that it can be.

    >>> count_show("7C 8D 8S KH", "2C").call
    'Fifteen two, fifteen four, and a pair is six.'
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
        """Return the count as players say it aloud."""
        return show_call(self.combinations, rules_for_game(self.game).nineteen_is_nothing)

    @property
    def notes(self) -> list[str]:
        """Return notes on things that look as if they should score, and do not."""
        return explain_near_misses(self.hand, self.starter, self.combinations)


def count_show(
    hand: CardsLike,
    starter: CardLike | None = None,
    *,
    crib: bool = False,
    suits: Suits | None = None,
    game: str = STANDARD.game,
) -> Show:
    """Count a hand or a crib with the starter, which is the last card unless it is given apart.

    `suits` says how the suits lie, for cards that were given as ranks alone.

    >>> count_show("5H 5D 5S JC", "5C").total
    29
    >>> count_show("2H 4H 6H 8H QS", crib=True).total
    0
    """
    if starter is None:
        cards = parse_count(hand)
        if len(cards) not in rules_for_game(game).show_sizes(crib):
            raise card_count_error("A count needs the cards held and then the starter", cards)
        hand, starter = cards[:-1], cards[-1]
    held, starter = as_cards(hand), parse_any_card(starter)
    size = rules_for_game(game).cards_held(crib)
    if len(held) != size:
        name = "The crib" if crib else "A hand"
        raise card_count_error(f"{name} is {number_in_words(size)} cards besides the starter", held)
    require_distinct((*held, starter))
    cases = possible_suits(held, starter)
    if suits and suits not in cases:
        raise SuitsError(
            f'The suits of {labels(held)} with {starter.label} cannot be "{suits}". '
            f"Give {' or '.join(cases)}."
        )
    return count_with_suits(Show(held, starter, crib, (), game=game), (suits,) if suits else cases)


def count_with_suits(show: Show, cases: Sequence[Suits]) -> Show:
    """Count a show's cards afresh, given that their suits lie in one of these ways."""
    held, starter, crib = show.hand, show.starter, show.crib
    # Two cases that score the same need not be told apart, so the first stands for both.
    case_by_points: dict[int, Suits] = {}
    for case in cases:
        case_by_points.setdefault(total_points(suit_combinations(case, held, starter, crib)), case)
    lowest_case = case_by_points[min(case_by_points)]
    open_suits = tuple(case_by_points.values()) if len(case_by_points) > 1 else ()

    scored = rank_combinations((*held, starter))
    scored += suit_combinations(lowest_case, held, starter, crib)
    return Show(held, starter, crib, tuple(scored), open_suits, show.game)


def rank_combinations(cards: Sequence[AnyCard]) -> list[Combination]:
    """List the fifteens, pairs and runs, which depend on neither the suits nor the starter."""
    by_rank = sorted(cards, key=lambda card: card.rank)
    return _find_fifteens(cards) + _find_pairs(by_rank) + _find_runs(by_rank)


def _find_fifteens(cards: Sequence[AnyCard]) -> list[Combination]:
    values = [card.value for card in cards]
    return [
        Combination(Kind.FIFTEEN, subset, FIFTEEN_POINTS)
        for size in range(2, len(cards) + 1)
        for subset, subset_values in zip(subsets(cards, size), subsets(values, size), strict=True)
        if sum(subset_values) == FIFTEEN
    ]


def _find_pairs(cards: Sequence[AnyCard]) -> list[Combination]:
    return [
        Combination(Kind.PAIR, (first, second), PAIR_POINTS)
        for first, second in subsets(cards, 2)
        if first.rank == second.rank
    ]


def _find_runs(cards: Sequence[AnyCard]) -> list[Combination]:
    """List the longest runs. Six cards are too few to hold a shorter run beside a longer one."""
    for size in range(len(cards), MIN_RUN_LENGTH - 1, -1):
        runs = [Combination(Kind.RUN, run, size) for run in subsets(cards, size) if is_run(run)]
        if runs:
            return runs
    return []


@cache
def rank_points(ranks: tuple[Rank, ...]) -> int:
    """Return the total of `rank_combinations` without listing them, as advice needs thousands."""
    # ways_to_make[total] is how many subsets of the cards so far add up to that total.
    ways_to_make = [1] + [0] * FIFTEEN
    for rank in ranks:
        value = min(rank, MAX_CARD_VALUE)
        for total in range(FIFTEEN, value - 1, -1):  # Going down uses each card only once.
            ways_to_make[total] += ways_to_make[total - value]
    points = ways_to_make[FIFTEEN] * FIFTEEN_POINTS

    run_length = 0
    run_count = 1
    for rank in sorted(set(ranks)):
        same_rank = ranks.count(rank)
        points += comb(same_rank, 2) * PAIR_POINTS
        run_length += 1
        run_count *= same_rank
        if rank + 1 not in ranks:
            if run_length >= MIN_RUN_LENGTH:
                points += run_length * run_count
            run_length = 0
            run_count = 1
    return points
