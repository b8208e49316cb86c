import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, strategies

from scorer import CribbageError
from scorer.game import Game
from scorer.record import NextDeal, NextGame, Record, Score

SAVED = json.loads(Path(__file__).with_name("game-v1.json").read_text())


def game(*events, players="AB", **setup):
    result = Game(Record(tuple(players), **setup))
    for event in events:
        if isinstance(event, Score):
            earlier = result.pegged_before(event)
            event = replace(
                event, replaces=result.claim_pegged(event) if earlier is None else earlier
            )
        result = result.with_event(event)
    return result


def direct(player, points):
    return Score(player, "direct", points)


def fronts(state):
    return [side.front for side in state.sides]


def test_the_version_1_sample_opens_whole():
    record = Record.from_json(SAVED)
    state = Game(record)
    assert record.to_json() == SAVED
    assert (fronts(state), [side.games for side in state.sides]) == ([2, 0], [2, 0])
    assert (state.number, state.dealer, len(state.log)) == (2, 1, 11)


def test_the_back_peg_leapfrogs():
    side = game(direct(0, 5), direct(0, 3), Score(0, "hand", 0)).sides[0]
    assert (side.back, side.front) == (5, 8)


def test_the_order_of_counting_and_the_deal():
    state, order = game(players="ABC", first_dealer=1), []
    for _ in range(5):
        order.append(state.next_to_count)
        state = state.with_event(Score(*state.next_to_count, 2))
    assert order == [(2, "hand"), (0, "hand"), (1, "hand"), (1, "crib"), (0, "hand")]
    assert (state.dealer, state.with_event(NextDeal()).dealer) == (2, 0)


def test_partners_share_pegs():
    state = game(direct(0, 5), Score(2, "hand", 8, claimed=6), players="ABCD", partners=True)
    assert [(side.name, side.front) for side in state.sides] == [("A & C", 11), ("B & D", 2)]


def test_a_verdict_replaces_a_claim_that_was_pegged():
    assert fronts(game(direct(0, 10), Score(0, "hand", 8, claimed=10))) == [8, 2]
    assert fronts(game(direct(0, 7), Score(0, "hand", 8, claimed=10))) == [15, 2]
    assert fronts(game(Score(0, "play", 2, ref="x"), Score(0, "play", 5, 2, ref="y"))) == [4, 3]


def test_a_claim_is_found_behind_the_opponents_later_pegs_but_not_behind_ones_own():
    verdict = Score(0, "hand", 8, claimed=10)
    assert fronts(game(direct(0, 10), direct(1, 4), verdict)) == [8, 6]
    assert fronts(game(direct(0, 10), direct(0, 1), verdict)) == [19, 2]


def test_a_player_has_one_hand_in_a_deal():
    first, again = Score(1, "hand", 8, ref="a"), Score(1, "hand", 6, ref="b")
    assert fronts(game(first, again)) == [0, 6]
    assert fronts(game(first, NextDeal(), again)) == [0, 14]


def test_a_recounted_crib_replaces_itself_and_passes_the_deal_once():
    state = game(Score(0, "crib", 4, ref="c"), Score(0, "crib", 6, claimed=4, ref="c"))
    assert (fronts(state), state.deal) == ([4, 2], 2)


def test_single_players_must_say_who_called():
    with pytest.raises(CribbageError, match="which opponent"):
        game(Score(0, "hand", 8, claimed=6), players="ABC")
    with pytest.raises(CribbageError, match="which opponent"):
        game(Score(0, "hand", 8, claimed=6, caller=0), players="ABC")
    assert fronts(game(Score(0, "hand", 8, claimed=6, caller=2), players="ABC")) == [6, 0, 2]


@pytest.mark.parametrize(
    ("target", "loser", "games"),
    [(121, 91, 1), (121, 90, 2), (121, 61, 2), (121, 60, 4), (61, 5, 1)],
)
def test_skunks(target, loser, games):
    state = game(direct(1, loser), direct(0, 121), target=target)
    assert (state.winner.name, state.winner.front, state.winner.games) == ("A", target, games)


def test_the_game_ends_at_once_and_the_win_can_be_undone():
    state = game(direct(0, 118), direct(1, 120), Score(0, "hand", 8, claimed=4))
    assert fronts(state) == [121, 120]
    with pytest.raises(CribbageError, match="A won"):
        state.with_event(direct(1, 1))
    assert (state.undone().winner, state.undone().sides[0].games) == (None, 0)


def test_a_win_by_overclaiming_is_taken_back():
    state = game(direct(0, 115), direct(1, 119), direct(0, 6), Score(0, "hand", 4, claimed=6))
    assert (fronts(state), [side.games for side in state.sides]) == ([119, 121], [0, 1])


def test_the_loser_deals_the_next_game():
    assert game(direct(0, 121), NextGame()).dealer == 1
    assert game(direct(1, 121), NextGame()).dealer == 0
    with pytest.raises(CribbageError, match="not over"):
        game(NextGame())


def test_a_newer_save_is_refused():
    with pytest.raises(CribbageError, match="newer cribsnap"):
        Record.from_json(SAVED | {"version": 2, "players": "another shape"})


@given(
    strategies.data(),
    strategies.sampled_from([None, True, -1, 0, 3, 10**30, 1.5, "", "hand", [], [[]], {}]),
)
def test_a_damaged_save_is_refused_or_replays_within_the_rules(data, junk):
    saved = json.loads(json.dumps(SAVED))
    part = data.draw(strategies.sampled_from([saved, *saved["events"]]))
    part[data.draw(strategies.sampled_from(sorted(part)))] = junk
    try:
        state = Game(Record.from_json(saved))
    except CribbageError:
        return
    assert all(0 <= side.back <= side.front <= 121 for side in state.sides)
