"""Starting a match and finishing it."""

import pytest


def test_a_refused_form_keeps_what_was_typed(player):
    player.visit("/game").attempt("start-match", {"name0": "Ann", "name1": "Ann"})
    assert "Two players are called" in player.refused
    assert player.html.count('value="Ann"') == 2


def test_a_name_stays_text(player):
    player.start_match(names=['<b x="y">']).cut("J").press("Log")
    assert "<b x" not in player.html
    assert '<b x="y"> pegs 2' in player.text


def test_a_hebrew_name_keeps_to_its_place(player):
    player.start_match(names=["דן"]).cut("J")
    assert "דן" in player.html
    assert player.html.count("דן") == len(player.find('(<bdi>|dir="auto">)דן<'))


def test_a_name_that_looks_like_part_of_a_sentence_is_not_altered(player):
    player.start_match(names=["Al in the play", "Bob"]).cut("2").play("5 T")
    assert "Al in the play pegs 2." in player.text


def test_partners_with_equal_initials_have_keys_that_differ(player):
    player.start_match(names=["Ann", "Al", "Bob", "Bea"], seats="partners", board_only=1)
    assert player.offered["peg:0:2"].spoken == "Ann & Bob: peg 2"
    assert player.offered["peg:1:2"].spoken == "Al & Bea: peg 2"


@pytest.mark.parametrize(("game", "players"), [("five-card", 2), ("captains", 3)])
def test_choosing_a_game_sets_the_number_of_players(player, game, players):
    assert len(player.start_match(seats=4, game=game).saved["players"]) == players


def test_a_match_that_never_ends_does_not_ask_how_many(player):
    assert "How many" in player.visit("/game").tap("choose:match_end:games").text
    assert "How many" not in player.tap("choose:match_end:open").text


def test_a_new_match_remembers_the_players_and_the_rules(player):
    player.start_match(game="seven-card", worth=3, match_end="games", typed={"match_length": "3"})
    player.tap("open-menu", "open-setup")
    chosen = {code for code, button in player.offered.items() if button.pressed}
    assert {"choose:game:seven-card", "choose:worth:3", "choose:match_end:games"} <= chosen
    assert 'value="Bob"' in player.html


def test_a_new_game_has_an_empty_deal(game):
    game.cut("5").play("4 7").peg_by_hand(0, 121).tap("next-game")
    assert "Bob deals. Which card" in game.text


def test_a_new_match_has_an_empty_deal(game):
    assert "Ann deals. Which card" in game.cut("5").play("4").start_match().text


def test_a_match_that_is_over_offers_no_next_game(player):
    player.start_match(match_end="games", typed={"match_length": "1"})
    player.peg_by_hand(1, 88).peg_by_hand(0, 121)
    assert "The match goes to Ann" in player.text
    assert "next-game" not in player.offered
    assert player.tap("open-results").find(r">([+\u2212]33)<") == ["+33", "\u221233"]


def test_results_say_that_a_match_is_tied(player):
    player.start_match(match_end="games", typed={"match_length": "2"})
    player.peg_by_hand(0, 121).tap("next-game").peg_by_hand(1, 121)
    assert "The match is tied." in player.tap("open-results").text


def test_results_give_four_players_their_whole_names(player):
    names = ["Bartholomew", "Christabel", "Evangeline", "Maximilian"]
    player.start_match(names, seats=4).tap("open-menu", "open-results")
    assert [name for name in names if name not in player.text] == []


def test_results_give_board_only_partners_an_average_for_the_play(player):
    game = player.start_match(seats="partners", board_only=1).tap("peg:0:3", "peg:1:1", "end-play")
    for _ in range(5):
        game.number(2)
    averages = dict(game.tap("open-menu", "open-results").view.values["averages"])
    assert averages["Ann & Cy"] == [None, None, 3]


def test_the_log_of_an_earlier_game_is_reached_without_undo(game):
    game.peg_by_hand(0, 121).tap("next-game", "open-menu", "open-results").press("Game 1")
    assert "Ann pegs 121" in game.text


def test_partners_can_follow_a_match_with_the_default_names(player):
    player.visit("/game").tap("start-match", "open-menu", "open-setup", "choose:seats:partners")
    assert player.tap("start-match").saved["players"] == ["North", "East", "South", "West"]


def test_a_default_name_gives_way_to_one_that_was_typed(player):
    assert player.start_match(("South", "")).saved["players"] == ["South", "North"]
