import json
from pathlib import Path

import pytest

from webapp.page.practice.progress import Progress

SAMPLE = Path(__file__).with_name("practice-v1.json").read_text()


@pytest.fixture
def run(player):
    return player.visit("/practice?deal=class").tap("deal:class")


def progress(player):
    return Progress.opened(player.stored["practice"])


def find_all(player):
    while find := progress(player).tally.next_find:
        player.tap(*[f"pick:{place}" for place in find[1]], f"name:{find[0]}")
    return player.tap("thats-all")


def test_a_whole_run_keeps_its_best_score(run):
    while "onward" in run.buttons or progress(run).screen != "over":
        if "lay-away" in run.buttons:
            run.tap("pick:0", "pick:1", "lay-away")
        find_all(run).tap("onward")
    assert "missed nothing" in run.text
    score = run.scores[0]
    assert f"Your best score is {score}" in run.tap("deal", "sheet:start").text


def test_the_discard_is_graded(run):
    assert "averages" in run.tap("pick:0", "pick:1", "lay-away").text


def test_what_was_missed_is_shown_lost_and_remembered(run):
    run.tap("pick:0", "pick:1", "lay-away", "thats-all").reload()
    assert "You found 0, and missed" in run.text
    assert run.send("name:pair").error == "That count is finished."
    assert "Most often missed" in run.tap("sheet:start").text


def test_a_wrong_combination_keeps_the_cards_picked(run):
    run.tap("pick:0", "pick:1", "lay-away", "pick:0").send("name:run")
    assert run.error == "A run needs at least three cards."
    assert progress(run).finding.picked == (0,)


def test_one_card_cannot_be_laid_away_alone(run):
    assert "Choose two" in run.tap("pick:0").send("lay-away").error


def test_a_link_asks_before_it_ends_a_run(run):
    assert "ends the run that you have begun" in run.visit("/practice?deal=other").text
    assert progress(run.tap("sheet:")).run.code == "class"


def test_a_link_that_is_passed_on_deals_the_same_cards(run):
    assert run.visit("/practice?deal=other").find(r"practice\?deal=(\w+)")[-1] == "other"


def test_a_new_run_asks_before_it_ends_this_one(run):
    before = progress(run)
    assert "end the run" in run.tap("sheet:start", "sheet:again").text
    assert progress(run.tap("sheet:")) == before


def test_the_version_1_sample_opens_whole(player):
    player.stored["practice"] = SAMPLE
    assert "Your crib" in player.visit("/practice").text
    assert json.loads(progress(player).to_text()) == json.loads(SAMPLE)


@pytest.mark.parametrize(("text", "why"), [("{", "damaged"), ('{"version": 2}', "newer")])
def test_practice_that_cannot_be_opened_says_why(player, text, why):
    player.stored["practice"] = text
    assert why in player.visit("/practice").text


def test_learn_counts_a_photographed_hand_the_same_way(player):
    player.tap("mode:learn").snap("4C 5H 6S JD 5D", starter="5D")
    assert player.total is None
    player.tap("pick:1", "pick:4", "name:pair", "hint")
    assert "There is still a fifteen" in player.text
    assert "You found 2, and missed 15" in player.tap("thats-all").text
    assert player.total == 17


@pytest.mark.parametrize(("cards", "found"), [("4C 5H 6S JD 5D", 2), ("4H 5H 6H JH 5D", 0)])
def test_learn_keeps_its_finds_where_the_crib_counts_the_same(player, cards, found):
    player.tap("mode:learn").snap(cards, starter="5D")
    player.tap("crib:0", "pick:1", "pick:4", "name:pair")
    assert f"You found {found}," in player.tap("crib:1", "thats-all").text


def test_a_combination_named_twice_is_put_back(player):
    player.tap("mode:learn").snap("4C 5H 6S JD 5D", starter="5D")
    player.tap("pick:1", "pick:4", "name:pair", "pick:1", "pick:4")
    assert player.send("name:pair").error == "You have counted that one already."
    assert "You found 5," in player.tap("pick:0", "pick:1", "pick:2", "name:run", "thats-all").text
