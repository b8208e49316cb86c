import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from hypothesis import given, settings, strategies
from PIL import Image

from tests import drawn
from tests.support import (
    ROOT,
    SAMPLE,
    SAMPLE_HAND,
    SAMPLE_STARTER,
    SAMPLE_TOTAL,
    StagedReader,
    seen,
)
from vision import limits
from webapp import create_app
from webapp.server.uploads import MAX_WAITING

BEST = {"hand": ["5H", "5D", "5S", "JC"], "starter": "5C"}
GAME = {"format": "cribsnap-game", "version": 2, "players": ["A", "B"], "first_dealer": 0}
CURL = "application/x-www-form-urlencoded"


def test_a_typed_count(client):
    count = client.post("/api/count", json=BEST | {"claim": 28}).json
    assert (count["total"], count["crib"], count["questions"], count["reading"]) == (
        29,
        False,
        [],
        None,
    )
    assert sum(c["points"] for c in count["combinations"]) == 29
    assert {"claimed": 28, "verdict": "under", "opponent_points": 1}.items() <= count[
        "muggins"
    ].items()


@pytest.mark.parametrize(
    ("fields", "claimed", "points"),
    [
        ({"claim": 20, "muggins": False}, 20, 0),
        ({"claim": 0}, 0, 29),
        ({"claim": "19"}, 0, 29),
        ({"claim": 19, "really_19": True}, 19, 10),
        ({"claim": 31, "muggins": False}, 31, 2),
    ],
)
def test_claims(client, fields, claimed, points):
    verdict = client.post("/api/count", json=BEST | fields).json["muggins"]
    assert (verdict["claimed"], verdict["opponent_points"]) == (claimed, points)


@pytest.mark.parametrize(("crib", "total", "asked"), [(None, 4, 1), (False, 4, 0), (True, 0, 0)])
def test_a_four_card_flush_asks_unless_told(client, crib, total, asked):
    count = client.post(
        "/api/count", json={"hand": "2h 4h 6h 8h", "starter": "QS", "crib": crib}
    ).json
    assert (count["total"], len(count["questions"])) == (total, asked)


def test_the_sample_photo(client, upload):
    count = client.post("/api/count", data=upload(claim="17", crib="false")).json
    assert (set(count["hand"]), count["starter"]) == (SAMPLE_HAND, SAMPLE_STARTER)
    assert (count["total"], count["questions"]) == (SAMPLE_TOTAL, [])
    assert count["reading"] == client.post("/api/read", data=upload()).json


def test_a_row_takes_the_rightmost_as_starter_and_asks_if_it_matters(client, upload):
    count = client.post("/api/count", data=upload(drawn.photo("JD 2C 7S 9H KD"))).json
    assert (count["starter"], count["reading"]["starter"]) == ("KD", None)
    assert [question["about"] for question in count["questions"]] == ["starter"]


def test_four_cards_need_the_starter_named(client, upload):
    four = drawn.photo("JD 2C 7S 9H")
    refused = client.post("/api/count", data=upload(four))
    assert (refused.status_code, len(refused.json["reading"]["cards"])) == (422, 4)
    assert client.post("/api/count", data=upload(four, starter="8d")).json["total"] == 6


@pytest.mark.parametrize(
    ("cards", "maybe", "starter", "status", "asked"),
    [
        (["2C", "5H", "6S", "9D", "KC", "KD"], [], "", 422, None),
        (["2C", "5H", "6S", "9D", "KC"], [], "QD", 422, None),
        (["2C", "5H", "6S", "9D"], [], "9D", 422, None),
        (["2C", "5H", "6S", "9D", seen("KC", rivals="4C")], [], "4C", 200, 0),
        (["2C", "5H", "6S", "9D", seen("KC", rivals="4C")], [], "KC", 200, 0),
        (["2C", "5H", "6S", "9D"], [seen("7H", faint=True)], "QD", 200, 1),
        (["2C", "5H", "6S", "9D"], [seen("QH", runners_up="QD", faint=True)], "QD", 200, 0),
    ],
)
def test_a_named_starter_against_the_photo(
    staged, staged_client, upload, cards, maybe, starter, status, asked
):
    staged.stage(*cards, maybe=maybe)
    reply = staged_client.post("/api/count", data=upload(starter=starter))
    assert reply.status_code == status
    if status == 200:
        assert (reply.json["starter"], len(reply.json["questions"])) == (starter, asked)


