"""Grade the reader on rendered tables whose decks and backgrounds were kept out of training.

    python -m benchmarks.scenes ../shared/art build/scenes

Exits 1 where a figure misses its limit.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from scorer import Card
from vision import CardReader
from vision.photo import open_photo
from vision.training import store
from vision.training.art import Art, Rng, load_art
from vision.training.faces import Pack, random_pack
from vision.training.layouts import EVEN_LAYOUTS, STARTER_LAYOUTS
from vision.training.scenes import table_scene
from webapp.counting.count import Choices
from webapp.counting.photos import count_reading
from webapp.errors import CardsInPhotoError

_SIZE = (1280, 960)
_HARD_KINDS = ("jumbo", "four-colour", "worn", "thumb", "clutter")
_CONFIDENCE_BANDS = (0.99, 0.9, 0.6, 0.0)
_LEAST_STARTER, _MOST_ASKED = 98, 5


@dataclass(frozen=True)
class Table:
    group: str
    kind: str
    jpeg: bytes
    cards: list[Card]  # the starter first, where the layout has one


def _pack(kind: str, art: Art, rng: Rng) -> Pack:
    while True:
        pack = random_pack(art, rng, relettered_share=0.4)
        colours = len(set(pack.lettering.inks.values())) if pack.lettering else 2
        if {"jumbo": pack.index_height > 0.26, "four-colour": colours == 4}.get(kind, True):
            return pack


def _render(art: Art, group: str, kind: str, rng: Rng) -> Table:
    layout = str(rng.choice(STARTER_LAYOUTS + EVEN_LAYOUTS)) if group == "hard" else kind
    scene, cards = table_scene(
        art,
        rng,
        layout,
        pack=_pack(kind, art, rng),
        size=_SIZE,
        props=4 * (kind == "clutter"),
        thumb=kind == "thumb",
        worn=kind == "worn",
    )
    return Table(group, kind, scene.jpeg, cards)


def tables(art: Path, folder: Path, scenes: int, seed: int) -> Iterator[Table]:
    """`scenes` with a starter, half as many without, and a fifth as many hard ones."""
    groups = {
        "starter": islice(cycle(STARTER_LAYOUTS), scenes),
        "even": islice(cycle(EVEN_LAYOUTS), scenes // 2),
        "hard": islice(cycle(_HARD_KINDS), scenes // 5),
    }
    for g, (group, kinds) in enumerate(groups.items()):
        for n, kind in enumerate(kinds):
            path = folder / f"{seed}-{group}-{n}.pickle"
            if not path.exists():
                rng = np.random.default_rng([seed, g, n])
                store.save(path, vars(_render(load_art(art, held_out=True), group, kind, rng)))
            yield Table(**store.load(path))


def grade(reader: CardReader, table: Table) -> Counter[str]:
    try:
        count = count_reading(reader.read(open_photo(table.jpeg), expect=5), None, Choices())
        reading, asked = count.reading, any(q.about == "card" for q in count.questions)
    except CardsInPhotoError as error:
        reading, asked = error.reading, True
    assert reading
    seen = {entry.card for entry in reading.cards}
    has_starter = table.group == "starter"
    tally = Counter(
        scenes=1,
        exact=seen == set(table.cards),
        silent=reading.sure and not seen <= set(table.cards),
        asked=asked,
        starter=reading.starter == (table.cards[0] if has_starter else None),
        wrong_starter=reading.starter not in (None, table.cards[0] if has_starter else None),
    )
    for entry in reading.cards:
        band = next(least for least in _CONFIDENCE_BANDS if entry.confidence >= least)
        tally.update({f"said {band}": 1, f"right {band}": entry.card in table.cards})
    return tally


def _percent(tally: Counter[str], key: str) -> float:
    return 100 * tally[key] / tally["scenes"]


def report(tallies: dict[str, Counter[str]]) -> bool:
    print(f"{'':20}{'scenes':>7}{'exact':>8}{'silent':>8}{'asked':>8}{'starter':>9}{'wrong':>8}")
    for name, tally in sorted(tallies.items()):
        keys = ["exact", "silent", "asked"] + ["starter", "wrong_starter"] * ("hard" not in name)
        print(f"{name:20}{tally['scenes']:7}", *(f"{_percent(tally, k):6.1f}%" for k in keys))
    every = tallies["starter"] + tallies["even"] + tallies["hard"]
    for band in _CONFIDENCE_BANDS:
        print(f"confidence from {band}: {every[f'right {band}']} of {every[f'said {band}']} right")
    starter = min(_percent(tallies[group], "starter") for group in ("starter", "even"))
    asked = _percent(tallies["starter"] + tallies["even"], "asked")
    return starter >= _LEAST_STARTER and asked <= _MOST_ASKED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("art", type=Path)
    parser.add_argument("folder", type=Path, help="where the rendered scenes are kept")
    parser.add_argument("--scenes", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--models", type=Path, help="default: the shipped ones")
    args = parser.parse_args()
    reader = CardReader(args.models)
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for table in tables(args.art, args.folder, args.scenes, args.seed):
        result = grade(reader, table)
        for name in (table.group, f"{table.group}: {table.kind}"):
            tallies[name].update(result)
    return int(not report(tallies))


if __name__ == "__main__":
    sys.exit(main())
