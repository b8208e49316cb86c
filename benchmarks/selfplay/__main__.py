"""Write scorer/skilled.json from self-play: python -m benchmarks.selfplay [--seed N]

Each round, both players lay away their best against the last round's tables. What they laid away,
and how every hand then fares in the play against what they kept, are the next round's tables.
"""

import argparse
import json
from pathlib import Path

import numpy as np

import scorer
from benchmarks.selfplay import dealing
from benchmarks.selfplay.pegging import RANKS, play
from scorer.cards import DECK
from scorer.skilled import TABLES
from vision.affine import Array

_DEALS = 200_000
_OPPONENTS = (40, 40, 80, 600)  # hands that each hand plays against, in each round
_PARTS = {"pone": -1, "dealer": 1}  # and the sign of the crib to each
_OTHER = {"pone": "dealer", "dealer": "pone"}


def _liking(laid_away: Array) -> Array:
    """How often two cards of each pair of ranks are laid away, where chance alone would be 1."""
    counts = np.zeros((RANKS, RANKS))
    np.add.at(counts, tuple(laid_away.T // 4), 1)
    ways = 16 - 4 * np.eye(RANKS)
    return np.asarray((counts + counts.T) / ways * ways.sum() / (2 * len(laid_away)))


def _play_table(part: str, opponents: Array) -> Array:
    """Every hand meets the same opponents, weighted by how likely its own cards leave them."""
    hands = dealing.rank_sets(4)
    own, other = hands.repeat(len(opponents), axis=0), np.tile(opponents, (len(hands), 1))
    in_hand = (own[:, None, :] == other[:, :, None]).sum(axis=2)
    before = np.tril(other[:, None, :] == other[:, :, None], -1).sum(axis=2)
    weights = ((4 - before - in_hand).clip(min=0) / (4 - before)).prod(axis=1)
    gains, possible = np.zeros(len(own)), weights > 0
    pair = (own, other) if part == "pone" else (other, own)
    pegged = play(pair[0][possible], pair[1][possible])[0]
    gains[possible] = _PARTS[part] * (pegged[:, 1] - pegged[:, 0])
    shape = len(hands), len(opponents)
    return np.asarray(np.average(gains.reshape(shape), axis=1, weights=weights.reshape(shape)))


def _evenly(kept: Array, count: int) -> Array:
    """Hands at even steps through the sorted list, which vary less than a random few."""
    ranks = np.sort(kept // 4, axis=1)
    ordered = ranks[np.lexsort(ranks.T[::-1])]
    return np.asarray(ordered[((np.arange(count) + 0.5) * len(ordered) / count).astype(int)])


def tables(
    seed: int, deals: int = _DEALS, rounds: tuple[int, ...] = _OPPONENTS
) -> dict[str, list[float]]:
    dealt = np.random.default_rng(seed).random((deals, len(DECK))).argsort(axis=1)[:, :6]
    hands = dealing.hand_means(dealt)
    liking = {part: np.ones((RANKS, RANKS)) for part in _PARTS}
    gains = {part: np.zeros(len(dealing.rank_sets(4))) for part in _PARTS}
    for opponents in rounds:
        for part, sign in _PARTS.items():
            crib = sign * dealing.crib_means(liking[_OTHER[part]])
            kept, away = dealing.lay_away(dealt, hands, crib, dealing.by_ranks(gains[part], 4))
            liking[part] = _liking(away)
            gains[_OTHER[part]] = _play_table(_OTHER[part], _evenly(kept, opponents))
    found = {f"{part}_play": gains[part].round(2).tolist() for part in _PARTS}
    for part in _PARTS:
        found[f"{part}_lays_away"] = (
            dealing.look_up(liking[part], dealing.rank_sets(2)).round(3).tolist()
        )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    lines = [
        f'"{name}": {json.dumps(numbers, separators=(",", ":"))}'
        for name, numbers in tables(parser.parse_args().seed).items()
    ]
    Path(scorer.__file__).with_name(TABLES).write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
