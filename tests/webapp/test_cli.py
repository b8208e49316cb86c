import json
import os
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from tests import drawn
from tests.support import ROOT, SAMPLE, SAMPLE_TOTAL
from webapp.cli import main
from webapp.server import serve


@pytest.fixture
def run(capsys):
    def command(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return command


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
def test_typed_counts(run, words):
    status, out, _ = run("count", *words, "--json")
    assert (status, json.loads(out)["total"], json.loads(out)["starter"]) == (0, 29, "5C")


def test_a_question_makes_the_text_provisional(run):
    out = run("count", "2H 4H 6H 8H QS", "--claim", 19)[1]
    assert "Total 4 (provisional)" in out
    assert "Provisional verdict: Claimed 19, taken as nothing" in out
    assert "provisional" not in run("count", "2H 4H 6H 8H QS", "--crib")[1]


def test_a_photo_is_counted_and_marked(run, tmp_path):
    status, out, _ = run("count", SAMPLE, "--annotate", tmp_path / "marked.png")
    assert (status, f"Total {SAMPLE_TOTAL}\n" in out) == (0, True)
    assert ImageChops.difference(Image.open(tmp_path / "marked.png"), Image.open(SAMPLE)).getbbox()


def test_too_few_cards_exit_3(run, tmp_path):
    (tmp_path / "three.jpg").write_bytes(drawn.photo("2C 7S 9H"))
    for words in (["count"], ["discard", "--pone"]):
        status, out, _ = run(*words, tmp_path / "three.jpg", "--json")
        assert (status, "3 cards (2♣ 7♠ 9♥)" in json.loads(out)["error"]) == (3, True)


def test_read_goes_on_past_a_bad_file(run, tmp_path):
    status, out, _ = run("read", tmp_path / "absent.jpg", SAMPLE, "--json")
    bad, good = map(json.loads, out.splitlines())
    assert (status, "No such file" in bad["error"]) == (2, True)
    assert (good["photo"], len(good["cards"])) == (str(SAMPLE), 5)


def test_peg_and_discard(run):
    assert "Total 2\n" in run("peg", "KH", "QD", "9S", "2C", "--last")[1]
    assert "nobody pegs" in run("peg", "4C 6D 5H", "--claim", 2, "--no-muggins")[1]
    lines = run("discard", "5H 5D 5S JC 2C 9D", "--pone")[1].splitlines()
    assert lines[2].startswith("2♣ 9♦")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["count", "5H 5H 5S JC 5C"], "5H"),
        (["count", "5H 5D 5S JC 1C"], "1C"),
        (["count", "5H 5D 5S JC"], "is 4"),
        (["count", "absent.jpg"], "absent.jpg"),
        (["count", SAMPLE, "5H"], "not both"),
        (["count", SAMPLE, "--annotate", SAMPLE], "overwrite"),
        (["count", SAMPLE, "--annotate", "absent/out.jpg"], "Cannot write"),
        (["count", "5H 5D 5S JC 5C", "--annotate", "out.jpg"], "photo"),
        (["count", "5H 5D 5S JC 5C", "--crib", "--hand"], "--crib"),
        (["count", "5H 5D 5S JC 5C", "--claim", "many"], "many"),
        (["peg", "5H", "--loud"], "--loud"),
        (["discard", "5H 5D 5S JC 2C 9D"], "--dealer"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, words, cause):
    status, out, err = run(*words, "--json")
    assert (status, cause in json.loads(out)["error"], cause in err) == (2, True, True)


def test_ranks_alone(run):
    assert "Total 16 (provisional)" in run("count", "4 5 6 J 5")[1]
    assert "Total 17\n" in run("count", "4 5 6 J 5", "--suits", "nobs")[1]
    assert "Total 2\n" in run("peg", "10", "5")[1]


def test_a_saved_game_is_replayed(run, tmp_path):
    saved = ROOT / "tests/scorer/game-v2.json"
    assert "South: 2, with 1 game\n" in run("game", saved)[1]
    assert json.loads(run("game", saved, "--json")[1])["dealer"] == 0
    assert "No such file" in run("game", tmp_path / "absent.json")[2]
    assert "damaged" in run("game", SAMPLE)[2]


