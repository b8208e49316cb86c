import subprocess
import sys

import numpy as np
import pytest

from benchmarks import untaught
from scorer.cards import DECK
from tests.support import ROOT, SAMPLE
from vision import CardReader
from vision.rank_glyphs import RANK_GLYPHS
from vision.training.art import HELD_OUT_FONTS, RANK_FONTS, load_art
from vision.training.canvas import Canvas
from vision.training.faces import draw_face
from vision.training.layouts import Spot
from vision.training.packs import STRANGE_MARKS, random_pack
from vision.training.scenes import training_scene


def train(*words):
    command = [sys.executable, "-m", "vision.training", *words]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_a_toy_run_exports_models_that_load_and_resumes_to_the_same_weights(art_folder, tmp_path):
    first = train(art_folder, tmp_path, "--toy")
    assert (first.returncode, "reader-2: step 2/2" in first.stderr) == (0, True), first.stderr
    export = tmp_path / "models-2"
    assert CardReader(export).read(SAMPLE).width == 1400
    weights = (export / "reader.onnx").read_bytes()
    assert str(ROOT).encode() not in weights + (export / "finder.onnx").read_bytes()

    (tmp_path / "reader-2.pt").unlink()
    resumed = train(art_folder, tmp_path, "--toy").stderr
    assert ("reader-2: step" in resumed, "finder-2: step" in resumed) == (True, False)
    assert (export / "reader.onnx").read_bytes() == weights
    assert "another seed" in train(art_folder, tmp_path, "--toy", "--seed", "1").stderr


def test_an_art_folder_that_lacks_something_is_explained(tmp_path):
    result = train(tmp_path, tmp_path / "run")
    assert (result.returncode, "has no decks" in result.stderr) == (2, True)


def test_scenes_follow_their_seed(art_folder):
    art = load_art(art_folder)
    first, again, other = (training_scene(art, np.random.default_rng(n)).jpeg for n in (1, 1, 2))
    assert first == again != other


def test_held_out_decks_and_tables_are_not_trained_on(art_folder):
    trained, held_out = (load_art(art_folder, held_out=side) for side in (False, True))
    assert not {deck.folder for deck in trained.decks} & {deck.folder for deck in held_out.decks}
    shared_backgrounds = set(trained.backgrounds) & set(held_out.backgrounds)
    assert {path.parent.name for path in shared_backgrounds} <= {"hands"}


def test_held_out_fonts_and_letters_are_not_trained_on():
    assert not set(HELD_OUT_FONTS) & set(RANK_FONTS)
    assert not set(untaught.LETTERS) & set("".join([*STRANGE_MARKS, *RANK_GLYPHS]))


@pytest.mark.parametrize("relettered", [0, 1])
def test_a_card_laid_over_a_rank_hides_it_and_not_its_suit(art_folder, relettered):
    art, rng = load_art(art_folder), np.random.default_rng(3)
    pack = random_pack(art, rng, relettered)
    canvas = Canvas(art, rng, (400, 400), np.array([[300, 0, 200], [0, 300, 200], [0, 0, 1.0]]))
    canvas.lay(draw_face(pack, DECK[30], 300, rng), Spot(0, 0))
    before = canvas.truth()
    top_left = before.frames[:, :, 2].sum(axis=1).argmin()
    foot_of_rank = before.probes[top_left, 0, :, 1].max() + 2
    canvas.lay(draw_face(pack, DECK[0], 300, rng), Spot(0, (foot_of_rank - 350) / 300))
    assert before.in_sight.all()
    assert canvas.truth().in_sight[top_left].mean(axis=1).round().tolist() == [0, 1]
