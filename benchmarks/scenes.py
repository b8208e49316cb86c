"""Grade the reader on rendered tables whose decks, fonts and backgrounds were kept out of training.

    python -m benchmarks.scenes ART build/scenes

Each column is a percentage of the tables:

    exact    The reading has every card and no other.
    fair     The same, except that a V which no other card settles must raise a question.
    offered  Every card is in the reading, or is offered in a question.
    silent   The reading is sure, and names a card that is not there.
    asked    The reading is not sure.
    starter  The starter is right, or is rightly left open.

It exits with status 1 if a figure misses its limit.
"""

import argparse
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from benchmarks import untaught
from scorer.cards import Card
from vision import CardReader, ModelError, Reading
from vision.rank_glyphs import ALPHABETS
from vision.training import shards, tables
from vision.training.art import Art, ArtError, load_art
from vision.training.layouts import EVEN_LAYOUTS, STARTER_LAYOUTS
from vision.training.randomness import Rng
from vision.training.tables import Table
from vision.training.workers import process_pool

_UNTAUGHT_LETTERS = "letters"
# Each group has its kinds of table, and the number of each kind for every hundred of --scenes.
_GROUPS = {
    "starter": (STARTER_LAYOUTS, 25),
    "even": (EVEN_LAYOUTS, 17),
    "hard": (tables.HARD_KINDS, 4),
    "unusual": (tables.UNUSUAL_DECK_KINDS, 20),
    "large print": (tables.LARGE_PRINT_KINDS, 20),
    "alphabets": (tables.ALPHABET_KINDS, 60),
    "untaught": ((*untaught.COVERS, _UNTAUGHT_LETTERS), 12),
    "unreadable": (tables.UNREADABLE_KINDS, 12),
}
_COLUMNS = ("exact", "fair", "offered", "silent", "asked", "starter")
# These limits are percentages, by row and column of the report. They leave room for a few more
# tables to go wrong than do with --scenes 100.
_MINIMUMS = {
    ("starter", "exact"): 95,
    ("starter", "starter"): 95,
    ("even", "exact"): 95,
    ("even", "starter"): 95,
    ("hard", "exact"): 90,
    ("unusual", "exact"): 87,
    ("large print", "exact"): 75,
    ("alphabets", "fair"): 94.5,
    ("unreadable: empty", "exact"): 83,
    ("unreadable: no indices", "exact"): 90,
}
_MAXIMUMS = {
    ("starter", "silent"): 1.5,
    ("starter", "asked"): 10,
    ("even", "silent"): 2,
    ("hard", "silent"): 5,
    ("unusual", "silent"): 2.5,
    ("large print", "silent"): 1.5,
    ("alphabets", "silent"): 0.7,
    ("untaught", "silent"): 5,
}
_CONFIDENCE_BANDS = (0.99, 0.9, 0.6, 0.0)  # the lower end of each
_AMBIGUOUS_GLYPH = "V"  # This is a French jack or a Dutch queen.

# A tally counts "scenes", the tables that pass each column, and the cards in each confidence band.
Tally = Counter[str]
_load_reader = cache(CardReader)


@dataclass(frozen=True)
class _TableCache:
    """This renders each table once, and then keeps it in a folder."""

    folder: Path
    art: Path
    fonts: Path
    seed: int

    def get(self, kind: str, number: int) -> Table:
        path = self.folder / f"seed{self.seed}-{kind}-{number}.pickle"
        if not path.exists():
            art = load_art(self.art, self.fonts, held_out=True)
            rng = np.random.default_rng([self.seed, number, *kind.encode()])
            shards.save(path, _render(art, kind, rng))
        table: Table = shards.load(path)
        return table


def _render(art: Art, kind: str, rng: Rng) -> Table:
    if kind != _UNTAUGHT_LETTERS:
        return tables.render_table(art, kind, rng, cover=untaught.COVERS.get(kind))
    alphabet = untaught.random_alphabet(rng)
    while True:  # A table of number cards alone would test nothing.
        table = tables.render_table(art, kind, rng, alphabet=alphabet)
        if any(alphabet[card.rank - 1] in untaught.LETTERS for card in table.cards):
            return table


def _find_ambiguous_cards(table: Table) -> set[Card]:
    """Return the cards that bear a V, if no other card shows the deck to be French or Dutch."""
    glyphs = {card: table.alphabet[card.rank - 1] for card in table.cards}
    common_glyphs = set(ALPHABETS["French"]) & set(ALPHABETS["Dutch"])
    if not set(glyphs.values()) <= common_glyphs:
        return set()
    return {card for card, glyph in glyphs.items() if glyph == _AMBIGUOUS_GLYPH}


