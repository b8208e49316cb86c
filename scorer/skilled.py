"""This module models a good opponent in two-player six-card, in the crib and in the play.

The tables in skilled.json come from self-play: `python -m benchmarks.selfplay` writes them.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from math import comb

from scorer.cards import AnyCard, Card, Rank, RankOnly
from scorer.cribs import Cribs, Ranks, StarterOdds
from scorer.rules import STANDARD
from scorer.unseen import Unseen

TABLES = "skilled.json"


@cache
def _load_table(name: str, size: int) -> dict[Ranks, float]:
    """Read a table, which lists a number for every set of ranks from all aces to all kings."""
    numbers = json.loads(files("scorer").joinpath(TABLES).read_bytes())[name]
    return dict(zip(combinations_with_replacement(Rank, size), numbers, strict=True))


def play_points(keep: Sequence[AnyCard], dealer: bool) -> float:
    """Return the mean of what these cards peg in the play, less what the opponent pegs."""
    table = _load_table("dealer_play" if dealer else "pone_play", STANDARD.hand_size)
    points = table[tuple(sorted(card.rank for card in keep))]
    return points or 0.0  # The tables were rounded, which left some entries as -0.0.


def _their_discard_chances(unseen: Unseen, dealer: bool) -> dict[Ranks, float]:
    """Return the chance that the opponent lays away each two ranks. `dealer` says that we deal."""
    counts = unseen.count_by_rank
    preferences = _load_table("pone_lays_away" if dealer else "dealer_lays_away", 2)
    weights = {}
    for ranks, preference in preferences.items():
        first, second = ranks
        ways = comb(counts[first], 2) if first == second else counts[first] * counts[second]
        if ways:
            weights[ranks] = ways * preference
    total_weight = sum(weights.values())
    return {ranks: weight / total_weight for ranks, weight in weights.items()}


class SkilledCribs(Cribs):
    """These cribs are completed by a good opponent's discard and a random starter.

    `dealer` says that the crib is ours. `unnamed` and `ranks_alone` are as `Unseen` takes them.
    """

    def __init__(
        self, unnamed: Sequence[Card], dealer: bool, ranks_alone: Sequence[RankOnly] = ()
    ) -> None:
        unseen = Unseen(unnamed, ranks_alone)
        draw_chances: dict[Ranks, float] = defaultdict(float)
        starter_chances: dict[Rank, float] = defaultdict(float)
        jacks_by_starter: dict[Rank, float] = defaultdict(float)
        for theirs, their_chance in _their_discard_chances(unseen, dealer).items():
            for starter, count in unseen.count_by_rank.items():
                starters_left = count - theirs.count(starter)
                chance = their_chance * starters_left / (unseen.size - len(theirs))
                if chance:
                    draw_chances[tuple(sorted((*theirs, starter)))] += chance
                    starter_chances[starter] += chance
                    jacks_by_starter[starter] += chance * theirs.count(Rank.JACK)
        starters = {
            rank: StarterOdds(chance, drawn_jacks=jacks_by_starter[rank] / chance)
            for rank, chance in starter_chances.items()
        }
        super().__init__(unseen, draw_chances, starters)
