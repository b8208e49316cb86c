"""The JSON routes give the right answers to good requests."""

import json

import pytest

from tests import drawn
from tests.support import ROOT, SAMPLE_HAND, SAMPLE_STARTER, SAMPLE_TOTAL, seen

BEST_HAND = {"hand": ["5H", "5D", "5S", "JC"], "starter": "5C"}
CURLS_CONTENT_TYPE = "application/x-www-form-urlencoded"
FOUR_CARDS = ["2C", "5H", "6S", "9D"]


def topics(count):
    return [question["about"] for question in count["questions"]]


def test_a_typed_count(client):
    count = client.post("/api/count", json=BEST_HAND).json
    assert count["total"] == 29
    assert sum(combination["points"] for combination in count["combinations"]) == 29
    assert count["crib"] is False
    assert count["questions"] == []
    assert count["muggins"] is None
    assert count["reading"] is None


@pytest.mark.parametrize(
    ("fields", "claimed", "verdict", "opponent_points"),
    [
        ({"claim": 28}, 28, "under", 1),
        ({"claim": 20, "muggins": False}, 20, "under", 0),
        ({"claim": 0}, 0, "under", 29),
        ({"claim": "19"}, 0, "under", 29),
        ({"claim": 19, "really_19": True}, 19, "under", 10),
        ({"claim": 31, "muggins": False}, 31, "over", 2),
    ],
)
def test_a_claim_is_judged(client, fields, claimed, verdict, opponent_points):
    muggins = client.post("/api/count", json=BEST_HAND | fields).json["muggins"]
    assert muggins["claimed"] == claimed
    assert muggins["verdict"] == verdict
    assert muggins["opponent_points"] == opponent_points


def test_seven_card_takes_nineteen_as_nineteen(client):
    body = {"hand": "5C 9D 9H 9S TC", "starter": "JD", "game": "seven-card", "claim": 19}
    assert client.post("/api/count", json=body).json["muggins"]["verdict"] == "correct"


@pytest.mark.parametrize(
    ("crib", "total", "asked"), [(None, 4, ["crib"]), (False, 4, []), (True, 0, [])]
)
def test_a_four_card_flush_asks_hand_or_crib_unless_told(client, crib, total, asked):
    body = {"hand": "2h 4h 6h 8h", "starter": "QS", "crib": crib}
    count = client.post("/api/count", json=body).json
    assert count["total"] == total
    assert topics(count) == asked


def test_ranks_alone_ask_about_suits(client):
    count = client.post("/api/count", json={"hand": [4, 5, 6, "J"], "starter": 5}).json
    assert topics(count) == ["suits"]


def test_the_suits_field_answers_the_question(client):
    count = client.post("/api/count", json={"hand": "4 5 6 J 5", "suits": "nobs"}).json
    assert count["total"] == 17
    assert count["questions"] == []


def test_json_with_curls_own_content_type_is_read(client):
    reply = client.post("/api/count", data=json.dumps(BEST_HAND), content_type=CURLS_CONTENT_TYPE)
    assert reply.json["total"] == 29


def test_typed_cards_in_a_form_are_read(client):
    assert client.post("/api/count", data={"hand": "5H 5D 5S JC 5C"}).json["total"] == 29


def test_the_sample_photo_is_counted(client, upload):
    count = client.post("/api/count", data=upload(crib="false")).json
    assert set(count["hand"]) == SAMPLE_HAND
    assert count["starter"] == SAMPLE_STARTER
    assert count["total"] == SAMPLE_TOTAL
    assert count["questions"] == []
    assert count["reading"] == client.post("/api/read", data=upload()).json


def test_a_row_takes_the_rightmost_as_starter_and_asks_if_it_matters(client, upload):
    count = client.post("/api/count", data=upload(drawn.photo("JD 2C 7S 9H KD"))).json
    assert count["reading"]["starter"] is None
    assert count["starter"] == "KD"
    assert topics(count) == ["starter"]


