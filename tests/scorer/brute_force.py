"""These functions count by brute force, and share no counting code with the scorer."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

from scorer.cards import DECK

JACK = 11


@cache
def count_ranks(ranks):
    """Count the fifteens, pairs and runs of a sorted tuple of ranks."""
    subsets = [subset for size in range(2, len(ranks) + 1) for subset in combinations(ranks, size)]
    fifteens = [subset for subset in subsets if sum(min(rank, 10) for rank in subset) == 15]
    pairs = [subset for subset in subsets if len(subset) == 2 and subset[0] == subset[1]]
    runs = [
        subset
        for subset in subsets
        if len(subset) > 2 and subset == tuple(range(subset[0], subset[0] + len(subset)))
    ]
    whole_runs = [run for run in runs if run[0] - 1 not in ranks and run[-1] + 1 not in ranks]
    return 2 * len(fifteens) + 2 * len(pairs) + sum(map(len, whole_runs))


def count_suits(hand, starter, crib):
    """Count the flush and nobs."""
    nobs = 1 if any(card.rank == JACK and card.suit == starter.suit for card in hand) else 0
    if any(card.suit != hand[0].suit for card in hand):
        return nobs
    if starter.suit == hand[0].suit:
        return nobs + len(hand) + 1
    return nobs if crib else nobs + len(hand)


def count_by_brute_force(hand, starter, crib):
    ranks = tuple(sorted([card.rank for card in (*hand, starter)]))
    return count_ranks(ranks) + count_suits(hand, starter, crib)


def average_every_crib(dealt, laid_away):
    """Return the mean of every crib of four that holds these cards, with every starter."""
    unseen = [card for card in DECK if card not in dealt]
    totals = [
        count_by_brute_force((*laid_away, *rest), starter, crib=True)
        for starter in unseen
        for rest in combinations([card for card in unseen if card != starter], 4 - len(laid_away))
    ]
    return sum(totals) / len(totals)


def list_rank_sets(size):
    """List every set of so many ranks that one pack can supply."""
    rank_sets = combinations_with_replacement(range(1, 14), size)
    return [ranks for ranks in rank_sets if max(Counter(ranks).values()) <= 4]


@cache
def find_possible_totals(hand_size, crib):
    """Try every set of ranks, with each card as the starter and each way that suits can lie."""
    totals = set()
    for ranks in list_rank_sets(hand_size + 1):
        points = count_ranks(ranks)
        for starter in set(ranks):
            hand = list(ranks)
            hand.remove(starter)
            nobs = 1 if JACK in hand and starter != JACK else 0
            totals.add(points + nobs)
            if hand.count(JACK) < 4:
                totals.add(points)
            can_be_one_suit = len(set(hand)) == hand_size
            if can_be_one_suit and not crib:
                totals.add(points + hand_size)
            if can_be_one_suit and starter not in hand:
                totals.add(points + hand_size + 1 + nobs)
    return totals
