"""The Game tab with the camera on. tests/referee covers the rulings themselves."""

import base64
import json

import numpy as np
import pytest

from tests.page.player import TEMPLATES
from tests.page.readings import laid, news_form, photo_of
from webapp.errors import InputError
from webapp.page.live.referee_frames import respond_to_referee_frame
from webapp.page.request import Request

PLACES = {"pack": 9j, "Ann": -3, "Bob": 3, "crib": -9j}
WHOLE_PLAY = "Bob:KH Ann:5S Bob:5D Ann:AC Bob:TS Ann:9C Bob:6H Ann:3H"


class Table:
    def __init__(self, player):
        self.player, self.seconds = player, 0

    def lay(self, text, rivals=""):
        for word in text.split():
            place, code = word.split(":")
            self.seconds += 1
            form = news_form(laid(code, PLACES[place], self.seconds, rivals))
            self.player.tap("camera-news", **form)
        return self.player


@pytest.fixture
def table(game):
    table = Table(game.tap("set-camera:1"))
    table.lay("pack:2D")
    return table


def test_the_first_screen_says_where_to_stand_the_phone(game):
    assert "Stand the phone" in game.tap("set-camera:1").text


def test_the_last_call_is_shown_and_spoken(table):
    game = table.lay("Bob:KH Ann:5S")
    assert game.screen == "game/watching"
    assert game.find(r'data-speak="\s*([^"]*)"') == ["Fifteen for two. Ann pegs 2."]


def test_under_muggins_a_hand_waits_for_its_claim(table):
    assert "Bob claims" in table.lay(WHOLE_PLAY).text


def test_counts_that_are_pegged_together_are_all_told(table):
    table.player.set_in_menu("set-muggins:0")
    game = table.lay(WHOLE_PLAY)
    assert "Bob pegs 4 for the hand" in game.text
    assert "Ann pegs 7" in game.text


def test_an_undone_count_is_not_pegged_again_at_once(table):
    table.player.set_in_menu("set-muggins:0")
    game = table.lay(WHOLE_PLAY).tap("undo")
    assert game.tap("open-log:1", "back").scores == [3, 10]


def test_a_question_outlasts_a_reload_and_is_answered_with_a_tap(table):
    game = table.lay("Bob:6H", rivals="9H").reload()
    assert game.question == "card"
    assert game.press("9♥").saved["events"][-1] == {"type": "lay", "card": "9H"}


def test_a_missed_card_is_tapped_in_and_the_camera_carries_on(table):
    game = table.lay("Bob:KH Ann:2S Ann:4C").tap("show-keys:1", "lay:3")
    assert [event["card"] for event in game.saved["events"]] == ["2D", "KH", "2S", "3", "4C"]
    assert game.screen == "game/watching"


def test_undo_brings_the_keys_up(table):
    assert table.lay("Bob:KH").tap("undo").screen == "game/play"


def test_cards_that_are_laid_while_the_log_is_open_are_pegged_when_it_is_closed(table):
    table.player.tap("open-log:1")
    assert table.lay("Bob:KH Ann:5S").screen == "game/log"
    assert table.player.tap("back").scores == [2, 0]


def test_damaged_news_gets_a_message(table):
    assert "damaged" in table.player.attempt("camera-news", {"news": "[{}]"}).refused


def frame_fields(milliseconds, watcher=""):
    thumbnail = base64.b64encode(np.full((96, 128), 90, np.uint8).tobytes()).decode()
    return {
        "thumbnail": thumbnail,
        "thumbnail_width": "128",
        "time": str(milliseconds),
        "watcher": watcher,
    }


def test_the_first_frame_is_read_whole_and_a_still_one_is_not_read():
    first = frame_fields(0)
    assert respond_to_referee_frame(Request(form=first), TEMPLATES)["region"] == (0, 0, 1, 0.75)
    reply = respond_to_referee_frame(Request(form=first, reading=photo_of("4C")), TEMPLATES)
    assert json.loads(reply["news"])[0]["card"]["card"] == "4C"
    still = frame_fields(5000, reply["watcher"])
    assert respond_to_referee_frame(Request(form=still), TEMPLATES).keys() == {"watcher", "still"}


@pytest.mark.parametrize("damage", [{"watcher": "{}"}, {"thumbnail": "AAAA"}, {"time": "soon"}])
def test_a_damaged_frame_gets_a_message(damage):
    with pytest.raises(InputError, match="damaged"):
        respond_to_referee_frame(Request(form=frame_fields(0) | damage), TEMPLATES)
