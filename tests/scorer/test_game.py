"""These tests replay saved games. Player 0 deals, so player 1 is pone."""

import json
from pathlib import Path

import pytest
from hypothesis import given, strategies

from scorer import CribbageError
from scorer.cards import parse_any_card
from scorer.deal import Step
from scorer.errors import EventError
from scorer.events import Correction, Go, Lay
from scorer.log import pegged_text
from scorer.muggins import Claim
from tests.scorer.games import (
    NEXT_GAME,
    correct,
    cut,
    front_pegs,
    go,
    lay,
    open_saved,
    replay,
    score,
    show,
)

SAMPLES = {
    version: json.loads(
        Path(__file__).with_name(f"game-v{version}.json").read_text(encoding="utf-8")
    )
    for version in (1, 2)
}
# Pone lays 4C 5H JD 6S, and the dealer 7C 6H KS KD.
PLAY = "4C 7C 5H 6H go go JD KS 6S go KD"


def test_the_version_1_sample_opens_whole():
    match = open_saved(SAMPLES[1])
    assert front_pegs(match) == [2, 0]
    assert match.game_points == [2, 0]
    assert match.game.deal.dealer == 1
    assert len(match.log) == 11


def test_the_version_2_sample_opens_whole_and_saves_as_it_was():
    match = open_saved(SAMPLES[2])
    assert front_pegs(match) == [0, 2]
    assert match.game_points == [0, 1]
    assert match.results[0].scores == (23, 61)
    assert json.loads(match.record.to_text(page=SAMPLES[2]["page"])) == SAMPLES[2]


def test_a_whole_deal():
    match = replay(cut("5D"), PLAY, show(), show(), show("2C 2D 3C QH"))
    assert front_pegs(match) == [4 + 1 + 1 + 9 + 8, 1 + 17]
    assert match.game.deal.dealer == 1


def test_the_order_of_counting_for_three():
    hands = [show("5C 5D 5H KS"), show("2C 4D 6H 8S"), show("AC AD QH QS"), show("7C 8D TH KD")]
    assert front_pegs(replay(cut("KH"), *hands, players="ABC")) == [4 + 4, 22, 0]


def test_ranks_alone_count_provisionally_until_the_suits_are_told():
    events = cut("5D"), "4 7 5 6 go go J K 6 go K"
    assert replay(*events, show()).to_json()["provisional"]
    assert not replay(*events, show(suits="nobs")).to_json()["provisional"]
    assert front_pegs(replay(*events, show("4C 5H JD 6S")))[1] == 1 + 17


def test_a_claim_is_judged_against_its_event_alone():
    claim = lay("K", claimed=2)
    assert front_pegs(replay("5 K", claim, "go", go(claimed=0))) == [2 + 1, 2]


def test_a_claim_for_the_go_says_that_nobody_can_play():
    assert front_pegs(replay("K Q 9", go(claimed=1))) == [0, 1]


@pytest.mark.parametrize("lead", ["8", "2"])
@pytest.mark.parametrize(("claimed", "pegs"), [(0, [1, 0]), (1, [0, 1]), (2, [1, 1])])
def test_any_claim_on_the_first_go_ends_the_count(claimed, pegs, lead):
    match = replay(cut("5S"), "K 9 6 go")
    match = match.after(Correction(4, Go(Claim(claimed))), Lay(parse_any_card(lead)))
    reopened = open_saved(json.loads(match.record.to_text()))
    assert front_pegs(match) == pegs
    assert match.game.deal.play.count == int(lead)
    assert reopened.record == match.record


def test_the_caller_takes_a_go_that_was_missed_among_three():
    match = replay("K 9 6", players="ABC").after(Go(Claim(0, caller=2)))
    assert front_pegs(match) == [0, 0, 1]


def test_a_claim_of_0_in_a_file_ends_the_count_if_the_next_card_cannot_fit():
    assert front_pegs(replay(cut("5S"), "K 9 6", go(claimed=0), "8")) == [1, 0]


