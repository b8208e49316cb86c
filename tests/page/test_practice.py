"""The Practice tab."""

import json
from pathlib import Path

import pytest

from scorer import rank_discards
from tests.page.player import Player
from webapp.page.practice.storage import progress_text

VERSION_1 = Path(__file__).with_name("practice-v1.json").read_text(encoding="utf-8")


@pytest.fixture
def run():
    return Player("/practice?deal=class").tap("deal:class")


@pytest.fixture
def counting(run):
    return run.tap("pick:0", "pick:1", "lay-away")


def play_perfectly(player, choose=lambda _: (0, 1)):
    while player.screen != "practice/over":
        if player.screen == "practice/lay_away":
            dealt = tuple(button.cards[0] for button in player.view.buttons["dealt"])
            player.tap(*[f"pick:{place}" for place in choose(dealt)], "lay-away")
        for kind, places in player.model.progress.exercise.finds_left:
            player.tap(*[f"pick:{place}" for place in places], f"name:{kind}")
        player.tap("finish", "continue")
    return player


def test_a_whole_run_keeps_its_best_score(run):
    (score,) = play_perfectly(run).scores
    assert f"You found all {score} points" in run.text
    assert "You win!" in run.text
    assert f"Your best score is {score}" in run.tap("deal:", "open-sheet:menu").text


def test_the_menu_leads_back_and_on_after_a_run(run):
    while run.screen != "practice/over":
        if run.screen == "practice/lay_away":
            run.tap("pick:0", "pick:1", "lay-away")
        run.tap("finish", "continue")
    assert "The run is over" in run.text
    assert run.tap("open-sheet:menu", "back").screen == "practice/over"
    assert run.tap("open-sheet:menu").press("New run").screen == "practice/lay_away"


def test_the_discard_is_graded(counting):
    assert "averages" in counting.text


def test_what_was_missed_is_shown_lost_and_remembered(counting):
    assert "You found 0 points, and missed" in counting.tap("finish").reload().text
    assert counting.send("name:pair").refused
    assert "Most often missed" in counting.tap("open-sheet:menu").text


def test_a_wrong_combination_keeps_the_cards_picked(counting):
    assert counting.tap("pick:0", "name:run").problem == "A run needs at least three cards."
    assert counting.offered["pick:0"].pressed


def test_a_count_cannot_be_finished_with_cards_selected(counting):
    assert "finish" not in counting.tap("pick:0").offered
    assert "finish" in counting.tap("put-back").offered


def test_one_card_cannot_be_laid_away_alone(run):
    assert "lay-away" not in run.tap("pick:0").offered


def test_a_link_asks_before_it_ends_a_run(run):
    assert "ends the run that you have begun" in run.visit("/practice?deal=other").text
    assert run.tap("back").model.progress.run.code == "class"


def test_a_link_that_is_passed_on_deals_the_same_cards(run):
    assert run.visit("/practice?deal=other").address == "/practice?deal=other"
    assert run.tap("deal:other", "open-sheet:menu").shared_link == "/practice?deal=other"


def test_a_new_run_asks_before_it_ends_this_one(counting):
    before = counting.stored["practice"]
    assert "end the run" in counting.tap("open-sheet:menu").press("New run").text
    assert counting.tap("back").stored["practice"] == before


def test_the_version_1_sample_opens_whole():
    player = Player("/practice", {"practice": VERSION_1})
    assert "Your crib" in player.text
    assert json.loads(progress_text(player.model.progress)) == json.loads(VERSION_1)


@pytest.mark.parametrize(("text", "why"), [("{", "damaged"), ('{"version": 2}', "newer")])
def test_practice_that_cannot_be_opened_says_why_and_is_kept(text, why):
    player = Player("/practice", {"practice": text})
    assert why in player.text
    assert text in player.tap("deal:").stored.values()


def test_the_advised_discards_with_every_point_make_par(run):
    def advised(dealt):
        return map(dealt.index, rank_discards(dealt, dealer=True)[0].discard)

    (par,) = run.find(r"Par (\d+)")
    assert play_perfectly(run, advised).scores == [int(par)]


def test_one_hand_needs_no_discard_and_leaves_the_run_alone(counting):
    before = dict(counting.stored)
    counting.tap("open-sheet:menu", "deal-one-hand")
    kind, places = counting.model.one_hand.exercise.finds_left[0]
    counting.tap(*[f"pick:{place}" for place in places], f"name:{kind}").reload()
    assert len(counting.model.one_hand.exercise.found) == 1
    assert counting.tap("finish", "back").screen == "practice/count"
    assert counting.stored == before
