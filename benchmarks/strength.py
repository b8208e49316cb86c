"""Play the advice against another checkout's: python -m benchmarks.strength CHECKOUT [--pairs N]

Each pair is two games of the same deals, with the seats swapped. Both sides lay away by the score.
This one lays by the score too, and the other for the most points, which every version can do.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.games import Cards, Player, play_game
from scorer.cards import AnyCard, codes, parse_any_card

# Two versions of one package cannot share a process, so each answers a line at a time in its own.
_ADVISER = """
import json, sys
from scorer import rank_discards
from scorer.cards import codes, parse_cards as cards
from scorer.strategy import lay
from scorer.strategy.sight import Sight
weigh_lays = getattr(lay, "weigh_lays", None) or lay.rank_lays
for held, pile, dealer, score in map(json.loads, sys.stdin):
    if pile is None:
        best = rank_discards(cards(held), dealer=dealer, score=tuple(score))[0].discard
    else:
        aim = (tuple(score), dealer) if score else ()
        best = [weigh_lays(Sight.from_pile(cards(held), cards(pile)), *aim)[0].card]
    print(json.dumps(codes(best)), flush=True)
"""


class Adviser:
    """This asks one checkout for its advice, and keeps the time that each answer took."""

    def __init__(self, checkout: Path, lays_by_score: bool) -> None:
        self._lays_by_score = lays_by_score
        self._process = subprocess.Popen(
            [sys.executable, "-c", _ADVISER],
            cwd=checkout,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.player = Player(self._lay_away, self._lay)

    def _ask(self, choice: str, *question: object) -> list[AnyCard]:
        assert self._process.stdin
        assert self._process.stdout
        start = time.perf_counter()
        print(json.dumps(question), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        self.seconds[choice].append(time.perf_counter() - start)
        return [parse_any_card(code) for code in answer]

    def _lay_away(self, dealt: Sequence[AnyCard], dealer: bool, score: tuple[int, int]) -> Cards:
        return self._ask("discard", codes(dealt), None, dealer, score)

    def _lay(self, held: Cards, pile: Cards, dealer: bool, score: tuple[int, int]) -> AnyCard:
        aim = score if self._lays_by_score else None
        return self._ask("lay", codes(held), codes(pile), dealer, aim)[0]


def main() -> int:
    """Print the share of games that the advice wins, and return 1 if it is plainly the weaker."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--pairs", type=int, default=600)
    args = parser.parse_args()
    ours, theirs = Adviser(Path(__file__).parents[1], True), Adviser(args.checkout, False)
    shares = []
    for seed in range(args.pairs):
        winner_dealing_first, _ = play_game([ours.player, theirs.player], seed)
        winner_dealing_second, _ = play_game([theirs.player, ours.player], seed)
        shares.append(fmean([winner_dealing_first == 0, winner_dealing_second == 1]))
    error = stdev(shares) / len(shares) ** 0.5
    print(f"Of {len(shares)} pairs, the advice wins both games in {shares.count(1)}", end=" ")
    print(f"and loses both in {shares.count(0)}.")
    print(f"It wins {fmean(shares):.1%} of games, with a standard error of {error:.1%}.")
    for choice, seconds in ours.seconds.items():
        our_ms, their_ms = 1000 * fmean(seconds), 1000 * fmean(theirs.seconds[choice])
        print(f"A {choice} takes {our_ms:.1f} ms, against {their_ms:.1f}.")
    return 1 if fmean(shares) < 0.5 - 2 * error else 0


if __name__ == "__main__":
    sys.exit(main())