def _grade_cards(table: Table, reading: Reading) -> Tally:
    true_cards = set(table.cards)
    read_cards = {seen.card for seen in reading.cards}
    rivals = {card for seen in reading.cards for card in seen.rivals}
    is_exact = read_cards == true_cards
    all_offered = len(read_cards) == len(true_cards) and true_cards <= read_cards | rivals
    is_fair = is_exact
    if ambiguous := _find_ambiguous_cards(table):
        is_fair = all_offered and true_cards - ambiguous <= read_cards and not reading.sure
    tally = Counter(
        scenes=1,
        exact=is_exact,
        fair=is_fair,
        offered=all_offered,
        silent=reading.sure and not read_cards <= true_cards,
        asked=not reading.sure,
    )
    if table.kind in STARTER_LAYOUTS:
        tally["starter"] = reading.starter == table.cards[0]
    elif table.kind in EVEN_LAYOUTS:
        tally["starter"] = reading.starter is None
    for seen in reading.cards:
        band = next(lower_end for lower_end in _CONFIDENCE_BANDS if seen.confidence >= lower_end)
        tally.update({f"cards from {band}": 1, f"right from {band}": seen.card in true_cards})
    return tally


def _grade_unreadable(table: Table, reading: Reading) -> Tally:
    """Grade cards without indices, which must be read or raise a doubt, or an empty table."""
    if table.cards:
        is_right = not reading.sure or {seen.card for seen in reading.cards} == set(table.cards)
    else:
        is_right = not reading.cards and "unread" not in reading.problems
    is_silent = reading.sure and not is_right
    return Counter(scenes=1, exact=is_right, silent=is_silent, asked=not reading.sure)


def _read_and_grade(cached: _TableCache, models: Path | None, kind: str, number: int) -> Tally:
    table, reader = cached.get(kind, number), _load_reader(models)
    if kind in tables.UNREADABLE_KINDS:
        return _grade_unreadable(table, reader.read(table.scene.jpeg))
    return _grade_cards(table, reader.read(table.scene.jpeg, expect=len(table.cards)))


def _grade_all(cached: _TableCache, models: Path | None, scenes: int) -> dict[str, Tally]:
    """Return a tally for each group, followed by one for each of its kinds."""
    tallies: dict[str, Tally] = defaultdict(Counter)
    with process_pool() as pool:
        for group, (kinds, per_hundred) in _GROUPS.items():
            numbers = range(max(1, scenes * per_hundred // 100))
            for kind in kinds:
                for tally in pool.map(partial(_read_and_grade, cached, models, kind), numbers):
                    tallies[group].update(tally)
                    tallies[f"{group}: {kind}"].update(tally)
    return tallies


def _percentage(tally: Tally, column: str) -> float:
    return 100 * tally[column] / tally["scenes"]


def _print_report(tallies: dict[str, Tally]) -> None:
    print(f"{'':24}{'scenes':>7}", *(f"{column:>8}" for column in _COLUMNS))
    for name, tally in tallies.items():
        cells = [
            f"{_percentage(tally, column):7.1f}%" if column in tally else " " * 8
            for column in _COLUMNS
        ]
        print(f"{name:24}{tally['scenes']:7}", *cells)
    total = sum((tallies[group] for group in _GROUPS), Tally())
    for band in _CONFIDENCE_BANDS:
        right, cards = total[f"right from {band}"], total[f"cards from {band}"]
        print(f"confidence from {band}: {right} of {cards} right")


def _list_missed_limits(tallies: dict[str, Tally]) -> list[str]:
    missed = []
    for (row, column), minimum in _MINIMUMS.items():
        if _percentage(tallies[row], column) < minimum:
            missed.append(f"{row}: {column} is under {minimum}%")
    for (row, column), maximum in _MAXIMUMS.items():
        if _percentage(tallies[row], column) > maximum:
            missed.append(f"{row}: {column} is over {maximum}%")
    return missed


def main() -> int:
    """Print the figures, and return the exit status."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("art", type=Path, help="an art folder, as docs/training.md describes")
    parser.add_argument("folder", type=Path, help="where the rendered scenes are kept")
    parser.add_argument("--scenes", type=int, default=500, help="how many have a starter")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--models", type=Path, help="default: the shipped ones")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    args = parser.parse_args()
    cached = _TableCache(args.folder, args.art, args.fonts, args.seed)
    try:
        tallies = _grade_all(cached, args.models, args.scenes)
    except (ArtError, ModelError) as error:
        parser.error(str(error))
    _print_report(tallies)
    missed = _list_missed_limits(tallies)
    for line in missed:
        print(f"Outside its limit: {line}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
