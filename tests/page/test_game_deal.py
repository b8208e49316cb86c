"""The cut, the play and the show on the Game tab."""

import pytest

from tests.page.readings import THIRTEEN_CARDS, covered
from tests.support import seen

WHOLE_PLAY = "4 7 5 6 go go J K 6 K"  # Bob lays 4 5 J 6, and Ann 7 6 K K.


def count_in_play(game):
    return int(game.find(r"data-count[^>]*>(\d+)")[0])


def test_undo_takes_a_cards_points_with_it(game):
    assert game.cut("2").play("5 T").tap("undo").play("T").scores == [2, 0]


def test_the_first_fifteen_wins_and_nothing_more_is_pegged(game):
    game.cut("2").peg_by_hand(0, 119).peg_by_hand(1, 119).play("5 T")
    assert "Ann wins" in game.text
    assert game.send("lay:T").refused
    assert game.scores == [121, 119]


def test_his_heels_wins_before_anything_else(game):
    game.peg_by_hand(0, 119).peg_by_hand(1, 115)
    assert "Ann wins" in game.cut("J").text


def test_a_card_that_cannot_fit_implies_the_go(game):
    game.cut("2").play("K Q 5 9")
    assert game.scores == [0, 1]
    assert count_in_play(game) == 9


def test_an_implied_go_is_undone_and_redone_with_its_card(game):
    game.cut("2").play("K Q 5 9").tap("undo")
    assert game.scores == [0, 0]
    assert count_in_play(game) == 25
    assert game.tap("redo").scores == [0, 1]


def test_an_implied_go_can_win_the_game(game):
    game.peg_by_hand(1, 120).cut("2").play("K Q 5 9")
    assert "Bob wins" in game.text


def test_a_go_is_not_offered_at_21(game):
    assert "go" not in game.cut("5").play("K A Q").offered


def test_a_fifth_card_of_a_rank_is_not_offered(game):
    assert "lay:5" not in game.cut("5").play("5 5 5").offered


def test_a_renege_is_named(game):
    assert "A renege: Ann held this card back at 25" in game.cut("2").play("K Q 5 go go 3").text


def test_the_total_and_the_suits_wait_for_the_claim(game):
    game.cut("5").play(WHOLE_PLAY)
    assert game.total is None
    assert game.question == ""
    assert game.number(14).question == "suits"
    assert game.total is None
    assert game.tap("answer:nobs").total == 17
    assert "Muggins! Ann takes 3" in game.text


def test_with_muggins_off_each_hand_takes_one_tap_and_the_crib_its_four_cards(at_the_show):
    game = at_the_show.set_in_menu("set-muggins:0").tap("count-cards", "count-cards")
    assert game.key("2 2 3 3").scores == [2 + 8 + 8, 1 + 4]


def test_a_photographed_crib_asks_about_a_doubt_before_it_pegs(at_the_crib):
    game = at_the_crib.snap("2C", seen("2D", rivals="8D"), "3H 3S")
    assert game.question == "card"
    assert "count-cards" not in game.offered
    assert game.tap("set-card:1:2D", "count-cards").total == 8


def test_a_covered_rank_in_a_crib_may_be_any_rank(at_the_crib):
    game = at_the_crib.snap("2C", covered("9D"), "3H 3S")
    assert len([code for code in game.offered if code.startswith("set-card:1:")]) == 13


def test_a_photo_of_one_card_completes_a_crib(at_the_crib):
    assert at_the_crib.key("2 2 3").snap("3S").row == "2 2 3 3S 7"


def test_a_photo_of_no_cards_leaves_a_half_keyed_crib(at_the_crib):
    assert at_the_crib.key("2 2").snap("").row == "2 2 7"


def test_a_half_keyed_crib_is_one_tap_away_after_a_photo_of_13_cards(at_the_crib):
    game = at_the_crib.key("2 2").snap(THIRTEEN_CARDS)
    assert game.tap("restore-previous:0").row == "2 2 7"


def test_cards_that_differ_from_the_play_are_counted_only_on_the_players_word(at_the_show):
    game = at_the_show.tap("edit-card:0", "key-rank:8", "count-cards")
    assert "Bob laid 9 9 K K" in game.text
    assert game.tap("answer:yes").total == 7


def test_a_starter_that_was_skipped_is_asked_for_at_the_show(game):
    game.tap("skip").play("9 7 9 8 K Q K Q")
    assert "Which is the starter?" in game.text
    assert game.key("7").tap("count-cards", "count-cards").total == 8


