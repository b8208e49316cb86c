"""Every release's answers are still given. More fields, names and arguments are allowed.

VERSION.json holds what probe.py printed in that release. Each line of games-VERSION.jsonl holds
a game that the release `saved`, and the pegs and results that it had `shown` for that game.
"""

import json
from pathlib import Path

import pytest

from scorer.match import open_match
from tests.releases import probe

HERE = Path(__file__).parent
RECORDS = sorted(HERE.glob("[0-9]*.json"))
SAVED_GAMES = [
    pytest.param(json.loads(line), id=f"{path.stem}-line-{number}")
    for path in sorted(HERE.glob("games-*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
]


# These come from simulated deals, so better tables may move them by so many points.
SIMULATED_FIGURES = ("crib", "play", "net")
MAX_SIMULATED_CHANGE = 0.5


def find_losses(before, now, path=""):
    """Return a sentence for each value in `before` that `now` lacks or has changed."""
    if isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        if is_skilled_advice(before):
            return find_losses_in_skilled_advice(before, now, path)
        return find_losses(dict(enumerate(before)), dict(enumerate(now)), path)
    if isinstance(before, dict) and isinstance(now, dict):
        losses = []
        for name, value in before.items():
            if name in now:
                losses += find_losses(value, now[name], f"{path}/{name}")
            else:
                losses.append(f"{path}/{name} is gone")
        return losses
    expected = pytest.approx(before) if isinstance(before, float) else before
    return [] if now == expected else [f"{path} was {before}, and is {now}"]


def is_skilled_advice(items):
    return any(isinstance(item, dict) and {"discard", "play"} <= item.keys() for item in items)


def find_losses_in_skilled_advice(before, now, path):
    """Compare each discard with itself, since those that are nearly as good may change places."""
    losses = find_losses(before[0]["discard"], now[0]["discard"], f"{path}/best")
    options_now = {tuple(option["discard"]): option for option in now}
    for option in before:
        near = {
            name: pytest.approx(option[name], abs=MAX_SIMULATED_CHANGE)
            for name in SIMULATED_FIGURES
        }
        discard = tuple(option["discard"])
        losses += find_losses(option | near, options_now.get(discard), f"{path}/{discard}")
    return losses


@pytest.fixture(scope="module")
def answers_today():
    return probe.collect_answers()


def test_a_loss_is_noticed_and_an_addition_is_not():
    losses = find_losses({"a": [{"b": 1}], "c": 2}, {"a": [{"b": 2, "d": 3}]})
    assert losses == ["/a/0/b was 1, and is 2", "/c is gone"]


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_a_release_is_still_answered(record, answers_today):
    assert find_losses(json.loads(record.read_text(encoding="utf-8")), answers_today) == []


@pytest.mark.parametrize("game", SAVED_GAMES)
def test_a_saved_game_opens_as_its_release_showed_it(game):
    match, _ = open_match(json.dumps(game["saved"]))
    assert find_losses(game["shown"], match.to_json()) == []


@pytest.mark.parametrize("game", SAVED_GAMES)
def test_a_saved_game_is_the_same_once_saved_again(game):
    match, _ = open_match(json.dumps(game["saved"]))
    reopened, warnings = open_match(match.record.to_text())
    assert find_losses(game["shown"], reopened.to_json()) == []
    assert not warnings
