"""Players take cards back, flash them, hide them and tap, and the game must still come out true."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from benchmarks.referee.deals import CARELESS, Habit
from benchmarks.referee.trials import trials
from scorer.cards import DECK, parse_any_card
from scorer.events import Lay, ShowCards
from tests.referee.table import CRIB, PLACES, WHOLE_PLAY, Table


@pytest.fixture
def table():
    return Table().lay("pack:2D")


def test_a_card_that_is_taken_back_needs_no_tap(table):
    assert table.lay("Bob:KH Ann:5S").scores == [2, 0]
    assert table.pick_up("5S").scores == [0, 0]
    assert table.lay("Ann:9C Bob:2C Ann:5S").play == "Bob:KH Ann:9C Bob:2C Ann:5S"


def test_a_card_that_is_undone_stays_out_while_it_lies_there(table):
    assert table.lay("Bob:6H").undo().reread("6H", "6H").play == ""


def test_a_card_that_was_undone_and_taken_back_can_be_laid_later(table):
    table.lay("Bob:6H").undo().pick_up("6H")
    assert table.lay("Bob:KH Ann:9C Bob:6H").play == "Bob:KH Ann:9C Bob:6H"


def test_a_card_that_was_left_out_is_still_counted_in_the_crib(table):
    table.lay("Bob:KH Ann:5S crib:7C").answer("Leave it out").pick_up("7C")
    assert table.lay(WHOLE_PLAY.removeprefix("Bob:KH Ann:5S")).lay(CRIB).scores == [14, 10]


def test_a_rank_that_was_tapped_in_does_not_swallow_a_later_card_of_that_rank(table):
    table.lay("Bob:2H Ann:3S").tap(Lay(parse_any_card("4"))).lay("Ann:9C Bob:4S")
    assert table.play == "Bob:2H Ann:3S Bob:4 Ann:9C Bob:4S"


def test_the_question_about_a_card_that_paused_goes_when_it_is_laid(table):
    assert table.lay("Bob:KH Ann:2S crib:5D").question
    assert table.pick_up("5D").lay("Bob:5D").play == "Bob:KH Ann:2S Bob:5D"
    assert table.question is None


def test_a_starter_that_was_in_the_last_deal_counts_though_the_gathering_was_not_seen(table):
    table.lay(WHOLE_PLAY).lay("crib:7C crib:8D crib:QS crib:JH")
    before, table.lying = table.scores, {}
    assert table.lay("pack:JH").scores == [before[0], before[1] + 2]


def test_a_discard_that_is_seen_before_the_cut_is_not_the_starter():
    table = Table().lay("crib:JC").pick_up("JC").lay("pack:2D Bob:KH")
    assert (table.starter, table.play, table.scores) == ("2D", "Bob:KH", [0, 0])


def test_with_the_starter_out_of_view_the_lead_is_not_taken_for_it(table):
    table.lay(WHOLE_PLAY).lay(CRIB).clear().lay("Ann:JS")
    assert (table.question, table.starter) == ("starter", "")


def test_under_muggins_picking_everything_up_for_the_show_skips_no_claim():
    table = Table(muggins=True).lay("pack:2D").lay(WHOLE_PLAY).clear().lay("pack:2D")
    assert table.match.game.deal.step == table.match.game.deal.steps[-3]


def test_a_card_that_is_first_seen_at_the_show_is_not_pegged_as_the_last_of_the_play(table):
    table.lay(WHOLE_PLAY.removesuffix("Ann:3H")).pick_up("5S AC 9C")
    assert table.lay_at_once("Ann:5S Ann:AC Ann:9C Ann:3H").question == "player"


def test_a_discard_that_still_lies_there_at_the_cut_is_asked_about_when_it_is_taken_away():
    table = Table().lay("crib:JH pack:5D").pick_up("JH")
    assert (table.question, table.scores) == ("starter", [0, 0])
    assert table.answer("Leave it out").starter == "5D"


def test_after_a_go_a_card_of_the_rank_just_tapped_in_may_be_its_pair(table):
    table.lay("Bob:KC Ann:QS Bob:4S").tap(Lay(parse_any_card("3"))).lay("Ann:3H")
    assert table.answer("Ann laid it").play == "Bob:KC Ann:QS Bob:4S Ann:3 Ann:3H"


def test_after_an_undo_a_card_in_the_wrong_row_is_still_asked_about(table):
    table.lay("Bob:6C Ann:KS").undo().lay("Bob:9D")
    assert (table.question, table.scores) == ("player", [0, 0])


def test_one_card_in_the_wrong_row_leaves_the_pegs_and_is_the_one_asked_about(table):
    table.lay("Bob:4C Ann:5S Bob:6D Ann:6C Ann:9H")
    assert table.scores == [2, 5]
    assert "9♥" in table.choices.question.text


def test_a_doubt_after_an_undo_leaves_the_count_before_it_pegged(table):
    table.lay("Bob:KC Ann:QS Bob:9D Ann:2C").pick_up("KC QS 9D 2C")
    table.lay("Bob:TC").undo().lay("Ann:TD")
    assert table.scores == [2, 0]
    assert "10♦" in table.choices.question.text


def test_a_card_that_was_tapped_in_and_then_laid_is_no_stranger_at_the_show():
    table = Table(muggins=True).lay("pack:2D Bob:KH Ann:5S Bob:5D").tap(Lay(parse_any_card("A")))
    table.lay("Ann:AC Bob:TS Ann:9C Bob:6H Ann:3H").tap(ShowCards()).tap(ShowCards(suits="plain"))
    assert table.lay(CRIB).question is None
    assert table.match.game.deal.number == 2


@pytest.mark.parametrize("seed", range(30))
def test_however_strange_the_table_every_question_can_be_answered_away(seed):
    rng, table = Random(seed), Table(muggins=seed % 2 == 1)
    for _ in range(25):
        card, rival = map(str, rng.sample(DECK[:24], 2))
        chance = rng.random()
        if chance < 0.25 and table.lying:
            table.pick_up(
                " ".join(rng.sample(list(table.lying), rng.choice([1, len(table.lying)])))
            )
        elif chance < 0.3 and table.match.record.events:
            table.undo()
        elif card not in table.lying:
            place = rng.choice(["Ann", "Bob", *PLACES])
            table.lay(f"{place}:{card}", rivals=rival if chance > 0.85 else "")
        for _ in range(3 * len(table.notes.tracks)):
            if table.choices:
                pairs = zip(table.choices.question.options, table.choices.answers, strict=True)
                table.answer(rng.choice([option for option, answers in pairs if answers]))
        assert table.choices is None


def verdicts(deals, first_seed, habits, **table):
    return Counter(each.verdict for each in islice(trials(first_seed, habits, **table), deals))


@pytest.mark.parametrize("first_seed", range(10_000, 22_000, 1000))
def test_careless_deals_need_no_tap_and_hardly_a_question(first_seed):
    found = verdicts(150, first_seed, CARELESS)
    assert found["wrong"] == 0
    assert found["asked"] <= 2


@pytest.mark.parametrize(("players", "layout"), [(2, "piles"), (3, "rows"), (4, "rows")])
def test_so_do_those_at_other_tables(players, layout):
    assert verdicts(30, 20_000, CARELESS, players=players, layout=layout) == {"right": 30}


@pytest.mark.parametrize(
    ("first_seed", "layout"), [(30_000, "rows"), (31_000, "piles"), (32_000, "shared pile")]
)
def test_with_taps_undo_and_true_answers_nothing_is_left_in_doubt_but_suits(first_seed, layout):
    for trial in islice(trials(first_seed, set(Habit), layout=layout, taps=True), 70):
        assert trial.verdict != "wrong", trial
        assert all("Do the suits" in remark for remark in trial.remarks), trial
