"""The review of a finished game, from the board and from Matches."""

from dataclasses import replace

import pytest

from benchmarks.games import HASTY, play_game
from scorer.seats import Seats
from tests.page.player import Player

_, WHOLE_GAME = play_game([HASTY, HASTY], seed=1)


def open_record(record):
    return Player("/game").open_file(record.to_text().encode())


@pytest.fixture
def won():
    return open_record(WHOLE_GAME)


def offers_a_review(player):
    return any(code.startswith("open-review") for code in player.offered)


def test_a_finished_game_is_reviewed(won):
    saved = won.stored["game"]
    won.press("Review")
    (line,) = won.find(r'<polyline points="([^"]+)"')
    assert len(line.split()) == len(WHOLE_GAME.events) + 1
    assert len(won.find(r"went from \d+% to \d+%")) == 3
    assert "won by 10, pegging 10 more" in won.text
    assert "was better than" in won.text
    assert won.reload().tap("back").screen == "game/won"
    assert won.stored["game"] == saved


def test_each_mark_is_on_its_turning_point(won):
    values = won.press("Review").view.values
    for swing, (_, down) in zip(values["swings"], values["graph"].marks, strict=True):
        assert down == pytest.approx(100 * (1 - swing.point.after), abs=0.1)


def test_no_review_is_offered_during_a_game(won):
    playing = won.tap("undo")
    assert not offers_a_review(playing)
    assert not offers_a_review(playing.fork().press("Log"))
    assert not offers_a_review(playing.open_matches().press("Ann"))
    assert not offers_a_review(playing.tap("look-at-game:1"))


def test_an_earlier_game_of_the_match_is_reviewed_from_its_log(won):
    reviewed = won.fork().press("Review").text
    won.tap("next-game", "open-menu", "open-results", "open-log:1")
    assert won.press("Review").text == reviewed


@pytest.mark.parametrize("taps", [(), ("look-at-game:1",)])
def test_a_stored_match_is_reviewed_without_touching_the_board(won, taps):
    reviewed = won.fork().press("Review").text
    won.start_match(("Cy", "Di")).cut("5")
    saved = won.stored["game"]
    assert won.open_matches().press("Ann").tap(*taps).press("Review").text == reviewed
    assert won.stored["game"] == saved


def test_a_board_only_game_shows_just_the_graph(player):
    player.start_match(board_only=1).peg_by_hand(1, 60).peg_by_hand(0, 121).press("Review")
    assert player.find("<polyline")
    assert not player.find("<h2|<circle")


@pytest.mark.parametrize("choices", [{"seats": 3}, {"game": "five-card", "target": 121}])
def test_other_games_have_no_review(player, choices):
    assert not offers_a_review(player.start_match(**choices).peg_by_hand(0, 121))
    assert player.screen == "game/won"


def test_names_stay_text():
    player = open_record(replace(WHOLE_GAME, seats=Seats(('<b x="y">', "<i>")))).press("Review")
    assert "<b x" not in player.html
    assert "<i>" not in player.html
