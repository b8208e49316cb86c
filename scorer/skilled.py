"""What a good opponent lays away, and what a hand gains in the play, in two-player six-card.

The tables in skilled.json come from self-play: `python -m benchmarks.selfplay` writes them.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations, combinations_with_replacement

from scorer.cards import Card, Rank
from scorer.rules import STANDARD
from scorer.show import rank_points
from scorer.suits import NOBS_POINTS

TABLES = "skilled.json"
Ranks = tuple[Rank, ...]


@cache
def _table(name: str, size: int) -> dict[Ranks, float]:
    """Each table lists a number for every set of ranks, from all aces up to all kings."""
    numbers = json.loads(files("scorer").joinpath(TABLES).read_bytes())[name]
    return dict(zip(combinations_with_replacement(Rank, size), numbers, strict=True))


def play_points(keep: Sequence[Card], dealer: bool) -> float:
    """What these cards peg, less what the opponent pegs."""
    table = _table("dealer_play" if dealer else "pone_play", STANDARD.hand_size)
    return table[tuple(sorted(card.rank for card in keep))]


class SkilledCribs:
    """The cribs that a good opponent completes, from these unseen cards. `dealer` is our part."""

    def __init__(self, unseen: Sequence[Card], dealer: bool) -> None:
        liking = _table("pone_lays_away" if dealer else "dealer_lays_away", 2)
        weights = {(a, b): liking[a.rank, b.rank] for a, b in combinations(sorted(unseen), 2)}
        whole = sum(weights.values()) * (len(unseen) - 2)
        ranks, suits = Counter(c.rank for c in unseen), Counter(c.suit for c in unseen)
        pairs: dict[Ranks, float] = defaultdict(float)
        self._starter_suits: dict[int, float] = defaultdict(float)
        self._flushes: dict[int, float] = defaultdict(float)
        self._their_nobs = 0.0
        for (a, b), weight in weights.items():
            pairs[a.rank, b.rank] += weight / whole
            for suit, cards in suits.items():
                chance = weight / whole * (cards - (a.suit == suit) - (b.suit == suit))
                self._starter_suits[suit] += chance
                self._flushes[suit] += chance * (a.suit == b.suit == suit)
                self._their_nobs += chance * any(
                    c.rank == Rank.JACK and c.suit == suit for c in (a, b)
                )
        self._draws: dict[Ranks, float] = defaultdict(float)  # their two cards and the starter
        for pair, chance in pairs.items():
            for starter, cards in ranks.items():
                self._draws[tuple(sorted((*pair, starter)))] += chance * (
                    cards - pair.count(starter)
                )

    def mean(self, discard: Sequence[Card]) -> float:
        first, second = discard
        own = first.rank, second.rank
        by_rank = sum(
            chance * rank_points(tuple(sorted(own + ranks)))
            for ranks, chance in self._draws.items()
        )
        flush = self._flushes[first.suit] * (first.suit == second.suit) * (STANDARD.crib_size + 1)
        our_nobs = sum(self._starter_suits[card.suit] for card in discard if card.rank == Rank.JACK)
        return by_rank + flush + NOBS_POINTS * (our_nobs + self._their_nobs)
