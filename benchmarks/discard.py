"""Discard advice against counting every crib: python -m benchmarks.discard"""

import time
from collections.abc import Sequence
from itertools import combinations

from scorer import Card, count_show, discard, parse_cards
from scorer.cards import DECK
from scorer.show import rank_points


def brute_force(cards: Sequence[Card], laid_away: Sequence[Card]) -> tuple[list[int], float]:
    """The kept hand's total for each starter, and the mean crib, by counting every deal."""
    unseen = [card for card in DECK if card not in cards]
    keep = [card for card in cards if card not in laid_away]
    cribs = [
        count_show((*laid_away, *rest), starter, crib=True).total
        for starter in unseen
        for rest in combinations([card for card in unseen if card != starter], 4 - len(laid_away))
    ]
    return [count_show(keep, starter).total for starter in unseen], sum(cribs) / len(cribs)


def main() -> None:
    for text in ("2C 5H 6S 9D JH KC", "2C 5H 6S 9D JH"):
        cards = parse_cards(text)
        rank_points.cache_clear()
        began = time.perf_counter()
        options = discard.rank_discards(cards, dealer=True)
        advised = time.perf_counter()
        gap = max(abs(brute_force(cards, o.discard)[1] - o.crib) for o in options)
        quick, slow = advised - began, time.perf_counter() - advised
        print(
            f"{text}: advice {quick * 1000:.0f} ms, brute force {slow:.1f} s, "
            f"{slow / quick:.0f} times as fast, largest difference {gap:.0e}"
        )


if __name__ == "__main__":
    main()
