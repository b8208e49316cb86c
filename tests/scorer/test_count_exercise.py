"""These tests count a hand by naming one combination at a time."""

import random
from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given

from scorer import CribbageError, Kind, Rank, count_show
from scorer.cards import DECK, RankOnly, parse_cards
from scorer.count_exercise import SHOW_KINDS, CountExercise, NotACombinationError
from scorer.rules import COUNTED_GAMES, GAMES
from scorer.suits import Suits, possible_suits
from tests.scorer.brute_force import count_by_brute_force, list_rank_sets
from tests.support import distinct_cards


def start_exercise(text, crib=False, suits=None):
    *hand, starter = parse_cards(text)
    return CountExercise.of(count_show(hand, starter, crib=crib, suits=suits))


def find_everything(exercise):
    return exercise.with_finds(exercise.finds_left)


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


def test_two_fifteens_of_the_same_ranks_are_each_found():
    finds = [(Kind.FIFTEEN, (0, 1)), (Kind.FIFTEEN, (1, 4)), (Kind.PAIR, (0, 4))]
    exercise = start_exercise("5 K 2 9 5").with_finds(finds)
    assert exercise.points == 6
    assert exercise.missed == []


def test_a_starter_of_the_same_rank_cannot_stand_in_a_flush():
    exercise = start_exercise("2 4 6 8 8", suits=Suits.FLUSH)
    with pytest.raises(CribbageError, match="starter cannot stand in"):
        exercise.name_combination(Kind.FLUSH, (0, 1, 2, 4))


@pytest.mark.parametrize("position", [0, 1])
def test_either_jack_may_be_nobs_where_the_starter_has_no_suit(position):
    exercise = start_exercise("JH JD 2 4 7", suits=Suits.NOBS)
    assert exercise.name_combination(Kind.NOBS, (position,)).points == 1


def test_every_hand_of_ranks_alone_can_be_counted_in_a_random_order():
    rng = random.Random(0)
    for ranks in list_rank_sets(5):
        cards = [RankOnly(Rank(rank)) for rank in rng.sample(ranks, 5)]
        show = count_show(cards[:4], cards[4])
        finds = list(find_everything(CountExercise.of(show)).finds)
        rng.shuffle(finds)
        exercise = CountExercise.of(show).with_finds(finds)
        assert exercise.points == show.total
        assert exercise.missed == []


@pytest.mark.parametrize("game", COUNTED_GAMES)
def test_naming_every_set_of_cards_as_every_kind_gives_the_true_total(game):
    rng = random.Random(game)
    # These cards often make pairs, flushes and nobs.
    pack = [card for card in DECK if card.suit == 0 or card.rank in (4, 5, 6, 11)]
    for _ in range(60):
        crib = rng.random() < 0.3
        *hand, starter = dealt = rng.sample(pack, GAMES[game].cards_held(crib) + 1)
        (suits,) = possible_suits(tuple(hand), starter)
        cards = [card if rng.random() < 0.2 else RankOnly(card.rank) for card in dealt]
        show = count_show(cards[:-1], cards[-1], crib=crib, suits=suits, game=game)
        attempts = [
            (kind, positions)
            for kind in SHOW_KINDS
            for size in range(1, len(cards) + 1)
            for positions in combinations(range(len(cards)), size)
        ]
        rng.shuffle(attempts)
        exercise = CountExercise.of(show)
        for kind, positions in attempts:
            with suppress(NotACombinationError):
                exercise = exercise.name_combination(kind, positions)
        assert exercise.points == count_by_brute_force(hand, starter, crib)
        assert exercise.finds_left == []
