"""This module models a good opponent in two-player six-card, in the crib and in the play.

The tables in skilled.json come from self-play: `python -m benchmarks.selfplay` writes them.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations, combinations_with_replacement

from scorer.cards import Card, Rank, Suit
from scorer.rules import STANDARD
from scorer.show import rank_points
from scorer.suits import NOBS_POINTS

TABLES = "skilled.json"
Ranks = tuple[Rank, ...]


@cache
def _load_table(name: str, size: int) -> dict[Ranks, float]:
    """Read a table, which lists a number for every set of ranks from all aces to all kings."""
    numbers = json.loads(files("scorer").joinpath(TABLES).read_bytes())[name]
    return dict(zip(combinations_with_replacement(Rank, size), numbers, strict=True))


def play_points(keep: Sequence[Card], dealer: bool) -> float:
    """Return the mean of what these cards peg in the play, less what the opponent pegs."""
    table = _load_table("dealer_play" if dealer else "pone_play", STANDARD.hand_size)
    return table[tuple(sorted(card.rank for card in keep))]


class SkilledCribs:
    """This averages over the cribs that a good opponent completes from the unseen cards.

    `dealer` says that the crib is ours.
    """

    def __init__(self, unseen: Sequence[Card], dealer: bool) -> None:
        preference = _load_table("pone_lays_away" if dealer else "dealer_lays_away", 2)
        weights = {
            (first, second): preference[first.rank, second.rank]
            for first, second in combinations(sorted(unseen), 2)
        }
        starter_count = len(unseen) - 2
        total_weight = sum(weights.values()) * starter_count
        unseen_by_rank = Counter(card.rank for card in unseen)
        unseen_by_suit = Counter(card.suit for card in unseen)

        chance_by_pair: dict[Ranks, float] = defaultdict(float)
        self._starter_suit_chances: dict[Suit, float] = defaultdict(float)
        self._flush_chances: dict[Suit, float] = defaultdict(float)
        self._their_nobs_chance = 0.0
        for (first, second), weight in weights.items():
            # This is the chance of these two cards together with any one given starter.
            chance_per_starter = weight / total_weight
            chance_by_pair[first.rank, second.rank] += chance_per_starter
            their_suits = (first.suit, second.suit)
            jack_suits = [card.suit for card in (first, second) if card.rank == Rank.JACK]
            for suit, unseen_count in unseen_by_suit.items():
                chance = chance_per_starter * (unseen_count - their_suits.count(suit))
                self._starter_suit_chances[suit] += chance
                if their_suits == (suit, suit):
                    self._flush_chances[suit] += chance
                if suit in jack_suits:
                    self._their_nobs_chance += chance

        # A draw is the ranks of the opponent's two cards and the starter.
        self._draw_chances: dict[Ranks, float] = defaultdict(float)
        for pair, chance_per_starter in chance_by_pair.items():
            for starter, unseen_count in unseen_by_rank.items():
                draw = tuple(sorted((*pair, starter)))
                starters_left = unseen_count - pair.count(starter)
                self._draw_chances[draw] += chance_per_starter * starters_left

    def mean(self, discard: Sequence[Card]) -> float:
        """Return the mean score of a crib that holds these two cards."""
        first, second = discard
        flush_points = 0.0
        if first.suit == second.suit:
            flush_points = self._flush_chances[first.suit] * (STANDARD.crib_size + 1)
        jacks = [card for card in discard if card.rank == Rank.JACK]
        our_nobs_chance = sum(self._starter_suit_chances[jack.suit] for jack in jacks)
        nobs_points = NOBS_POINTS * (our_nobs_chance + self._their_nobs_chance)
        return self.mean_rank_points(discard) + flush_points + nobs_points

    def mean_rank_points(self, discard: Sequence[Card]) -> float:
        """Return the mean of the crib's fifteens, pairs and runs."""
        discard_ranks = tuple(card.rank for card in discard)
        return sum(
            chance * rank_points(tuple(sorted(discard_ranks + draw)))
            for draw, chance in self._draw_chances.items()
        )
