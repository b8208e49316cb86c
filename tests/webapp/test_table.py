"""A table keeps its starter and what the reader saw in step with its cards."""

import pytest

from scorer import Card, CribbageError
from scorer.cards import codes, parse_any_card
from tests.support import seen
from webapp.counting.table import Table

UNCLEAR_FIVE = seen("5H", rivals="6H", runners_up="3H 8H 9H")
TABLE = Table((Card.parse("2C"), UNCLEAR_FIVE.card, Card.parse("KD")), 2, seen=(UNCLEAR_FIVE,))


def test_a_typed_card_has_no_doubts():
    assert TABLE.seen_at(0) is None
    assert not TABLE.is_doubtful(0)
    assert not TABLE.is_rank_hidden(0)


def test_the_starter_and_the_doubts_move_with_their_cards():
    longer = TABLE.with_card(Card.parse("AS"), place=0)
    assert str(longer.starter_card) == "KD"
    assert longer.is_doubtful(2)
    assert longer.without(0) == TABLE


def test_a_card_that_is_removed_and_typed_again_has_no_doubts():
    assert not TABLE.without(1).with_card(UNCLEAR_FIVE.card).is_doubtful(2)


def test_a_confirmed_card_loses_its_doubts_and_keeps_its_box_and_some_runners_up():
    table = TABLE.with_confirmed_card(1, Card.parse("6H"))
    assert not table.is_doubtful(1)
    assert table.seen_at(1).box == UNCLEAR_FIVE.box
    assert codes(table.seen_at(1).runners_up) == ["5H", "3H", "8H"]


def test_a_card_confirmed_as_a_rank_alone_is_as_if_typed():
    assert TABLE.with_confirmed_card(1, parse_any_card("6")).seen == ()


def test_no_card_can_be_there_twice():
    with pytest.raises(CribbageError):
        TABLE.with_confirmed_card(0, UNCLEAR_FIVE.card)
