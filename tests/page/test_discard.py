"""The Discard tab."""

import pytest

from tests.page.player import Player
from tests.page.readings import THIRTEEN_CARDS, covered
from tests.support import seen

DEALERS_LINK = "/discard?cards=4D-5D-6S-JH-KD-KH&dealer=1"


@pytest.fixture
def discard():
    return Player("/discard")


@pytest.fixture
def pone_with_ranks(discard):
    return discard.key("2 3 9 T J Q").tap("set-dealer:0")


def test_five_cards_are_expected_in_a_game_for_three(player):
    player.start_match(seats=3).visit("/discard").snap("AC 4H 7S 8D KD").tap("set-dealer:1")
    assert "See all 5" in player.text


def test_the_game_on_the_board_is_followed(player):
    player.start_match(game="seven-card").visit("/discard").tap("open-keys")
    assert "Tap 7 cards" in player.text


def test_no_advice_is_given_on_a_card_in_doubt(discard):
    discard.snap("AC", seen("4H", rivals="4D"), "7S 8D KD KS")
    assert "set-dealer:1" not in discard.offered
    assert "Lay away" in discard.tap("set-card:1:4D", "set-dealer:1").text


def test_a_covered_rank_may_be_any_rank(discard):
    discard.snap("AC", covered("4H"), "7S 8D KD KS")
    assert len([code for code in discard.offered if code.startswith("set-card:1:")]) == 13


def test_a_good_opponent_is_assumed_wherever_there_is_such_advice():
    player = Player(DEALERS_LINK)
    assert "lays away and plays well" in player.text
    assert "random cards" in player.visit("/discard?dealt=5&cards=4-5-6-J-K&dealer=1").text


def test_a_failed_photo_takes_the_last_advice_down_and_keeps_it_one_tap_away():
    player = Player(DEALERS_LINK).attempt("photo", photo_error="That is not a picture.")
    assert "Lay away" not in player.text
    assert "Lay away" in player.tap("restore-previous:0").text


def test_the_cards_keyed_are_one_tap_away_after_a_photo_of_13(discard):
    assert discard.key("5H JC").snap(THIRTEEN_CARDS).tap("restore-previous:0").row == "5H JC"


def test_ranks_alone_get_advice(pone_with_ranks):
    laid_away = [str(button.cards[0]) for button in pone_with_ranks.view.buttons["lay_away"]]
    assert laid_away == ["9", "Q"]


def test_equal_discards_are_listed_once(discard):
    discard.key("5 5 5 K K 2").tap("set-dealer:1", "see-all:1")
    discards = [sorted(map(str, option.discard)) for option in discard.view.values["options"]]
    assert sorted(discards) == [["2", "5"], ["2", "K"], ["5", "5"], ["5", "K"], ["K", "K"]]


def test_each_figure_is_rounded_by_itself(pone_with_ranks):
    shown = pone_with_ranks.tap("see-all:1").find(r"Hand (\d+\.\d)")
    assert shown == [f"{option.hand:.1f}" for option in pone_with_ranks.view.values["options"]]
    assert len(shown) == 15
    assert "\u22120.0" not in pone_with_ranks.text


NEAR_THE_END = "/discard?cards=5C-5D-AH-2S-3H-3D&dealer=0"


def laid_away(player):
    return [str(button.cards[0]) for button in player.view.buttons["lay_away"]]


@pytest.mark.parametrize(("target", "start"), [(121, 60), (61, 0)])
def test_the_score_is_taken_from_the_board_if_the_player_wants(player, target, start):
    player.start_match(target=target).peg_by_hand(0, start + 52).peg_by_hand(1, start + 51)
    assert laid_away(player.visit(NEAR_THE_END)) != ["5C", "5D"]
    assert laid_away(player.tap("set-by-score:1")) == ["5C", "5D"]
    assert "You, Bob, need 10 to win. Ann needs 9." in player.text
    assert "but at this score 5♣ 5♦ wins more often" in player.text
    assert "You, Ann, need 9 to win." in player.tap("set-dealer:1").reload().text


def test_the_score_is_offered_only_before_a_deal_of_two_player_six_card(player):
    def is_offered():
        return "set-by-score:1" in player.visit(f"{NEAR_THE_END}&by_score=1").offered

    assert not is_offered()
    player.start_match()
    assert is_offered()
    player.visit("/game").cut("5")
    assert not is_offered()
    player.start_match(seats=3)
    assert not is_offered()
    assert "average points" in player.text


def test_a_typed_score_needs_no_game_and_is_for_one_deal(player):
    player.visit(NEAR_THE_END).tap("open-score").reload().tap("type-score", You="111", Them=" 112")
    assert laid_away(player.reload()) == ["5C", "5D"]
    assert "Add the score" in player.key("5 5 A 2 3 3").tap("set-dealer:0").text


@pytest.mark.parametrize("theirs", ["", "121", "ten"])
def test_a_bad_score_is_refused_and_the_typing_kept(player, theirs):
    player.visit(NEAR_THE_END).tap("open-score").attempt(
        "type-score", {"You": "95", "Them": theirs}
    )
    assert player.find(r'data-error="(\w+)"') == ["Them"]
    assert 'value="95"' in player.html
