"""The Count tab's check of the play."""

import pytest

from tests.page.player import Player
from tests.support import seen


@pytest.fixture
def play(player):
    return player.tap("open-menu", "set-play")


def counts(player):
    return player.find(r"The count is </span>(\d+)")


def test_a_link_opens_on_the_last_cards_points():
    player = Player("/?v=1&cards=4-6-5&play=1")
    assert (player.total, counts(player)) == (5, ["4", "10", "15"])
    assert "Fifteen for two, and a run of three." in player.text


def test_each_card_is_scored_as_it_is_keyed(play):
    assert [play.key(rank).total for rank in "7887"] == [0, 2, 2, 0]


def test_a_card_that_would_pass_31_cannot_be_keyed(play):
    keys = [code for code in play.key("K Q 9").offered if code.startswith("key-rank")]
    assert keys == ["key-rank:A", "key-rank:2"]


def test_a_go_and_a_claim_belong_to_the_last_card(play):
    play.key("K 9 9").tap("set-laying:0", "set-go:1", "open-claim").number(2)
    assert "Muggins! Claimed 2 It is 3" in Player(play.shared_link).text
    play.tap("set-laying:1").key("2").tap("set-laying:0")
    assert (play.screen, play.total) == ("count/play", 0)


def test_the_order_in_a_photo_is_asked_about_and_can_be_corrected(play):
    play.snap("5H 4C 9D 6S")
    assert (play.question, play.is_provisional, play.total) == ("order", True, 0)
    play.tap("edit-card:2", "move-card:2:3", "reverse-cards", "confirm-order")
    assert (play.row, play.is_provisional, play.total) == ("9D 6S 4C 5H", False, 3)


def test_the_open_question_of_order_goes_with_a_link(play):
    assert Player(play.snap("4C 6S 5H").shared_link).is_provisional


def test_only_a_doubt_about_a_rank_is_asked_about(play):
    assert play.snap("7C", seen("8H", rivals="8D")).question == ""
    assert play.snap("7C", seen("8H", rivals="9H")).question == "card"


def test_cards_past_31_get_no_total_until_one_is_removed(play):
    assert play.snap("KC QH JD 5S").total is None
    assert "past 31" in play.text
    assert play.tap("edit-card:0", "remove-card:0", "confirm-order").total == 0


def test_cards_that_were_taken_for_a_hand_can_be_the_play(player):
    assert player.snap("4C 6S 5H").tap("set-play", "confirm-order").total == 5


def test_a_hand_is_one_tap_away_after_a_slip_to_play(counted):
    assert counted.tap("set-play", "restore-previous:0").total == 17
