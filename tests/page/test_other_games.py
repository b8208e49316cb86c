"""Five-card, seven-card and captain's cribbage on the page."""

import pytest

from tests.page.player import Player


def choose(player, game):
    return player.tap("open-menu", f"choose-game:{game}", "back")


@pytest.mark.parametrize(
    ("game", "cards", "total"),
    [("five-card", "5H 5S JD 5D", 15), ("seven-card", "4C 4D 5H 5S 6C 6D", 46)],
)
def test_a_photo_is_counted_and_its_link_keeps_the_game(player, game, cards, total):
    choose(player, game).snap(cards, starter=cards[-2:])
    assert player.total == total
    assert Player(player.shared_link).total == total


def test_five_cards_in_five_card_are_the_crib(player):
    choose(player, "five-card").snap("2C 4C 8C 6C QD", starter="QD")
    assert player.total == 0
    assert not player.is_provisional


def test_a_count_names_an_unusual_game_and_keeps_its_cards_for_the_usual_one(player):
    choose(player, "five-card").snap("2C 4C 8C 6C QD", starter="QD")
    assert "Five-card" in player.text
    assert player.tap("choose-game:six-card").total == 4
    assert player.question == "crib"


def test_nineteen_is_nineteen_in_seven_card(player):
    choose(player, "seven-card").claim_first().snap("5C 9D 9H 9S TC JD", starter="JD")
    assert "Quite right! Claimed 19 It is 19" in player.number(19).text


def test_the_go_that_ends_a_five_card_play_is_announced(player):
    player.start_match(game="five-card").cut("2").play("K Q 9 go go")
    assert "Bob pegs 1 for the go" in player.text


def test_a_five_card_play_says_that_the_card_which_ended_it_was_not_laid(player):
    player.start_match(game="five-card").cut("2").play("K Q 9 8")
    assert "The 8 stays in hand." in player.text
    assert "Bob pegs 1 for the go" in player.text


def test_a_five_card_deal_asks_for_the_cards_that_were_not_laid(player):
    player.start_match(game="five-card").cut("2").play("K Q 9 go go")
    assert player.scores == [0, 4]
    assert "Tap 1 more card" in player.text


def test_a_five_card_hand_cannot_score_18(player):
    player.start_match(game="five-card", board_only=1).tap("end-play", "digit:1", "digit:8")
    assert "No hand scores 18" in player.text
    assert "enter-digits" not in player.offered


def test_three_for_last_is_in_the_log(player):
    assert "Bob pegs 3 for last." in player.start_match(game="five-card").press("Log").text


def test_the_captain_sees_her_target_while_she_deals(player):
    assert "61 to go" in player.start_match(game="captains").text