def test_a_failed_reading_says_what_is_wrong_with_the_photo(staged, staged_client, upload):
    staged.stage("2C", problems=("dark",))
    assert "too dark" in staged_client.post("/api/count", data=upload()).json["error"]


def test_peg(client):
    peg = client.post("/api/peg", json={"cards": ["4C", "6D", "5H"], "last": True, "claim": 3}).json
    assert (peg["count"], peg["total"], peg["muggins"]["opponent_points"]) == (15, 6, 3)
    assert [c["kind"] for c in peg["combinations"]] == ["fifteen", "run", "go"]


@pytest.mark.parametrize(("cards", "options"), [("2C 5H 6S 9D JH KC", 15), ("2C 5H 6S 9D JH", 5)])
def test_discard_from_cards_and_from_their_photo(client, upload, cards, options):
    typed = client.post("/api/discard", json={"cards": cards.split(), "dealer": False}).json
    read = client.post("/api/discard", data=upload(drawn.photo(cards), dealer="false")).json
    assert (len(typed["options"]), read["options"]) == (options, typed["options"])
    assert read["reading"]["sure"]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("count", BEST | {"starter": "5H"}, "5H"),
        ("count", BEST | {"starter": "1X"}, "1X"),
        ("count", {"hand": ["5H"]}, '"5H" is 1'),
        ("count", {"starter": "5H"}, '"hand" is missing'),
        ("count", BEST | {"crib": "perhaps"}, "perhaps"),
        ("count", BEST | {"claim": -1}, "-1"),
        ("count", BEST | {"claim": True}, "True"),
        ("count", ["5H"], "JSON object"),
        ("peg", {"cards": ["KH", "KD", "KS", "2C"]}, "past 31"),
        ("discard", {"cards": "2C 5H 6S 9D JH KC"}, '"dealer" is missing'),
        ("read", {}, "No photo"),
    ],
)
def test_bad_fields_are_named(client, route, body, cause):
    reply = client.post(f"/api/{route}", json=body)
    assert (reply.status_code, cause in reply.json["error"]) == (400, True)


def test_bad_files_and_addresses(client, upload):
    huge = drawn.encoded(Image.new("1", (9000, 9000)), "PNG")
    too_long = {"CONTENT_LENGTH": str(2 * limits.MAX_BYTES)}
    replies = [
        client.post("/api/read", data=upload(b"5H 5D")),
        client.post("/api/read", data=upload(huge)),
        client.post("/api/read", data=upload(), environ_overrides=too_long),
        client.get("/api/read"),
        client.post("/api/nothing"),
    ]
    assert [reply.status_code for reply in replies] == [415, 413, 413, 405, 404]
    assert all(reply.json["error"].endswith(".") for reply in replies)


JUNK = strategies.recursive(
    strategies.none() | strategies.booleans() | strategies.integers() | strategies.floats()
    | strategies.text(max_size=8) | strategies.sampled_from(["5H", "JC", "2c 3c 4c 9d", "\ud800"]),
    lambda inner: strategies.lists(inner, max_size=6),
    max_leaves=8,
)  # fmt: skip
NAMES = strategies.sampled_from(["hand", "cards", "starter", "crib", "claim", "last", "dealer"])


@given(strategies.sampled_from(["count", "peg", "discard"]), strategies.dictionaries(NAMES, JUNK))
def test_no_json_body_gives_a_500(client, route, body):
    assert client.post(f"/api/{route}", json=body).status_code in (200, 400)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "GIF", "BMP"])
def test_no_damaged_file_gives_a_500(staged, staged_client, upload, kind):
    import vision.native.decoding  # noqa: F401  (teaches Pillow HEIF)

    staged.stage()
    whole = drawn.encoded(Image.open(SAMPLE).reduce(16), kind)
    places = strategies.integers(0, 400) | strategies.integers(0, len(whole) - 1)

    @settings(max_examples=40)
    @given(
        strategies.dictionaries(places, strategies.integers(0, 255), max_size=6),
        places,
        strategies.booleans(),
    )
    def check(changes, end, cut):
        damaged = bytes(changes.get(n, byte) for n, byte in enumerate(whole))
        reply = staged_client.post("/api/read", data=upload(damaged[:end] if cut else damaged))
        assert reply.status_code in (200, 413, 415)

    check()


