"""Python takes cards and saved games as the commands do, and explains anything else."""

import json

import pytest

from scorer import (
    Card,
    CribbageError,
    Rank,
    count_show,
    parse_cards,
    rank_discards,
    rank_lays,
    replay,
    review,
    score_play,
)
from tests.scorer.games import cut, write_game

GAME = write_game(cut("J"), "5 A 4 A 9 A K 3")
TAKING_CARDS = [
    parse_cards,
    score_play,
    rank_lays,
    count_show,
    lambda cards: count_show(cards, "5C"),
    lambda cards: count_show("5H 5D 5S JC", [cards, cards]),
    lambda cards: rank_discards(cards, dealer=True),
    lambda cards: rank_lays("5", pile=cards),
]


@pytest.mark.parametrize(
    "hand",
    [
        "4 5 6 J",
        ["4", "5", "6", "J"],
        ("4 5", "six", "jack"),
        [4, 5, 6, Rank.JACK],
        [Card.parse("4C"), "5H", 6, "J"],
        iter("456J"),
    ],
)
def test_cards_in_any_form(hand):
    assert count_show(hand, 5).total == 16


def test_the_starter_may_be_the_last_card():
    assert count_show("5H 5D 5S JC 5C").total == count_show("cut 5C, 5H 5D 5S JC").total == 29


@pytest.mark.parametrize("function", TAKING_CARDS)
@pytest.mark.parametrize("cards", [None, 2.5, True, b"5H", {"5H": 1}, [None], [["5H"]], "5X"])
def test_anything_else_is_told_how_to_write_cards(function, cards):
    with pytest.raises(CribbageError, match="5H"):
        function(cards)


def test_a_saved_game_in_any_form(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(GAME), encoding="utf-16")
    assert replay(path) == replay(json.dumps(GAME)) == replay(GAME)
    assert review(path)["mistakes"] == review(GAME)["mistakes"] != []
    with pytest.raises(CribbageError, match="Path to its file"):
        replay(str(path))


def test_a_score_in_any_form():
    assert rank_lays("5 6", score="95 to 102") == rank_lays("5 6", score=(95, 102))
    best = rank_discards("A 2 3 4 5 6", dealer=True, score="95*-102")[0]
    assert best == rank_discards("A 2 3 4 5 6", dealer=True, score=[95, 102])[0]
    with pytest.raises(CribbageError, match="95-102"):
        rank_lays("5 6", score=95)
