"""A covered rank is always asked about, with every rank that it could be."""

from dataclasses import replace

import pytest

from scorer import Card, parse_cards
from scorer.cards import parse_any_card
from vision import Reading, SeenCard
from webapp.counting.advice import AdviceOptions
from webapp.counting.count import CountOptions, count_table
from webapp.counting.photos import advise_reading, count_reading, table_from_reading
from webapp.counting.table import NO_BOX, Table

HEARTS = {rank + "H" for rank in "A23456789TJQK"}
WHICH_HEART = "The rank of one heart cannot be read. Which is it?"


def covered(guess, rivals=""):
    rival_cards = tuple(parse_cards(rivals))
    return SeenCard(Card.parse(guess), 0.3, NO_BOX, rivals=rival_cards, rank_hidden=True)


def reading_of(plain_cards, *covered_cards):
    plain = [SeenCard(card, 1.0, NO_BOX) for card in parse_cards(plain_cards)]
    return Reading((*covered_cards, *plain), (), None, False, 1000, 700)


def card_questions(result):
    return [question for question in result.questions if question.about == "card"]


@pytest.mark.parametrize("rivals", ["", "QH", "QH JH TH 9H 8H"])
@pytest.mark.parametrize(
    ("plain", "starter"),
    [
        ("2C 4S 6D 8C", None),
        ("2C 4S 6D 8C", "8C"),
        ("2C 4S 6D 8C", "8"),
        ("2C 4S 6D 8C", "K"),
        ("2C 4S 6D", "8C"),
    ],
)
def test_a_count_asks_which_rank(plain, starter, rivals):
    reading = reading_of(plain, covered("KH", rivals))
    count = count_reading(reading, starter and parse_any_card(starter), CountOptions())
    (question,) = card_questions(count)
    assert question.text == WHICH_HEART
    assert set(question.options) == HEARTS


def test_advice_asks_which_rank_and_leaves_out_the_cards_in_view():
    reading = reading_of("2C 4S 6D 8C 5H", covered("KH", "QH"))
    (question,) = advise_reading(reading, AdviceOptions(dealer=True)).questions
    assert question.text == WHICH_HEART
    assert set(question.options) == HEARTS - {"5H"}


def test_a_guess_is_not_taken_for_a_starter_that_is_out_of_view():
    reading = reading_of("2C 4S 6D", covered("KH", "QH"))
    count = count_reading(reading, Card.parse("KH"), CountOptions())
    (question,) = card_questions(count)
    assert str(count.show.starter) == "KH"
    assert set(question.options) == HEARTS - {"KH"}


def test_a_covered_card_of_uncertain_suit_is_not_called_a_heart():
    count = count_reading(reading_of("2C 4S 6S 8C", covered("KH", "KD QD")), None, CountOptions())
    (question,) = card_questions(count)
    assert question.text == "The rank of one card cannot be read. Which is it?"
    assert set(question.options) == HEARTS | {"KD", "QD"}


def test_one_covered_card_can_be_named_as_the_guess_at_another():
    table = table_from_reading(reading_of("2C 4S 6D", covered("KH"), covered("QH")))
    table = table.with_confirmed_card(0, Card.parse("QH"))
    assert str(table.cards[0]) == "QH"
    assert not table.is_doubtful(0)
    assert table.is_rank_hidden(1)


def test_a_released_link_marks_a_hidden_rank_by_its_many_rivals():
    from_link = replace(covered("KH", "QH JH TH 9H"), rank_hidden=False)
    table = Table(tuple(parse_cards("KH 2C 4S 6D 8C")), starter=4, seen=(from_link,))
    (question,) = count_table(table, CountOptions()).questions
    assert table.is_rank_hidden(0)
    assert set(question.options) == HEARTS
