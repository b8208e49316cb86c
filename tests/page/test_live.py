"""The live camera, with staged frames."""

import re
from dataclasses import replace

import pytest

from tests.page.player import TEMPLATES, Player
from tests.page.readings import placed, reading_of, row
from tests.support import seen
from webapp.page.live.frames import respond_to_frame
from webapp.page.request import Request

HAND = "4C 5H 6S JD 5D"
SECONDS = 0.3  # from one frame to the next


class Camera:
    """This does what the page's script does with each frame."""

    def __init__(self, player):
        self.player, self.carry, self.time = player, {}, 0

    def frame(self, cards, starter=None):
        """Send one frame, and return whether the camera has settled."""
        cards = row(*cards.split()) if isinstance(cards, str) else cards
        self.time += SECONDS
        (live_form,) = self.player.find(r"(?s)data-live[ >](.*?)</form>")
        fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', live_form))
        form = {**fields, **self.carry, "do": "frame", "time": str(round(1000 * self.time))}
        reply = respond_to_frame(Request(form=form, reading=reading_of(cards, starter)), TEMPLATES)
        self.carry = {name: str(value) for name, value in reply["carry"].items()}
        self.html = reply["html"]
        if reply["seen"]:
            self.player.tap("camera-settled", seen=reply["seen"])
        return bool(reply["seen"])

    def watch(self, cards, seconds=5, **options):
        """Return how many frames it took to settle, or None."""
        frames = range(1, round(seconds / SECONDS) + 1)
        return next((n for n in frames if self.frame(cards, **options)), None)


@pytest.fixture
def camera(player):
    return Camera(player.visit("/?camera=1"))


@pytest.fixture
def following(game):
    camera = Camera(game.tap("set-camera:1"))
    camera.watch("2D")
    return camera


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


def test_the_camera_follows_a_deal_in_a_tap_for_each_count(game, following):
    table = ["2D"]
    for card in ("4C", "7C", "5H", "6H", "JD", "KS", "6S", "KD"):
        table.append(card)
        assert following.watch(" ".join(table))
    game.tap("count-cards", "count-cards")
    assert following.watch(" ".join(table)) is None
    following.watch("2D - AC 3H 9S QH")
    game.tap("count-cards")
    assert [event["card"] for event in game.saved["events"] if "card" in event] == table
    assert "Bob deals" in game.text


def test_undo_does_not_make_it_lay_the_same_card_again(game, following):
    following.watch("2D 7C")
    game.tap("undo").reload()
    assert following.watch("2D 7C") is None


def test_two_new_cards_raise_a_question_about_their_order(game, following):
    following.watch("2D 5C KH")
    assert game.question == "order"
    assert game.tap("lay-new-card:1:KH").scores == [2, 0]
    assert game.saved["events"][-1]["card"] == "5C"


def test_a_card_that_was_keyed_is_not_laid_again_but_its_pair_is(game, following):
    game.play("7")
    following.watch("2D 7C")
    assert game.scores == [0, 0]
    following.watch("2D 7C 7H")
    assert game.scores == [2, 0]


def test_the_game_still_opens_when_an_unclear_card_was_taken_for_one_seen_later(game, following):
    game.play("6")
    following.watch(row("2D", seen("9C", rivals="6C")))
    game.play("6")
    assert following.watch("2D 9C 6C")
    assert game.reload().scores == [2, 0]


def test_a_known_card_that_becomes_unclear_is_not_new(following):
    following.watch("2D 8C")
    assert following.watch(row("2D", seen("3C", rivals="8C"))) is None


def covered_spade(x):
    return placed(replace(seen("AS", rivals="2S"), rank_hidden=True), x)


def test_a_courts_pip_is_not_a_new_card_with_its_rank_covered(following):
    following.watch("2D JS")
    assert following.watch([*row("2D", "JS"), covered_spade(450)]) is None


def test_a_covered_card_beside_a_court_is_asked_about(game, following):
    following.watch("2D JS")
    following.watch([*row("2D", "JS"), covered_spade(560)])
    assert "A new card is unclear" in game.text


def test_the_last_deals_starter_is_not_cut_again_unless_the_table_was_cleared(game, following):
    game.tap("open-other-ways", "next-deal")
    assert following.watch("2D") is None
    following.watch("", seconds=2.5)
    assert following.watch("2D")


def to_the_next_deal(game, following):
    game.tap("open-other-ways", "use-numbers", "end-play").skip().skip()
    following.watch("2D - AC 3H 9S QH")
    game.tap("count-cards")


def test_the_camera_takes_the_next_starter_after_reading_a_crib(game, following):
    to_the_next_deal(game, following)
    following.watch("9H")
    assert game.saved["events"][-1] == {"type": "cut", "card": "9H"}


def test_the_last_crib_is_not_taken_for_the_play(game, following):
    to_the_next_deal(game, following)
    game.cut("4")
    assert following.watch("2D - AC 3H 9S QH") is None
    following.watch("4C - 9S")
    assert game.saved["events"][-1] == {"type": "lay", "card": "9S"}


@pytest.mark.parametrize("cut", ["skip", "cut:3"])
def test_a_starter_that_was_skipped_or_keyed_wrongly_is_not_laid(game, cut):
    camera = Camera(game.tap("set-camera:1", cut))
    camera.watch("5D")
    assert game.question == "order"
    game.tap("back")
    camera.watch("5D KH")
    assert [e["card"] for e in game.saved["events"] if e["type"] == "lay"] == ["KH"]


def test_a_skipped_starter_is_not_laid_after_the_lead_that_came_with_it(game):
    Camera(game.tap("set-camera:1", "skip")).watch("5D KH")
    assert game.tap("lay-new-card:1:KH").scores == [0, 0]


def test_a_starter_that_was_keyed_rightly_raises_no_question(game):
    camera = Camera(game.tap("set-camera:1", "cut:5"))
    camera.watch("5D KH")
    assert game.saved["events"][1:] == [{"type": "lay", "card": "KH"}]


def test_the_live_view_names_an_unusual_game_and_can_leave_it(player):
    assert "Seven-card" in player.visit("/?camera=1&game=seven-card").text
    Camera(player.tap("choose-game:six-card")).watch(HAND, starter="5D")
    assert player.total == 17


def test_damaged_frames_get_a_message():
    assert "damaged" in Player("/?camera=1").attempt("camera-settled", {"seen": "[{}]"}).refused


def test_a_reading_that_a_tap_has_overtaken_is_dropped_quietly(counted):
    assert counted.send("camera-settled", {"seen": "[]"}).problem == ""
    assert counted.total == 17
