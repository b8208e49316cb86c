"""These tests cover what a card or a go scores in the play, and whose turn it is."""

import pytest

from scorer import Card, CribbageError, parse_cards, score_play
from scorer.play import Play


def play_out(moves, players=2):
    """Make moves such as "KH go", and return the play and each card's player and points."""
    play = Play(players, hand_size=4, to_play=0)
    points = []
    for move in moves.split():
        if move != "go":
            points.append(play.lay(Card.parse(move)).total)
        elif peg := play.go():
            points[-1] += peg.total
    players_in_order = [laid.player for laid in play.laid]
    return play, list(zip(players_in_order, points, strict=True))


@pytest.mark.parametrize(
    ("cards", "last", "total"),
    [
        ("6H 5H 6S 5S", False, 0),
        ("4H 6H 5H", False, 5),
        ("KH 9H 4H 5H 3H", False, 5),
        ("KH QH JS AH", True, 2),
        ("7H 7S 7D 7C", True, 13),
        ("5H 5S 5D", False, 8),
        ("AH 7S 2D 6C 3H 5S 4D", False, 7),
        ("QH KS AD", False, 0),
    ],
)
def test_what_the_last_card_scores(cards, last, total):
    assert score_play(parse_cards(cards), last=last).total == total


def test_a_refused_card_gives_the_reason_and_changes_nothing():
    play, _ = play_out("KH QH 5S")
    with pytest.raises(CribbageError, match="from 25 to 32"):
        play.lay(Card.parse("7S"))
    assert play.count == 25
    assert play.to_play == 1


def test_a_card_cannot_be_laid_twice():
    with pytest.raises(CribbageError, match="already been played"):
        play_out("KH QH JS AH KH")


def test_after_a_go_the_other_plays_on_and_takes_the_point():
    play, scores = play_out("KH QH 5S go 5D go")
    assert scores == [(0, 0), (1, 0), (0, 0), (0, 3)]
    assert play.count == 0
    assert play.to_play == 1


def test_thirty_one_starts_the_count_again_and_nothing_carries_over():
    _, scores = play_out("KH QH 9S 2H 2D")
    assert scores[-2:] == [(1, 2), (0, 0)]


def test_a_player_with_no_cards_is_passed_over_and_the_last_card_scores():
    play, scores = play_out("KH QH 5S go AD 2C 9S 3S 7H")
    assert scores[4:] == [(0, 1), (1, 0), (1, 0), (1, 1)]
    assert play.to_play is None
    with pytest.raises(CribbageError, match="Every card"):
        play.go()


def test_three_players_must_all_say_go():
    play, _ = play_out("KH QH 9S go go", players=3)
    assert play.count == 29
    _, scores = play_out("KH QH 9S go go go", players=3)
    assert scores[-1] == (2, 1)


def test_no_go_at_zero():
    with pytest.raises(CribbageError, match="count is 0"):
        play_out("go")
