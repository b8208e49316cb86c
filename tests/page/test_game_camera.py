"""The Game tab with the camera on. tests/referee covers the rulings themselves."""

import pytest

from tests.page.player import TEMPLATES
from tests.page.readings import frame_fields, photo_of
from tests.referee.table import WHOLE_PLAY, Cloth
from vision.tracking.table import Table as TableState
from webapp.errors import InputError
from webapp.page.live.frames import respond_to_frame
from webapp.page.live.sent import parse_sent, sent_text
from webapp.page.request import Request


class Table(Cloth):
    """This sends each change to the page, and gives back the player."""

    def __init__(self, player):
        super().__init__()
        self.player = player

    def show(self, table):
        self.player.tap("camera-table", seen=sent_text(table))

    def lay(self, text, rivals=""):
        return super().lay(text, rivals).player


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


def test_a_card_that_is_taken_back_is_unpegged_aloud_and_cannot_be_redone(table):
    table.lay("Bob:KH Ann:5S")
    game = table.pick_up("5S").player
    assert game.scores == [0, 0]
    assert "Taken back: 5♠" in game.find(r'data-speak="\s*([^"]*)"')[0]
    assert game.saved["undone"] == []


@pytest.mark.parametrize("slip", ["Leave it out", "Bob laid it"])
def test_undo_takes_back_an_answer_and_asks_again(table, slip):
    game = table.lay("Bob:KH Ann:2S Ann:4C")
    events = game.saved["events"]
    assert game.press(slip).reload().tap("undo").question == "player"
    assert game.saved["events"] == events


def test_a_next_deal_that_was_answered_by_mistake_is_undone_with_nothing_lost(table):
    table.lay(WHOLE_PLAY)
    table.clear().lay("crib:7C crib:8D").press("Yes, it is the next deal").tap("undo")
    table.player.press("No, this deal goes on")
    assert table.lay("crib:QS crib:QH").scores == [14, 10]


def test_a_damaged_table_gets_a_message(table):
    assert "damaged" in table.player.attempt("camera-table", {"seen": "[{}]"}).refused


def answer_frame(seconds, watcher="", reading=None, **damage):
    form = {"table": "[]"} | frame_fields(seconds, watcher) | damage
    return respond_to_frame(Request(form=form, reading=reading), TEMPLATES)


def test_the_first_frame_is_read_whole_and_then_only_the_new_cards_place():
    assert answer_frame(0)["region"] == (0, 0, 1, 90 / 128)
    watcher = answer_frame(0, reading=photo_of("4C"))["watcher"]
    left, top, right, bottom = answer_frame(1, watcher)["region"]
    assert right - left < 0.5
    assert bottom - top < 0.5


def test_a_card_that_lies_still_goes_to_the_tab_and_is_then_left_alone():
    watcher = answer_frame(0, reading=photo_of("4C"))["watcher"]
    reply = answer_frame(40, watcher, photo_of("4C"))
    assert [str(each.card) for each in parse_sent(TableState, reply["tap"]["seen"])] == ["4C"]
    assert answer_frame(45, reply["watcher"]).keys() == {"watcher", "still"}


@pytest.mark.parametrize(
    "damage", [{"watcher": "{}"}, {"thumbnail": "AAAA"}, {"time": "soon"}, {"table": "[1]"}]
)
def test_a_damaged_frame_gets_a_message(damage):
    with pytest.raises(InputError, match="damaged"):
        answer_frame(0, **damage)


def test_a_new_question_is_not_hidden_by_the_keys(table):
    assert table.lay("Bob:6C Ann:KS").tap("undo").screen == "game/play"
    assert table.lay("Bob:9D").question == "player"
