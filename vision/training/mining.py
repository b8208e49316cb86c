"""Collecting the finder's false alarms, which are what the reader most needs to reject."""

from pathlib import Path

import cv2
import numpy as np

from vision import frames
from vision.finder import propose, same_index
from vision.frames import Array
from vision.inputs import white_level
from vision.networks import Network
from vision.pyramid import Pyramid
from vision.training import store
from vision.training.scenes import SCENE_SIDE, Scene

_LOWEST_SCORE = 0.04
_MOST_PER_SCENE = 6
_INDEX_PIXELS = 17  # small, where the finder errs most and runs fastest


def _false_alarms(finder: Network, scene: Scene) -> Array:
    pixels = scene.pixels()
    sizes = frames.size(scene.truth.frames)
    shrink = max(1.0, float(np.median(sizes)) / _INDEX_PIXELS) if len(sizes) else 1.0
    view, back = Pyramid(pixels).view(round(SCENE_SIDE / shrink))
    found = frames.compose(back, propose(finder, view, white_level(pixels), _LOWEST_SCORE).frames)
    true = same_index(scene.truth.frames[scene.truth.findable], found).any(axis=0)
    return found[~true][:_MOST_PER_SCENE]


def mine_shard(shard: Path, finder_file: Path, out: Path) -> None:
    if not out.exists():
        cv2.setNumThreads(1)
        finder = Network(finder_file.read_bytes(), threads=1)
        store.save(out, [_false_alarms(finder, scene) for scene in store.load(shard)])
