"""Grade the reader on rendered tables whose decks, fonts and backgrounds were kept out of training.

    python -m benchmarks.scenes ../shared/art build/scenes

Exits 1 where a figure misses its limit.
"""

import argparse
import sys
from collections import Counter, defaultdict
from functools import cache, partial
from pathlib import Path

from benchmarks import untaught
from scorer.cards import Card
from vision import CardReader, Reading
from vision.rank_glyphs import ALPHABETS
from vision.training import tables
from vision.training.art import Art, Rng
from vision.training.layouts import EVEN_LAYOUTS, STARTER_LAYOUTS
from vision.training.tables import Shelf, Table
from vision.training.workers import every_core

_LETTERS = "letters"
# Each group's kinds, and how many tables of each kind there are for every hundred --scenes.
_GROUPS = {
    "starter": (STARTER_LAYOUTS, 25),
    "even": (EVEN_LAYOUTS, 17),
    "hard": (tables.HARD_KINDS, 4),
    "looks": (tables.LOOKS, 20),
    "alphabets": (tables.OTHER_ALPHABETS, 60),
    "untaught": ((*untaught.COVERS, _LETTERS), 12),
    "nothing": (tables.NOTHING_TO_READ, 12),
}
_COLUMNS = ("exact", "fair", "offered", "silent", "asked", "starter")
# Percentages, several tables short of the published figures even with --scenes 200.
_LEAST = {
    ("starter", "exact"): 95,
    ("starter", "starter"): 95,
    ("even", "exact"): 95,
    ("even", "starter"): 95,
    ("looks", "exact"): 88,
    ("alphabets", "fair"): 94.5,
    ("nothing", "exact"): 65,
}
_MOST = {
    ("starter", "silent"): 1.5,
    ("starter", "asked"): 10,
    ("even", "silent"): 2,
    ("alphabets", "silent"): 0.7,
    ("untaught", "silent"): 5,
}
_CONFIDENCE_BANDS = (0.99, 0.9, 0.6, 0.0)
_TWO_MEANINGS = "V"

CountExercise = Counter[str]
_reader = cache(CardReader)


def _render(art: Art, kind: str, rng: Rng) -> Table:
    marks = untaught.marks(rng) if kind == _LETTERS else None
    while True:
        table = tables.render_table(art, kind, rng, marks=marks, cover=untaught.COVERS.get(kind))
        if not marks or any(marks[card.rank - 1] in untaught.LETTERS for card in table.cards):
            return table


def _unsettled(table: Table) -> set[Card]:
    """The cards that bear a V, if no other card shows whether the deck is French or Dutch."""
    marks = {card: table.marks[card.rank - 1] for card in table.cards}
    if not all(set(marks.values()) <= set(ALPHABETS[name]) for name in ("French", "Dutch")):
        return set()
    return {card for card, mark in marks.items() if mark == _TWO_MEANINGS}


def _grade(table: Table, reading: Reading) -> CountExercise:
    """`fair` is `exact`, but that a V which nothing settles must be a question with the answer."""
    cards, seen = set(table.cards), {entry.card for entry in reading.cards}
    offered = seen.union(*(entry.rivals for entry in reading.cards))
    all_offered = len(seen) == len(cards) and cards <= offered
    unsettled = _unsettled(table)
    asked_rightly = all_offered and cards - unsettled <= seen and not reading.sure
    tally = Counter(
        scenes=1,
        exact=seen == cards,
        fair=asked_rightly if unsettled else seen == cards,
        offered=all_offered,
        silent=reading.sure and not seen <= cards,
        asked=not reading.sure,
        starter=reading.starter == (table.cards[0] if table.kind in STARTER_LAYOUTS else None),
    )
    for entry in reading.cards:
        band = next(least for least in _CONFIDENCE_BANDS if entry.confidence >= least)
        tally.update({f"said {band}": 1, f"right {band}": entry.card in cards})
    return tally


def _grade_nothing(table: Table, reading: Reading) -> CountExercise:
    """An empty table is to have no cards and no "unread". Cards without indices, a doubt."""
    right = (
        not reading.sure if table.cards else not reading.cards and "unread" not in reading.problems
    )
    return Counter(scenes=1, exact=right, silent=reading.sure and not right, asked=not reading.sure)


def _run(shelf: Shelf, models: Path | None, kind: str, number: int) -> CountExercise:
    table = shelf.table(kind, number, _render)
    if kind in tables.NOTHING_TO_READ:
        return _grade_nothing(table, _reader(models).read(table.jpeg))
    return _grade(table, _reader(models).read(table.jpeg, expect=len(table.cards)))


def _percent(tally: CountExercise, key: str) -> float:
    return 100 * tally[key] / tally["scenes"]


def _report(tallies: dict[str, CountExercise]) -> None:
    print(f"{'':24}{'scenes':>7}", *(f"{column:>8}" for column in _COLUMNS))
    for name, tally in tallies.items():
        columns = _COLUMNS if name.startswith(("starter", "even")) else _COLUMNS[:-1]
        cells = [f"{_percent(tally, c):7.1f}%" if c in tally else " " * 8 for c in columns]
        print(f"{name:24}{tally['scenes']:7}", *cells)
    every = sum((tallies[group] for group in _GROUPS), CountExercise())
    for band in _CONFIDENCE_BANDS:
        print(f"confidence from {band}: {every[f'right {band}']} of {every[f'said {band}']} right")


def missed_limits(tallies: dict[str, CountExercise]) -> list[str]:
    under = [key for key, least in _LEAST.items() if _percent(tallies[key[0]], key[1]) < least]
    over = [key for key, most in _MOST.items() if _percent(tallies[key[0]], key[1]) > most]
    return [f"{group}: {column}" for group, column in under + over]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("art", type=Path)
    parser.add_argument("folder", type=Path, help="where the rendered scenes are kept")
    parser.add_argument("--scenes", type=int, default=500, help="how many have a starter")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--models", type=Path, help="default: the shipped ones")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    args = parser.parse_args()
    run = partial(_run, Shelf(args.folder, args.art, args.fonts, args.seed), args.models)
    tallies: dict[str, CountExercise] = defaultdict(Counter)
    with every_core() as pool:
        for group, (kinds, share) in _GROUPS.items():
            for kind in kinds:
                for tally in pool.map(
                    partial(run, kind), range(max(1, args.scenes * share // 100))
                ):
                    tallies[group].update(tally)
                    tallies[f"{group}: {kind}"].update(tally)
    _report(tallies)
    missed = missed_limits(tallies)
    for figure in missed:
        print(f"Outside its limit: {figure}")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
