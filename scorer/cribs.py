"""This module gives the mean score of a crib that holds one player's discard.

A draw is the rest of the crib together with the starter. `RandomCribs` takes every draw to be as
likely as the next, and `skilled.SkilledCribs` weighs them by what a good opponent lays away.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, fsum, prod

from scorer.cards import AnyCard, Rank, RankOnly, Suit
from scorer.show import rank_points
from scorer.suits import NOBS_POINTS
from scorer.unseen import Unseen, common_suit

Ranks = tuple[Rank, ...]


@dataclass(frozen=True)
class StarterOdds:
    """These are the odds that go with a starter of one rank."""

    chance: float
    drawn_jacks: float  # This is the mean number of jacks that the draw then adds to the crib.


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

    def mean(self, discard: Sequence[AnyCard]) -> float:
        """Return the mean score of a crib that holds these cards."""
        suit_points = self._mean_flush_points(discard) + self._mean_nobs_points(discard)
        return self._mean_rank_points(discard) + suit_points

    def _mean_rank_points(self, discard: Sequence[AnyCard]) -> float:
        discard_ranks = tuple(card.rank for card in discard)
        return fsum(
            chance * rank_points(tuple(sorted(discard_ranks + draw)))
            for draw, chance in self._draw_chances.items()
        )

    def _mean_flush_points(self, discard: Sequence[AnyCard]) -> float:
        suit = common_suit(discard)
        if suit is None:
            return 0.0
        if suit not in self._flush_chances:
            self._flush_chances[suit] = self._find_flush_chance(suit)
        draw_size = len(next(iter(self._draw_chances)))
        return self._flush_chances[suit] * (len(discard) + draw_size)

    def _find_flush_chance(self, suit: Suit) -> float:
        """Return the chance that a draw is all of this suit, which takes a rank for each card."""
        suit_chances = {rank: self._unseen.suit_chance(RankOnly(rank), suit) for rank in Rank}
        return sum(
            chance * prod(suit_chances[rank] for rank in draw)
            for draw, chance in self._draw_chances.items()
            if len(set(draw)) == len(draw)
        )

    def _mean_nobs_points(self, discard: Sequence[AnyCard]) -> float:
        """Average over the starters, whose jack may be in the discard or in the draw."""
        chance = 0.0
        for rank, odds in self._starters.items():
            starter = RankOnly(rank)
            in_discard = self._unseen.nobs_chance(discard, starter)
            for_each_drawn_jack = self._unseen.nobs_chance([RankOnly(Rank.JACK)], starter)
            chance += odds.chance * (in_discard + odds.drawn_jacks * for_each_drawn_jack)
        return NOBS_POINTS * chance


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
