"""Fit the thresholds in a models folder, on tables from the art kept out of training.

The networks run once on each table. Each threshold is then varied in turn, and a change is kept
where the readings would cost a player less by more than luck.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from scorer.cards import DECK
from vision.at_once import at_once
from vision.corners import judge, one_per_spot
from vision.errors import ModelError
from vision.findings import Findings, weigh
from vision.frames import Array
from vision.native.decoding import open_photo
from vision.native.networks import load_models
from vision.networks import SETTINGS_FILE, Models
from vision.search import Search
from vision.sightings import Sighting
from vision.thresholds import Thresholds
from vision.training import tables
from vision.training.art import Art, ArtError, Rng, pick
from vision.training.canvas import Canvas
from vision.training.layouts import EVEN_LAYOUTS, STARTER_LAYOUTS
from vision.training.workers import every_core

# The values to try for each threshold. The fit starts from the first. Rendered tables flatter the
# networks, so `temperature`, `hidden`, `rival` and `proposal` can only become more cautious.
CHOICES = {
    "scepticism": (3.0, 1.5, 2.0, 2.5, 3.5, 4.0),
    "hidden_scepticism": (2.0, 0.0, 1.0, 3.0),
    "finder_weight": (0.6, 0.3, 0.9, 1.2),
    "face_weight": (1.0, 0.0, 0.5, 2.0),
    "legibility_weight": (2.0, 1.0, 3.0),
    "temperature": (1.0, 1.2, 1.4),
    "hidden_doubt": (0.3, 0.15, 0.6),
    "hidden": (0.04, 0.02),
    "maybe": (0.2, 0.1, 0.35),
    "listed": (0.7, 0.5, 0.8),
    "solid": (0.95, 0.85, 0.9, 0.98),
    "extra": (0.7, 0.5, 0.8),
    "rival": (0.04, 0.02),
    "face": (2.0, 0.0, 1.0, 3.0, 4.0),
    "proposal": (0.1, 0.05),
}
# What each outcome costs, in questions.
_SILENTLY_WRONG, _SILENT_GAP, _WRONG, _QUESTION, _SIGHTING = 25.0, 5.0, 2.0, 1.0, 0.002
_BEYOND_LUCK = 3.0  # standard errors by which a change must gain, table against table
_PASSES = 2
_COVERED = "covered"
_KINDS = (
    *STARTER_LAYOUTS, *EVEN_LAYOUTS, *tables.HARD_KINDS, *tables.LOOKS, *tables.OTHER_ALPHABETS,
    *tables.NOTHING_TO_READ, *[_COVERED] * 3,
)  # fmt: skip
_HARSHNESS = 0.5
_SEED = 2  # the benchmark's is another


@dataclass(frozen=True)
class Trial:
    """What the networks saw on one table."""

    kind: str
    cards: set[int]  # positions in DECK
    first: list[Sighting]
    closer: list[Sighting]  # those, and the closer look's
    small: bool
    face_odds: float


def starting_thresholds() -> Thresholds:
    return Thresholds(**{name: values[0] for name, values in CHOICES.items()})


@cache
def _models(folder: Path) -> Models:
    return replace(load_models(folder, threads=1), thresholds=starting_thresholds())


def _render(art: Art, kind: str, rng: Rng) -> tables.Table:
    cover = Canvas.cover if kind == _COVERED else None
    props = 0 if kind == "empty" else pick(rng, [0, 2])
    return tables.render_table(art, kind, rng, cover=cover, harshness=_HARSHNESS, props=props)


def _try(shelf: tables.Shelf, models: Path, kind: str, number: int) -> Trial:
    table = shelf.table(kind, number, _render)
    search = Search(_models(models), open_photo(table.jpeg).pixels)
    at_once(search.look())
    first, small = search.sightings, search.cards_are_small
    at_once(search.look_closer(harder=False))
    cards = {DECK.index(card) for card in table.cards}
    return Trial(kind, cards, first, search.sightings, small, search.face_odds)


def _outcome(trial: Trial, found: Findings) -> float:
    if trial.kind in tables.NOTHING_TO_READ:
        sure = found.sure and not (trial.face_odds >= found.limits.face and not found.cards)
        if sure and found.cards:
            return _SILENTLY_WRONG
        return _SILENT_GAP * sure if trial.cards else _QUESTION * (not sure)
    names = {card.best for card in found.cards}
    if found.sure:
        return _SILENTLY_WRONG if names - trial.cards else _SILENT_GAP * (names != trial.cards)
    offered = names.union(*map(found.rivals, found.cards))
    return _QUESTION + _WRONG * (len(names) != len(trial.cards) or not trial.cards <= offered)


def _weighed(sightings: list[Sighting], limits: Thresholds) -> tuple[Findings, int]:
    proposed = [sighting for sighting in sightings if sighting.score >= limits.proposal]
    return weigh(one_per_spot(judge(proposed, limits)), limits), len(proposed)


def costs(trials: Sequence[Trial], limits: Thresholds) -> Array:
    """Of each table, read both with and without knowing how many cards there are."""
    each = []
    for trial in trials:
        found, work = _weighed(trial.first, limits)
        if trial.small or found.traces or not found.sure or len(found.cards) < len(trial.cards):
            found, work = _weighed(trial.closer, limits)
        counts = (None, None if trial.kind in tables.NOTHING_TO_READ else len(trial.cards))
        outcomes = [_outcome(trial, replace(found, expect=n).fitted()) for n in counts]
        each.append(np.mean(outcomes) + _SIGHTING * work)
    return np.array(each)


def _beyond_luck(gains: Array) -> bool:
    return bool(gains.mean() > _BEYOND_LUCK * gains.std() / np.sqrt(len(gains)))


def fit(trials: Sequence[Trial], pool: Executor) -> Thresholds:
    best = starting_thresholds()
    lowest = costs(trials, best)
    for _ in range(_PASSES):
        before = best
        for name, values in CHOICES.items():
            tried = [replace(best, **{name: v}) for v in values if v != getattr(best, name)]
            for limits, each in zip(tried, pool.map(partial(costs, trials), tried), strict=True):
                if _beyond_luck(lowest - each):
                    best, lowest = limits, each
            print(f"{name} {getattr(best, name)}: cost {lowest.mean():.4f}", file=sys.stderr)
        if best == before:
            break
    return best


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m vision.training.fit", description=__doc__)
    parser.add_argument("art", type=Path)
    parser.add_argument("folder", type=Path, help="where the rendered tables are kept")
    parser.add_argument("models", type=Path, help="its settings.json is rewritten")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--tables", type=int, default=720)
    args = parser.parse_args(argv)
    if args.tables < 1:
        parser.error("--tables must be 1 or more")
    shelf = tables.Shelf(args.folder, args.art, args.fonts, _SEED)
    kinds = islice(cycle(_KINDS), args.tables)
    try:
        with every_core() as pool:
            trials = list(pool.map(partial(_try, shelf, args.models), kinds, range(args.tables)))
            thresholds = fit(trials, pool)
    except (ArtError, ModelError) as error:
        parser.error(str(error))
    path = args.models / SETTINGS_FILE
    settings = json.loads(path.read_bytes()) | {"thresholds": asdict(thresholds)}
    path.write_text(json.dumps(settings, indent=2) + "\n")
    print(path)


if __name__ == "__main__":
    main()
