"""These tests load the shipped ONNX files into torch, and compare the two runtimes' outputs."""

import numpy as np
import pytest
import torch

from vision.coroutines import run_sync
from vision.native.models import load_networks, shipped_folder
from vision.training import pretrained
from vision.training.classifier_net import build_index_classifier
from vision.training.index_crops import crop_batches
from vision.training.index_tiles import tile_batches
from vision.training.offline import confine_ultralytics
from vision.training.scenes import training_scene


@pytest.fixture(scope="module")
def scenes(art):
    rng = np.random.default_rng(0)
    return [training_scene(art, rng) for _ in range(8)]


def test_the_loaded_finder_gives_the_shipped_outputs_in_training_mode(scenes, tmp_path):
    confine_ultralytics(tmp_path)
    from vision.training.finder_net import ExportedFinder, build_finder

    tiles = next(tile_batches(scenes, np.random.default_rng(0)))["img"]
    model = build_finder()
    pretrained.load_finder(model, shipped_folder() / "index_finder.onnx", torch.tensor(tiles))
    actual = ExportedFinder(model).train()(torch.tensor(tiles)).detach().numpy()
    expected = run_sync(load_networks(shipped_folder()).index_finder(tiles[:1]))
    assert np.allclose(actual[:1], expected, atol=0.1)


def test_the_loaded_classifier_gives_the_shipped_outputs(scenes):
    mined_scenes = [(scene, np.zeros((0, 2, 3))) for scene in scenes]
    crops = next(crop_batches(mined_scenes, np.random.default_rng(0)))["crops"]
    model = build_index_classifier()
    pretrained.load_classifier(
        model, shipped_folder() / "index_classifier.onnx", torch.tensor(crops)
    )
    actual = model.eval()(torch.tensor(crops)).detach().numpy()
    expected = run_sync(load_networks(shipped_folder()).index_classifier(crops))
    assert np.allclose(actual, expected, atol=1e-3)
