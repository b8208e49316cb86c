"""Collecting the finder's false alarms, which are what the reader most needs to reject."""

from pathlib import Path

import numpy as np

from vision import network_io
from vision.affine import Array
from vision.coroutines import run_sync
from vision.finder import decode_proposals, run_finder, same_index
from vision.native.networks import load_models
from vision.networks import Models
from vision.pyramid import Pyramid
from vision.training import shards
from vision.training.scenes import SCENE_SIDE, Scene

_VIEWS = (SCENE_SIDE, 176, 80)
_LOWEST_SCORE = 0.04
_MAX_PER_VIEW = 4
_HARDEST = 4


async def _false_alarms(models: Models, scene: Scene) -> Array:
    """Those that the reader is most inclined to believe."""
    pixels = scene.pixels()
    pyramid, white, by_view = Pyramid(pixels), network_io.white_level(pixels), []
    for long_side in _VIEWS:
        view, back = pyramid.view(long_side)
        found = (
            decode_proposals(await run_finder(models.finder, view, white), _LOWEST_SCORE)
            .moved(back)
            .frames
        )
        true = same_index(scene.truth.frames, found).any(axis=0)
        by_view.append(found[~true][:_MAX_PER_VIEW])
    alarms = np.concatenate(by_view)
    if len(alarms) <= _HARDEST:
        return alarms
    out = await models.reader(network_io.reader_input(pyramid.cut(alarms)))
    return alarms[np.argsort(-out[:, network_io.PRESENT])[:_HARDEST]]


def mine_shard(shard: Path, models_folder: Path, out: Path) -> None:
    if not out.exists():
        models = load_models(models_folder, threads=1)
        shards.save(out, [run_sync(_false_alarms(models, scene)) for scene in shards.load(shard)])
