"""These tests cover the review of a game. Player 0 deals first, so player 1 leads."""

import json
import re

import pytest

from benchmarks.games import HASTY, play_game
from scorer import CribbageError
from scorer.match import Match
from scorer.strategy.chances import dealer_chance
from scorer.strategy.review import match_json, review_game, review_match
from tests.scorer.games import NEXT_GAME, correct, cut, lay, replay, score, show

# Pone holds 5 4 9 K and leads the five.
FIVE_LED = "5 Q 4 8 go go 9 J K go 7"


def review(*events, **setup):
    return review_game(replay(*events, **setup).game)


@pytest.fixture(scope="module")
def whole_game():
    winner, record = play_game([HASTY, HASTY], seed=1)
    match = Match(record)
    assert match.game.board.winner == winner
    return match, review_game(match.game)


def test_there_is_a_chance_after_each_event_and_the_last_is_the_result(whole_game):
    match, reviewed = whole_game
    assert len(reviewed.chances) == len(match.log)
    assert all(0 <= chance <= 1 for chance in reviewed.chances)
    assert reviewed.chances[-1] == (match.game.board.winner == 0)


def test_the_turning_points_are_the_three_largest_changes(whole_game):
    match, reviewed = whole_game
    before = [reviewed.opening_chance, *reviewed.chances]
    changes = [abs(after - before[event]) for event, after in enumerate(reviewed.chances)]
    largest = sorted(range(len(changes)), key=changes.__getitem__, reverse=True)[:3]
    assert [point.event for point in reviewed.turning_points] == largest
    assert [point.text for point in reviewed.turning_points] == [match.log[n] for n in largest]


def test_mistakes_are_worst_first_and_name_a_card_that_was_held(whole_game):
    match, reviewed = whole_game
    costs = [mistake.win_cost for mistake in reviewed.mistakes]
    assert costs
    assert costs == sorted(costs, reverse=True)
    for mistake in reviewed.mistakes:
        laid_later = [
            entry.event.card
            for entry in match.game.valid_entries
            if (entry.deal, entry.player) == (mistake.deal, mistake.player)
            and entry.number > mistake.event
            and hasattr(entry.event, "card")
        ]
        assert mistake.better in laid_later


@pytest.mark.parametrize("first_dealer", [0, 1])
def test_the_first_dealer_starts_ahead(first_dealer):
    chance = review(first_dealer=first_dealer).opening_chance
    assert abs(first_dealer - chance) == pytest.approx(dealer_chance(0, 0))


def test_a_game_to_61_starts_as_one_to_121_stands_at_60():
    assert review(rules={"target": 61}).opening_chance == pytest.approx(dealer_chance(60, 60))


def test_a_five_that_was_led_is_explained():
    mistake = next(each for each in review(cut("3"), FIVE_LED).mistakes if each.event == 1)
    assert mistake.player == 1
    assert mistake.why == "A five lets any ten make fifteen."


def test_points_that_were_passed_up_are_explained():
    mistakes = review(cut("3"), "Q K 7 2 go go K J 9 go 5").mistakes
    mistake = next(each for each in mistakes if each.event == 2)
    assert str(mistake.better) == "5"
    assert mistake.why == "The five makes fifteen, for 2."


def test_a_play_is_judged_without_the_opponents_later_cards():
    def cost_of_the_lead(play):
        return next(each.cost for each in review(cut("3"), play).mistakes if each.event == 1)

    assert cost_of_the_lead(FIVE_LED) == cost_of_the_lead("5 A 4 A 9 A K 3")


def test_a_hand_that_was_not_all_laid_is_not_judged():
    assert review(cut("3"), "5 Q 4 8").mistakes == ()


def test_a_missed_win_is_found_though_the_hand_was_never_laid_out():
    start = score(0, 119), score(1, 118), cut("6")
    reviewed = review(*start, "K 3 9 go go K", score(1, 3))
    missed = reviewed.mistakes[0]
    assert (str(missed.laid), str(missed.better), missed.missed_win) == ("3", "K", True)
    assert missed.why == "The king makes a pair, for 2, and wins the game."
    assert reviewed.summary.endswith("A would have won in deal 1 with the K.")


def test_no_card_is_faulted_once_the_game_is_as_good_as_won():
    assert review(score(1, 110), cut("3"), FIVE_LED).mistakes == ()


