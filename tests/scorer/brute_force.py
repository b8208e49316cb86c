"""A count that shares no code with the scorer."""

from functools import cache
from itertools import combinations

from scorer.cards import DECK


@cache
def by_ranks(ranks):
    subsets = [some for size in range(2, len(ranks) + 1) for some in combinations(ranks, size)]
    fifteens = [some for some in subsets if sum(min(rank, 10) for rank in some) == 15]
    pairs = [some for some in subsets if len(some) == 2 and some[0] == some[1]]
    runs = [s for s in subsets if len(s) > 2 and s == tuple(range(s[0], s[0] + len(s)))]
    longest = [run for run in runs if run[0] - 1 not in ranks and run[-1] + 1 not in ranks]
    return 2 * len(fifteens) + 2 * len(pairs) + sum(map(len, longest))


def by_suits(hand, starter, crib):
    nobs = any(card.rank == 11 and card.suit == starter.suit for card in hand)
    if any(card.suit != hand[0].suit for card in hand):
        return nobs
    return nobs + (len(hand) + 1 if starter.suit == hand[0].suit else 0 if crib else len(hand))


def brute_force(hand, starter, crib):
    ranks = tuple(sorted([card.rank for card in (*hand, starter)]))
    return by_ranks(ranks) + by_suits(hand, starter, crib)


def mean_crib(dealt, laid_away):
    """Over every crib of four and every starter."""
    unseen = [card for card in DECK if card not in dealt]
    totals = [
        brute_force((*laid_away, *rest), starter, crib=True)
        for starter in unseen
        for rest in combinations([card for card in unseen if card != starter], 4 - len(laid_away))
    ]
    return sum(totals) / len(totals)
