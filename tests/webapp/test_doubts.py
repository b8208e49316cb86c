"""A count asks only about the doubts that could change its total."""

import pytest
from hypothesis import given

from scorer import count_show, parse_cards
from tests.support import distinct_cards, seen
from webapp.counting.count import CountOptions, count_table
from webapp.counting.table import Table


def questions_about(text, starter_is_last=True, crib=None, extras=""):
    """Count cards as they were read, where `5H/6H` has a rival and `5H!` is faint."""
    seen_cards = []
    for word in text.split():
        code, _, rivals = word.removesuffix("!").partition("/")
        seen_cards.append(seen(code, rivals=rivals, faint=word.endswith("!")))
    table = Table(
        cards=tuple(seen_card.card for seen_card in seen_cards),
        starter=len(seen_cards) - 1 if starter_is_last else None,
        extras=tuple(parse_cards(extras)),
        seen=tuple(seen_cards),
    )
    return count_table(table, CountOptions(crib)).questions


@pytest.mark.parametrize(
    ("text", "options", "topics"),
    [
        ("2C 5H 6S 9D KC", {"starter_is_last": False}, []),
        ("2C 5H 6S JD KD", {"starter_is_last": False}, ["starter"]),
        ("2C 5H 6S JD KC", {"starter_is_last": False}, []),
        ("2H 5H 6H 9H KC", {}, ["crib"]),
        ("2H 5H 6H 9H KC", {"crib": False}, []),
        ("2H 5H 6H 9H KH", {"starter_is_last": False}, []),
        ("KC 2H 5H 6H 9H", {"starter_is_last": False}, ["starter", "crib"]),
        ("2C 5H/5D 6S 9D KC", {}, []),
        ("2C 5H/6H 6S 9D KC", {}, ["card"]),
        ("2C 5H 6S JD KC/KD", {}, ["card"]),
        ("2H/2D 5H 6D/6H 9H KC", {"crib": False}, ["card", "card"]),
        ("2C 5H! 6S 9D KC", {}, ["card"]),
        ("2C 5H 6S 9D KC", {"extras": "7H"}, ["card"]),
        ("2C 5H/6S 6S 9D KC", {}, []),
    ],
)
def test_only_doubts_that_could_change_the_total_are_asked(text, options, topics):
    assert [question.about for question in questions_about(text, **options)] == topics


def test_two_doubts_that_matter_only_together_are_both_asked():
    questions = questions_about("2H 5H 6D/6H 9D/9H KC", crib=False)
    assert [question.place for question in questions] == [2, 3]


@given(distinct_cards(5))
def test_there_is_a_question_just_when_the_starter_or_the_crib_changes_the_total(cards):
    totals = {
        count_show([card for card in cards if card != starter], starter, crib=crib).total
        for starter in cards
        for crib in (False, True)
    }
    questions = count_table(Table.of(cards), CountOptions()).questions
    assert bool(questions) == (len(totals) > 1)


def test_a_card_question_offers_the_rivals():
    (question,) = questions_about("5H/6H 6S 9D KC 2C", crib=False)
    assert question.options == ("5H", "6H")
    assert "5♥ or 6♥" in question.text


def test_a_question_about_suits_says_so_where_his_nobs_is_certain():
    (question,) = count_table(
        Table.of(parse_cards("JH 4 7 9"), parse_cards("5H")[0]), CountOptions(False)
    ).questions
    assert question.text == "Is it only his nobs, or a flush too?"
    assert question.options == ("nobs", "full-flush")
