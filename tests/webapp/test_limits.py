"""Each stated limit takes a real input at its value, and refuses one just past it."""

import json

import pytest

from tests.scorer.games import write_game


def padded(size):
    return json.dumps(write_game()).ljust(size)


@pytest.mark.parametrize(
    ("game_for", "limit", "cause"),
    [
        (lambda n: json.dumps(write_game(*[{"type": "next_deal"}] * n)), 20_000, "20000 events"),
        (padded, 4_000_000, "too large"),
        (lambda n: json.dumps(write_game(players=["x" * n, "B"])), 24, "24"),
        (lambda n: json.dumps(write_game(rules={"match_games": n})), 999, "match_games"),
    ],
    ids=["events", "bytes", "name", "games"],
)
def test_a_saved_game(client, game_for, limit, cause):
    def post(size):
        return client.post("/api/game", data=game_for(size), content_type="application/json")

    assert post(limit).status_code == 200
    assert cause in post(limit + 1).json["error"]


def test_a_json_body(client):
    def post(size):
        body = json.dumps({"cards": "5 10"}).ljust(size)
        return client.post("/api/peg", data=body, content_type="application/json")

    assert post(20_000).json["total"] == 2
    assert post(20_001).status_code == 400
