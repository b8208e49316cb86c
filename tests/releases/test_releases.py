"""Every release's answers are still given. More fields, names and arguments are allowed."""

import json
from pathlib import Path

import pytest

from scorer.match import Match
from scorer.record import Record, load_saved
from tests.releases import probe

HERE = Path(__file__).parent


def losses(was, now, where=""):
    if isinstance(was, dict) and isinstance(now, dict):
        kept = [name for name in was if name in now]
        gone = [f"{where}/{name} is gone" for name in was if name not in now]
        return gone + [loss for n in kept for loss in losses(was[n], now[n], f"{where}/{n}")]
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return losses(dict(enumerate(was)), dict(enumerate(now)), where)
    same = now == (pytest.approx(was) if isinstance(was, float) else was)
    return [] if same else [f"{where} was {was}, and is {now}"]


def test_a_loss_is_noticed_and_an_addition_is_not():
    assert losses({"a": [{"b": 1}], "c": 2}, {"a": [{"b": 2, "d": 3}]}) == [
        "/c is gone",
        "/a/0/b was 1, and is 2",
    ]


@pytest.mark.parametrize("release", sorted(HERE.glob("[0-9]*.json")), ids=lambda path: path.stem)
def test_a_release_is_still_answered(release):
    assert losses(json.loads(release.read_text()), probe.answers()) == []


@pytest.mark.parametrize("games", sorted(HERE.glob("games-*.jsonl")), ids=lambda path: path.stem)
def test_a_releases_saved_games_open_as_it_showed_them(games):
    for line in games.read_text().splitlines():
        case = json.loads(line)
        match = Match(Record.from_json(load_saved(json.dumps(case["saved"]))))
        saved_again = Match(Record.from_json(load_saved(match.record.to_text())))
        assert losses(case["shown"], match.to_json()) == []
        assert losses(case["shown"], saved_again.to_json()) == []
