"""Calling muggins on the Game tab, and putting the log right."""

import pytest

from scorer.event_json import parse_event
from scorer.events import Correction
from scorer.match import Match
from scorer.record import Record
from tests.scorer.games import cut, show, write_game
from webapp.page.game.confirmation import question_about


def test_a_right_claim_is_not_judged_again_by_the_go(game):
    game.cut("2").play("5 K K").press("Muggins!").number(2).play("go go")
    assert game.scores == [2, 3]


def test_the_go_does_not_erase_a_muggins(game):
    game.cut("2").play("5 K K").press("Muggins!").number(0).play("go go")
    assert game.scores == [2 + 2, 1]


def test_a_right_claim_for_the_go_pegs_it_once(game):
    game.cut("2").play("K Q 9 go go").press("Muggins!").number(1)
    assert game.scores == [0, 1]
    assert "Ann to play" in game.text


@pytest.mark.parametrize(("before", "after"), [("go go", "8"), ("go 8", ""), ("8", "")])
def test_a_go_that_is_not_claimed_goes_to_the_opponent(game, before, after):
    game.cut("5").play(f"K 9 6 {before}").press("Muggins!").number(0).play(after)
    assert game.scores == [1, 0]


def test_undo_takes_back_a_correction_before_cards_that_were_keyed_earlier(at_the_crib):
    game = at_the_crib.key("5 5 J")
    game.peg_by_hand(0, 4).peg_by_hand(1, 3).key("2")
    assert game.tap("undo").scores == [2 + 4, 1 + 3]
    assert game.tap("undo").scores == [2 + 4, 1]
    assert game.tap("undo").scores == [2, 1]
    assert game.model.screen.entry.missing == 1
    assert game.tap("undo").model.screen.entry.missing == 2


def test_a_retaken_photo_keeps_the_way_back_to_tapped_cards(at_the_crib):
    game = at_the_crib.key("5 5 J").snap("2C 3C").snap("AC 4C 6D 9H").tap("restore-previous:0")
    assert sorted(map(str, game.model.screen.entry.table.cards)) == ["5", "5", "7", "J"]


def test_a_dispute_of_the_dealers_hand_pays_pone(at_the_show):
    game = at_the_show.tap("count-cards", "count-cards")
    game.open_score("Ann pegs 8 for the hand").press("Dispute it").number(6)
    assert game.scores == [2 + 6, 1 + 4 + 2]


def test_switching_muggins_changes_no_earlier_verdict(game):
    game.cut("2").play("5 T").press("Muggins!").number(0)
    assert game.set_in_menu("set-muggins:0").scores == [0, 2]


def test_single_players_say_who_called(player):
    game = player.start_match(seats=3).cut("2").play("5 T").press("Muggins!").number(0)
    assert "Cy claimed 0, and it is 2. Who called it?" in game.text
    assert game.tap("answer:1").scores == [0, 2, 0]


def test_a_second_dispute_of_a_card_asks_again_who_called(player):
    game = player.start_match(seats=3).cut("2").play("5 T")
    game.press("Muggins!").number(0).tap("answer:1")
    game.open_score("Cy lays").press("Change the claim").number(1)
    assert game.question == "caller"
    assert game.tap("answer:0").scores == [1, 0, 1]


def test_a_second_dispute_of_a_number_asks_again_who_called(player):
    game = player.start_match(seats=3, board_only=1).tap("end-play").number(4)
    game.press("Muggins!").number(6).tap("answer:2")
    game.open_score("Bob pegs").press("Dispute it").number(8)
    assert game.question == "caller"
    assert game.tap("answer:0").scores == [4, 4, 0]


def test_a_pegged_crib_checked_twice_against_a_photo_is_corrected_once(at_the_crib):
    game = at_the_crib.tap("open-other-ways", "use-numbers").number(10)
    for _ in range(2):
        game.open_score("for the crib").press("Check the crib")
        game.snap("2C 2D 3H 3S 7D").tap("count-cards")
        assert game.scores == [2 + 8, 1 + 2]
    assert "Bob deals" in game.text


