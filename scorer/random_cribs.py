"""This module gives the exact mean of a crib whose other cards are drawn at random."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, prod

from scorer.cards import Card, Rank
from scorer.show import rank_points
from scorer.suits import NOBS_POINTS, is_nobs


class RandomCribs:
    """This averages over the cribs that the unseen cards complete, each as likely as the next.

    `draw_size` is how many unseen cards complete a crib, counting the starter.
    """

    def __init__(self, unseen: Sequence[Card], draw_size: int) -> None:
        self._unseen = unseen
        self._draw_size = draw_size
        unseen_by_rank = Counter(card.rank for card in unseen)
        # Draws with the same ranks score alike, so each set of ranks is counted only once.
        self._ways_by_draw: dict[tuple[Rank, ...], int] = {}
        for draw in combinations_with_replacement(Rank, draw_size):
            ways = prod(comb(unseen_by_rank[rank], draw.count(rank)) for rank in set(draw))
            if ways:
                self._ways_by_draw[draw] = ways

    def mean(self, discard: Sequence[Card]) -> float:
        """Return the mean score of a crib that holds these cards."""
        suit_points = self._mean_flush_points(discard) + self._mean_nobs_points(discard)
        return self.mean_rank_points(discard) + suit_points

    def mean_rank_points(self, discard: Sequence[Card]) -> float:
        """Return the mean of the crib's fifteens, pairs and runs."""
        discard_ranks = tuple(card.rank for card in discard)
        points = sum(
            ways * rank_points(tuple(sorted(discard_ranks + draw)))
            for draw, ways in self._ways_by_draw.items()
        )
        return points / comb(len(self._unseen), self._draw_size)

    def _mean_flush_points(self, discard: Sequence[Card]) -> float:
        if len({card.suit for card in discard}) > 1:
            return 0.0
        same_suit = sum(card.suit == discard[0].suit for card in self._unseen)
        chance = comb(same_suit, self._draw_size) / comb(len(self._unseen), self._draw_size)
        return chance * (len(discard) + self._draw_size)

    def _mean_nobs_points(self, discard: Sequence[Card]) -> float:
        """Average over the starters, whose jack may be in the discard or among the unseen."""
        unseen_jacks = [card for card in self._unseen if card.rank == Rank.JACK]
        chance_in_crib = (self._draw_size - 1) / (len(self._unseen) - 1)
        summed_chances = 0.0
        for starter in self._unseen:
            if any(is_nobs(card, starter) for card in discard):
                summed_chances += 1
            elif any(is_nobs(jack, starter) for jack in unseen_jacks if jack != starter):
                summed_chances += chance_in_crib
        return NOBS_POINTS * summed_chances / len(self._unseen)
