"""Time discard advice against counting every crib: python -m benchmarks.discard"""

import time
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from scorer import Card, count_show, rank_discards
from scorer.cards import DECK, AnyCard, parse_suited_cards
from scorer.rules import STANDARD
from scorer.show import rank_points

_DEALS = ("2C 5H 6S 9D JH KC", "2C 5H 6S 9D JH")


def average_every_crib(dealt: Sequence[Card], laid_away: Sequence[AnyCard]) -> float:
    """Return the mean crib of a discard, by counting every crib with every starter."""
    unseen = [card for card in DECK if card not in dealt]
    cards_to_add = STANDARD.crib_size - len(laid_away)
    return fmean(
        count_show((*laid_away, *others), starter, crib=True).total
        for starter in unseen
        for others in combinations([card for card in unseen if card != starter], cards_to_add)
    )


def main() -> None:
    """Print both times for each deal, and the largest difference between their means."""
    for deal in _DEALS:
        cards = parse_suited_cards(deal)
        rank_points.cache_clear()
        start = time.perf_counter()
        options = rank_discards(cards, dealer=True)
        advice_seconds = time.perf_counter() - start

        start = time.perf_counter()
        gaps = [abs(average_every_crib(cards, option.discard) - option.crib) for option in options]
        brute_force_seconds = time.perf_counter() - start
        print(
            f"{deal}: advice {advice_seconds * 1000:.0f} ms, "
            f"brute force {brute_force_seconds:.1f} s, "
            f"{brute_force_seconds / advice_seconds:.0f} times as fast, "
            f"largest difference {max(gaps):.0e}"
        )


if __name__ == "__main__":
    main()
