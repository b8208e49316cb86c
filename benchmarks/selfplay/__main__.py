"""Write scorer/strategy/tables.json from self-play: python -m benchmarks.selfplay [--seed N]"""

import argparse
import json
from pathlib import Path

import numpy as np

from benchmarks.selfplay import RANK_COUNT, dealing, outcomes
from benchmarks.selfplay.dealing import DEAL_SIZE, DISCARD_SIZE
from benchmarks.selfplay.habits import Habits, learn_habits, measure_pairs
from benchmarks.selfplay.pegging import DEALER, PONE
from benchmarks.selfplay.piles import CARDS_IN_PLAY
from scorer.cards import DECK
from scorer.strategy import tables
from scorer.strategy.chances import CHANCE_SCALE, COUNTS

_DEAL_COUNT = 200_000
_OPPONENTS_BY_ROUND = (40, 40, 80, 600)  # Every hand plays against so many hands in each round.
_PAIRS = dealing.list_rank_sets(DISCARD_SIZE)


def _role_tables(habits: Habits, deals: outcomes.Deals) -> dict[str, object]:
    """Return the tables of what one role lays away, and of what each of its hands pegs."""
    tilts = outcomes.fit_tilts(outcomes.list_peg_odds(deals, 1), habits.pegged[:, [DEALER, PONE]])
    role = tables.role_name(habits.role == DEALER)
    return {
        f"{role}_lays_away": dealing.look_up(habits.lays_away, _PAIRS).round(3).tolist(),
        f"{role}_keeps_beside": dealing.look_up(habits.keeps_beside, _PAIRS).round(3).tolist(),
        f"{role}_play": habits.play_gains.round(2).tolist(),
        f"{role}_tilts": tilts.round(3).tolist(),
    }


def _deal_tables(deals: outcomes.Deals) -> dict[str, object]:
    """Return the tables of what is kept and scored in a deal, and of who wins."""
    kept = dealing.count_ranks(deals.kept).mean(axis=0)
    kept *= RANK_COUNT / kept.sum()
    kept_together = measure_pairs(deals.kept) / np.outer(kept, kept)
    shows = (deals.pone_hand, deals.dealer_hand, deals.crib)
    return {
        "kept": kept.round(3).tolist(),
        "kept_together": dealing.look_up(kept_together, _PAIRS).round(3).tolist(),
        **{
            name: outcomes.round_chances(np.bincount(points)).tolist()
            for name, points in zip(COUNTS, shows, strict=True)
        },
        "pegs_after_cards": [
            outcomes.list_peg_odds(deals, laid + 1) for laid in range(CARDS_IN_PLAY)
        ],
        "dealer_pegs_out_first": outcomes.measure_races(deals).round(3).tolist(),
        "dealer_wins": (outcomes.solve_chances(deals) * CHANCE_SCALE).round().astype(int).tolist(),
    }


def main() -> None:
    """Write the tables, one to a line, and print what a deal is worth to each player."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    rng = np.random.default_rng(parser.parse_args().seed)
    packs = rng.random((_DEAL_COUNT, len(DECK))).argsort(axis=1)
    roles = learn_habits(packs[:, -DEAL_SIZE:], _OPPONENTS_BY_ROUND)
    deals = outcomes.play_deals(packs, roles)

    built = _role_tables(roles[PONE], deals) | _role_tables(roles[DEALER], deals)
    lines = [
        f'"{name}": {json.dumps(numbers, separators=(",", ":"))}'
        for name, numbers in (built | _deal_tables(deals)).items()
    ]
    Path(tables.__file__).with_name(tables.FILE_NAME).write_text(
        "{\n" + ",\n".join(lines) + "\n}\n"
    )
    means = deals.totals.mean(axis=0)
    print(f"A deal is worth {means[DEALER]:.2f} to the dealer and {means[PONE]:.2f} to pone.")


if __name__ == "__main__":
    main()
