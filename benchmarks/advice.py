"""Measure skilled advice: python -m benchmarks.advice

Its crib means are compared with published ones. Its first choice is then compared with that of the
plain advice in simulated deals, where both get the same six cards, opponents and starters.
"""

import json
import sys
from importlib.resources import files
from statistics import mean

import numpy as np

from benchmarks.selfplay import SUIT_COUNT, dealing
from benchmarks.selfplay.dealing import DEAL_SIZE, DISCARD_SIZE, HAND_SIZE
from benchmarks.selfplay.pegging import DEALER, PONE, simulate_play
from scorer import Discard, parse_cards, rank_discards
from scorer.cards import DECK, codes
from scorer.skilled import TABLES, SkilledCribs
from vision.affine import Array

# These are Michael Schell's means for three discards, to one's own crib and to the opponent's.
PUBLISHED = {"5H 5S": (8.8, 9.4), "7H 8S": (6.5, 7.6), "TH KS": (2.8, 3.9)}
MAX_MEAN_GAP = 0.3  # points
_MIN_GAIN = 2  # standard errors
_DEAL_COUNT = 1500
_OPPONENTS_PER_DEAL = 200
_SEED = 1


def average_cribs(discard: str) -> list[float]:
    """Return the mean crib of these two cards, in our own crib and then in the opponent's."""
    cards = parse_cards(discard)
    unseen = [card for card in DECK if card not in cards]
    return [SkilledCribs(unseen, dealer).mean(cards) for dealer in (True, False)]


def measure_mean_gap() -> float:
    """Return how far our crib means are from the published ones, on average."""
    return mean(
        abs(ours - published)
        for discard, published_means in PUBLISHED.items()
        for ours, published in zip(average_cribs(discard), published_means, strict=True)
    )


def _load_opponent_tables(dealer: bool) -> tuple[Array, Array]:
    """Return the crib and play tables that the opponent lays away by. `dealer` says we deal."""
    tables = json.loads(files("scorer").joinpath(TABLES).read_bytes())
    our_role, their_role = ("dealer", "pone") if dealer else ("pone", "dealer")
    our_preference = dealing.expand_table(np.array(tables[f"{our_role}_lays_away"]), DISCARD_SIZE)
    crib_means = dealing.average_cribs(our_preference)
    play_table = dealing.expand_table(np.array(tables[f"{their_role}_play"]), HAND_SIZE)
    return -crib_means if dealer else crib_means, play_table


def _average_net_points(
    option: Discard, their_hands: Array, their_discards: Array, starters: Array, dealer: bool
) -> float:
    """Return our mean gain from our hand, the crib and the play, against these opponents.

    Their hand is left out, because it is the same whatever we keep.
    """
    deck = codes(DECK)
    repeats = (len(their_hands), 1)
    our_hands = np.tile([deck.index(code) for code in codes(option.keep)], repeats)
    our_discards = np.tile([deck.index(code) for code in codes(option.discard)], repeats)
    pone_hands, dealer_hands = (their_hands, our_hands) if dealer else (our_hands, their_hands)
    pegged, _ = simulate_play(pone_hands // SUIT_COUNT, dealer_hands // SUIT_COUNT)
    cribs = dealing.count_shows(np.hstack([our_discards, their_discards]), starters, crib=True)
    dealer_gains = cribs + pegged[:, DEALER] - pegged[:, PONE]
    hands = dealing.count_shows(our_hands, starters, crib=False)
    return float((hands + dealer_gains if dealer else hands - dealer_gains).mean())


def _simulate_gains() -> tuple[Array, int]:
    """Return what skilled advice gains in each deal, and in how many deals its choice differs."""
    rng = np.random.default_rng(_SEED)
    opponent_tables = {dealer: _load_opponent_tables(dealer) for dealer in (True, False)}
    gains = np.zeros(_DEAL_COUNT)
    differing = 0
    for deal in range(_DEAL_COUNT):
        dealer = deal % 2 == 0
        pack = rng.permutation(len(DECK))
        cards = [DECK[position] for position in pack[:DEAL_SIZE]]
        plain = rank_discards(cards, dealer=dealer)[0]
        skilled = rank_discards(cards, dealer=dealer, skilled=True)[0]
        if plain.keep == skilled.keep:
            continue
        differing += 1
        unseen = rng.permuted(np.tile(pack[DEAL_SIZE:], (_OPPONENTS_PER_DEAL, 1)), axis=1)
        dealt = unseen[:, :DEAL_SIZE]
        starters = unseen[:, DEAL_SIZE]
        hand_means = dealing.average_hands(dealt)
        kept, laid_away = dealing.lay_away(dealt, hand_means, *opponent_tables[dealer])
        plain_points = _average_net_points(plain, kept, laid_away, starters, dealer)
        skilled_points = _average_net_points(skilled, kept, laid_away, starters, dealer)
        gains[deal] = skilled_points - plain_points
    return gains, differing


def main() -> int:
    """Print both comparisons, and return 1 if either falls short."""
    for discard, (published_own, published_other) in PUBLISHED.items():
        own_crib, other_crib = average_cribs(discard)
        print(
            f"{discard}: {own_crib:.2f} and {other_crib:.2f}, "
            f"against {published_own} and {published_other}"
        )
    mean_gap = measure_mean_gap()
    print(f"They differ by {mean_gap:.2f} on average.")

    gains, differing = _simulate_gains()
    error = gains.std(ddof=1) / _DEAL_COUNT**0.5
    print(f"The first choice differs in {differing} of {_DEAL_COUNT} deals.")
    print(f"Skilled advice gains {gains.mean():.3f} points a deal, standard error {error:.3f}.")
    return 1 if mean_gap > MAX_MEAN_GAP or gains.mean() < _MIN_GAIN * error else 0


if __name__ == "__main__":
    sys.exit(main())