@pytest.mark.parametrize(
    ("later_events", "pegs", "count"),
    [([], [0, 0], 25), (["2"], [0, 0], 27), ([go(implied=True), "8"], [0, 1], 8)],
)
def test_a_released_game_that_played_on_after_a_claim_of_0_is_as_it_was(later_events, pegs, count):
    match = replay(cut("5S"), "K 9 6 go", correct(4, go(claimed=0)), *later_events)
    reopened = open_saved(json.loads(match.record.to_text()))
    assert front_pegs(match) == pegs
    assert match.game.deal.play.count == count
    assert reopened.record == match.record


@pytest.mark.parametrize(("fields", "pegs"), [({}, [4, 0]), ({"really_19": True}, [15, 4])])
def test_a_claim_of_19(fields, pegs):
    assert front_pegs(replay(cut("KH"), show("7C 8D TH KD", claimed=19, **fields))) == pegs


def test_muggins_is_a_rule_that_a_claim_can_overrule():
    rules = {"muggins": False}
    by_the_rules = replay(cut("KH"), show("7C 8D TH KD", claimed=2), rules=rules)
    overruled = replay(cut("KH"), show("7C 8D TH KD", claimed=2, muggins=True), rules=rules)
    assert front_pegs(by_the_rules) == [0, 2]
    assert front_pegs(overruled) == [2, 2]


@pytest.mark.parametrize(
    ("events", "number", "cause"),
    [
        ([cut("5D"), "5D"], 1, "is the starter"),
        ([cut("5D"), cut("6D")], 1, "cut once"),
        (["5H", cut("JD")], 1, "cut once"),
        (["5H 5H"], 1, "already been played"),
        (["K A Q go"], 3, "any card fits"),
        (["K Q J 2"], 3, "past 31"),
        ([cut("5D"), "5 5 5 5"], 4, "fifth 5"),
        ([cut("5D"), PLAY, "2C"], 12, "play is over"),
        ([show("2C 3C 4C 9D")], 0, "No starter"),
        ([cut("5D"), show()], 1, "did not give the cards"),
        ([cut("5D"), show("2C 3C 4C")], 1, "four cards"),
        ([cut("5D"), PLAY, show("4C 5H JD 6D")], 12, "B laid"),
        ([cut("5D"), PLAY, show(), show(), show("4C 2D 2H 9S")], 14, "one pack"),
        ([score(0, 121), score(1, 1)], 1, "A won"),
        ([NEXT_GAME], 0, "not over"),
        ([score(0, 121), NEXT_GAME, lay("1X")], 2, "1X"),
        ([{"type": "dance"}], 0, "dance"),
        ([score(0, 2, replaces=5)], 0, "not on the board"),
        ([correct(0, None)], 0, "no earlier event"),
    ],
)
def test_an_event_that_could_not_have_happened_is_named(events, number, cause):
    with pytest.raises(EventError, match=cause) as caught:
        replay(*events)
    assert caught.value.number == number


def test_the_back_peg_leapfrogs():
    side = replay(score(0, 5), score(0, 3), score(0, 0, "hand")).game.board.sides[0]
    assert side.back == 5
    assert side.front == 8


def test_plain_numbers_move_the_order_of_counting_on():
    deal = replay(score(1, 2, "hand"), {"type": "skip"}, players="ABC").game.deal
    assert deal.step == Step("hand", player=0)


def test_partners_share_pegs():
    match = replay(score(0, 5), score(2, 8, "hand", claimed=6), players="ABCD", partners=True)
    assert match.to_json()["sides"] == [
        {"name": "A & C", "score": 11, "games": 0},
        {"name": "B & D", "score": 2, "games": 0},
    ]


@pytest.mark.parametrize("caller", [None, 0])
def test_single_players_must_say_who_called(caller):
    with pytest.raises(CribbageError, match="who called"):
        replay(score(0, 8, "hand", claimed=6, caller=caller), players="ABC")