def test_another_starter_recounts_the_hands_and_asks_about_suits_again(game):
    game.cut("5").play("4 7 5 6 go go J K 6 K").tap("count-cards", "answer:nobs")
    game.open_score("The starter").press("Name the starter").tap("change-rank:2", "change-suit:H")
    assert game.question == "suits"
    assert game.tap("answer:plain").total == 7


@pytest.fixture
def asked_again(game):
    """A corrected starter has taken Bob's hand from 17 to 8, and its suits are in doubt again."""
    game.cut("5").play("4 7 5 6 go go J K 6 K").tap("count-cards", "answer:nobs")
    game.scores_before = game.scores
    game.open_score("The starter").press("Name the starter").tap("change-rank:2", "change-suit:H")
    return game


@pytest.mark.parametrize(("answer", "points_lost"), [("plain", 10), ("nobs", 9)])
def test_an_answer_says_how_far_its_correction_moved_the_pegs(asked_again, answer, points_lost):
    bob = asked_again.scores_before[1]
    assert f"Bob: {bob} to {bob - points_lost}." in asked_again.tap(f"answer:{answer}").text


def test_one_undo_takes_back_a_correction_with_its_answer(asked_again):
    game, bob = asked_again.tap("answer:plain"), asked_again.scores_before[1]
    assert game.tap("undo").scores == game.scores_before
    assert f"Undone: A correction. Bob: {bob - 10} to {bob}." in game.text


def test_one_redo_brings_back_a_correction_with_its_answer(asked_again):
    answered = asked_again.tap("answer:plain").saved["events"]
    assert asked_again.tap("undo", "redo").saved["events"] == answered


def test_an_answer_that_is_given_later_is_undone_alone(asked_again):
    game = asked_again.tap("back").peg_by_hand(0, 3)
    unanswered = game.saved["events"]
    assert game.press("Settle").tap("answer:plain", "undo").saved["events"] == unanswered


def test_two_corrections_in_a_row_are_undone_in_turn(game):
    game.peg_by_hand(0, 4).open_score("Ann pegs 4").press("Correct the number").number(5)
    game.open_score("Ann pegs 5").press("Correct the number").number(6)
    assert game.tap("undo").scores == [5, 0]


def test_a_card_that_would_break_the_rest_of_the_play_is_not_offered(game):
    game.cut("2").play("A 2 2 2").open_score("lays A").press("Change the card")
    assert "change-rank:2" not in game.offered
    assert "does not fit the rest of the deal" in game.text


def test_a_refused_correction_stays_on_its_keys(player):
    game = player.start_match(board_only=1).tap("end-play").number(8)
    game.open_score("Bob pegs 8").press("Correct the number").tap("digit:2", "digit:5")
    assert game.send("enter-digits").refused
    assert game.tap("delete-digit", "digit:4", "enter-digits").scores == [0, 24]


def test_a_correction_that_changes_the_winner_says_so_first(game):
    game.peg_by_hand(0, 110).peg_by_hand(1, 115).peg_by_hand(0, 4).peg_by_hand(1, 6)
    game.open_score("Ann pegs 4").press("Correct the number").number(14)
    assert "This gives the game to Ann, and not to Bob." in game.text
    assert "The score becomes Ann 121, Bob 115." in game.text
    assert game.scores == [114, 121]
    assert game.tap("answer:yes").scores == [121, 115]
    assert game.tap("undo").scores == [114, 121]


def test_a_score_pegged_for_the_wrong_side_is_moved(game):
    game.peg_by_hand(0, 4).open_score("Ann pegs 4").press("Correct the number")
    assert game.tap("choose-side:1").number(4).scores == [0, 4]


def test_a_plain_score_is_checked_against_the_cards_laid(game):
    game.peg_by_hand(0, 2).open_score("Ann pegs 2").press("Check the play")
    game.tap("add-to-pile:4", "add-to-pile:6", "add-to-pile:5", "count-pile:0")
    assert game.scores == [2, 3]


