"""The JSON routes refuse bad input in plain words, and warn of whatever they ignore."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from hypothesis import given, settings, strategies
from PIL import Image

from tests import drawn
from tests.support import SAMPLE, StagedReader
from vision import limits
from webapp import create_app
from webapp.server.uploads import MAX_WAITING

BEST_HAND = {"hand": ["5H", "5D", "5S", "JC"], "starter": "5C"}
GAME = {"format": "cribsnap-game", "version": 2, "players": ["A", "B"], "first_dealer": 0}


def assert_refused(reply, status):
    assert reply.status_code == status
    assert reply.json["error"].endswith(".")


def assert_one_warning(reply, words):
    assert reply.status_code == 200
    (warning,) = reply.json["warnings"]
    assert words in warning


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("count", BEST_HAND | {"starter": "5H"}, "5H"),
        ("count", BEST_HAND | {"starter": "1X"}, "1X"),
        ("count", {"hand": ["5H"]}, '"5H" is 1'),
        ("count", {"starter": "5H"}, '"hand" is missing'),
        ("count", BEST_HAND | {"crib": "perhaps"}, "perhaps"),
        ("count", BEST_HAND | {"claim": -1}, "-1"),
        ("count", BEST_HAND | {"claim": True}, "True"),
        ("count", ["5H"], "JSON object"),
        ("peg", {"cards": ["KH", "KD", "KS", "2C"]}, "past 31"),
        ("discard", {"cards": "2C 5H 6S 9D JH KC"}, '"dealer" is missing'),
        ("read", {}, "No photo"),
    ],
)
def test_a_bad_field_is_named(client, route, body, cause):
    reply = client.post(f"/api/{route}", json=body)
    assert reply.status_code == 400
    assert cause in reply.json["error"]


def test_a_file_that_is_no_picture_is_refused(client, upload):
    assert_refused(client.post("/api/read", data=upload(b"5H 5D")), 415)


def test_too_many_pixels_are_refused(client, upload):
    huge = drawn.encoded(Image.new("1", (9000, 9000)), "PNG")
    assert_refused(client.post("/api/read", data=upload(huge)), 413)


def test_too_many_bytes_are_refused(client, upload):
    too_long = {"CONTENT_LENGTH": str(2 * limits.MAX_BYTES)}
    assert_refused(client.post("/api/read", data=upload(), environ_overrides=too_long), 413)


def test_too_many_parts_are_not_called_too_many_bytes(client):
    parts = {f"part{number}": "1" for number in range(31)}
    reply = client.post("/api/count", data=parts, content_type="multipart/form-data")
    assert "more than 30 parts" in reply.json["error"]
    assert "MB" not in reply.json["error"]


def test_a_wrong_method_is_refused(client):
    assert_refused(client.get("/api/read"), 405)


def test_a_wrong_address_is_refused(client):
    assert_refused(client.post("/api/nothing"), 404)


def test_a_game_that_could_not_have_happened_names_the_event(client):
    reply = client.post("/api/game", json=GAME | {"events": [{"type": "skip"}, {"type": "go"}]})
    assert reply.status_code == 400
    assert reply.json["error"].startswith("Event 2 ")
    assert "The count is 0" in reply.json["error"]
    assert reply.json["event"] == 1


JUNK_VALUES = strategies.recursive(
    strategies.one_of(
        strategies.none(),
        strategies.booleans(),
        strategies.integers(),
        strategies.floats(),
        strategies.text(max_size=8),
        strategies.sampled_from(["5H", "JC", "2c 3c 4c 9d", "\ud800"]),
    ),
    lambda values: strategies.lists(values, max_size=6),
    max_leaves=8,
)
FIELD_NAMES = strategies.sampled_from(
    ["hand", "cards", "starter", "crib", "claim", "last", "dealer"]
)


@given(
    route=strategies.sampled_from(["count", "peg", "discard"]),
    body=strategies.dictionaries(FIELD_NAMES, JUNK_VALUES),
)
def test_no_json_body_gives_a_500(client, route, body):
    assert client.post(f"/api/{route}", json=body).status_code in (200, 400)


@pytest.mark.parametrize(
    "image_format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "GIF", "BMP"]
)
def test_no_damaged_file_gives_a_500(staged_reader, staged_client, upload, image_format):
    staged_reader.stage()
    intact = drawn.encoded(Image.open(SAMPLE).reduce(16), image_format)
    offsets_in_header = strategies.integers(0, 400)
    offsets = offsets_in_header | strategies.integers(0, len(intact) - 1)

    @settings(max_examples=40)
    @given(
        changed_bytes=strategies.dictionaries(offsets, strategies.integers(0, 255), max_size=6),
        cut_off_at=strategies.none() | offsets,
    )
    def check(changed_bytes, cut_off_at):
        damaged = bytes(changed_bytes.get(offset, byte) for offset, byte in enumerate(intact))
        reply = staged_client.post("/api/read", data=upload(damaged[:cut_off_at]))
        assert reply.status_code in (200, 413, 415)

    check()


def test_a_full_queue_answers_503_and_recovers(upload):
    may_finish = threading.Event()

    class BlockedReader(StagedReader):
        def read(self, photo, **hints):
            may_finish.wait(60)
            return self.reading

    reader = BlockedReader()
    reader.stage()
    app = create_app(reader)
    tiny_photo = drawn.encoded(Image.new("RGB", (32, 32)))

    def post_photo():
        return app.test_client().post("/api/read", data=upload(tiny_photo))

    with ThreadPoolExecutor(MAX_WAITING + 1) as pool:
        posts = [pool.submit(post_photo) for _ in range(MAX_WAITING + 1)]
        first_reply = next(as_completed(posts)).result()
        health_while_full = app.test_client().get("/healthz")
        may_finish.set()
    assert first_reply.status_code == 503
    assert first_reply.headers["Retry-After"] == "2"
    assert health_while_full.status_code == 200
    assert [post.result().status_code for post in posts].count(200) == MAX_WAITING
    assert post_photo().status_code == 200


def test_an_unknown_field_is_warned_of(client):
    assert_one_warning(client.post("/api/count", json=BEST_HAND | {"cirb": True}), '"cirb"')


def test_a_field_in_the_address_is_warned_of(client):
    assert_one_warning(client.post("/api/count?crib=1", json=BEST_HAND), '"crib" in the address')


@pytest.mark.parametrize(
    ("route", "fields", "words"),
    [
        ("count", {"hand": "2C 3C 4C 5C 6C"}, '"hand" was ignored'),
        ("read", {"starter": "5D"}, '"starter"'),
        ("peg", {"cards": "5H"}, 'file "photo"'),
    ],
)
def test_an_unused_part_of_an_upload_is_warned_of(
    staged_reader, staged_client, upload, route, fields, words
):
    staged_reader.stage("2C", "5H", "6S", "9D", "KC")
    assert_one_warning(staged_client.post(f"/api/{route}", data=upload(**fields)), words)


def test_a_second_photo_is_warned_of(staged_reader, staged_client, upload):
    staged_reader.stage()
    two_photos = {"photo": [upload()["photo"], upload()["photo"]]}
    assert_one_warning(staged_client.post("/api/read", data=two_photos), "first photo")


def test_an_unknown_field_in_a_saved_game_is_warned_of(client):
    game = GAME | {"events": [{"type": "lay", "card": "5", "claim": 2}]}
    assert_one_warning(client.post("/api/game", json=game), '"claim"')


def test_a_game_with_damaged_undone_events_opens_with_a_warning(client):
    game = GAME | {"events": [], "undone": [{"type": "lay", "card": "1X"}]}
    assert_one_warning(client.post("/api/game", json=game), "cannot be redone")


def test_a_refusal_warns_of_the_misspelling_that_caused_it(client):
    assert '"hnad"' in client.post("/api/count", json={"hnad": "5H"}).json["warnings"][0]
