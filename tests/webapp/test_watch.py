"""These tests run `cribsnap watch` on short films of drawn cards."""

import errno
import json
import os
import re
from itertools import takewhile
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests import drawn
from tests.page.readings import photo_of
from tests.support import ROOT, seen
from vision.native.video import Video, watch_frames
from webapp.cli import main

FRAMES_PER_SECOND = 5
# B leads. A cannot play at 25, so B lays twice running.
ORDER = [("pack", "JD"), ("B", "7C"), ("A", "8H"), ("B", "KS"), ("B", "4S")]


def write_film(path, codec, last_frames=FRAMES_PER_SECOND):
    """Write a film in which a card arrives each second."""
    table, pictures = {}, [drawn.game_table({})]
    for place, card in ORDER:
        table.setdefault(place, []).append(card)
        pictures.append(drawn.game_table(table))
    size = (960, 640)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), FRAMES_PER_SECOND, size)
    for picture in pictures:
        frame = cv2.cvtColor(np.asarray(picture.resize(size)), cv2.COLOR_RGB2BGR)
        for _ in range(last_frames if picture is pictures[-1] else FRAMES_PER_SECOND):
            writer.write(frame)
    writer.release()
    return path


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    return write_film(tmp_path_factory.mktemp("film") / "100% deal.mp4", "mp4v")


def run(capsys, *arguments):
    status = main(list(map(str, arguments)))
    output = capsys.readouterr()
    return status, json.loads(output.out), output.err


def test_it_lists_the_cards_in_order(film, capsys):
    _, result, _ = run(capsys, "watch", film, "--cards", "--json")
    assert [card["card"] for card in result["cards"]] == [card for _, card in ORDER]
    assert result["cards"][0] == {"card": "JD", "seconds": 1.2, "doubtful": False}


def test_a_card_laid_in_the_last_frame_is_listed(tmp_path, capsys):
    film = write_film(tmp_path / "deal.mp4", "mp4v", last_frames=1)
    _, result, _ = run(capsys, "watch", film, "--cards", "--json")
    assert [card["card"] for card in result["cards"]] == [card for _, card in ORDER]


def test_it_referees_and_saves_a_game_that_replays_the_same(film, tmp_path, capsys):
    saved = tmp_path / "game.json"
    status, result, _ = run(capsys, "watch", film, "--save", saved, "--json")
    assert status == 0
    assert result.pop("questions") == []
    assert [side["score"] for side in result["sides"]] == [4, 0]
    assert "Player 1 says go." in result["log"]
    assert run(capsys, "game", saved, "--json")[1] == result


