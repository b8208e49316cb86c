"""The page as Flask serves it: to the script, to a browser without one, and when it fails."""

import html
import io
import json
import re
from urllib.parse import urljoin

import pytest

from tests import drawn
from tests.page.readings import frame_fields
from tests.support import StagedReader
from webapp import create_app

FROM_SCRIPT = {"X-Fragment": "1"}
COUNTED = "/?v=1&cards=4C-5H-6S-JD-5D&starter=5D"


@pytest.fixture(scope="module")
def client():
    reader = StagedReader()
    reader.stage("4C", "5H", "6S", "JD", "5D", starter="5D")
    return create_app(reader).test_client()


def photo_form(content=None):
    content = content or drawn.encoded(drawn.picture("").reduce(20))
    return {"do": "photo", "photo": (io.BytesIO(content), "photo")}


def form_address(response):
    return "/" + html.unescape(re.search('id="tap"[^>]* action="./([^"]*)"', response.text)[1])


def test_a_hand_is_keyed_without_the_script(client):
    response = client.get("/")
    for code in ["open-keys", *(f"key-rank:{rank}" for rank in "556K4")]:
        redirect = client.post(form_address(response), data={"do": code})
        response = client.get(urljoin("/", redirect.location))
    assert 'data-total="16"' in response.text


def test_a_photo_is_counted_and_shown_without_the_script(client):
    response = client.post("/", data=photo_form())
    assert 'data-total="17"' in response.text
    assert "data:image/jpeg" in response.text


def test_bad_typing_without_the_script_is_a_bad_request_that_keeps_the_text(client):
    response = client.post("/?screen=keys", data={"do": "type-cards", "typed": "5X"})
    assert response.status_code == 400
    assert 'value="5X"' in response.text


def test_a_pdf_is_not_called_a_heic_and_takes_the_last_total_down(client):
    response = client.post(COUNTED, data=photo_form(b"%PDF-1.4\n"))
    assert response.status_code == 415
    assert "HEIC" not in re.search(r"data-error[^>]*>([^<]*)", response.text)[1].split(".")[0]
    assert "data-total" not in response.text


def test_the_script_gets_the_screen_the_address_and_the_texts_to_store(client):
    reply = client.post("/game", data={"do": "start-match"}, headers=FROM_SCRIPT).json
    assert "North deals" in reply["html"]
    assert reply["url"] == "game"
    assert json.loads(dict(reply["store"])["game"])["players"] == ["North", "South"]


def test_a_saved_game_reaches_the_page_as_a_file(client):
    saved = {"format": "cribsnap-game", "version": 2, "players": ["Ann", "Bob"], "first_dealer": 1}
    file = json.dumps(saved | {"events": []}).encode()

    def open_file(stored):
        form = {"do": "open-file", "saved": (io.BytesIO(file), "game.json"), "stored": stored}
        return client.post("/game", data=form, headers=FROM_SCRIPT).json

    nothing_stored = dict.fromkeys(open_file("{}")["needs"], "")
    assert "Bob deals" in open_file(json.dumps(nothing_stored))["html"]


def test_a_live_frame_is_read_and_carried_to_the_next(client):
    form = photo_form() | {"do": "frame", "target": "hand", "expect": "5"} | frame_fields(0)
    reply = client.post("/frame", data=form, headers=FROM_SCRIPT).json
    assert len(json.loads(reply["watcher"])["tracker"]["tracks"]) == 5


@pytest.mark.parametrize("stored", ["{", "[]", "3"])
def test_stored_texts_that_were_damaged_on_their_way_get_a_message(client, stored):
    reply = client.post("/game", data={"stored": stored}, headers=FROM_SCRIPT).json
    assert "damaged on its way" in reply["error"]


def test_a_damaged_link_gets_the_error_page(client):
    response = client.get("/?v=2&cards=5H")
    assert response.status_code == 400
    assert "newer cribsnap" in response.text
    assert "data-failure" not in response.text


def test_a_fault_of_cribsnaps_own_is_marked_as_one(client, monkeypatch):
    def fail(*_):
        raise RuntimeError("a secret")

    monkeypatch.setattr("webapp.server.page_host.respond", fail)
    response = client.get("/")
    assert response.status_code == 500
    assert "data-failure" in response.text
    assert "a secret" not in response.text
