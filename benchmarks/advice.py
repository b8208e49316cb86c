"""Skilled advice against published means, and against the other advice: python -m benchmarks.advice

The deals are simulated. Both advices get the same six cards, opponents and starters.
"""

import json
import sys
from importlib.resources import files
from statistics import mean

import numpy as np

from benchmarks.selfplay import dealing
from benchmarks.selfplay.pegging import play
from scorer import Discard, parse_cards, rank_discards
from scorer.cards import DECK
from scorer.skilled import TABLES, SkilledCribs
from vision.affine import Array

# Michael Schell's means, for one's own crib and the opponent's.
PUBLISHED = {"5H 5S": (8.8, 9.4), "7H 8S": (6.5, 7.6), "TH KS": (2.8, 3.9)}
MAX_GAP = 0.3
_DEALS, _OPPONENTS, _SEED = 1500, 200, 1


def crib_means(text: str) -> list[float]:
    cards = parse_cards(text)
    unseen = [card for card in DECK if card not in cards]
    return [SkilledCribs(unseen, dealer).mean(cards) for dealer in (True, False)]


def mean_gap() -> float:
    pairs = [zip(crib_means(text), means, strict=True) for text, means in PUBLISHED.items()]
    return mean(abs(ours - theirs) for pair in pairs for ours, theirs in pair)


def _opponents_tables(dealer: bool) -> tuple[Array, Array]:
    tables = json.loads(files("scorer").joinpath(TABLES).read_bytes())
    us, them = ("dealer", "pone") if dealer else ("pone", "dealer")
    crib = dealing.crib_means(dealing.by_ranks(np.array(tables[f"{us}_lays_away"]), 2))
    return -crib if dealer else crib, dealing.by_ranks(np.array(tables[f"{them}_play"]), 4)


def _points(option: Discard, kept: Array, away: Array, starters: Array, dealer: bool) -> float:
    """Our hand, the crib and the play, less theirs. Their hand is the same whatever we keep."""
    keep, discard = (
        np.tile([DECK.index(card) for card in cards], (len(kept), 1))
        for cards in (option.keep, option.discard)
    )
    pegged = play(kept // 4, keep // 4)[0] if dealer else play(keep // 4, kept // 4)[0]
    dealers = dealing.show(np.hstack([discard, away]), starters, True) + pegged[:, 1] - pegged[:, 0]
    return float((dealing.show(keep, starters, False) + (dealers if dealer else -dealers)).mean())


def main() -> int:
    for text, (own, theirs) in PUBLISHED.items():
        ours = crib_means(text)
        print(f"{text}: {ours[0]:.2f} and {ours[1]:.2f}, against {own} and {theirs}")
    print(f"They differ by {mean_gap():.2f} on average.")
    rng, gains = np.random.default_rng(_SEED), np.zeros(_DEALS)
    tables = {dealer: _opponents_tables(dealer) for dealer in (True, False)}
    differing = 0
    for deal in range(_DEALS):
        pack, dealer = rng.permutation(len(DECK)), deal % 2 == 0
        cards = [DECK[n] for n in pack[:6]]
        old, new = (rank_discards(cards, dealer=dealer, skilled=s)[0] for s in (False, True))
        if old.keep != new.keep:
            rest = rng.permuted(np.tile(pack[6:], (_OPPONENTS, 1)), axis=1)
            dealt, starters = rest[:, :6], rest[:, 6]
            kept, away = dealing.lay_away(dealt, dealing.hand_means(dealt), *tables[dealer])
            before, after = (_points(o, kept, away, starters, dealer) for o in (old, new))
            gains[deal], differing = after - before, differing + 1
    error = gains.std(ddof=1) / _DEALS**0.5
    print(f"The first choice differs in {differing} of {_DEALS} deals.")
    print(f"Skilled advice gains {gains.mean():.3f} points a deal, standard error {error:.3f}.")
    return int(mean_gap() > MAX_GAP or gains.mean() < 2 * error)


if __name__ == "__main__":
    sys.exit(main())
