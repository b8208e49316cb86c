"""A run's folder: rendered scenes in shards, written whole or not at all, so a run can resume."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np

from vision.training.art import load_art
from vision.training.scenes import training_scene


def save(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps(value))
    unfinished.replace(path)


def load(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


def render_shard(path: Path, art: Path, fonts: Path | None, seed: list[int], scenes: int) -> None:
    if not path.exists():
        rng = np.random.default_rng(seed)
        save(path, [training_scene(load_art(art, fonts), rng) for _ in range(scenes)])
