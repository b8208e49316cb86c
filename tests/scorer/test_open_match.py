"""These tests open saved games, which must give plain warnings and never fail at redo."""

import json
import re

import pytest

from scorer import CribbageError
from scorer.events import Score
from scorer.game import Game
from scorer.match import Match, open_match
from scorer.rules import GAMES
from tests.scorer.games import NEXT_GAME, correct, cut, front_pegs, go, score, write_game
from tests.support import ROOT

IMPLIED_GO = {"type": "go", "implied": True}


def open_game(*events, **fields):
    return open_match(json.dumps(write_game(*events, **fields)))


def redo_everything(match):
    while match.record.undone:
        match = Match(match.record.after_redo())
    return match


def test_a_sound_game_opens_without_warnings_and_can_be_redone():
    undone = [score(0, 3), correct(0, score(0, 118)), NEXT_GAME, score(1, 4)]
    match, warnings = open_game(score(0, 2), undone=undone)
    assert warnings == []
    assert front_pegs(redo_everything(match)) == [0, 4]


@pytest.mark.parametrize(
    "bad_events",
    [
        [{"type": "go"}],
        [{"type": "dance"}],
        [7],
        [NEXT_GAME],
        [correct(9, None)],
        [IMPLIED_GO, {"type": "lay", "card": "1X"}],
        [cut("6D"), correct(0, None)],
    ],
)
def test_undone_events_are_dropped_from_the_first_that_cannot_be_redone(bad_events):
    match, warnings = open_game(cut("5D"), undone=[score(0, 3), *bad_events, score(1, 4)])
    assert warnings == ["Some of what was undone cannot be redone, so it was left out."]
    assert len(match.record.undone) == 1
    assert front_pegs(redo_everything(match)) == [3, 0]


@pytest.mark.parametrize("undone", ["junk", 7, {"type": "skip"}, [None], [{"type": "go"}]])
def test_a_game_opens_though_nothing_undone_can_be_redone(undone):
    match, warnings = open_game(score(0, 2), undone=undone)
    assert warnings == ["What was undone cannot be redone, so it was left out."]
    assert match.record.undone == ()
    assert front_pegs(match) == [2, 0]


def test_every_ignored_field_is_named_with_its_place():
    events = score(0, 8, "hand", claimd=6), correct(0, score(0, 9, "hand", callr=1))
    _, warnings = open_game(*events, colour="red", undone=[score(0, 1, note="")])
    assert warnings == [
        '"colour" was ignored.',
        '"claimd" was ignored in event 1.',
        '"callr" was ignored in event 2.',
        '"note" was ignored in an undone event.',
    ]


def test_a_wrong_event_is_named_by_its_number_alone():
    with pytest.raises(CribbageError, match=r"^Event 2 is wrong\. The count is 0"):
        open_game(cut("5D"), {"type": "go"})


def test_each_game_has_a_title():
    titles = [rules.title for rules in GAMES.values()]
    assert titles == ["Six-card", "Five-card", "Seven-card", "Captain’s"]


@pytest.mark.parametrize(
    "rules", [{"game": "captains"}, {"game": "captains", "target": 61}, {"game": "nine-card"}]
)
def test_a_message_calls_a_game_by_its_title(rules):
    with pytest.raises(CribbageError, match="Captain’s") as caught:
        open_game(rules=rules)
    assert "captains" not in str(caught.value)


@pytest.mark.parametrize(
    ("value", "problem"),
    [(None, "is missing"), ({"a": [1]}, "cannot be read"), (True, "cannot be read")],
)
def test_a_damaged_field_is_told_of_in_plain_words(value, problem):
    with pytest.raises(CribbageError, match=f'"points" {problem}. Open another copy'):
        open_game(score(0, value))


@pytest.mark.parametrize(
    "event", [{"type": "misdeal", "keeps_direct": True}, go(claimed=0, for_everyone=True)]
)
def test_a_field_that_is_saved_gives_no_warning(event):
    _, warnings = open_game("K 9 6", event)
    assert warnings == []


def test_a_long_match_replays_only_its_current_game_after_a_tap(monkeypatch):
    events = [score(0, 121), NEXT_GAME] * 600
    match, _ = open_game(*events)
    match = match.after(Score(0, "direct", 1))  # The cache may have filled as the match opened.
    games_replayed = []

    def count_game(*arguments):
        games_replayed.append(arguments)
        return Game(*arguments)

    monkeypatch.setattr("scorer.unnamed_skips.Game", count_game)
    assert match.after(Score(0, "direct", 2)).number == 601
    assert len(games_replayed) == 1


def test_the_example_in_the_docs_pegs_as_they_say():
    docs = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    match, warnings = open_match(re.search("```json(.*?)```", docs, re.DOTALL)[1])
    assert front_pegs(match) == [2, 2]
    assert warnings == []
