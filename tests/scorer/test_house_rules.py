"""These tests cover house rules, matches, and whole games other than six-card."""

import pytest

from scorer import CribbageError
from scorer.log import head_start_text
from tests.scorer.games import NEXT_GAME, cut, front_pegs, replay, score, show

ACC_RULES = {"worth": [2, 3, 3]}


def game_ending(first, second):
    """Return events that end a game at these two scores, with the loser's pegged first."""
    return sorted([score(0, first), score(1, second)], key=lambda event: event["points"])


def test_a_match_scored_as_the_american_cribbage_congress_does():
    games = [
        *game_ending(121, 104),
        NEXT_GAME,
        *game_ending(121, 88),
        NEXT_GAME,
        *game_ending(115, 121),
    ]
    match = replay(*games, rules=ACC_RULES)
    assert match.game_points == [5, 2]
    assert match.wins == [2, 1]
    assert match.spreads == [44, -44]


@pytest.mark.parametrize(
    ("worth", "won"),
    [([1, 2, 4], [1, 2, 2, 4]), ([1, 2, 3], [1, 2, 2, 3]), ([1, 1, 1], [1, 1, 1, 1])],
)
def test_the_worth_of_a_skunk(worth, won):
    matches = [
        replay(*game_ending(121, loser), rules={"worth": worth}) for loser in (91, 90, 61, 60)
    ]
    assert [match.game_points[0] for match in matches] == won


@pytest.mark.parametrize(("line", "won"), [(None, 1), (30, 2)])
def test_five_card_has_skunks_only_if_a_line_is_agreed(line, won):
    rules = {"game": "five-card", "skunk_line": line}
    assert replay(score(0, 61), rules=rules).game_points == [won, 0]


def test_an_overclaim_among_friends_only_goes_back():
    events = cut("KD"), show("5H 2C 4S 8D", claimed=10)
    assert front_pegs(replay(*events)) == [6, 4]
    assert front_pegs(replay(*events, rules={"overclaim_penalty": False})) == [0, 4]


@pytest.mark.parametrize("end", [{"match_points": 3}, {"match_games": 2}])
def test_a_match_ends(end):
    events = [*game_ending(121, 100), NEXT_GAME, *game_ending(121, 90)]
    assert replay(*events[:2], rules=end).winners == []
    assert replay(*events, rules=end).winners == [0]
    with pytest.raises(CribbageError, match="The match is over"):
        replay(*events, NEXT_GAME, rules=end)


def test_the_spread_breaks_a_tie():
    events = [*game_ending(121, 100), NEXT_GAME, *game_ending(95, 121)]
    assert replay(*events, rules={"match_games": 2}).winners == [1]


def test_averages_are_of_what_was_recorded():
    deal = [score(1, 3, "play"), score(1, 8, "hand"), score(0, 4, "hand"), score(0, 6, "crib")]
    averages = replay(*deal, score(0, 12, "hand"), score(1, 50)).averages
    assert averages[0] == {"hand": 8, "crib": 6, "play": 0}
    assert averages[1] == {"hand": 8, "crib": None, "play": 3}


def test_the_captain_plays_alone_to_61():
    captains = {"players": "ABC", "rules": {"game": "captains"}}
    match = replay(score(1, 60), score(2, 60), score(0, 61), **captains)
    assert front_pegs(match) == [61, 120]
    assert match.game.board.winner == 0
    assert replay(score(1, 60), score(2, 61), **captains).game.board.winner == 1


def test_five_card_gives_three_for_last_and_ends_the_play_at_the_first_go():
    match = replay(cut("2D"), "K Q 9 go go", rules={"game": "five-card"})
    assert front_pegs(match) == [0, 3 + 1]
    assert match.game.deal.step.name == "hand"


def test_five_card_counts_unplayed_cards_and_a_crib_of_four():
    counts = show("KH 9H 5H"), show("QS 3C 4C"), show("6C 7C 8C AC")
    match = replay(cut("2D"), "K Q 9 go go", *counts, rules={"game": "five-card"})
    assert front_pegs(match) == [2 + 3 + 6 + 3, 3 + 1 + 2 + 3]


def test_seven_card_lays_five_each_and_goes_to_181():
    seven = {"game": "seven-card"}
    assert replay(cut("KD"), "A 4 A 4 2 7 2 7 3", rules=seven).game.deal.step.name == "play"
    assert replay(score(0, 121), score(0, 59), rules=seven).game.board.winner is None
    assert replay(score(0, 121), score(0, 60), rules=seven).game.board.winner == 0


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"game": "nine-card"}, "not a game that cribsnap plays"),
        ({"game": "captains"}, "for 3 players"),
        ({"worth": [1, 2]}, "worth"),
        ({"target": 100}, "to 121 or 61"),
    ],
)
def test_impossible_rules_are_refused(rules, message):
    with pytest.raises(CribbageError, match=message):
        replay(rules=rules)


def test_a_saved_total_that_no_hand_scores_still_opens():
    assert front_pegs(replay(score(1, 18, "hand"), rules={"game": "five-card"})) == [0, 3 + 18]


def test_each_game_of_five_card_starts_its_log_with_three_for_last():
    match = replay(score(0, 61), NEXT_GAME, rules={"game": "five-card"})
    assert head_start_text(match.game) == "A pegs 3 for last."
    assert match.log_with_head_starts == [
        "B pegs 3 for last.",
        "A pegs 61. Game to A.",
        "Game 2: B deals first.",
        "A pegs 3 for last.",
    ]


def test_six_card_has_no_head_start():
    match = replay(score(0, 2))
    assert head_start_text(match.game) == ""
    assert match.log_with_head_starts == ["A pegs 2."]


def test_partners_who_peg_as_a_side_have_the_side_s_play_average():
    first_deal = score(0, 2, "play"), score(1, 1, "play"), score(0, 3, "play"), score(0, 4, "crib")
    match = replay(*first_deal, score(0, 2, "play"), players="ABCD", partners=True)
    assert match.side_play_averages == [3.5, 0.5]
    assert [averages["play"] for averages in match.averages] == [None] * 4
    assert match.log[0] == "A & C peg 2 in the play."


def test_partners_who_enter_their_cards_have_their_own_play_averages_too():
    match = replay("5 5 5 5", players="ABCD", partners=True)
    assert [averages["play"] for averages in match.averages] == [12, 0, 2, 8]
    assert match.side_play_averages == [14, 8]


def test_a_side_with_no_play_recorded_has_no_play_average():
    assert replay(score(1, 8, "hand")).side_play_averages == [None, None]
