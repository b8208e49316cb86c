"""This module gives the score to expect of a crib that holds one player's discard.

A draw is the rest of the crib together with the starter. `RandomCribs` takes every draw to be as
likely as the next, and `skilled.SkilledCribs` weighs them by what a good opponent lays away.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from operator import mul

from scorer.cards import AnyCard, Rank, RankOnly, Suit
from scorer.show import rank_points
from scorer.strategy.tables import Ranks
from scorer.strategy.unseen import Unseen, common_suit
from scorer.suits import NOBS_POINTS


@dataclass(frozen=True)
class StarterOdds:
    """These are the odds that go with a starter of one rank."""

    chance: float
    drawn_jacks: float  # This is the mean number of jacks that the draw then adds to the crib.


@cache
def number_draws(size: int) -> dict[Ranks, int]:
    """Give every draw of so many ranks a position."""
    return {draw: n for n, draw in enumerate(combinations_with_replacement(Rank, size))}


@cache
def _count_draws(discard: Ranks, size: int) -> list[int]:
    """List what each draw makes of these cards in fifteens, pairs and runs."""
    return [rank_points(tuple(sorted(discard + draw))) for draw in number_draws(size)]


class Cribs:
    """This averages a crib over its draws. Each key of `draw_chances` is a draw's sorted ranks."""

    def __init__(
        self,
        unseen: Unseen,
        draw_chances: Mapping[Ranks, float],
        starters: Mapping[Rank, StarterOdds],
    ) -> None:
        self._unseen = unseen
        self._draw_chances = draw_chances
        self._starters = starters
        self._flush_chances: dict[Suit, float] = {}
        self._draw_size = len(next(iter(draw_chances)))
        self._chances_in_order = [
            draw_chances.get(each, 0) for each in number_draws(self._draw_size)
        ]
        self._nobs_chance = cache(self._find_nobs_chance)

    def mean(self, discard: Sequence[AnyCard]) -> float:
        """Return the mean score of a crib that holds these cards."""
        for_ranks: float = sum(map(mul, self._points_in_order(discard), self._chances_in_order))
        return for_ranks + self._mean_flush_points(discard) + self._mean_nobs_points(discard)

    def _points_in_order(self, discard: Sequence[AnyCard]) -> list[int]:
        return _count_draws(tuple(sorted(card.rank for card in discard)), self._draw_size)

    def _mean_flush_points(self, discard: Sequence[AnyCard]) -> float:
        suit = common_suit(discard)
        if suit is None:
            return 0.0
        if suit not in self._flush_chances:
            self._flush_chances[suit] = self._find_flush_chance(suit)
        return self._flush_chances[suit] * (len(discard) + self._draw_size)

    def _find_flush_chance(self, suit: Suit) -> float:
        """Return the chance that a draw is all of this suit, which takes a rank for each card."""
        suit_chances = {rank: self._unseen.suit_chance(RankOnly(rank), suit) for rank in Rank}
        return sum(
            chance * prod(suit_chances[rank] for rank in draw)
            for draw, chance in self._draw_chances.items()
            if len(set(draw)) == len(draw)
        )

    def _mean_nobs_points(self, discard: Sequence[AnyCard]) -> float:
        jacks = tuple(card for card in discard if card.rank == Rank.JACK)
        return NOBS_POINTS * self._nobs_chance(jacks)

    def _find_nobs_chance(self, jacks: Sequence[AnyCard]) -> float:
        """Average over the starters, whose jack may be among these laid away or in the draw."""
        chance = 0.0
        for rank, odds in self._starters.items():
            starter = RankOnly(rank)
            in_discard = self._unseen.nobs_chance(jacks, starter)
            for_each_drawn_jack = self._unseen.nobs_chance([RankOnly(Rank.JACK)], starter)
            chance += odds.chance * (in_discard + odds.drawn_jacks * for_each_drawn_jack)
        return chance


class RandomCribs(Cribs):
    """These cribs are completed by `draw_size` unseen cards at random, the starter among them."""

    def __init__(self, unseen: Unseen, draw_size: int) -> None:
        counts = unseen.count_by_rank
        all_ways = comb(unseen.size, draw_size)
        draw_chances = {}
        for draw in combinations_with_replacement(Rank, draw_size):
            ways = prod(comb(counts[rank], draw.count(rank)) for rank in set(draw))
            if ways:
                draw_chances[draw] = ways / all_ways

        starters = {}
        for rank, count in counts.items():
            jacks_left = counts[Rank.JACK] - 1 if rank == Rank.JACK else counts[Rank.JACK]
            drawn_jacks = (draw_size - 1) * jacks_left / (unseen.size - 1)
            starters[rank] = StarterOdds(count / unseen.size, drawn_jacks)
        super().__init__(unseen, draw_chances, starters)
