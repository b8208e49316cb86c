"""Discard advice is shown in true figures, for cards with or without their suits."""

import json
from decimal import Decimal
from itertools import combinations_with_replacement

import pytest

from scorer import Discard, Rank
from scorer.cards import RankOnly
from scorer.strategy.skilled import play_points
from webapp.cli.advice_printing import format_advice
from webapp.counting.advice import Advice


def printed_figures(option, dealer):
    return format_advice(Advice([option], dealer, [], "")).splitlines()[2].split()


def test_each_figure_is_rounded_by_itself():
    option = Discard((), (), hand=4.144, crib=3.134, net=8.402, lowest=0, highest=8, play=1.124)
    assert printed_figures(option, True) == ["4.14", "0-8", "3.13", "1.12", "8.40"]


def test_a_figure_just_below_nothing_is_shown_without_a_sign():
    option = Discard((), (), hand=4.0, crib=4.0, net=-0.001, lowest=0, highest=8, play=-0.001)
    assert printed_figures(option, False) == ["4.00", "0-8", "-4.00", "0.00", "0.00"]


@pytest.mark.parametrize("dealer", [True, False])
def test_no_hand_pegs_minus_nothing(dealer):
    hands = combinations_with_replacement(map(RankOnly, Rank), 4)
    assert "-0.0" not in {json.dumps(play_points(hand, dealer)) for hand in hands}


def test_the_command_takes_ranks_alone(run):
    text = run("discard", "2 3 9 10 J Q", "--pone").stdout
    assert text.splitlines()[2].startswith("9 Q ")
    assert "not counted as a flush" in text.replace("\n", " ")


def test_the_route_takes_ranks_alone(client):
    reply = client.post("/api/discard", json={"cards": "2 3 9 10 J Q", "dealer": False}).json
    assert reply["options"][0]["discard"] == ["9", "Q"]


def test_the_command_prints_each_discard_once_with_the_parts_of_its_total(run):
    lines = run("discard", "KD KH 2C 4S 7D 9C", "--pone", "--skilled").stdout.splitlines()
    rows = [line.split() for line in lines[2:] if "♦" in line]
    assert len(rows) == 12
    for *_, hand, _range, crib, play, net in rows:
        # Four figures are each rounded by up to half a hundredth.
        assert abs(Decimal(hand) + Decimal(crib) + Decimal(play) - Decimal(net)) <= Decimal("0.02")
