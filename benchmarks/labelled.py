"""The real photos, and the cards in each."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Labelled:
    photo: Path
    cards: frozenset[str]


def labelled_photos(shared: Path) -> list[Labelled]:
    return [
        Labelled(labels.parent / name, frozenset(label["cards"]))
        for labels in sorted(shared.glob("photos/*/labels.json"))
        for name, label in json.loads(labels.read_bytes()).items()
    ]
