"""These tests read cards as people type them."""

import pytest
from hypothesis import given, strategies

from scorer import Card, CribbageError, parse_cards
from scorer.cards import DECK, codes, parse_any_cards


@pytest.mark.parametrize(
    "text",
    [
        "TD 5H JS",
        "10d,5h;js",
        " 10♦  5♥\tJ♠\n",
        "t♢ 5♡ j♤",
        "10♦\ufe0f, 5❤\ufe0f, J♠\ufe0f",
        "10D5HJS",
        "TD\u00a05H\uff0cJS",
        ["td", "5H JS"],
        "ten of diamonds, 5 of hearts and the Jack of Spades.",
        "10 ♦ 5 h jack♠",
        "Ten-of-diamonds five heart knave spades",
    ],
)
def test_cards_as_people_type_them(text):
    assert codes(parse_cards(text)) == ["TD", "5H", "JS"]


def test_every_card_reads_back_from_its_code_and_its_label():
    assert [Card.parse(str(card)) for card in DECK] == list(DECK)
    assert [Card.parse(card.label) for card in DECK] == list(DECK)


def test_a_ten_is_labelled_10():
    assert Card.parse("TD").label == "10♦"


@pytest.mark.parametrize("word", ["1H", "11S", "5X", "H5", "5", "joker", "5H!"])
def test_an_unknown_card_is_quoted(word):
    with pytest.raises(CribbageError, match=f'"{word}" is not a card'):
        parse_cards(f"AS {word}")


@pytest.mark.parametrize("text", ["10 5 J 5H", "ten, five, jack, 5 hearts", "T5J5H", "10-5-j-5♥"])
def test_a_card_may_be_a_rank_alone(text):
    assert codes(parse_any_cards(text)) == ["T", "5", "J", "5H"]


@pytest.mark.parametrize("text", ["11", "hearts", "5H spades", "fives", "5 5 5 5 5H"])
def test_ranks_that_are_no_cards_are_refused(text):
    with pytest.raises(CribbageError):
        parse_any_cards(text)


def test_a_repeated_card_is_quoted():
    with pytest.raises(CribbageError, match=r'"TD".*twice'):
        parse_cards("10d 4c T♦")


def test_a_quote_is_short_and_cannot_drive_a_terminal():
    with pytest.raises(CribbageError) as caught:
        parse_cards("\x1b[2J" + "x" * 5000)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 200


@given(strategies.text() | strategies.text("A2T10JQKcdhs♥♦ ,;\ufe0f"))
def test_any_text_gives_cards_or_a_message(text):
    try:
        cards = parse_cards(text)
    except CribbageError:
        return
    assert parse_cards(codes(cards)) == cards
