"""These tests read cards as people type them."""

from itertools import permutations

import pytest
from hypothesis import given, strategies

from scorer import Card, CribbageError, parse_cards
from scorer.cards import DECK, codes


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


def test_any_two_codes_may_be_run_together():
    for pair in permutations(DECK, 2):
        assert parse_cards("".join(codes(pair))) == list(pair)


def test_a_ten_is_labelled_10():
    assert Card.parse("TD").label == "10♦"


@pytest.mark.parametrize("word", ["1H", "11S", "5X", "H5", "joker", "5H!"])
def test_an_unknown_card_is_quoted(word):
    with pytest.raises(CribbageError, match=f'"{word}" is not a card'):
        parse_cards(f"AS {word}")


@pytest.mark.parametrize("text", ["10 5 J 5H", "ten, five, jack, 5 hearts", "T5J5H", "10-5-j-5♥"])
def test_a_card_may_be_a_rank_alone(text):
    assert codes(parse_cards(text)) == ["T", "5", "J", "5H"]


@pytest.mark.parametrize("text", ["11", "hearts", "5H spades", "fives", "5 5 5 5 5H"])
def test_ranks_that_are_no_cards_are_refused(text):
    with pytest.raises(CribbageError):
        parse_cards(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("a five, a ten", "5 T"),
        ("A five and a ten.", "5 T"),
        ("a five a ten", "5 T"),
        ("an ace, an 8 and a jack of spades", "A 8 JS"),
        ("a five of hearts; the ten of clubs", "5H TC"),
        ("ace, five, ten", "A 5 T"),
        ("a, five, ten", "A 5 T"),
        ("a of spades, five of hearts", "AS 5H"),
        ("five ten a", "5 T A"),
        ("a 5 10", "A 5 T"),
        ("a 2 3 4, 5", "A 2 3 4 5"),
        ("A 2 3 4 and 5", "A 2 3 4 5"),
        ("two, 5s", "2 5S"),
        ("2 5s", "2 5S"),
        ("two five", "2 5"),
        ("akqj", "A K Q J"),
        ("AT", "A T"),
        ("ahkhqh", "AH KH QH"),
        ("5hasjd", "5H AS JD"),
        ("jack♠ as", "JS AS"),
    ],
)
def test_words_give_the_cards_that_were_meant(text, cards):
    assert codes(parse_cards(text)) == cards.split()


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("two jacks 5", "jacks"),
        ("2 JACKS", "JACKS"),
        ("2jacks", "2jacks"),
        ("jackh 5", "jackh"),
        ("jak 5", "jak"),
        ("three fives", "fives"),
        ("two 5s", "two 5s"),
        ("four 10s, 5", "four 10s"),
        ("two Ks", "two Ks"),
        ("three of 5", "of 5"),
        ("5 at 10", "at"),
        ("that 5", "that"),
        ("5th", "5th"),
        ("a 5, a 10", "a 5"),
        ("5 and a 10", "a 10"),
        ("a 5 of hearts", "a 5 hearts"),
        ("a two three", "a two"),
        ("A two three", "A two"),
        ("ten a five", "a five"),
    ],
)
def test_words_that_could_be_misread_are_refused(text, quoted):
    with pytest.raises(CribbageError, match=f'^"{quoted}"'):
        parse_cards(text)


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
