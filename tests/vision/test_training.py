import importlib.util
import subprocess
import sys

import numpy as np
import pytest

from tests.support import ROOT, SAMPLE, shared
from vision import CardReader
from vision.training.art import load_art
from vision.training.scenes import training_scene


def train(*words):
    if not importlib.util.find_spec("ultralytics"):
        pytest.skip("needs the train extra, with torch")
    command = [sys.executable, "-m", "vision.training", *words]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_a_toy_run_exports_models_that_load_and_resumes_to_the_same_weights(tmp_path):
    first = train(shared("art"), tmp_path, "--toy")
    assert (first.returncode, "reader-2: step 2/2" in first.stderr) == (0, True), first.stderr
    export = tmp_path / "models-2"
    assert CardReader(export).read(SAMPLE).width == 1400
    weights = (export / "reader.onnx").read_bytes()
    assert str(ROOT).encode() not in weights + (export / "finder.onnx").read_bytes()

    (tmp_path / "reader-2.pt").unlink()
    resumed = train(shared("art"), tmp_path, "--toy").stderr
    assert ("reader-2: step" in resumed, "finder-2: step" in resumed) == (True, False)
    assert (export / "reader.onnx").read_bytes() == weights
    assert "another seed" in train(shared("art"), tmp_path, "--toy", "--seed", "1").stderr


def test_an_art_folder_that_lacks_something_is_explained(tmp_path):
    result = train(tmp_path, tmp_path / "run")
    assert (result.returncode, "has no decks" in result.stderr) == (2, True)


def test_scenes_follow_their_seed():
    art = load_art(shared("art"))
    first, again, other = (training_scene(art, np.random.default_rng(n)).jpeg for n in (1, 1, 2))
    assert first == again != other


def test_held_out_decks_and_tables_are_not_trained_on():
    trained, held_out = (load_art(shared("art"), held_out=side) for side in (False, True))
    assert not {deck.folder for deck in trained.decks} & {deck.folder for deck in held_out.decks}
    shared_backgrounds = set(trained.backgrounds) & set(held_out.backgrounds)
    assert {path.parent.name for path in shared_backgrounds} <= {"hands"}
