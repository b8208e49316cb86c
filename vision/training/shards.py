"""This module stores rendered scenes in files called shards.

A file is written whole or not at all, so a run that is stopped can trust the files that it finds.
"""

import pickle
from pathlib import Path
from typing import Any

import numpy as np

from vision.training.art import load_art
from vision.training.scenes import training_scene


def save(path: Path, value: object) -> None:
    """Pickle a value to a file, atomically."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps(value))
    unfinished.replace(path)


def load(path: Path) -> Any:
    """Return the value that `save` wrote to a file."""
    return pickle.loads(path.read_bytes())


def render_shard(
    path: Path, art_folder: Path, fonts: Path | None, seed: list[int], scene_count: int
) -> None:
    """Render training scenes into a shard, unless it already exists."""
    if path.exists():
        return
    art, rng = load_art(art_folder, fonts), np.random.default_rng(seed)
    save(path, [training_scene(art, rng) for _ in range(scene_count)])
