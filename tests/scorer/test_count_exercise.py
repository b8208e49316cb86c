"""These tests count a hand by naming one combination at a time."""

import pytest
from hypothesis import given

from scorer import CribbageError, Kind, count_show, parse_cards
from scorer.count_exercise import CountExercise
from tests.support import distinct_cards


def start_exercise(text, crib=False):
    *hand, starter = parse_cards(text)
    return CountExercise.of(count_show(hand, starter, crib=crib))


def find_everything(exercise):
    while find := exercise.next_find:
        exercise = exercise.with_finds([find])
    return exercise


@given(distinct_cards(5))
def test_finding_everything_gives_the_total(cards):
    show = count_show(cards[:4], cards[4])
    assert find_everything(CountExercise.of(show)).points == show.total


@pytest.mark.parametrize(
    ("cards", "kind", "places", "why"),
    [
        ("4C 5H 6S JD 7D", Kind.FIFTEEN, (0, 3), r"4 \+ 10 is 14, not 15"),
        ("4C 5H 6S JD 7D", Kind.RUN, (0, 1, 2), "only the longest counts"),
        ("4C 5H 6S JD 7D", Kind.RUN, (0, 1), "at least three"),
        ("4C 5H 6S JD 7D", Kind.RUN, (0, 1, 4), "a gap"),
        ("4C 5H 5S 6D KD", Kind.RUN, (0, 1, 2, 3), "one card of each rank"),
        ("QC KH AS 6D 8D", Kind.RUN, (0, 1, 2), "ace is always low"),
        ("QC KH AS 6D 8D", Kind.PAIR, (0, 1), "both count 10"),
        ("2C 4C 8C 6D QC", Kind.FLUSH, (0, 1, 2, 4), "starter cannot stand in"),
        ("2C 4C 8C 6C QC", Kind.FLUSH, (0, 1, 2, 3), "belongs in the flush"),
        ("2C 4C 8C 6C JD", Kind.NOBS, (4,), "his heels"),
        ("2C 4C 8C JC QD", Kind.NOBS, (3,), "not of the starter's suit"),
        ("2C 4C 8C JC QD", Kind.PAIR, (), "Tap the cards first"),
    ],
)
def test_a_wrong_combination_is_told_why(cards, kind, places, why):
    with pytest.raises(CribbageError, match=why):
        start_exercise(cards).name_combination(kind, places)


def test_four_of_a_suit_are_no_flush_in_the_crib():
    with pytest.raises(CribbageError, match="needs the starter too"):
        start_exercise("2C 4C 8C 6C QD", crib=True).name_combination(Kind.FLUSH, (0, 1, 2, 3))


def test_nothing_counts_twice():
    pair = start_exercise("5C 5H 5S 6D 8D").name_combination(Kind.PAIR, (0, 1))
    royal = pair.name_combination(Kind.PAIR, (0, 1, 2))
    assert royal.points == 6
    with pytest.raises(CribbageError, match="already"):
        royal.name_combination(Kind.PAIR, (1, 2))


def test_each_hint_tells_more():
    hints = [start_exercise("2C 4C 8C JD QD").hint(depth) for depth in (1, 3)]
    assert hints == ["There is still his nobs.", "There is still his nobs: J♦."]
