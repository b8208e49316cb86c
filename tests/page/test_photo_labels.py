"""The names that are drawn on a photo."""

from dataclasses import replace
from itertools import combinations, product

import pytest

from scorer.cards import DECK
from tests.support import SAMPLE, seen
from webapp.page.photo_labels import place_labels
from webapp.page.photo_scene import photo_scene

WIDTH = 1000


def overlaps(first, second):
    across = first[0] < second[2] and second[0] < first[2]
    return across and first[1] < second[3] and second[1] < first[3]


def fan(count, left, top):
    """Make cards whose indexes nearly touch, as in a hand that is held tightly."""
    boxes = [
        (left + 28 * n, top + 3 * n, left + 28 * n + 24, top + 3 * n + 50) for n in range(count)
    ]
    return [replace(seen(str(card)), box=box) for card, box in zip(DECK, boxes, strict=False)]


@pytest.fixture(params=product((5, 7, 13), (0, 300, 630), (0, 200, 470), (562, 1333)), ids=str)
def photo(request):
    """Give a fan's cards, their labels' boxes, and the height of the photo."""
    count, left, top, height = request.param
    cards = fan(count, left, top)
    return cards, [label.box for label in place_labels(cards, WIDTH, height)], height


def test_labels_lie_in_the_photo_and_cover_nothing(photo):
    cards, labels, height = photo
    assert len(labels) == len(cards)
    assert [pair for pair in combinations(labels, 2) if overlaps(*pair)] == []
    assert [box for box, card in product(labels, cards) if overlaps(box, card.box)] == []
    assert [box for box in labels if min(box) < 0 or box[2] > WIDTH or box[3] > height] == []


def test_each_card_of_a_counted_photo_has_a_label(counted):
    named = [str(label.seen.card) for label in counted.reload().view.values["cards"].scene.labels]
    assert named == ["4C", "5H", "6S", "JD", "5D"]


def test_a_covered_card_is_lit_without_the_cards_that_lie_over_it(reader):
    reading = reader.read(SAMPLE)
    scene = photo_scene(reading.cards, reading.width, reading.height, is_whole=False)
    covers = {str(spot.seen.card): len(spot.covers) for spot in scene.spots}
    assert covers == {"4C": 3, "5H": 2, "6S": 1, "JD": 0, "5D": 0}
