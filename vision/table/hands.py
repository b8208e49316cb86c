"""This module finds the hands in a reading, and their starter.

It finds the rows and fans of the right size, pairs each with a starter, and says whether the
photographer clearly meant the one nearest the centre.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer import Card
from vision.reading import Reading, SeenCard
from vision.table.layout import MAX_SPACING, CardLine, distance

# A hand is clearly the one meant when all other cards are this far off centre, and further off than
# the hand by the margin. The scale runs from 0 at the picture's centre to 1 at its edge.
_MIN_BACKGROUND_OFFSET = 0.6
_MIN_BACKGROUND_MARGIN = 0.2
_MAX_STARTERS_PER_HAND = 2

Cards = tuple[SeenCard, ...]


@dataclass(frozen=True)
class HandChoices:
    """These are the hands that a reading could be meant to show."""

    choices: tuple[Reading, ...] = ()  # each with one hand and its starter, the likeliest first
    unambiguous: bool = False  # the first choice is clearly the one meant


def find_starter(cards: Sequence[SeenCard]) -> SeenCard | None:
    """Return the card that lies apart from a row or fan of all the rest, if exactly one does."""
    hands = _find_rows_and_fans(cards, len(cards) - 1)
    return _without(cards, hands[0])[0] if len(hands) == 1 else None


def find_hands(
    reading: Reading, held: int, *, with_starter: bool, cut: Card | None = None
) -> HandChoices:
    """Find the hands of `held` cards in a reading, each with a starter if `with_starter` is set.

    `cut` is the starter if it is already known, and then no other is looked for.
    """
    known_starter = next((seen for seen in reading.cards if seen.card == cut), None)
    cards = [seen for seen in reading.cards if seen is not known_starter]
    hands = _find_rows_and_fans(cards, held)
    if not hands:
        return HandChoices()
    hands.sort(key=lambda hand: _offset_from_centre(hand, reading))
    loose_cards = _without(cards, [seen for hand in hands for seen in hand])
    if with_starter and not cut and loose_cards:
        return _pair_with_starters(reading, hands, loose_cards)
    choices = tuple(_restrict_reading(reading, hand, known_starter) for hand in hands)
    return HandChoices(choices, _first_hand_stands_out(reading, hands, loose_cards))


def _pair_with_starters(
    reading: Reading, hands: list[Cards], loose_cards: list[SeenCard]
) -> HandChoices:
    """Give each hand the one card that lies alone, or failing that its nearest loose cards."""
    lone_cards = [cluster[0] for cluster in _cluster(loose_cards) if len(cluster) == 1]
    if len(lone_cards) != 1:
        choices = tuple(
            _restrict_reading(reading, hand, starter)
            for hand in hands
            for starter in _nearest_first(loose_cards, hand)[:_MAX_STARTERS_PER_HAND]
        )
        return HandChoices(choices)

    (starter,) = lone_cards
    choices = tuple(_restrict_reading(reading, hand, starter) for hand in hands)
    stands_out = _first_hand_stands_out(reading, hands, _without(loose_cards, lone_cards))
    starter_is_nearest = _nearest_first(loose_cards, hands[0])[0] is starter
    return HandChoices(choices, stands_out and starter_is_nearest)


def _distance_to_nearest(seen: SeenCard, cards: Sequence[SeenCard]) -> float:
    return min(distance(seen.pose, other.pose) for other in cards)


def _nearest_first(cards: Sequence[SeenCard], hand: Sequence[SeenCard]) -> list[SeenCard]:
    return sorted(cards, key=lambda seen: _distance_to_nearest(seen, hand))


def _without(cards: Sequence[SeenCard], excluded: Sequence[SeenCard]) -> list[SeenCard]:
    return [seen for seen in cards if seen not in excluded]


def _find_rows_and_fans(cards: Sequence[SeenCard], size: int) -> list[Cards]:
    """Return every orderly row or fan of `size` cards that lies apart from all the other cards."""
    if len(cards) < size:
        return []
    hands = []
    for seed in cards:
        members = [seed]
        while len(members) < size:
            members.append(_nearest_first(_without(cards, members), members)[0])
        line = CardLine(members)
        if line.is_orderly and all(line.excludes(seen) for seen in _without(cards, members)):
            hand = tuple(seen for seen in cards if seen in members)
            if hand not in hands:
                hands.append(hand)
    return hands


def _cluster(cards: Sequence[SeenCard]) -> list[Cards]:
    """Split cards into clusters of near neighbours, by single linkage."""
    clusters: list[Cards] = []
    for seen in cards:
        nearby = [each for each in clusters if _distance_to_nearest(seen, each) < MAX_SPACING]
        merged = (seen, *(member for cluster in nearby for member in cluster))
        clusters = [cluster for cluster in clusters if cluster not in nearby]
        clusters.append(merged)
    return clusters


def _offset_from_centre(cards: Sequence[SeenCard], reading: Reading) -> float:
    """Return how far off centre the cards lie, from 0 at the picture's centre to 1 at its edge."""
    centroid = sum(seen.pose.centre for seen in cards) / len(cards)
    offset_x = abs(2 * centroid.real / reading.width - 1)
    offset_y = abs(2 * centroid.imag / reading.height - 1)
    return max(offset_x, offset_y)


def _restrict_reading(reading: Reading, hand: Cards, starter: SeenCard | None) -> Reading:
    """Return the reading with only this hand, its starter, and the weak detections near them."""
    cards = tuple(seen for seen in reading.cards if seen in hand or seen is starter)
    maybe = tuple(
        weak
        for weak in reading.maybe
        if any(abs(weak.pose.centre - seen.pose.centre) < seen.pose.height for seen in cards)
    )
    return replace(reading, cards=cards, maybe=maybe, starter=starter.card if starter else None)


def _first_hand_stands_out(
    reading: Reading, hands: Sequence[Cards], loose_cards: Sequence[SeenCard]
) -> bool:
    """Return whether everything but the first hand lies at the edge of the picture.

    Loose cards count too. They may be the hand that was meant, with one of its cards unread.
    """
    first, *other_hands = hands
    min_offset = max(
        _MIN_BACKGROUND_OFFSET, _offset_from_centre(first, reading) + _MIN_BACKGROUND_MARGIN
    )
    background = [*other_hands, *_cluster(loose_cards)]
    return all(_offset_from_centre(cards, reading) > min_offset for cards in background)
