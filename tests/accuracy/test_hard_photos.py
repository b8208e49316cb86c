"""These tests read photos that each stand for one kind of hard case."""

import pytest

from scorer import parse_cards
from tests.support import shared
from vision import CardReader


@pytest.fixture(scope="module")
def reader():
    return CardReader()


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("large-print-fan.jpg", "QD 5S TC 4H"),
        ("no-index-6C.jpg", "6C"),
        ("swedish-JH.jpg", "JH"),
    ],
)
def test_every_card_is_named(reader, name, cards):
    reading = reader.read(shared(f"faults/{name}"))
    assert {seen.card for seen in reading.cards} == set(parse_cards(cards))


def test_a_sliver_of_a_card_in_a_fan_raises_a_doubt(reader):
    assert not reader.read(shared("faults/six-dealt-one-hidden.jpg")).sure