def test_a_player_knows_what_their_own_hand_will_score():
    """Pone's 24 will win, so all that matters is that the dealer does not peg out."""
    reviewed = review(score(0, 100), score(1, 105), cut("5"), "4 K 6 Q go go 4 9 6 9")
    assert [mistake for mistake in reviewed.mistakes if mistake.player == 1] == []


def test_a_forced_card_is_no_turning_point():
    reviewed = review(score(0, 118), score(1, 119), cut("3"), "K Q 9 go go K Q 7 go go 8 8")
    assert reviewed.chances[-1] == 1
    assert len(reviewed.chances) - 1 not in [point.event for point in reviewed.turning_points]


def test_a_claim_that_threw_the_game_away_is_named():
    start = score(0, 100), score(1, 110), cut("5D"), {"type": "skip"}
    reviewed = review(*start, show("4C 5H 6S JD", claimed=8), score(0, 20, "hand"))
    assert reviewed.summary.endswith("B would have won in deal 1 by claiming all 17.")


def test_an_overclaim_is_not_called_muggins():
    events = cut("5D"), {"type": "skip"}, show("4C 5H 6S JD", claimed=20, muggins=False)
    account = review(*events).accounts[1]
    assert (account.muggins, account.excess, account.judged) == (0, 3, 0)


def test_the_summary_adds_up_to_the_margin():
    summary = review_game(Match(play_game([HASTY, HASTY], seed=2)[1]).game).summary
    parts = re.findall(r"(\d+) (more|fewer)", summary)
    assert len(parts) > 1
    assert f"won by {sum(int(n) if way == 'more' else -int(n) for n, way in parts)}," in summary


def test_points_are_not_the_measure_at_the_end_of_a_game():
    mistakes = review(score(1, 117), cut("3"), "5 A 4 A 9 A K 3").mistakes
    assert [mistake for mistake in mistakes if mistake.event == 2] == []


def test_a_corrected_card_is_judged_as_corrected():
    swapped = review(cut("3"), "5 A 4 A 9 A K 3", correct(1, lay("4")), correct(3, lay("5")))
    assert [mistake for mistake in swapped.mistakes if mistake.event == 1] == []
    assert swapped.chances[-1] == swapped.chances[-3]


def test_points_lost_by_a_low_claim_are_counted():
    reviewed = review(cut("5D"), {"type": "skip"}, show("4C 5H 6S JD", claimed=14))
    assert (reviewed.accounts[1].missed, reviewed.accounts[1].muggins) == (3, 3)
    assert (reviewed.accounts[0].missed, reviewed.accounts[0].muggins) == (0, 0)


def test_the_summary_says_where_the_margin_came_from():
    events = score(0, 100), score(1, 104), cut("5D"), {"type": "skip"}, show("4C 5H 6S JD")
    assert (
        review(*events).summary
        == "B won by 21, pegging 17 more in the show and 4 more with Peg by hand."
    )


def test_a_board_only_game_has_chances_and_nothing_of_cards():
    reviewed = review(score(1, 2, "play"), score(1, 24, "hand"), score(0, 2, "hand"))
    assert reviewed.chances[1] < reviewed.chances[0] - 0.2
    assert not reviewed.has_cards
    assert reviewed.summary == ""


def test_points_that_are_all_pegged_by_hand_favour_no_dealer():
    assert review(score(0, 100), score(1, 100)).chances[-1] == 0.5


def test_a_match_numbers_its_events_through_every_game():
    match = replay(score(0, 121), NEXT_GAME, cut("3"), "5 A 4 A 9 A K 3")
    reply = json.loads(json.dumps(match_json(review_match(match))))
    assert len(reply["chances"]) == len(match.log)
    assert reply["chances"][:2] == [1, pytest.approx(1 - dealer_chance(0, 0))]
    lead = next(mistake for mistake in reply["mistakes"] if mistake["event"] == 3)
    assert (lead["player"], lead["laid"]) == (0, "5")


@pytest.mark.parametrize("setup", [{"players": "ABC"}, {"rules": {"game": "five-card"}}])
def test_other_games_are_refused(setup):
    with pytest.raises(CribbageError, match="two-player six-card"):
        review(**setup)
