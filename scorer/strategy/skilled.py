"""This module models a good opponent in two-player six-card, in the crib and in the play."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import comb, prod

from scorer.cards import AnyCard, Card, Rank, RankOnly, Suit
from scorer.rules import STANDARD
from scorer.strategy.cribs import Cribs, StarterOdds, number_draws
from scorer.strategy.odds import Odds
from scorer.strategy.tables import Ranks, role_name, table_by_ranks
from scorer.strategy.unseen import Unseen

_DISCARD_SIZE = 2


def play_points(keep: Sequence[AnyCard], dealer: bool) -> float:
    """Return the mean of what these cards peg in the play, less what the opponent pegs."""
    table = table_by_ranks(f"{role_name(dealer)}_play", STANDARD.hand_size)
    points: float = table[tuple(sorted(card.rank for card in keep))]
    return points or 0.0  # The tables were rounded, which left some entries as -0.0.


@cache
def _not_kept_chances(theirs: Ranks, dealer: bool) -> dict[Rank, float]:
    """Return the chance that a card of each rank is not among the four that the opponent kept.

    `theirs` is what the opponent laid away, and `dealer` says that we deal.
    """
    kept = table_by_ranks(f"{role_name(not dealer)}_keeps_beside", _DISCARD_SIZE)[theirs]
    return {rank: 1 - chance for rank, chance in zip(Rank, kept, strict=True)}


def _their_discard_chances(unseen: Unseen, dealer: bool) -> dict[Ranks, float]:
    """Return the chance that the opponent lays away each two ranks. `dealer` says that we deal.

    A discard is less likely if we hold its cards, and also if we hold those that are kept with it.
    """
    counts = unseen.count_by_rank
    preferences = table_by_ranks(f"{role_name(not dealer)}_lays_away", _DISCARD_SIZE)
    ours = {rank: len(Suit) - count for rank, count in counts.items() if count < len(Suit)}
    weights = {}
    for ranks, preference in preferences.items():
        first, second = ranks
        ways = comb(counts[first], 2) if first == second else counts[first] * counts[second]
        if ways:
            not_kept = _not_kept_chances(ranks, dealer)
            ours_not_kept = prod(not_kept[rank] ** held for rank, held in ours.items())
            weights[ranks] = ways * preference * ours_not_kept
    total_weight = sum(weights.values())
    return {ranks: weight / total_weight for ranks, weight in weights.items()}


def _starter_chances(unseen: Unseen, theirs: Ranks, dealer: bool) -> dict[Rank, float]:
    """Return the chance of each starter, which is none of the six that the opponent was dealt."""
    weights = {
        rank: (unseen.count_by_rank[rank] - theirs.count(rank)) * not_kept
        for rank, not_kept in _not_kept_chances(theirs, dealer).items()
    }
    total_weight = sum(weights.values())
    return {rank: weight / total_weight for rank, weight in weights.items() if weight}


class SkilledCribs(Cribs):
    """These cribs are completed by a good opponent's discard and the starter.

    `dealer` says that the crib is ours. `unnamed` and `ranks_alone` are as `Unseen` takes them.
    """

    def __init__(
        self, unnamed: Sequence[Card], dealer: bool, ranks_alone: Sequence[RankOnly] = ()
    ) -> None:
        unseen = Unseen(unnamed, ranks_alone)
        draw_chances: dict[Ranks, float] = defaultdict(float)
        starter_chances: dict[Rank, float] = defaultdict(float)
        self._draws_by_starter: dict[Rank, list[tuple[int, float]]] = defaultdict(list)
        positions = number_draws(_DISCARD_SIZE + 1)
        jacks_by_starter: dict[Rank, float] = defaultdict(float)
        for theirs, their_chance in _their_discard_chances(unseen, dealer).items():
            for starter, starter_chance in _starter_chances(unseen, theirs, dealer).items():
                if chance := their_chance * starter_chance:
                    draw = tuple(sorted((*theirs, starter)))
                    draw_chances[draw] += chance
                    self._draws_by_starter[starter].append((positions[draw], chance))
                    starter_chances[starter] += chance
                    jacks_by_starter[starter] += chance * theirs.count(Rank.JACK)
        starters = {
            rank: StarterOdds(chance, drawn_jacks=jacks_by_starter[rank] / chance)
            for rank, chance in starter_chances.items()
        }
        super().__init__(unseen, draw_chances, starters)

    def odds_by_starter(self, discard: Sequence[AnyCard]) -> dict[Rank, Odds]:
        """Return the chance of each score, given each starter.

        Nobs and the rare flush are spread thin, as a chance of one more point.
        """
        points = self._points_in_order(discard)
        most = max(points)
        flush = self._mean_flush_points(discard)
        nobs = self._mean_nobs_points(discard)
        no_jack = sum(odds.chance for rank, odds in self._starters.items() if rank != Rank.JACK)
        by_starter: dict[Rank, Odds] = {}
        for starter, draws in self._draws_by_starter.items():
            extra = flush if starter == Rank.JACK else flush + nobs / no_jack
            weights = [0.0] * (most + 2)
            for position, chance in draws:
                weights[points[position]] += chance
            scale = 1 / self._starters[starter].chance
            by_starter[starter] = [
                scale * (weight + extra * (one_less - weight))
                for one_less, weight in pairwise([0.0, *weights])
            ]
        return by_starter
