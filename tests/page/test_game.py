"""The Game tab, through the requests that the script makes. tests/browser has the rest."""

import json

import pytest

from tests.page.player import Player
from tests.support import ROOT, seen

VERSION_1 = (ROOT / "tests/scorer/game-v1.json").read_text()
# Bob lays 4 5 J 6, and Ann 7 6 K K.
WHOLE_PLAY = "4 7 5 6 go go J K 6 K"


@pytest.fixture
def at_the_show(game):
    """Bob holds 9 9 K K and Ann 7 8 Q Q, with 7♦ turned. The pegs are at 2 and 1."""
    return game.cut("7D").play("9 7 9 8 K Q K Q")


def test_a_right_claim_is_not_judged_again_by_the_go(game):
    game.cut("2C").play("5 K K").tap("claim:3").digits(2).play("go go")
    assert game.scores == [2, 3]


def test_the_go_does_not_erase_a_muggins(game):
    game.cut("2C").play("5 K K").tap("claim:3").digits(0).play("go go")
    assert game.scores == [2 + 2, 1]


def test_a_claim_for_the_go_after_one_go_is_right(game):
    game.cut("2C").play("K Q 9 go").tap("claim:4").digits(1)
    assert game.scores == [0, 1]
    assert "Ann to play" in game.text


def test_undo_takes_a_cards_points_with_it(game):
    assert game.cut("2C").play("5 T").tap("undo").play("T").scores == [2, 0]


def test_the_first_fifteen_wins(game):
    game.cut("2C").by_hand(0, 119).by_hand(1, 119).play("5 T")
    assert "Game to Ann" in game.text
    assert "Ann won" in game.send("lay:T").error
    assert game.scores == [121, 119]


def test_his_heels_wins_before_anything_else(game):
    game.by_hand(0, 119).by_hand(1, 115).tap("sheet:menu", "next-deal", "sheet:menu", "next-deal")
    assert "Game to Ann" in game.cut("JH").text


def test_a_card_that_cannot_fit_implies_the_go_and_is_undone_with_it(game):
    game.cut("2C").play("K Q 5 9")
    assert game.scores == [0, 1]
    assert game.find(r"data-count>(\d+)") == ["9"]
    assert game.tap("undo").scores == [0, 0]
    assert game.find(r"data-count>(\d+)") == ["25"]
    assert game.tap("redo").scores == [0, 1]


def test_a_go_at_21_and_a_fifth_of_a_rank_are_refused(game):
    assert "any card fits" in game.cut("5C").play("K A Q").send("go").error
    assert "fifth 5" in game.play("5 5 5").send("lay:5").error


def test_a_renege_is_named(game):
    assert "A renege: Ann held this card back at 25" in game.cut("2C").play("K Q 5 go go 3").text


def test_the_total_and_the_suits_wait_for_the_claim(game):
    game.cut("5D").play(WHOLE_PLAY)
    assert (game.total, game.question) == (None, "")
    assert game.digits(14).question == "suits"
    assert game.total is None
    assert game.tap("answer:nobs").total == 17
    assert "Muggins! Ann takes 3" in game.text


def test_with_muggins_off_each_hand_takes_one_tap(at_the_show):
    game = at_the_show.tap("sheet:menu", "muggins:0", "sheet:", "enter", "count-next", "back")
    assert game.key("2 2 3 3").scores == [2 + 8 + 8, 1 + 4]


def test_a_dispute_of_the_dealers_hand_pays_pone(at_the_show):
    game = at_the_show.tap("enter", "count-next", "back")
    game.open_score("Ann pegs 8 for the hand").tap("task:claim").digits(6)
    assert game.scores == [2 + 6, 1 + 4 + 2]


def test_a_pegged_crib_checked_against_a_photo_is_corrected_once(at_the_show):
    game = at_the_show.tap("ways", "skip", "ways", "skip", "ways", "instead:number").digits(10)
    for _ in range(2):
        game.open_score("for the crib").tap("task:cards").snap("2C 2D 3H 3S 7D").tap("enter")
        assert game.scores == [2 + 8, 1 + 2]
    assert "Bob deals" in game.tap("back").text


def test_a_photographed_crib_asks_about_a_doubt_before_it_pegs(at_the_show):
    game = at_the_show.tap("ways", "skip", "ways", "skip")
    game.snap("2C", seen("2D", rivals="8D"), "3H", "3S")
    assert game.question == "card"
    assert "to be given" in game.send("count-next").error
    assert game.tap("set:1:2D", "enter").total == 8


def test_cards_that_differ_from_the_play_are_counted_only_on_the_players_word(at_the_show):
    game = at_the_show.tap("change:1", "rank:8", "enter")
    assert "Bob laid 9 9 K K" in game.text
    assert game.tap("answer:yes").total == 7


