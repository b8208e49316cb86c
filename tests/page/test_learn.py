"""The Count tab's Learn mode, in which the player finds each combination."""

import pytest

from tests.support import seen


@pytest.fixture
def learner(player):
    return player.count_first().snap("4C 5H 6S JD 5D", starter="5D")


def name(player, kind, places):
    return player.tap(*[f"pick:{place}" for place in places], f"name:{kind}")


def test_the_total_is_hidden_until_the_count_is_finished(learner):
    assert learner.total is None
    assert "There is still a fifteen" in name(learner, "pair", "14").tap("hint").text
    assert "You found 2 points, and missed 15" in learner.tap("finish").text
    assert learner.total == 17


@pytest.mark.parametrize(("cards", "found"), [("4C 5H 6S JD 5D", 2), ("4H 5H 6H JH 5D", 0)])
def test_finds_are_kept_where_the_crib_counts_the_same(player, cards, found):
    player.count_first().snap(cards, starter="5D").tap("set-crib:0")
    name(player, "pair", "14")
    assert f"You found {found} points," in player.tap("set-crib:1", "finish").text


def test_a_combination_named_twice_is_put_back(learner):
    name(learner, "pair", "14")
    assert name(learner, "pair", "14").problem == "You have counted that one already."
    assert "You found 5 points," in name(learner, "run", "012").tap("finish").text


def test_two_fifteens_of_the_same_ranks_are_each_counted(player):
    player.count_first().key("5 K 2 9 5").tap("set-suits:plain")
    name(player, "fifteen", "01")
    name(player, "fifteen", "14")
    assert "You found all 6 points." in name(player, "pair", "04").tap("finish").text


def test_a_card_can_be_changed_without_seeing_the_total(learner):
    for code in ("check-cards", "edit-card:0", "key-rank:9", "key-suit:C"):
        assert learner.tap(code).total is None
    assert learner.tap("finish").counted_cards == "9C 5H 6S JD 5D"


def test_a_count_cannot_be_finished_with_cards_selected(learner):
    assert "finish" not in learner.tap("pick:1", "pick:4").offered


def test_the_running_call_follows_the_order_of_the_finds(learner):
    name(name(learner, "pair", "14"), "fifteen", "13")
    assert "A pair is two, fifteen four, and…" in learner.text
    assert learner.find(r'data-calls-aloud="([^"]+)"') == ["fifteen four"]


def test_a_doubtful_card_looks_doubtful(player):
    player.count_first().snap("4C", seen("5H", rivals="5C"), "6S 9D 5D", starter="5D")
    assert player.offered["pick:1"].style == "doubtful"


def test_leaving_learn_leaves_dispute_on(player):
    player.claim_first().key("5 5 6 K 4").tap("no-claim", "learn-hand").reload()
    assert player.tap("set-learning:0").total == 16
    assert player.key("5 5 6 K 4").screen == "count/claim"