def test_a_film_that_is_cut_short_gives_what_it_showed_and_a_message(tmp_path, capsys):
    # An AVI file declares its length at its start, so its first half can be read.
    film = write_film(tmp_path / "deal.avi", "MJPG")
    film.write_bytes(film.read_bytes()[: film.stat().st_size // 2])
    status, result, errors = run(capsys, "watch", film, "--cards", "--json")
    assert status == 2
    assert [card["card"] for card in result["cards"]][:2] == ["JD", "7C"]
    assert "cut short" in errors


def test_a_webm_that_states_no_length_is_read_whole(tmp_path, capsys):
    film = write_film(tmp_path / "deal.webm", "VP80")
    # A browser's recorder leaves the duration out. Here padding takes that element's 11 bytes.
    duration, padding = rb"\x44\x89\x88.{8}", b"\xec\x89" + bytes(9)
    film.write_bytes(re.sub(duration, padding, film.read_bytes(), count=1, flags=re.DOTALL))
    assert Video(str(film)).seconds is None
    status, result, _ = run(capsys, "watch", film, "--cards", "--json")
    assert (status, len(result["cards"])) == (0, len(ORDER))


def test_the_last_frame_is_read_once_so_a_doubt_in_it_never_becomes_sure():
    doubtful = photo_of(seen("QC", rivals="4C"))
    readings = iter([photo_of(), doubtful, photo_of("QC"), photo_of("QC"), photo_of("QC")])
    reader = SimpleNamespace(read=lambda _: next(readings))
    bare, with_card = np.zeros((2, 700, 1000, 3), np.uint8)
    with_card[200:340, 100:200] = 255
    tables = watch_frames([(0, bare), (1, bare), (2, with_card)], reader)
    assert all(card.doubtful for _, table in tables for card in table or ())
    assert len(list(readings)) == 3


@pytest.mark.parametrize("contents", [b"", b"%PDF-1.4 no video", drawn.photo("5H")], ids=len)
def test_a_file_that_is_no_video_gets_a_message(tmp_path, capsys, contents):
    (tmp_path / "film.mp4").write_bytes(contents)
    status, result, _ = run(capsys, "watch", tmp_path / "film.mp4", "--json")
    assert status == 2
    assert "not a video" in result["error"]


def test_saving_never_overwrites_the_film(film, capsys):
    assert "overwrite" in run(capsys, "watch", film, "--save", film, "--json")[1]["error"]


def test_a_file_that_exists_is_replaced_only_by_force(film, tmp_path, capsys):
    saved = tmp_path / "match.json"
    saved.write_text("seventeen games")
    status, result, _ = run(capsys, "watch", film, "--save", saved, "--json")
    assert (status, saved.read_text()) == (2, "seventeen games")
    assert "--force" in result["error"]
    assert run(capsys, "watch", film, "--save", saved, "--force", "--json")[0] == 0
    assert json.loads(saved.read_text())["events"]
    assert list(tmp_path.iterdir()) == [saved]


@pytest.mark.parametrize("name", ["no-folder/game.json", ".", "new/"])
def test_a_bad_path_is_found_before_the_film_is_opened(tmp_path, capsys, name):
    arguments = "watch", "no-film.mp4", "--save", f"{tmp_path}/{name}", "--force", "--json"
    error = run(capsys, *arguments)[1]["error"]
    assert str(tmp_path) in error
    assert "no-film" not in error


def test_a_write_that_fails_leaves_the_old_file_and_prints_the_game(
    film, tmp_path, capsys, monkeypatch
):
    def no_space(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved = tmp_path / "match.json"
    saved.write_text("seventeen games")
    monkeypatch.setattr(os, "fsync", no_space)
    status, result, errors = run(capsys, "watch", film, "--save", saved, "--force", "--json")
    assert (status, saved.read_text()) == (2, "seventeen games")
    assert "No space" in errors
    assert result["log"]


def test_ctrl_c_prints_and_saves_what_was_read(film, tmp_path, capsys, monkeypatch):
    whole_film = Video.frames

    def stopped_after_the_second_card(video):
        yield from takewhile(lambda frame: frame[0] < 3.9, whole_film(video))
        raise KeyboardInterrupt

    monkeypatch.setattr(Video, "frames", stopped_after_the_second_card)
    saved = tmp_path / "game.json"
    status, result, errors = run(capsys, "watch", film, "--save", saved, "--json")
    assert status == 130
    assert "Stopped at 0:04" in errors
    assert [side["score"] for side in result["sides"]] == [4, 0]
    assert run(capsys, "game", saved, "--json")[1]["log"] == result["log"]


@pytest.mark.parametrize("command", ["game", "review"])
def test_a_backup_is_said_to_be_one(command, capsys):
    status, result, _ = run(capsys, command, ROOT / "tests/page/backup-v1.json", "--json")
    assert status == 2
    assert "is a backup" in result["error"]


@pytest.mark.parametrize("options", [[], ["--cards"]])
def test_it_takes_a_folder_of_models(film, tmp_path, capsys, options):
    _, result, _ = run(capsys, "watch", film, *options, "--models", tmp_path, "--json")
    assert "settings.json is missing" in result["error"]
