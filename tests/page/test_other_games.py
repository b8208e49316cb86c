"""House rules, and five-card and seven-card, on the page."""

import pytest

from tests.page.player import Player


@pytest.mark.parametrize(
    ("game", "cards", "total"),
    [("five-card", "5H 5S JD 5D", 15), ("seven-card", "4C 4D 5H 5S 6C 6D", 46)],
)
def test_a_photo_is_counted_and_its_link_keeps_the_game(player, game, cards, total):
    player.tap(f"game:{game}").snap(cards, starter=cards[-2:])
    assert player.total == total
    assert Player(player.address).total == total


def test_five_cards_in_five_card_are_the_crib(player):
    player.tap("game:five-card").snap("2C 4C 8C 6C QD", starter="QD")
    assert (player.total, player.provisional) == (0, False)


def test_a_count_names_an_unusual_game_and_keeps_its_cards_for_the_usual_one(player):
    player.tap("game:five-card").snap("2C 4C 8C 6C QD", starter="QD")
    assert "Five-card" in player.text
    assert (player.tap("game:six-card").total, player.question) == (4, "crib")


def test_the_go_that_ends_a_five_card_play_is_announced(player):
    player.begin(game="five-card").cut("2D").play("K Q 9 go go")
    assert "Bob pegs 1 for the go" in player.text


def test_a_five_card_play_says_that_the_card_which_ended_it_was_not_laid(player):
    player.begin(game="five-card").cut("2D").play("K Q 9 8")
    assert "The 8 stays in hand. Bob pegs 1 for the go" in player.text


def test_the_captain_sees_her_target_while_she_deals(player):
    assert "Deals, 61 to go" in player.begin(game="captains", seats="3").text


def test_nineteen_is_nineteen_in_seven_card(player):
    player.tap("game:seven-card", "mode:dispute").snap("5C 9D 9H 9S TC JD", starter="JD")
    assert "The claim is right" in player.digits(19, "claim").text


def test_a_five_card_deal_asks_for_the_cards_that_were_not_laid(player):
    player.begin(game="five-card").cut("2D").play("K Q 9 go go")
    assert player.scores == [0, 4]
    assert "Tap 1 more card" in player.text


def test_a_new_match_remembers_the_players_and_the_rules(player):
    player.begin(game="seven-card", worth="2/3/3", match="games", match_length="3")
    checked = player.tap("sheet:menu", "sheet:setup").find(r'value="([^"]+)"[^>]* checked')
    assert {"seven-card", "2/3/3", "games"} <= set(checked)
    assert 'value="Bob"' in player.html


def test_a_match_that_is_over_offers_no_next_game(player):
    player.begin(match="games", match_length="1").by_hand(1, 88).by_hand(0, 121)
    assert "The match goes to Ann" in player.text
    assert "next-game" not in player.buttons
    assert "Spread+33-33" in player.tap("sheet:results").text.replace(" ", "")


def test_discard_assumes_a_good_opponent_unless_told_otherwise(player):
    player.visit("/discard?cards=4D-5D-6S-JH-KD-KH&dealer=1")
    assert "lays away and plays well" in player.text
    assert "random cards" in player.tap("skilled:0").text


def test_discard_follows_the_game_on_the_board(player):
    player.begin(game="seven-card").visit("/discard").tap("enter")
    assert "Tap 7 cards" in player.text