def test_a_starter_that_was_skipped_is_asked_for_at_the_show(game):
    game.tap("skip").play("9 7 9 8 K Q K Q")
    assert "Which is the starter?" in game.text
    assert game.key("7").tap("enter", "count-next").total == 8


def test_another_starter_recounts_the_hands_and_asks_about_suits_again(game):
    game.cut("5D").play(WHOLE_PLAY).tap("enter", "answer:nobs", "back")
    game.open_score("The starter").tap("task:card").cut("2H")
    assert game.question == "suits"
    assert game.tap("answer:plain").total == 7


def test_a_card_that_would_break_the_rest_of_the_play_is_refused(game):
    game.cut("2C").play("K Q 5 go go").open_score("lays K").tap("task:card")
    assert "does not fit what came next" in game.send("lay:A").error


def test_a_correction_that_changes_the_winner_says_so_first(game):
    game.by_hand(0, 110).by_hand(1, 115).by_hand(0, 4).by_hand(1, 6)
    game.open_score("Ann pegs 4").tap("task:number").digits(14)
    assert "This makes Ann the winner, and not Bob." in game.text
    assert game.scores == [114, 121]
    assert game.tap("answer:yes").scores == [121, 115]
    assert game.tap("undo").scores == [114, 121]


def test_a_score_pegged_for_the_wrong_side_is_moved(game):
    game.by_hand(0, 4).open_score("Ann pegs 4").tap("task:number", "side:1")
    assert game.digits(4).scores == [0, 4]


def test_a_plain_score_is_checked_against_the_cards_laid(game):
    game.by_hand(0, 2).open_score("Ann pegs 2").tap("task:pile", "pile:4", "pile:6", "pile:5")
    assert game.tap("enter").scores == [2, 3]


def test_single_players_say_who_called(player):
    game = player.begin(seats="3").cut("2C").play("5 T").tap("claim:2").digits(0)
    assert "Cy claimed 0, and it is 2. Who called it?" in game.text
    assert game.tap("answer:1").scores == [0, 2, 0]


def test_a_misdeal_takes_the_deals_points_off(at_the_show):
    game = at_the_show.tap("ways", "misdeal")
    assert game.scores == [0, 0]
    assert "Ann deals." in game.text


def test_the_board_alone_follows_the_order_of_counting(player):
    game = player.begin(board_only="1").tap("heels", "peg:1:2", "to-the-show", "points:8")
    game.tap("instead:number").digits(19)
    assert "19 means nothing" in game.text
    assert game.tap("points:4").scores == [6, 10]
    assert game.tap("heels").scores == [6, 12]


def test_a_number_that_no_hand_scores_is_refused(player):
    game = player.begin(board_only="1").tap("to-the-show", "instead:number", "digit:2", "digit:5")
    assert "No hand scores 25" in game.send("enter").error


def test_a_tap_meant_for_an_earlier_step_is_not_used(player):
    game = player.begin(board_only="1").tap("to-the-show")
    (moment,) = game.find(r'data-moment="([^"]*)"')
    assert "moved on" in game.tap("points:8").send("points:8", moment=moment).error
    assert game.scores == [0, 8]


def test_a_new_game_or_match_has_an_empty_deal(game):
    game.cut("5D").play("4 7").by_hand(0, 121).tap("next-game")
    assert "Bob deals. Which card" in game.text
    assert "Ann deals. Which card" in game.cut("5D").play("4").begin().text


def test_undoing_next_deal_brings_back_the_play_and_the_starter(game):
    before = game.cut("5D").play("4 7").find(r'data-card="(\w+)"')
    assert game.tap("sheet:menu", "next-deal", "undo").find(r'data-card="(\w+)"') == before


def test_the_match_before_can_be_brought_back(game):
    assert game.by_hand(0, 30).begin().tap("sheet:menu", "earlier").scores == [30, 0]


def test_a_saved_game_keeps_its_settings_and_its_deal(at_the_show):
    saved = at_the_show.tap("sheet:menu", "muggins:0", "sheet:").stored["game"]
    elsewhere = Player("/game").open_file(saved.encode("utf-16"))
    assert elsewhere.saved["rules"]["muggins"] is False
    assert elsewhere.tap("enter").total == 4


def test_switching_muggins_changes_no_earlier_verdict(game):
    game.cut("2C").play("5 T").tap("claim:2").digits(0)
    assert game.tap("sheet:menu", "muggins:0", "sheet:").scores == [0, 2]


