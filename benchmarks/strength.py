"""Play the advice against release 0.2.0's: python -m benchmarks.strength [--pairs N]

Each pair is two games of the same deals, with the seats swapped. The advice lays away by the score
and lays what `cribsnap lay` says from its cards and the pile. Its opponent lays away by the tables
of that release's skilled advice, and pegs greedily.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean, stdev

import numpy as np

from benchmarks.games import Cards, Player, lay_greedily, play_game
from benchmarks.selfplay import RANK_COUNT, dealing
from benchmarks.selfplay.dealing import DISCARD_SIZE, HAND_SIZE
from scorer import Card, rank_discards
from scorer.cards import DECK, AnyCard
from scorer.strategy.lay import rank_lays
from scorer.strategy.sight import Sight
from scorer.strategy.tables import role_name
from vision.image.affine import Array

_RELEASED_TABLES = Path(__file__).with_name("skilled-0.2.0.json")
_MIN_WIN_RATE = 0.55


@cache
def _load_released_tables(dealer: bool) -> tuple[Array, Array]:
    """Return the crib and play tables by which the release laid away in one role."""
    tables = json.loads(_RELEASED_TABLES.read_bytes())
    theirs = np.array(tables[f"{role_name(not dealer)}_lays_away"])
    nothing_kept = np.zeros((RANK_COUNT,) * (DISCARD_SIZE + 1))
    cribs = dealing.average_cribs(dealing.expand_table(theirs, DISCARD_SIZE), nothing_kept)
    play = dealing.expand_table(np.array(tables[f"{role_name(dealer)}_play"]), HAND_SIZE)
    return cribs if dealer else -cribs, play


def _lay_away_as_released(dealt: Sequence[Card], dealer: bool, _: tuple[int, int]) -> Cards:
    cards = np.array([[DECK.index(card) for card in dealt]])
    tables = _load_released_tables(dealer)
    __, laid_away = dealing.lay_away(cards, dealing.average_hands(cards), *tables)
    return [DECK[position] for position in laid_away[0]]


def _lay_away_as_advised(dealt: Sequence[Card], dealer: bool, score: tuple[int, int]) -> Cards:
    return rank_discards(dealt, dealer=dealer, score=score)[0].discard


def _lay_as_advised(held: Cards, pile: Cards) -> AnyCard:
    return rank_lays(Sight.from_pile(held, pile))[0].card


ADVISED = Player(_lay_away_as_advised, _lay_as_advised)
RELEASED = Player(_lay_away_as_released, lay_greedily)


def main() -> int:
    """Print the share of games that the advice wins, and return 1 if it is too small."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=600)
    shares = []
    for seed in range(parser.parse_args().pairs):
        winner_dealing_first, _ = play_game([ADVISED, RELEASED], seed)
        winner_dealing_second, _ = play_game([RELEASED, ADVISED], seed)
        shares.append(fmean([winner_dealing_first == 0, winner_dealing_second == 1]))
    error = stdev(shares) / len(shares) ** 0.5
    print(f"Of {len(shares)} pairs, the advice wins both games in {shares.count(1)}", end=" ")
    print(f"and loses both in {shares.count(0)}.")
    print(f"It wins {fmean(shares):.1%} of games, with a standard error of {error:.1%}.")
    return 1 if fmean(shares) < _MIN_WIN_RATE else 0


if __name__ == "__main__":
    sys.exit(main())
