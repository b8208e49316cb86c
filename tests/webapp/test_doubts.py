import pytest
from hypothesis import given

from scorer import Card, count_show, parse_cards
from tests.support import distinct_cards
from vision import SeenCard
from webapp.counting.count import CountOptions, count_table
from webapp.counting.table import NO_BOX, Table


def find_questions(seen, starter, crib, extras=()):
    table = Table(tuple(s.card for s in seen), None, tuple(extras), tuple(seen))
    return count_table(
        table.with_starter(starter) if starter else table, CountOptions(crib)
    ).questions


def abouts(text, starter="last", crib=None, extras=""):
    """`5H/6H` is a card with a rival, and `5H!` a faint one."""
    seen = []
    for word in text.split():
        card, *rivals = parse_cards(word.strip("!").replace("/", " "))
        seen.append(SeenCard(card, 1, NO_BOX, rivals=tuple(rivals), faint="!" in word))
    known = seen[-1].card if starter == "last" else starter
    return [q.about for q in find_questions(seen, known, crib, parse_cards(extras))]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("2C 5H 6S 9D KC", {"starter": None}, []),
        ("2C 5H 6S JD KD", {"starter": None}, ["starter"]),
        ("2C 5H 6S JD KC", {"starter": None}, []),
        ("2H 5H 6H 9H KC", {}, ["crib"]),
        ("2H 5H 6H 9H KC", {"crib": False}, []),
        ("2H 5H 6H 9H KH", {"starter": None}, []),
        ("KC 2H 5H 6H 9H", {"starter": None}, ["starter", "crib"]),
        ("2C 5H/5D 6S 9D KC", {}, []),
        ("2C 5H/6H 6S 9D KC", {}, ["card"]),
        ("2C 5H 6S JD KC/KD", {}, ["card"]),
        ("2H/2D 5H 6D/6H 9H KC", {"crib": False}, ["card", "card"]),
        ("2C 5H! 6S 9D KC", {}, ["card"]),
        ("2C 5H 6S 9D KC", {"extras": "7H"}, ["card"]),
        ("2C 5H/6S 6S 9D KC", {}, []),
    ],
)
def test_only_doubts_that_could_change_the_total_are_asked(text, options, expected):
    assert abouts(text, **options) == expected


def test_two_doubts_that_matter_only_together_are_both_asked():
    assert abouts("2H 5H 6D/6H 9D/9H KC", crib=False) == ["card", "card"]


@given(distinct_cards(5))
def test_without_a_question_every_starter_and_the_crib_give_one_total(cards):
    totals = {
        count_show([c for c in cards if c != starter], starter, crib=crib).total
        for starter in cards
        for crib in (False, True)
    }
    assert bool(find_questions([SeenCard(card, 1, NO_BOX) for card in cards], None, None)) == (
        len(totals) > 1
    )


def test_a_card_question_offers_the_rivals():
    seen = [SeenCard(card, 1, NO_BOX) for card in parse_cards("2C 6S 9D KC")]
    seen.append(SeenCard(Card.parse("5H"), 1, NO_BOX, rivals=(Card.parse("6H"),)))
    (question,) = find_questions(seen, seen[0].card, False)
    assert (question.options, "5♥ or 6♥" in question.text) == (("5H", "6H"), True)
