"""This module mines hard negatives: the finder's false positives, which the reader must reject."""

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

_VIEW_SIDES = (SCENE_SIDE, 176, 80)  # in pixels
_MIN_FINDER_SCORE = 0.04
_MAX_PER_VIEW = 4
_MAX_PER_SCENE = 4


async def _find_hard_negatives(models: Models, scene: Scene) -> Array:
    """Return the frames of the false positives that the reader is most inclined to believe."""
    pixels = scene.pixels()
    pyramid, white_level = Pyramid(pixels), network_io.white_level(pixels)
    frames_by_view = []
    for side in _VIEW_SIDES:
        view, to_image = pyramid.view(side)
        maps = await run_finder(models.finder, view, white_level)
        proposed = decode_proposals(maps, _MIN_FINDER_SCORE).moved(to_image).frames
        is_true = same_index(scene.truth.frames, proposed).any(axis=0)
        frames_by_view.append(proposed[~is_true][:_MAX_PER_VIEW])
    frames = np.concatenate(frames_by_view)
    if len(frames) <= _MAX_PER_SCENE:
        return frames
    outputs = await models.reader(network_io.reader_input(pyramid.cut(frames)))
    most_believed_first = np.argsort(-outputs[:, network_io.PRESENT])
    return frames[most_believed_first[:_MAX_PER_SCENE]]


def mine_shard(shard: Path, models_folder: Path, destination: Path) -> None:
    """Save the hard negatives of each scene in a shard, unless that has been done."""
    if destination.exists():
        return
    models = load_models(models_folder, threads=1)
    hard_negatives = [run_sync(_find_hard_negatives(models, scene)) for scene in shards.load(shard)]
    shards.save(destination, hard_negatives)
