"""Check the tables against published figures: python -m benchmarks.advice [CRIB_TABLES.json]

The file is other people's data, and is not part of the project. It maps each author to `own` and
`theirs`, which each list 91 mean cribs in the order A-A, A-2 and so on to K-K.
"""

import json
import sys
from itertools import combinations_with_replacement
from pathlib import Path
from statistics import fmean

from scorer import Card, Rank, Suit
from scorer.cards import DECK
from scorer.strategy.chances import dealer_chance
from scorer.strategy.skilled import SkilledCribs

# These are published chances for the dealer, when both players have the same score.
PUBLISHED_CHANCES = {0: 0.5575, 60: 0.55, 90: 0.50, 100: 0.77, 110: 0.57, 115: 0.23, 120: 0.65}


def average_crib(first: Rank, second: Rank, dealer: bool) -> float:
    """Return the mean crib of two cards of different suits. `dealer` says that it is ours."""
    cards = [Card(first, Suit.CLUBS), Card(second, Suit.HEARTS)]
    return SkilledCribs([card for card in DECK if card not in cards], dealer).mean(cards)


def _compare_cribs(published: dict[str, dict[str, list[float]]]) -> None:
    pairs = list(combinations_with_replacement(Rank, 2))
    for crib, dealer in (("own", True), ("theirs", False)):
        ours = [average_crib(*pair, dealer) for pair in pairs]
        for author, tables in published.items():
            gaps = [mine - theirs for mine, theirs in zip(ours, tables[crib], strict=True)]
            print(
                f"{author}, {crib}: ours differ by {fmean(map(abs, gaps)):.3f} on average, "
                f"by {fmean(gaps):+.3f} with the sign, and by {max(map(abs, gaps)):.2f} at most"
            )


def main() -> None:
    for score, published in PUBLISHED_CHANCES.items():
        print(f"At {score} all: {dealer_chance(score, score):.1%}, against {published:.1%}")
    for path in sys.argv[1:]:
        _compare_cribs(json.loads(Path(path).read_bytes()))


if __name__ == "__main__":
    main()