@pytest.mark.parametrize(("answer", "dealers_score"), [("no", 2), ("yes", 0)])
def test_a_jack_first_named_at_the_show_raises_his_heels(game, answer, dealers_score):
    game.tap("skip").skip().key("2 4 8 K J").tap("count-cards")
    assert game.question == "heels"
    assert game.tap(f"answer:{answer}", "answer:plain").scores == [dealers_score, 0]


def test_a_misdeal_takes_the_deals_points_off_and_keeps_the_dealer(at_the_show):
    game = at_the_show.tap("open-other-ways", "misdeal")
    assert game.scores == [0, 0]
    assert "Ann deals." in game.text


def test_a_misdeal_leaves_points_that_were_pegged_by_hand(game):
    game.peg_by_hand(1, 30).cut("J").tap("open-other-ways", "misdeal")
    assert game.scores == [0, 30]


def test_undoing_next_deal_brings_back_the_play_and_the_starter(game):
    before = game.cut("5").play("4 7").find(r'data-card="(\w+)"')
    game.tap("open-other-ways", "next-deal", "undo")
    assert game.find(r'data-card="(\w+)"') == before


def test_a_peg_by_hand_is_taken_as_keyed_and_leaves_the_cut_to_come(game):
    assert game.peg_by_hand(1, 19).scores == [0, 19]
    assert game.cut("J").scores == [2, 19]


def test_a_digit_too_many_is_not_offered(game):
    game.tap("open-other-ways", "peg-by-hand", "choose-side:0", "digit:1", "digit:3")
    assert "digit:1" not in game.offered


def test_cards_keyed_outlast_a_peg_by_hand_and_a_look_at_the_log(game):
    game.cut("2").skip().key("7 7 8").peg_by_hand(0, 2)
    assert game.row == "7 7 8 2"
    assert game.open_score("The starter").reload().tap("back", "back").row == "7 7 8 2"


def test_cards_keyed_come_back_when_a_skip_is_undone(at_the_crib):
    assert at_the_crib.key("2 2").skip().tap("undo").row == "2 2 7"


def test_cards_keyed_come_back_when_a_redo_is_undone(at_the_crib):
    assert at_the_crib.skip().tap("undo").key("2 2").tap("redo", "undo").row == "2 2 7"


def test_cards_keyed_come_back_when_a_win_by_late_heels_is_undone(game):
    game.peg_by_hand(0, 119).tap("skip").skip().key("2 4 8 K J").tap("count-cards", "answer:no")
    assert game.tap("undo").row == "2 4 8 K J"


def test_cards_keyed_come_back_with_their_match(at_the_crib):
    at_the_crib.key("2 2").start_match().tap("open-menu", "open-matches")
    assert at_the_crib.press("Ann 2").tap("go-on-with-match").row == "2 2 7"


def test_a_photo_that_replaces_cards_is_not_pegged_at_once(game):
    game.set_in_menu("set-muggins:0").cut("2").open_score("The starter").press("Name the starter")
    game.tap("change-rank:2", "change-suit:D").skip().key("9 9").snap("4C 5H 6S JD")
    assert game.tap("restore-previous:0").row == "9 9 2D"


def test_the_board_alone_follows_the_order_of_counting(player):
    game = player.start_match(board_only=1).tap("heels", "peg:1:2", "end-play").number(8)
    assert "19 means nothing" in game.number(19).text
    assert game.number(4).scores == [6, 10]
    assert game.tap("heels").scores == [6, 12]


def test_a_number_that_no_hand_scores_cannot_be_entered(player):
    game = player.start_match(board_only=1).tap("end-play", "digit:2", "digit:5")
    assert "No hand scores 25" in game.text
    assert "enter-digits" not in game.offered


def test_a_tap_meant_for_an_earlier_step_is_not_used(player):
    game = player.start_match(board_only=1).tap("end-play")
    earlier = {"screen_token": game.view.screen_token}
    game.number(8).send("points:8", earlier)
    assert "the screen had changed" in game.refused
    assert game.scores == [0, 8]


def test_a_refused_tap_is_not_shown_by_its_code(game):
    assert "points:4" not in game.send("points:4").text


def test_scores_are_spoken_only_on_request(game):
    assert "data-speak" not in game.cut("2").play("5 K").html
    game.set_in_menu("set-speech:1")
    assert game.find('data-speak="([^"]*)"') == ["Fifteen for two. Ann pegs 2."]


def test_a_verdict_has_both_names_and_a_link_that_opens_it_on_count(at_the_show):
    at_the_show.number(2).open_score("for the hand")
    assert "Bob pegs 2 as claimed Ann pegs 2 that were missed" in at_the_show.text
    assert "Muggins! Claimed 2 It is 4" in at_the_show.visit(at_the_show.shared_link).text
