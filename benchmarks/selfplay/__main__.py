"""Write scorer/skilled.json from self-play: python -m benchmarks.selfplay [--seed N]

Each round, both players lay away their best against the last round's tables. What they laid away,
and how every hand then fares in the play against what they kept, are the next round's tables.
"""

import argparse
import json
from pathlib import Path

import numpy as np

import scorer
from benchmarks.selfplay import RANK_COUNT, SUIT_COUNT, dealing
from benchmarks.selfplay.dealing import DEAL_SIZE, DISCARD_SIZE, HAND_SIZE
from benchmarks.selfplay.pegging import DEALER, PONE, simulate_play
from scorer.cards import DECK
from scorer.skilled import TABLES
from vision.affine import Array

_DEAL_COUNT = 200_000
_OPPONENTS_BY_ROUND = (40, 40, 80, 600)  # Every hand plays against so many hands in each round.
_OPPONENT_OF = {"pone": "dealer", "dealer": "pone"}
_ROLES = tuple(_OPPONENT_OF)


def _measure_preference(laid_away: Array) -> Array:
    """Return how often each two ranks were laid away, scaled so that chance alone would give 1."""
    counts = np.zeros((RANK_COUNT, RANK_COUNT))
    np.add.at(counts, tuple(laid_away.T // SUIT_COUNT), 1)
    ways_to_draw = SUIT_COUNT**2 - SUIT_COUNT * np.eye(RANK_COUNT)
    in_either_order = counts + counts.T
    return np.asarray(in_either_order / ways_to_draw * ways_to_draw.sum() / in_either_order.sum())


def _measure_play(role: str, opponents: Array) -> Array:
    """Return the mean of what each hand pegs in this role, less what its opponents peg."""
    hands = dealing.list_rank_sets(HAND_SIZE)
    ours = hands.repeat(len(opponents), axis=0)
    theirs = np.tile(opponents, (len(hands), 1))

    # Every hand meets the same opponents, each weighted by how likely our cards leave theirs.
    same_rank_in_ours = (ours[:, None, :] == theirs[:, :, None]).sum(axis=2)
    same_rank_earlier_in_theirs = np.tril(theirs[:, None, :] == theirs[:, :, None], -1).sum(axis=2)
    left_in_pack = SUIT_COUNT - same_rank_earlier_in_theirs
    weights = ((left_in_pack - same_rank_in_ours).clip(min=0) / left_in_pack).prod(axis=1)
    is_possible = weights > 0

    gains = np.zeros(len(ours))
    if role == "pone":
        pegged, _ = simulate_play(ours[is_possible], theirs[is_possible])
        gains[is_possible] = pegged[:, PONE] - pegged[:, DEALER]
    else:
        pegged, _ = simulate_play(theirs[is_possible], ours[is_possible])
        gains[is_possible] = pegged[:, DEALER] - pegged[:, PONE]
    shape = (len(hands), len(opponents))
    return np.asarray(np.average(gains.reshape(shape), axis=1, weights=weights.reshape(shape)))


def _sample_evenly(kept: Array, count: int) -> Array:
    """Take hands at even steps through the sorted list, which varies less than a random sample."""
    ranks = np.sort(kept // SUIT_COUNT, axis=1)
    ordered = ranks[np.lexsort(ranks.T[::-1])]
    midpoints = (np.arange(count) + 0.5) * len(ordered) / count
    return np.asarray(ordered[midpoints.astype(int)])


def build_tables(
    seed: int,
    deal_count: int = _DEAL_COUNT,
    opponents_by_round: tuple[int, ...] = _OPPONENTS_BY_ROUND,
) -> dict[str, list[float]]:
    """Run the rounds of self-play, and return the tables as skilled.json holds them."""
    packs = np.random.default_rng(seed).random((deal_count, len(DECK))).argsort(axis=1)
    dealt = packs[:, :DEAL_SIZE]
    hand_means = dealing.average_hands(dealt)
    preferences = {role: np.ones((RANK_COUNT, RANK_COUNT)) for role in _ROLES}
    play_gains = {role: np.zeros(len(dealing.list_rank_sets(HAND_SIZE))) for role in _ROLES}
    for opponent_count in opponents_by_round:
        for role, opponent in _OPPONENT_OF.items():
            crib_means = dealing.average_cribs(preferences[opponent])
            crib_table = crib_means if role == "dealer" else -crib_means
            play_table = dealing.expand_table(play_gains[role], HAND_SIZE)
            kept, laid_away = dealing.lay_away(dealt, hand_means, crib_table, play_table)
            preferences[role] = _measure_preference(laid_away)
            play_gains[opponent] = _measure_play(opponent, _sample_evenly(kept, opponent_count))

    tables = {f"{role}_play": play_gains[role].round(2).tolist() for role in _ROLES}
    for role in _ROLES:
        preference = dealing.look_up(preferences[role], dealing.list_rank_sets(DISCARD_SIZE))
        tables[f"{role}_lays_away"] = preference.round(3).tolist()
    return tables


def main() -> None:
    """Write the tables, one to a line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    lines = [
        f'"{name}": {json.dumps(numbers, separators=(",", ":"))}'
        for name, numbers in build_tables(parser.parse_args().seed).items()
    ]
    Path(scorer.__file__).with_name(TABLES).write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
