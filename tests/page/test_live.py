"""The live camera on Count and Discard, with staged frames."""

import re

import pytest

from tests.page.player import TEMPLATES, Player
from tests.page.readings import frame_fields, placed, reading_of, row
from tests.support import seen
from webapp.page.live.frames import respond_to_frame
from webapp.page.request import Request

HAND = "4C 5H 6S JD 5D"
SECONDS = 0.3  # from one frame to the next


class Camera:
    """This does what the page's script does with each frame."""

    def __init__(self, player):
        self.player, self.watcher, self.time = player, "", 0

    def frame(self, cards, starter=None):
        """Send one frame, and return whether the camera has settled."""
        cards = row(*cards.split()) if isinstance(cards, str) else cards
        self.time += SECONDS
        (live_form,) = self.player.find(r"(?s)data-live[ >](.*?)</form>")
        fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', live_form))
        form = fields | frame_fields(self.time, self.watcher, seed=round(self.time / SECONDS))
        reply = respond_to_frame(Request(form=form, reading=reading_of(cards, starter)), TEMPLATES)
        self.watcher, self.html = reply["watcher"], reply["html"]
        if tap := reply["tap"]:
            self.player.tap(tap["do"], seen=tap["seen"])
        return bool(tap)

    def watch(self, cards, seconds=5, **options):
        """Return how many frames it took to settle, or None."""
        frames = range(1, round(seconds / SECONDS) + 1)
        return next((n for n in frames if self.frame(cards, **options)), None)


@pytest.fixture
def camera(player):
    return Camera(player.visit("/?camera=1"))


def test_two_sure_looks_give_the_count(player, camera):
    assert camera.watch(HAND, starter="5D") == 2
    assert player.total == 17
    assert not player.is_provisional


def test_one_bad_frame_cannot_name_a_card(player, camera):
    camera.frame("4C 5H 8S JD 5D", "5D")
    assert camera.watch(HAND, starter="5D") > 2
    assert player.counted_cards == HAND


def test_a_doubt_that_passes_raises_no_question(player, camera):
    glared = row("4C", seen("6H", rivals="5H"), "6S", "JD", "5D")
    assert camera.watch(glared, seconds=2, starter="5D") is None
    camera.watch(HAND, starter="5D")
    assert player.counted_cards == HAND
    assert player.question == ""


def test_a_doubt_that_lasts_is_asked_about(player, camera):
    assert camera.watch(row("4C", seen("6H", rivals="5H"), "6S", "JD", "5D"), starter="5D")
    assert player.question == "card"


def test_a_doubt_about_a_card_just_laid_waits_however_long_the_camera_has_been_still(camera):
    camera.watch("4C - 6S JD 5D")
    just_laid = row("4C", seen("6H", rivals="5H"), "6S", "JD", "5D")
    assert camera.watch(just_laid, seconds=2, starter="5D") is None


def test_a_card_of_the_hand_before_does_not_fill_a_gap(player, camera):
    camera.watch("4C 5H - - 5D", seconds=1)
    assert camera.watch("- - 6S JD 5D") is None


def test_a_moving_picture_does_not_settle(camera):
    assert not any(camera.frame(row(*HAND.split(), x=100 * n), "5D") for n in range(1, 6))
    assert "Hold still" in camera.html


def test_four_cards_ask_for_the_starter(camera):
    assert camera.watch("4C 5H 6S JD") is None
    assert "Show the starter" in camera.html


def test_next_hand_passes_over_the_hand_just_counted(player, camera):
    camera.watch(HAND, starter="5D")
    camera = Camera(player.tap("open-camera"))
    assert camera.watch(HAND, starter="5D") is None
    camera.watch("2C 7S 9H KD 5D", starter="5D")
    assert player.counted_cards == "2C 7S 9H KD 5D"


def test_a_hand_laid_where_the_last_one_lay_raises_no_question(player, camera):
    camera.watch(HAND, starter="5D")
    camera = Camera(player.tap("open-camera"))
    camera.watch(HAND, starter="5D")
    camera.watch("2C 7S 9H KD 5D", starter="5D")
    assert player.total == 2
    assert player.question == ""


def test_a_hand_at_the_edge_is_left_out_and_one_tap_away(player, camera):
    mine, theirs = row("4C", "5H", "6S", "JD", y=380), row("2C", "7S", "9H", "KD", y=660)
    camera.watch([*mine, placed("5D", 450, 150), *theirs])
    assert player.counted_cards == HAND
    assert not player.is_provisional
    assert player.reload().tap("choose-again", "choose-hand:1").counted_cards == "2C 7S 9H KD 5D"


def test_two_hands_that_are_as_near_are_asked_about(player, camera):
    mine, theirs = row("4C", "5H", "6S", "JD", y=150), row("2C", "7S", "9H", "KD", y=550)
    camera.watch([*mine, placed("5D", 850), *theirs])
    assert player.total is None
    assert {"choose-hand:0", "choose-hand:1"} <= set(player.offered)


def test_a_whole_hand_at_the_edge_does_not_beat_one_with_a_card_unread(player, camera):
    mine, theirs = row("4C", "5H", "6S", y=380), row("2C", "7S", "9H", "KD", y=660)
    camera.watch([*mine, placed("5D", 450, 150), *theirs])
    assert player.total is None


def test_discard_takes_the_live_view(player):
    Camera(player.visit("/discard").tap("open-camera")).watch("4D 5D 6S JH KD KH")
    assert "Lay away" in player.tap("set-dealer:1").text


def test_the_live_view_names_an_unusual_game_and_can_leave_it(player):
    assert "Seven-card" in player.visit("/?camera=1&game=seven-card").text
    Camera(player.tap("choose-game:six-card")).watch(HAND, starter="5D")
    assert player.total == 17


def test_a_still_picture_is_read_for_a_while_and_then_left_alone():
    watcher, read_at = "", []
    for seconds in range(20):
        form = {"target": "hand", "expect": "5"} | frame_fields(seconds, watcher)
        reply = respond_to_frame(Request(form=form, reading=reading_of([])), TEMPLATES)
        watcher = reply["watcher"]
        read_at += [seconds] if "html" in reply else []
    assert read_at == [0, 1, 2, 3, 4, 5]
    assert reply["still"]


def test_damaged_frames_get_a_message():
    assert "damaged" in Player("/?camera=1").attempt("camera-settled", {"seen": "[{}]"}).refused


def test_a_reading_that_a_tap_has_overtaken_is_dropped_quietly(counted):
    assert counted.send("camera-settled", {"seen": "[]"}).problem == ""
    assert counted.total == 17
