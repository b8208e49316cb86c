"""This benchmark measures how often Count's live camera is right, asks, or is wrong.

Run it as `python -m benchmarks.live ../shared`, with any of clips, pairs and tables after
that to run only those. All of it is simulated: clips are made from still photos, and tables are
rendered from decks that were kept out of training.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from benchmarks.labelled import labelled_photos
from benchmarks.live import clips, tables
from vision.training.workers import process_pool

_PARTS = ("clips", "pairs", "tables")
# A pair's photos are this far apart in the list, so most pairs are of two decks and some of one.
_PAIR_DISTANCE = 37


def _report(title: str, tallies: Iterable[Counter[str]]) -> None:
    """Add up the trials' tallies, and print them on one line."""
    total: Counter[str] = Counter()
    for tally in tallies:
        total.update(tally)
    figures = ", ".join(f"{name} {int(number)}" for name, number in total.items())
    print(f"{title}: {figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.live", description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("parts", nargs="*", default=_PARTS)
    parser.add_argument("--every", type=int, default=1, help="take every nth photo, to be quick")
    parser.add_argument("--tables", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    shared, art = arguments.shared, arguments.shared / "art"
    hands = [labelled for labelled in labelled_photos(shared) if len(labelled.cards) == 5]
    with process_pool() as pool:
        if "clips" in arguments.parts:
            tallies = pool.map(partial(clips.try_one_hand, shared), hands[:: arguments.every])
            _report("One hand", tallies)
        if "pairs" in arguments.parts:
            later_hands = hands[_PAIR_DISTANCE:] + hands[:_PAIR_DISTANCE]
            step = 2 * arguments.every
            try_pair = partial(clips.try_two_hands, shared)
            _report("Two hands in turn", pool.map(try_pair, hands[::step], later_hands[::step]))
        if "tables" in arguments.parts:
            try_table = partial(tables.run_trial, tables.try_second_hand, art, arguments.seed)
            _report("A second hand in view", pool.map(try_table, range(arguments.tables)))


if __name__ == "__main__":
    main()