@pytest.mark.parametrize(
    ("target", "loser", "games"),
    [(121, 91, 1), (121, 90, 2), (121, 61, 2), (121, 60, 4), (61, 5, 1)],
)
def test_skunks(target, loser, games):
    match = replay(score(1, loser), score(0, 121), rules={"target": target})
    assert match.game_points == [games, 0]


def test_the_game_ends_before_the_muggins_is_pegged():
    match = replay(score(0, 118), score(1, 120), score(0, 8, "hand", claimed=4))
    assert front_pegs(match) == [121, 120]


def test_a_correction_can_move_the_win_and_move_it_back():
    events = score(0, 100), score(1, 110), score(0, 10), score(1, 11), correct(2, score(0, 21))
    assert front_pegs(replay(*events)) == [121, 110]
    assert front_pegs(replay(*events, correct(2, None))) == [100, 121]


def test_a_misdeal_takes_off_only_its_own_deal():
    match = replay(score(0, 9, "crib"), cut("JC"), "5 K", {"type": "misdeal"})
    assert front_pegs(match) == [9, 0]
    assert match.game.deal.dealer == 1


@pytest.mark.parametrize(
    ("misdeal", "pegs", "effect"),
    [
        ({"type": "misdeal"}, [0, 0], "its points come off, and"),
        ({"type": "misdeal", "keeps_direct": True}, [0, 5], "except those pegged by hand"),
    ],
)
def test_a_misdeal_may_keep_the_points_pegged_by_hand(misdeal, pegs, effect):
    match = replay(cut("JC"), score(1, 5), "5 K", misdeal)
    assert front_pegs(match) == pegs
    assert effect in match.log[-1]
    assert json.loads(match.record.to_text())["events"][-1] == misdeal


def test_a_second_misdeal_leaves_what_the_first_kept():
    match = replay(score(1, 5), {"type": "misdeal", "keeps_direct": True}, {"type": "misdeal"})
    assert front_pegs(match) == [0, 5]
    assert "the points pegged by hand stay" in match.log[1]


def test_a_score_can_be_told_without_its_reason_and_no_name_is_changed():
    game = replay("5", lay("K", claimed=0), players=["A", "B in the play"]).game
    text = pegged_text(game.entries[1], game.seats, with_reason=False)
    assert text == "pegs 0 (claimed 0, true 2); 2 to B in the play for muggins"


@pytest.mark.parametrize("winner", [0, 1])
def test_the_loser_deals_the_next_game(winner):
    assert replay(score(winner, 121), NEXT_GAME).game.deal.dealer == 1 - winner


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3, "players": "another shape"}, "newer cribsnap"),
        ({"version": 0}, "damaged"),
        ({"rules": {"lurch": True}}, '"lurch" is not a rule'),
        ({"rules": {"game": "nine-card"}}, "nine-card"),
        ({"rules": {"target": 100}}, "121 or 61"),
    ],
)
def test_a_game_that_cannot_be_played_here_is_refused(change, cause):
    with pytest.raises(CribbageError, match=cause):
        open_saved(SAMPLES[2] | change)


@given(
    strategies.sampled_from([1, 2]),
    strategies.data(),
    strategies.sampled_from([None, True, -1, 0, 3, 10**30, 1.5, "", "hand", "5", [], [[]], {}]),
)
def test_a_damaged_save_is_refused_or_replays_within_the_rules(version, data, junk):
    saved = json.loads(json.dumps(SAMPLES[version]))
    part = data.draw(strategies.sampled_from([saved, *saved["events"]]))
    part[data.draw(strategies.sampled_from(sorted(part)))] = junk
    try:
        match = open_saved(saved)
    except CribbageError:
        return
    assert all(0 <= side.back <= side.front <= 121 for side in match.game.board.sides)
    assert len(match.log) == len(saved["events"])