@pytest.mark.parametrize(
    "address", ["/game", "/board", "/pegging?moves=5H-TD", "/board?screen=cut"]
)
def test_a_version_1_game_in_the_browser_opens(player, address):
    player.stored = {"game": VERSION_1, "muggins": "0"}
    assert player.visit(address).scores == [2, 0]
    assert "2 games" in player.text
    assert player.by_hand(1, 3).saved["rules"]["muggins"] is False
    assert player.tap("undo", "undo", "undo").scores == [121, 81]


@pytest.mark.parametrize("damage", ["{", '{"format": "cribsnap-game", "version": 3}', "[" * 9999])
def test_a_stored_game_that_cannot_be_opened_is_left_as_it_is(player, damage):
    player.stored["game"] = damage
    assert "left as it is" in player.visit("/game").send("peg:0:2").text
    player.visit("/").snap("4C 5H 6S JD 5D").visit("/discard")
    assert player.stored["game"] == damage
    assert player.begin().stored["earlier-game"] == damage


@pytest.mark.parametrize(
    "draft",
    [
        [],
        {"task": "score", "fact": 99},
        {"task": "result"},
        {"digits": "x"},
        {"ranks": "Z"},
        {"side": 7},
        {"cards": {"cards": "?"}},
        {"pending": {"type": "go"}},
    ],
)
def test_a_damaged_draft_does_not_lose_the_game(at_the_show, draft):
    at_the_show.stored["game"] = json.dumps(at_the_show.saved | {"page": {"draft": draft}})
    assert at_the_show.reload().scores == [2, 1]


def test_a_refused_form_keeps_what_was_typed(player):
    player.visit("/game").send("begin", seats="2", name0="Ann", name1="Ann")
    assert "Two players are called" in player.error
    assert player.html.count('value="Ann"') == 2


def test_a_name_stays_text(player):
    player.begin(name0='<b x="y">').cut("JC").tap("sheet:log")
    assert "<b x" not in player.html
    assert '<b x="y"> pegs 2' in player.text


def test_a_hebrew_name_keeps_to_its_place(player):
    player.begin(name0="דן").cut("JC")
    assert player.html.count("דן") == len(player.find('(<bdi>|dir="auto">)דן<')) > 0


def test_an_implied_go_falls_away_if_the_corrected_card_fits(game):
    game.cut("2D").play("K Q 7 8")
    assert game.scores == [0, 1]
    game.open_score("lays 8").tap("task:card", "lay:3")
    assert game.scores == [0, 0]


def test_a_go_that_nobody_keyed_can_be_put_in(game):
    game.cut("2D").play("K Q 6 4")
    game.open_score("Ann lays 4").tap("missed-go")
    assert "Bob lays 4" in game.tap("sheet:log").text


@pytest.mark.parametrize(("answer", "dealers"), [("no", 2), ("yes", 0)])
def test_a_jack_first_named_at_the_show_raises_his_heels(game, answer, dealers):
    game.tap("skip", "ways", "skip").key("2 4 8 K J").tap("enter")
    assert game.question == "heels"
    assert game.tap(f"answer:{answer}", "answer:plain").scores == [dealers, 0]


def test_a_peg_by_hand_is_taken_as_keyed_and_leaves_the_cut_to_come(game):
    assert game.by_hand(1, 19).scores == [0, 19]
    assert game.cut("JD").scores == [2, 19]


def test_cards_keyed_outlast_a_peg_by_hand_and_a_look_at_the_log(game):
    game.cut("2D").tap("ways", "skip").key("7 7 8").by_hand(0, 2)
    assert "Tap 1 more card" in game.text
    assert "Tap 1 more card" in game.open_score("The starter").reload().tap("back").text


def test_a_digit_too_many_is_refused_aloud(game):
    game.tap("sheet:menu", "by-hand", "digit:1", "digit:3")
    assert "131 is too many" in game.send("digit:1").error


def test_a_corrected_card_says_whose_pegs_it_moves(game):
    game.cut("2C").play("5 T 9 9 K K 2 3").open_score("lays 10").tap("task:card", "lay:8")
    # Ann loses a fifteen and gains a pair at 31. Bob loses a go and a 31.
    assert "Ann +2. Bob -3." in game.text


def test_a_corrected_card_does_not_announce_its_points_twice(game):
    game.cut("2C").play("5 T 9 9 K K 2 3").open_score("lays 3").tap("task:card", "lay:4")
    assert game.text.count("pegs 1") == 1


def test_a_match_that_was_never_played_does_not_push_out_the_one_before(game):
    game.by_hand(0, 8).begin().begin(dealer="1")
    assert game.tap("sheet:menu", "earlier").scores == [8, 0]


def test_a_file_opened_twice_does_not_push_out_the_match_before(game):
    saved = game.by_hand(0, 3).stored["game"].encode()
    game.begin().by_hand(1, 8).open_file(saved).open_file(saved)
    assert game.tap("sheet:menu", "earlier").scores == [0, 8]
