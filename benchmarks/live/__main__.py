"""The live camera's figures: python -m benchmarks.live ../shared [clips pairs tables deals]

All of it is simulated: clips are made from still photos, and tables and deals are rendered from
decks that were kept out of training.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from benchmarks.labelled import labelled_photos
from benchmarks.live import clips, deals, tables
from vision.training.workers import process_pool

_PARTS = ("clips", "pairs", "tables", "deals")
_PAIRS_APART = 37  # in the list of photos, so that most pairs are of two decks and some of one


def _report(title: str, tallies: Iterable[Counter[str]]) -> None:
    total: Counter[str] = Counter()
    for tally in tallies:
        total.update(tally)
    print(f"{title}:", ", ".join(f"{name} {int(n)}" for name, n in total.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.live", description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("parts", nargs="*", default=_PARTS)
    parser.add_argument("--tables", type=int, default=600)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    hands = [one for one in labelled_photos(args.shared) if len(one.cards) == 5]
    with process_pool() as pool:
        if "clips" in args.parts:
            _report("One hand", pool.map(partial(clips.one_hand, args.shared), hands))
        if "pairs" in args.parts:
            firsts, seconds = hands[::2], (hands[_PAIRS_APART:] + hands[:_PAIRS_APART])[::2]
            pair = partial(clips.two_hands, args.shared)
            _report("Two hands in turn", pool.map(pair, firsts, seconds))
        if "tables" in args.parts:
            table = partial(tables.rendered, tables.second_hand, args.shared / "art", args.seed)
            _report("A second hand in view", pool.map(table, range(args.tables)))
        if "deals" in args.parts:
            whole = partial(tables.rendered, deals.whole_deal, args.shared / "art", args.seed)
            _report("Whole deals", pool.map(whole, range(args.deals)))


if __name__ == "__main__":
    main()
