"""Measure the referee on simulated films: python -m benchmarks.referee ART [--deals N]

The decks are ones that the models were not trained on. Nobody taps, and no question is answered.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.referee.deals import CARELESS, LAYOUTS
from benchmarks.referee.filming import FilmedStage
from benchmarks.referee.trials import trials
from vision import CardReader

_VERDICTS = ("right", "asked", "wrong")


def main() -> int:
    """Print each deal that was not right, and then the totals. Return 1 if any was wrong."""
    parser = argparse.ArgumentParser("python -m benchmarks.referee", description=__doc__)
    parser.add_argument("art", type=Path, help="the folder ../shared/art")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--layout", choices=LAYOUTS, default=LAYOUTS[0])
    parser.add_argument("--careless", action="store_true")
    args = parser.parse_args()

    deals = trials(
        args.first_seed,
        CARELESS if args.careless else (),
        players=args.players,
        layout=args.layout,
        make_stage=partial(FilmedStage, art=args.art, reader=CardReader()),
    )
    totals = Counter[str]()
    for trial in islice(deals, args.deals):
        totals[trial.verdict] += 1
        if trial.verdict != "right":
            print(
                f"Seed {trial.seed}, deal {trial.deal}: {trial.verdict}.",
                *trial.remarks[:2],
                flush=True,
            )
    print(f"Of {args.deals}:", ", ".join(f"{totals[each]} {each}" for each in _VERDICTS))
    return 1 if totals["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