def test_a_full_queue_answers_503_and_recovers(upload):
    release = threading.Event()

    class Slow(StagedReader):
        def read(self, photo, **hints):
            release.wait(60)
            return self.reading

    reader, tiny = Slow(), drawn.encoded(Image.new("RGB", (32, 32)))
    reader.stage()
    app = create_app(reader)

    def post():
        return app.test_client().post("/api/read", data=upload(tiny))

    with ThreadPoolExecutor(MAX_WAITING + 1) as pool:
        posts = [pool.submit(post) for _ in range(MAX_WAITING + 1)]
        first = next(as_completed(posts)).result()
        healthy = app.test_client().get("/healthz").status_code
        release.set()
    assert (first.status_code, first.headers["Retry-After"], healthy) == (503, "2", 200)
    assert [sent.result().status_code for sent in posts].count(200) == MAX_WAITING
    assert post().status_code == 200


def test_ranks_alone(client):
    asked = client.post("/api/count", json={"hand": [4, 5, 6, "J"], "starter": 5}).json
    told = client.post("/api/count", json={"hand": "4 5 6 J 5", "suits": "nobs"}).json
    assert [question["about"] for question in asked["questions"]] == ["suits"]
    assert told["total"] == 17
    assert told["questions"] == []
    assert client.post("/api/peg", json={"cards": "5 5 5"}).json["total"] == 8


@pytest.mark.parametrize(("cards", "starter"), [("2C 5H 6S JD", "5"), ("2C 5D 6S JD KC", "5D")])
def test_a_starter_named_by_its_rank_beside_a_photo(staged, staged_client, upload, cards, starter):
    staged.stage(*cards.split())
    assert staged_client.post("/api/count", data=upload(starter="5")).json["starter"] == starter


def test_a_game_of_either_version(client):
    for version, scores in ((1, [2, 0]), (2, [0, 2])):
        saved = (ROOT / f"tests/scorer/game-v{version}.json").read_bytes()
        game = client.post("/api/game", data=saved, content_type=CURL).json
        assert [side["score"] for side in game["sides"]] == scores
        assert "warnings" not in game


def test_a_game_that_could_not_have_happened_names_the_event(client):
    reply = client.post("/api/game", json=GAME | {"events": [{"type": "skip"}, {"type": "go"}]})
    assert reply.status_code == 400
    assert reply.json["error"].startswith("Event 2 (events[1]) is wrong. The count is 0")
    assert reply.json["event"] == 1


def test_json_with_curls_own_content_type_is_read(client):
    assert client.post("/api/count", data=json.dumps(BEST), content_type=CURL).json["total"] == 29
    assert client.post("/api/count", data={"hand": "5H 5D 5S JC 5C"}).json["total"] == 29


def test_whatever_is_ignored_is_warned_of(client, upload):
    two = upload() | {"photo": [upload()["photo"], upload()["photo"]]}
    lay = {"type": "lay", "card": "5", "claim": 2}
    replies = {
        '"cirb"': client.post("/api/count", json=BEST | {"cirb": True}),
        '"crib" in the address': client.post("/api/count?crib=1", json=BEST),
        '"hand" was ignored': client.post("/api/count", data=upload(hand="2C 3C 4C 5C 6C")),
        "first photo": client.post("/api/read", data=two),
        '"starter"': client.post("/api/read", data=upload(starter="5D")),
        'file "photo"': client.post("/api/peg", data=upload(cards="5H")),
        '"claim"': client.post("/api/game", json=GAME | {"events": [lay]}),
    }
    for words, reply in replies.items():
        assert reply.status_code == 200
        assert [words in warning for warning in reply.json["warnings"]] == [True]


def test_a_refusal_warns_of_the_misspelling_that_caused_it(client):
    assert '"hnad"' in client.post("/api/count", json={"hnad": "5H"}).json["warnings"][0]


def test_too_many_parts_are_not_called_too_many_bytes(client):
    parts = {f"part{n}": "1" for n in range(31)}
    reply = client.post("/api/count", data=parts, content_type="multipart/form-data")
    assert "more than 30 parts" in reply.json["error"]
    assert "MB" not in reply.json["error"]


def test_seven_card_takes_nineteen_as_nineteen(client):
    body = {"hand": "5C 9D 9H 9S TC", "starter": "JD", "game": "seven-card", "claim": 19}
    assert client.post("/api/count", json=body).json["muggins"]["verdict"] == "correct"


@pytest.mark.parametrize("skilled", [True, False])
def test_only_skilled_advice_has_the_play(client, skilled):
    body = {"cards": "4D 5D 6S JH KD KH", "dealer": True, "skilled": skilled}
    assert ("play" in client.post("/api/discard", json=body).json["options"][0]) == skilled
