"""This module mines hard negatives: a finder's false positives, for its classifier to reject."""

from pathlib import Path

import numpy as np

from vision.coroutines import run_sync
from vision.faces.finder import find_faces
from vision.image import outlines
from vision.image.affine import Array
from vision.image.network_input import classifier_input, white_level
from vision.image.pyramid import Pyramid
from vision.indices import outputs
from vision.indices.finder import find_indices, merge_proposals, same_index
from vision.native.models import load_networks
from vision.networks import Networks
from vision.training import shards
from vision.training.scenes import SCENE_SIDE, Scene

_VIEW_SIDES = (SCENE_SIDE, 176, 80)  # in pixels
_FACE_VIEW_SIDES = (224, 96)
_MIN_FINDER_SCORE = 0.04
_MAX_PER_VIEW = 4
_MAX_PER_SCENE = 4
_MIN_FALSE_FACE_DISTANCE = 0.3  # from the nearest card's outline, in card heights


async def _find_false_indices(networks: Networks, scene: Scene) -> Array:
    """Return the patches of the false positives that the classifier is most inclined to believe."""
    pixels = scene.pixels()
    pyramid, white = Pyramid(pixels), white_level(pixels)
    patches_by_view = []
    for side in _VIEW_SIDES:
        view = pyramid.view(side)
        proposals, _ = await find_indices(networks.index_finder, view, white, _MIN_FINDER_SCORE)
        proposed = merge_proposals([proposals]).patches
        is_true = same_index(scene.truth.patches, proposed).any(axis=0)
        patches_by_view.append(proposed[~is_true][:_MAX_PER_VIEW])
    patches = np.concatenate(patches_by_view)
    if len(patches) <= _MAX_PER_SCENE:
        return patches
    crops = pyramid.cut(patches, outputs.CROP)
    predicted = await networks.index_classifier(classifier_input(crops))
    most_believed_first = np.argsort(-predicted[:, outputs.PRESENT])
    return patches[most_believed_first[:_MAX_PER_SCENE]]


async def _find_false_faces(networks: Networks, scene: Scene) -> Array:
    """Return the patches that the face finder proposes where no card lies."""
    pixels, truth = scene.pixels(), scene.truth.faces
    pyramid, white = Pyramid(pixels), white_level(pixels)
    proposals = []
    for side in _FACE_VIEW_SIDES:
        proposals += await find_faces(networks.face_finder, pyramid.view(side), white)
    proposed = np.array([proposal.outline for proposal in proposals]).reshape(-1, 4, 2)
    distances = outlines.outline_distances(truth.outlines[truth.is_card], proposed)
    is_false = distances.min(axis=0, initial=np.inf) > _MIN_FALSE_FACE_DISTANCE
    return outlines.patch_of(proposed[is_false])


MINERS = {"index_finder": _find_false_indices, "face_finder": _find_false_faces}


def mine_shard(finder: str, shard: Path, models_folder: Path, destination: Path) -> None:
    """Save one finder's hard negatives in each scene of a shard, unless that has been done."""
    if destination.exists():
        return
    networks = load_networks(models_folder, threads=1)
    mine = MINERS[finder]
    shards.save(destination, [run_sync(mine(networks, scene)) for scene in shards.load(shard)])
