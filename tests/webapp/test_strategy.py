"""The commands and the routes give the same advice by the score, on the play, and after a game."""

import json

import pytest

from tests.scorer.games import cut, write_game

GAME = write_game(cut("3"), "5 A 4 A 9 A K 3")


@pytest.fixture
def game_file(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(GAME))
    return path


def test_chances(run, client):
    reply = run("chances", "100-90", "--json").json
    assert reply["dealer"] > 0.8
    assert client.post("/api/chances", json={"score": "100-90"}).json == reply
    assert client.post("/api/chances", json={"score": [100, 90]}).json == reply
    assert f"{reply['dealer']:.1%}" in run("chances", "100-90").stdout


def test_a_discard_by_the_score(run, client):
    words = "discard", "5 5 A 2 3 3", "--pone", "--score", "111-112"
    reply = run(*words, "--json").json
    wins = [option["win"] for option in reply["options"]]
    assert wins == sorted(wins, reverse=True)
    assert "play" in reply["options"][0]
    body = {"cards": "5 5 A 2 3 3", "dealer": False, "score": "111-112"}
    assert client.post("/api/discard", json=body).json == reply
    text = run(*words).stdout
    assert text.splitlines()[2].endswith(f"{wins[0]:.1%}")
    assert "makes the most points" in text


def test_the_shortest_name_of_skilled_still_works(run):
    assert "play" in run("discard", "5 5 A 2 3 3", "--pone", "--s", "--json").json["options"][0]


def test_lay(run, client):
    reply = run("lay", "5H", "KD", "9C", "--pile", "4S", "6D", "--json").json
    assert reply["options"][0]["card"] == "5H"
    assert run("lay", "--pile", "4S 6D", "--json", "5H KD 9C").json == reply
    assert client.post("/api/lay", json={"held": "5H KD 9C", "pile": ["4S", "6D"]}).json == reply
    assert client.post("/api/lay", json={"cards": "5H KD 9C", "pile": "4S 6D"}).json == reply
    assert run("lay", "5H KD 9C", "--pile", "4S 6D").stdout.splitlines()[2].startswith("5♥ ")


def test_with_no_card_that_fits_the_advice_is_go(run):
    assert "say go" in run("lay", "K Q", "--pile", "J 9 8").stdout


def test_review(run, client, game_file):
    reply = run("review", game_file, "--json").json
    assert len(reply["chances"]) == len(GAME["events"])
    assert {"event", "player", "better", "cost"} <= reply["mistakes"][0].keys()
    assert client.post("/api/review", json=GAME).json == reply
    assert "A five lets any ten make fifteen." in run("review", game_file).stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chances", "121-0"], "0 to 120"),
        (["chances", "ninety"], "95-102"),
        (["chances", "9" * 5000 + "-1"], "95-102"),
        (["discard", "A 2 3 4 5", "--pone", "--score", "1-2"], "two-player six-card"),
        (["discard", "A 2 3 4 5 6", "--pone", "--score", ""], "95-102"),
        (["lay", "--pile", "5"], "HELD"),
        (["lay", "5", "--pile", "X"], "not a card"),
        (["review", "missing.json"], "cannot be opened"),
    ],
)
def test_a_command_explains_bad_input(run, words, cause):
    result = run(*words)
    assert result.status == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("chances", {}, '"score" is missing'),
        ("chances", {"score": [1, 2, 3]}, "95-102"),
        ("chances", {"score": {"dealer": 1}}, "95-102"),
        ("lay", {}, '"held" is missing'),
        ("lay", {"held": "5", "pile": 7}, '"pile" cannot be'),
        ("review", {}, "not a cribsnap game"),
        ("review", write_game(players="ABC"), "two-player six-card"),
    ],
)
def test_a_route_explains_bad_input(client, route, body, cause):
    response = client.post(f"/api/{route}", json=body)
    assert response.status_code == 400
    assert cause in response.json["error"]


def test_the_route_refuses_a_match_that_is_too_long_to_review(client, monkeypatch):
    monkeypatch.setattr("webapp.server.api._MAX_CARDS_REVIEWED", 1)
    reply = client.post("/api/review", json=GAME)
    assert reply.status_code == 400
    assert "cribsnap review" in reply.text