@pytest.mark.parametrize("make_link", [os.link, os.symlink])
def test_annotate_does_not_overwrite_the_photo_under_another_name(run, tmp_path, make_link):
    (tmp_path / "a.jpg").write_bytes(SAMPLE.read_bytes())
    make_link(tmp_path / "a.jpg", tmp_path / "b.jpg")
    assert "overwrite" in run("count", tmp_path / "a.jpg", "--annotate", tmp_path / "b.jpg")[2]
    assert (tmp_path / "a.jpg").read_bytes() == SAMPLE.read_bytes()


def command_into(output, *words):
    command = [sys.executable, "-m", "webapp", *words]
    return subprocess.run(command, cwd=ROOT, stdout=output, stderr=subprocess.PIPE, text=True)


def test_the_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert command_into(subprocess.PIPE, "--version").stdout == f"cribsnap {version}\n"


@pytest.mark.parametrize(("words", "status"), [("peg 5H", 0), ("peg 1X --json", 2), ("--help", 0)])
def test_a_closed_pipe_gets_one_line_at_most(words, status):
    reading, writing = os.pipe()
    os.close(reading)
    done = command_into(writing, *words.split())
    os.close(writing)
    assert done.returncode == status
    assert len(done.stderr.splitlines()) <= 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(("words", "status"), [("peg 5H", 1), ("peg 1X --json", 2), ("--help", 1)])
def test_a_full_disk_gets_one_line(words, status):
    with Path("/dev/full").open("w") as full:
        done = command_into(full, *words.split())
    assert done.returncode == status
    assert len(done.stderr.splitlines()) == 1


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run("serve", "--port", taken.getsockname()[1])
    assert (status, "Try another --port" in err) == (2, True)


def test_a_missing_model_stops_start_up(run, monkeypatch, tmp_path):
    monkeypatch.setattr("vision.native.card_reader.shipped_folder", lambda: tmp_path)
    status, _, err = run("serve", "--port", 0)
    assert (status, "is missing" in err) == (2, True)


def test_lan_prints_the_home_address_and_its_qr_code(capsys, monkeypatch):
    import cv2
    import ifaddr
    import numpy as np

    named = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    serve.announce("0.0.0.0", 8121, lan=True)
    lines = capsys.readouterr().err.splitlines()
    code = [line for line in lines if "█" in line]
    rows = [[c in lit for c in line] for line in code for lit in ("█▀", "█▄")]
    picture = np.kron(np.array(rows, np.uint8) * 255, np.ones((8, 8), np.uint8))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == "http://10.0.0.7:8121/"
    assert lines[1].endswith("http://10.0.0.7:8121/")


def test_typed_cards_load_no_vision_code_and_print_in_any_encoding():
    script = (
        "import sys; from webapp.cli import main\n"
        "main(['count', '5H 5D 5S JC 5C']); main(['peg', '5H'])\n"
        "main(['discard', '5H 5D 5S JC 5C', '--pone'])\n"
        "print('loaded', {'cv2', 'numpy', 'PIL', 'flask'} & set(sys.modules))"
    )
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env, text=True)
    assert out.startswith("Hand 5H 5D 5S JC, starter 5C")
    assert out.endswith("loaded set()\n")


@pytest.mark.parametrize("flag", ["--s", "--st"])
def test_released_abbreviations_still_work(run, flag):
    assert json.loads(run("count", "5H 5D 5S JC", flag, "5C", "--j")[1])["total"] == 29


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["count", "4C 4D 5H 5S 6C 6D", "--game", "seven-card"], "Total 46"),
        (["count", "5H 5S JD 5D", "--game", "five-card"], "Total 15"),
        (["count", "5H 5D 5S JC 5C", "--claim", "30", "--without-penalty"], "no penalty"),
        (["discard", "4D 5D 6S JH KD KH", "--dealer", "--skilled"], "plays well"),
        (["discard", "4D 5D 6S JH KD", "--dealer", "--skilled"], "only for two-player six-card"),
    ],
)
def test_other_games_and_house_rules(run, words, line):
    assert line in " ".join(run(*words)[1].split())
