"""These tests run the training command from end to end, for a few steps."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from scorer.cards import codes
from tests.support import ROOT, SAMPLE, SAMPLE_HAND, SAMPLE_STARTER
from vision import CardReader
from vision.coroutines import run_sync
from vision.faces import outputs as face_outputs
from vision.indices import outputs as index_outputs
from vision.native.models import load_fusion, load_networks, shipped_folder
from vision.networks import NETWORK_FILES
from vision.training.__main__ import main


def train_toy(art_folder, run_folder, *options):
    """Run the command, and return the progress that it printed."""
    command = [sys.executable, "-m", "vision.training", art_folder, run_folder, "--toy", *options]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stderr


def refusal(capsys, *arguments):
    """Return the message with which the command refuses these arguments."""
    with pytest.raises(SystemExit, match="2"):
        main([str(argument) for argument in arguments])
    return capsys.readouterr().err


@pytest.fixture(scope="module")
def toy_run(art_folder, tmp_path_factory):
    """Return the folder of a finished run from random weights."""
    folder = tmp_path_factory.mktemp("run")
    train_toy(art_folder, folder)
    return folder


def test_the_exported_networks_give_the_outputs_that_are_decoded(toy_run):
    networks = load_networks(toy_run / "models")
    image = np.zeros((1, 3, 96, 160), np.float32)
    assert run_sync(networks.index_finder(image)).shape == (1, index_outputs.FACE_MAP + 1, 12, 20)
    assert run_sync(networks.face_finder(image)).shape == (1, face_outputs.FINDER_MAPS, 12, 20)
    classifiers = {index_outputs: networks.index_classifier, face_outputs: networks.face_classifier}
    for outputs, classifier in classifiers.items():
        crops = np.zeros((5, 3, outputs.CROP.height, outputs.CROP.width), np.float32)
        assert run_sync(classifier(crops)).shape == (5, outputs.CLASSIFIER_OUTPUTS)


@pytest.mark.parametrize("name", NETWORK_FILES)
def test_an_export_holds_no_path_of_this_computer(toy_run, name):
    model = (toy_run / "models-2" / name).read_bytes()
    assert str(ROOT).encode() not in model
    assert str(toy_run).encode() not in model


def test_a_resumed_run_redoes_only_what_is_missing_and_ends_the_same(art_folder, toy_run, tmp_path):
    copy = shutil.copytree(toy_run, tmp_path / "run")
    (copy / "index_classifier-2.pt").unlink()
    shutil.rmtree(copy / "models-2")
    progress = train_toy(art_folder, copy)
    assert "index_classifier-2: step 2/2" in progress
    assert "finder-2: step" not in progress
    assert "face_classifier-2: step" not in progress
    resumed, original = (run / "models-2/index_classifier.onnx" for run in (copy, toy_run))
    assert resumed.read_bytes() == original.read_bytes()


def test_fine_tuning_changes_the_chosen_networks_and_fits_a_fusion_that_reads(art_folder, tmp_path):
    only = ["index_finder", "face_finder", "face_classifier"]
    train_toy(
        art_folder, tmp_path, "--start-from", shipped_folder(), "--cores", "1", "--only", *only
    )
    changed = [
        name.removesuffix(".onnx")
        for name in NETWORK_FILES
        if (tmp_path / "models" / name).read_bytes() != (shipped_folder() / name).read_bytes()
    ]
    assert changed == only
    fitted, shipped = load_fusion(tmp_path / "models"), load_fusion(shipped_folder())
    assert fitted.judge.to_json() != shipped.judge.to_json()
    reading = CardReader(tmp_path / "models").read(Image.open(SAMPLE), expect=5)
    assert set(codes(seen.card for seen in reading.cards)) == {*SAMPLE_HAND, SAMPLE_STARTER}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seed", "1"], "holds a run with another seed"),
        (["--start-from", shipped_folder()], "holds a run with another seed, size or starting"),
        (["--start-from", "no-such-folder"], "settings.json is missing"),
        (["--fonts", "no-such-folder"], "is not a folder of fonts"),
        (["--only", "face_finder"], "need --start-from"),
        (["--fit-only"], "need --start-from"),
        (["--seed", "-1"], "--seed must be 0 or more"),
        (["--cores", "0"], "--cores must be 1 or more"),
    ],
)
def test_a_bad_option_is_explained(art_folder, toy_run, capsys, options, cause):
    assert cause in refusal(capsys, art_folder, toy_run, "--toy", *options)


def test_an_art_folder_that_lacks_something_is_explained(tmp_path, capsys):
    assert "has no decks" in refusal(capsys, tmp_path, tmp_path / "run")


def test_a_damaged_deck_description_is_named(tmp_path, capsys):
    (tmp_path / "decks/torn").mkdir(parents=True)
    (tmp_path / "decks/torn/deck.json").write_text("{}")
    assert "torn/deck.json must be JSON" in refusal(capsys, tmp_path, tmp_path / "run")