def test_four_cards_need_the_starter_named(client, upload):
    photo = drawn.photo("JD 2C 7S 9H")
    refusal = client.post("/api/count", data=upload(photo))
    assert refusal.status_code == 422
    assert len(refusal.json["reading"]["cards"]) == 4
    assert client.post("/api/count", data=upload(photo, starter="8d")).json["total"] == 6


@pytest.mark.parametrize(
    ("more_cards", "starter"), [(["KC", "KD"], ""), (["KC"], "QD"), ([], "9D")]
)
def test_a_photo_that_does_not_make_five_with_the_starter_is_refused(
    staged_reader, staged_client, upload, more_cards, starter
):
    staged_reader.stage(*FOUR_CARDS, *more_cards)
    assert staged_client.post("/api/count", data=upload(starter=starter)).status_code == 422


@pytest.mark.parametrize(
    ("more_cards", "maybe", "starter", "asked"),
    [
        ([seen("KC", rivals="4C")], [], "4C", []),
        ([seen("KC", rivals="4C")], [], "KC", []),
        ([], [seen("7H", faint=True)], "QD", ["card"]),
        ([], [seen("QH", runners_up="QD", faint=True)], "QD", []),
    ],
)
def test_a_named_starter_settles_a_doubt_that_it_explains(
    staged_reader, staged_client, upload, more_cards, maybe, starter, asked
):
    staged_reader.stage(*FOUR_CARDS, *more_cards, maybe=maybe)
    count = staged_client.post("/api/count", data=upload(starter=starter)).json
    assert count["starter"] == starter
    assert topics(count) == asked


@pytest.mark.parametrize(("cards", "starter"), [("2C 5H 6S JD", "5"), ("2C 5D 6S JD KC", "5D")])
def test_a_starter_named_by_its_rank_beside_a_photo(
    staged_reader, staged_client, upload, cards, starter
):
    staged_reader.stage(*cards.split())
    assert staged_client.post("/api/count", data=upload(starter="5")).json["starter"] == starter


def test_a_failed_reading_says_what_is_wrong_with_the_photo(staged_reader, staged_client, upload):
    staged_reader.stage("2C", problems=("dark",))
    assert "too dark" in staged_client.post("/api/count", data=upload()).json["error"]


def test_a_card_in_the_play_is_scored(client):
    peg = client.post("/api/peg", json={"cards": ["4C", "6D", "5H"], "last": True, "claim": 3}).json
    assert peg["count"] == 15
    assert peg["total"] == 6
    assert [combination["kind"] for combination in peg["combinations"]] == ["fifteen", "run", "go"]
    assert peg["muggins"]["opponent_points"] == 3


def test_the_play_takes_ranks_alone(client):
    assert client.post("/api/peg", json={"cards": "5 5 5"}).json["total"] == 8


@pytest.mark.parametrize(("cards", "discards"), [("2C 5H 6S 9D JH KC", 15), ("2C 5H 6S 9D JH", 5)])
def test_advice_is_the_same_from_cards_and_from_their_photo(client, upload, cards, discards):
    typed = client.post("/api/discard", json={"cards": cards.split(), "dealer": False}).json
    from_photo = client.post("/api/discard", data=upload(drawn.photo(cards), dealer="false")).json
    assert len(typed["options"]) == discards
    assert from_photo["options"] == typed["options"]
    assert from_photo["reading"]["sure"]


@pytest.mark.parametrize("skilled", [True, False])
def test_only_skilled_advice_has_the_play(client, skilled):
    body = {"cards": "4D 5D 6S JH KD KH", "dealer": True, "skilled": skilled}
    best = client.post("/api/discard", json=body).json["options"][0]
    assert ("play" in best) == skilled


@pytest.mark.parametrize(("version", "scores"), [(1, [2, 0]), (2, [0, 2])])
def test_a_game_of_either_version_is_replayed(client, version, scores):
    saved = (ROOT / f"tests/scorer/game-v{version}.json").read_bytes()
    game = client.post("/api/game", data=saved, content_type=CURLS_CONTENT_TYPE).json
    assert [side["score"] for side in game["sides"]] == scores
    assert "warnings" not in game
