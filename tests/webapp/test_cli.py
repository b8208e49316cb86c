"""The `cribsnap` commands print the right answers, and explain bad input."""

import json
import os
import shutil

import pytest
from PIL import Image, ImageChops

from tests import drawn
from tests.support import ROOT, SAMPLE, SAMPLE_TOTAL
from vision.native.models import shipped_folder
from webapp.cli import main

SAVED_GAME = ROOT / "tests/scorer/game-v2.json"


@pytest.mark.parametrize(
    "words",
    [
        ["5H", "5D", "5S", "JC", "5C"],
        ["5♥, 5♦; 5♤ j♣️ 5c"],
        ["5H", "5D", "--starter", "5C", "5S", "JC"],
        ["5C 5H 5D 5S JC", "--starter", "5c"],
        ["five of hearts, 5 of diamonds, five of spades, jack of clubs, 5C"],
    ],
)
def test_cards_may_be_typed_in_many_ways(run, words):
    result = run("count", *words, "--json")
    assert result.status == 0
    assert result.json["total"] == 29
    assert result.json["starter"] == "5C"


def test_a_question_makes_the_text_provisional(run):
    text = run("count", "2H 4H 6H 8H QS", "--claim", 19).stdout
    assert "Total 4 (provisional)" in text
    assert "Provisional verdict: Claimed 19, taken as nothing" in text


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["count", "2H 4H 6H 8H QS", "--crib"], "Total 0\n"),
        (["count", "4 5 6 J 5"], "Total 16 (provisional)"),
        (["count", "4 5 6 J 5", "--suits", "nobs"], "Total 17\n"),
        (["count", "4C 4D 5H 5S 6C 6D", "--game", "seven-card"], "Total 46"),
        (["count", "5H 5S JD 5D", "--game", "five-card"], "Total 15"),
        (["count", "5H 5D 5S JC 5C", "--claim", "30", "--without-penalty"], "no penalty"),
        (["peg", "10", "5"], "Total 2\n"),
        (["peg", "a", "five,", "a", "ten"], "10 takes the count to 15"),
        (["peg", "KH", "QD", "9S", "2C", "--last"], "Total 2\n"),
        (["peg", "4C 6D 5H", "--claim", 2, "--no-muggins"], "nobody pegs"),
    ],
)
def test_options_change_the_count(run, words, expected):
    assert expected in run(*words).stdout


def test_the_best_discard_comes_first(run):
    _title, _heading, best, *_ = run("discard", "5H 5D 5S JC 2C 9D", "--pone").stdout.splitlines()
    assert best.startswith("2♣ 9♦")


@pytest.mark.parametrize(
    ("cards", "assumption"),
    [("4D 5D 6S JH KD KH", "plays well"), ("4D 5D 6S JH KD", "only for two-player six-card")],
)
def test_skilled_advice_says_what_it_assumes(run, cards, assumption):
    text = run("discard", cards, "--dealer", "--skilled").stdout
    assert assumption in text.replace("\n", " ")


def test_a_photo_is_counted_and_annotated(run, tmp_path):
    result = run("count", SAMPLE, "--annotate", tmp_path / "annotated.png")
    assert result.status == 0
    assert f"Total {SAMPLE_TOTAL}\n" in result.stdout
    difference = ImageChops.difference(Image.open(tmp_path / "annotated.png"), Image.open(SAMPLE))
    assert difference.getbbox() is not None


@pytest.mark.parametrize("make_link", [os.link, os.symlink])
def test_annotate_does_not_overwrite_the_photo_under_another_name(run, tmp_path, make_link):
    photo, link = tmp_path / "photo.jpg", tmp_path / "link.jpg"
    photo.write_bytes(SAMPLE.read_bytes())
    make_link(photo, link)
    assert "overwrite" in run("count", photo, "--annotate", link).stderr
    assert photo.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("words", [["count"], ["discard", "--pone"]])
def test_a_photo_of_too_few_cards_exits_3(run, tmp_path, words):
    photo = tmp_path / "three.jpg"
    photo.write_bytes(drawn.photo("2C 7S 9H"))
    result = run(*words, photo, "--json")
    assert result.status == 3
    assert "3 cards (2♣ 7♠ 9♥)" in result.json["error"]


def test_read_goes_on_past_a_bad_file(run, tmp_path):
    result = run("read", tmp_path / "absent.jpg", SAMPLE, "--json")
    bad, good = map(json.loads, result.stdout.splitlines())
    assert result.status == 2
    assert "No such file" in bad["error"]
    assert good["photo"] == str(SAMPLE)
    assert len(good["cards"]) == 5


def test_a_saved_game_is_replayed(run):
    assert "South: 2, with 1 game\n" in run("game", SAVED_GAME).stdout
    assert run("game", SAVED_GAME, "--json").json["dealer"] == 0


def test_a_sound_saved_game_has_no_warning(run):
    result = run("game", SAVED_GAME, "--json")
    assert "warnings" not in result.json
    assert result.stderr == ""


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"events": [{"type": "lay", "card": "5", "claimd": 2}]}, '"claimd"'),
        ({"events": [], "undone": [{"type": "next_game"}]}, "cannot be redone"),
    ],
)
def test_what_a_saved_game_loses_is_warned_of(run, tmp_path, fields, words):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(json.loads(SAVED_GAME.read_text()) | {"undone": []} | fields))
    assert words in run("game", path).stderr
    result = run("game", path, "--json")
    (warning,) = result.json["warnings"]
    assert result.status == 0
    assert words in warning


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["count", "5H 5H 5S JC 5C"], "5H"),
        (["count", "5H 5D 5S JC 1C"], "1C"),
        (["count", "5H 5D 5S JC"], "is 4"),
        (["count", "two", "jacks", "5"], "jacks"),
        (["count", "absent.jpg"], "absent.jpg"),
        (["count", SAMPLE, "5H"], "not both"),
        (["count", SAMPLE, "--annotate", "absent/out.jpg"], "Cannot write"),
        (["count", "5H 5D 5S JC 5C", "--annotate", "out.jpg"], "photo"),
        (["count", "5H 5D 5S JC 5C", "--crib", "--hand"], "--crib"),
        (["count", "5H 5D 5S JC 5C", "--claim", "many"], "many"),
        (["peg", "5H", "--loud"], "--loud"),
        (["discard", "5H 5D 5S JC 2C 9D"], "--dealer"),
        (["game", "absent.json"], "No such file"),
        (["game", SAMPLE], "not a cribsnap game"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, words, cause):
    result = run(*words, "--json")
    assert result.status == 2
    assert cause in result.json["error"]
    assert cause in result.stderr


@pytest.mark.parametrize("words", [["read"], ["count"], ["discard", "--dealer"]])
def test_another_folder_of_models_is_used_where_it_is_named(tmp_path, capsys, words):
    folder = shutil.copytree(shipped_folder(), tmp_path / "models")
    arguments = [*words, str(SAMPLE), "--models", str(folder)]
    assert main(arguments) == 0
    (folder / "face_finder.onnx").unlink()
    assert main(arguments) == 2
    assert "face_finder.onnx is missing" in capsys.readouterr().err


def test_the_server_takes_a_folder_of_models(tmp_path, capsys):
    assert main(["serve", "--port", "0", "--models", str(tmp_path)]) == 2
    assert "settings.json is missing" in capsys.readouterr().err