def test_an_implied_go_falls_away_if_the_corrected_card_fits(game):
    assert game.cut("2").play("K Q 7 8").scores == [0, 1]
    game.open_score("lays 8").press("Change the card").tap("change-rank:3")
    assert game.scores == [0, 0]


def test_a_go_that_nobody_keyed_can_be_put_in(game):
    game.cut("2").play("K Q 6 4").open_score("Ann lays 4").press("A go came before it")
    assert "Bob lays 4" in game.press("Log").text


def test_a_corrected_card_says_whose_pegs_it_moves(game):
    game.cut("2").play("5 T 9 9 K K 2 3").open_score("lays 10")
    game.press("Change the card").tap("change-rank:8")
    # Ann loses a fifteen and gains a pair at 31. Bob loses a go and a 31.
    assert "Ann: 5 to 7. Bob: 3 to 0." in game.text


def test_a_corrected_card_does_not_announce_its_points_twice(game):
    game.cut("2").play("5 T 9 9 K K 2 3").open_score("lays 3")
    game.press("Change the card").tap("change-rank:4")
    assert game.text.count("pegs 1") == 1


@pytest.mark.parametrize(("answer", "points"), [("yes", 2), ("no", 4)])
def test_naming_a_jack_asks_about_a_two_that_was_pegged_by_hand(game, answer, points):
    game.tap("skip").peg_by_hand(0, 2).open_score("not named").press("Name the starter")
    game.tap("change-rank:J", "change-suit:H")
    assert "Was it for his heels?" in game.text
    assert game.tap(f"answer:{answer}").scores == [points, 0]
    assert game.tap("undo").scores == [2, 0]
    assert game.tap("redo").scores == [points, 0]


@pytest.mark.parametrize(("keyed", "true", "before", "after"), [("J", "Q", 2, 0), ("Q", "J", 0, 2)])
def test_changing_the_starter_that_a_hand_named_settles_his_heels(game, keyed, true, before, after):
    game.tap("skip").skip().snap(f"2C 4D 8H KS {keyed}S", starter=f"{keyed}S").tap("count-cards")
    if game.question == "heels":
        game.tap("answer:no")
    assert game.scores == [before, 0]
    game.open_score("for the hand").press("Check the hand")
    game.snap(f"2C 4D 8H KS {true}S", starter=f"{true}S").tap("count-cards")
    assert game.scores == [after, 0]
    assert game.tap("undo").scores == [before, 0]
    assert game.model.game.deal.starter.label[0] == keyed
    assert game.tap("redo").scores == [after, 0]


def test_a_starter_changed_in_a_hand_warns_of_a_win_before_anything_changes(game):
    game.peg_by_hand(0, 119).tap("skip").skip()
    game.snap("2C 4D 8H KS QS", starter="QS").tap("count-cards")
    game.open_score("for the hand").press("Check the hand")
    before = game.model.match.record
    game.snap("2C 4D 8H KS JS", starter="JS").tap("count-cards")
    assert "This gives the game to Ann." in game.text
    assert game.model.match.record == before
    assert game.tap("answer:yes").scores == [121, 0]


def test_a_go_that_a_correction_implies_is_no_part_of_the_claim_for_its_card(game):
    game.cut("2").play("K 7 4 4").press("Muggins!").number(0).play("5 8 7 6")
    game.open_score("lays 7 for a count of 17").press("Change the card").tap("change-rank:9")
    assert game.scores == [6, 2]
    assert "Ann pegs 1 for the go" in game.press("Log").text


def test_a_changed_card_is_named_with_its_player(game):
    game.cut("2").play("K 3").open_score("lays 3").press("Change the card").tap("change-rank:4")
    assert "Corrected: Ann lays 4 for a count of 14." in game.text


def test_a_correction_that_moves_his_nobs_says_so_first():
    counts = show("K 4 A 7", suits="plain"), show("J 2 3 8", suits="nobs")
    saved = write_game(cut("6"), {"type": "skip"}, *counts)
    match = Match(Record.from_json(saved))
    with_a_jack = parse_event(show("J 4 A 7", suits="nobs"), match.record.seats, True)
    assert "takes it from A’s hand" in question_about(match, Correction(2, with_a_jack)).text
