"""These tests run the training command from end to end, for a few steps."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from scorer.cards import codes
from tests.support import ROOT, SAMPLE, SAMPLE_HAND, SAMPLE_STARTER
from vision import CardReader, network_io
from vision.coroutines import run_sync
from vision.faces import network_io as face_io
from vision.native.networks import load_models, shipped_folder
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


def test_the_exported_networks_give_the_outputs_that_the_reader_decodes(toy_run):
    models = load_models(toy_run / "models-2")
    maps = run_sync(models.finder(np.zeros((1, 3, 96, 160), np.float32)))
    crops = np.zeros((5, 3, network_io.CROP.height, network_io.CROP.width), np.float32)
    assert maps.shape == (1, 8, 12, 20)
    assert run_sync(models.reader(crops)).shape == (5, network_io.READER_OUTPUTS)


def test_the_exported_face_networks_give_the_outputs_that_are_decoded(toy_run):
    models = load_models(toy_run / "models-2")
    maps = run_sync(models.face_finder(np.zeros((1, 3, 96, 160), np.float32)))
    crops = np.zeros((5, 3, face_io.CROP.height, face_io.CROP.width), np.float32)
    assert maps.shape == (1, face_io.FINDER_MAPS, 12, 20)
    assert run_sync(models.face_reader(crops)).shape == (5, face_io.READER_OUTPUTS)


@pytest.mark.parametrize("name", NETWORK_FILES)
def test_an_export_holds_no_path_of_this_computer(toy_run, name):
    model = (toy_run / "models-2" / name).read_bytes()
    assert str(ROOT).encode() not in model
    assert str(toy_run).encode() not in model


def test_a_resumed_run_redoes_only_what_is_missing_and_ends_the_same(art_folder, toy_run, tmp_path):
    copy = shutil.copytree(toy_run, tmp_path / "run")
    (copy / "reader-2.pt").unlink()
    shutil.rmtree(copy / "models-2")
    progress = train_toy(art_folder, copy)
    assert "reader-2: step 2/2" in progress
    assert "finder-2: step" not in progress
    assert "face_reader-2: step" not in progress
    resumed, original = (run / "models-2/reader.onnx" for run in (copy, toy_run))
    assert resumed.read_bytes() == original.read_bytes()


def test_fine_tuning_changes_the_chosen_models_and_keeps_what_they_know(art_folder, tmp_path):
    only = ["finder", "face_finder", "face_reader"]
    train_toy(
        art_folder, tmp_path, "--start-from", shipped_folder(), "--cores", "1", "--only", *only
    )
    changed = [
        name.removesuffix(".onnx")
        for name in NETWORK_FILES
        if (tmp_path / "models-2" / name).read_bytes() != (shipped_folder() / name).read_bytes()
    ]
    assert changed == only
    reading = CardReader(tmp_path / "models-2").read(Image.open(SAMPLE))
    assert set(codes(seen.card for seen in reading.cards)) == {*SAMPLE_HAND, SAMPLE_STARTER}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seed", "1"], "holds a run with another seed"),
        (["--start-from", shipped_folder()], "holds a run with another seed, size or starting"),
        (["--start-from", "no-such-folder"], "settings.json is missing"),
        (["--fonts", "no-such-folder"], "is not a folder of fonts"),
        (["--only", "reader"], "--only needs --start-from"),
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
