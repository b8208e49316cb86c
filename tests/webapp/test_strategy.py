"""The commands and the routes give the same advice by the score, on the play, and after a game."""

import json

import pytest

from scorer.rules import GAMES
from tests.page.readings import photo_of
from tests.scorer.games import NEXT_GAME, cut, lay, score, write_game
from webapp.counting.advice import AdviceOptions
from webapp.counting.photos import advise_reading
from webapp.errors import CardsInPhotoError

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


def test_lay(run, client):
    reply = run("lay", "5H", "KD", "9C", "--pile", "4S", "6D", "--json").json
    assert reply["options"][0]["card"] == "5H"
    assert run("lay", "--pile", "4S 6D", "--json", "5H KD 9C").json == reply
    assert client.post("/api/lay", json={"held": "5H KD 9C", "pile": ["4S", "6D"]}).json == reply
    assert client.post("/api/lay", json={"cards": "5H KD 9C", "pile": "4S 6D"}).json == reply
    lines = run("lay", "5H KD 9C", "--pile", "4S 6D").stdout.splitlines()
    assert lines[0] == "The pile is 4♠ 6♦, for a count of 10."
    assert lines[3].startswith("5♥ ")


def test_lay_by_the_score(run, client):
    reply = run("lay", "3 4 7 K", "--pile", "K", "--score", "119-118", "--dealer", "--json").json
    assert (reply["options"][0]["card"], reply["options"][0]["win"]) == ("K", 1)
    body = {"held": "3 4 7 K", "pile": "K", "score": "119*-118"}
    assert client.post("/api/lay", json=body).json == reply


@pytest.mark.parametrize("words", ["75 66", "75 to 66", "75/66", "75, 66", "75*-66", "66-75*"])
def test_scores_as_players_write_them(run, words):
    assert run("chances", *words.split()).stdout == run("chances", "75-66").stdout


@pytest.mark.parametrize("words", ["95 102", "95 to 102", "95* - 102"])
def test_a_score_needs_no_quotes(run, words):
    spread = run("lay", "5", "--score", *words.split(), "6", "K", "--dealer").stdout
    assert spread == run("lay", "5 6 K", "--score", "95-102", "--dealer").stdout != ""


@pytest.mark.parametrize(("scores", "seat"), [("114*-108", "--dealer"), ("114-108*", "--pone")])
def test_a_star_marks_the_dealer(run, scores, seat):
    words = "discard", "5 5 A 2 3 3", "--score"
    assert run(*words, scores).stdout == run(*words, "114-108", seat).stdout != ""


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("9S 10D JD 6C cut = 6D", 10),
        ("9S 10D JD 6C starter 6D", 10),
        ("Starter: 6D, 9S 10D JD 6C", 10),
        ("Ace, 6, 7 and 8 of Spades, 6 of Hearts", 18),
        ("5, 5, 5 and jack of hearts, 5 of hearts", 29),
    ],
)
def test_a_count_as_players_write_it(run, client, typed, total):
    assert run("count", *typed.split(), "--json").json["total"] == total
    assert client.post("/api/count", json={"hand": typed}).json["total"] == total


def test_five_cards_in_a_photo_may_hide_a_sixth():
    five = photo_of("4C", "5H", "6S", "JD", "5D")
    questions = advise_reading(five, AdviceOptions(dealer=True)).questions
    assert [question.about for question in questions] == ["hidden"]
    assert advise_reading(five, AdviceOptions(True, GAMES["five-card"])).questions == []
    with pytest.raises(CardsInPhotoError, match="needs the six dealt"):
        advise_reading(five, AdviceOptions(dealer=True, score=(0, 0)))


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
        (["lay", "6 9", "--pile", "25"], "may be the count"),
        (["lay", "A 2 3 4", "--pile", "2 3 4"], "the pile cannot be 3 cards"),
        (["discard", "A 2 3 4 5 6"], "whose crib"),
        (["discard", "A 2 3 4 5 6", "--pone", "--score", "1*-2"], "star marks the dealer"),
        (["chances", "1*-2*"], "two stars"),
        (["count", "6D cut 9S 10D JD 6C"], "one starter"),
        (["count", "9S 10D JD 6C cut 6D", "--starter", "9S"], "one starter"),
        (["discard", "A 2 3 4 5 cut 6", "--pone"], "not a card"),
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


def test_the_route_refuses_a_match_that_is_too_long_to_review(client):
    one_card = [lay("K"), score(0, 121), NEXT_GAME]
    assert client.post("/api/review", json=write_game(*one_card * 1500)).status_code == 200
    reply = client.post("/api/review", json=write_game(*one_card * 1500, lay("K")))
    assert reply.status_code == 400
    assert "cribsnap review" in reply.text
