"""This module mines hard negatives: a finder's false positives, which its reader must reject."""

from pathlib import Path

import numpy as np

from vision import network_io
from vision.affine import Array
from vision.coroutines import run_sync
from vision.faces import geometry
from vision.faces.finder import find_faces
from vision.finder import decode_proposals, run_finder, same_index
from vision.native.networks import load_models
from vision.networks import Models
from vision.pyramid import Pyramid
from vision.training import shards
from vision.training.scenes import SCENE_SIDE, Scene

_VIEW_SIDES = (SCENE_SIDE, 176, 80)  # in pixels
_FACE_VIEW_SIDES = (224, 96)
_MIN_FINDER_SCORE = 0.04
_MAX_PER_VIEW = 4
_MAX_PER_SCENE = 4
_MIN_FALSE_FACE_DISTANCE = 0.3  # from the nearest card's outline, in card heights


async def _find_false_indices(models: Models, scene: Scene) -> Array:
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


async def _find_false_faces(models: Models, scene: Scene) -> Array:
    """Return the frames that the face finder proposes where no card lies."""
    if not models.face_finder:
        return np.zeros((0, 2, 3))
    pixels, truth = scene.pixels(), scene.truth.faces
    pyramid, white_level = Pyramid(pixels), network_io.white_level(pixels)
    proposals = []
    for side in _FACE_VIEW_SIDES:
        proposals += await find_faces(models.face_finder, pyramid.view(side), white_level)
    outlines = np.array([proposal.outline for proposal in proposals]).reshape(-1, 4, 2)
    distances = geometry.outline_distances(truth.outlines[truth.is_card], outlines)
    is_false = distances.min(axis=0, initial=np.inf) > _MIN_FALSE_FACE_DISTANCE
    return geometry.frame_of(outlines[is_false])


MINERS = {"finder": _find_false_indices, "face_finder": _find_false_faces}


def mine_shard(finder: str, shard: Path, models_folder: Path, destination: Path) -> None:
    """Save one finder's hard negatives in each scene of a shard, unless that has been done."""
    if destination.exists():
        return
    models = load_models(models_folder, threads=1)
    mine = MINERS[finder]
    shards.save(destination, [run_sync(mine(models, scene)) for scene in shards.load(shard)])
