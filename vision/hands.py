"""Where more cards are in view than are wanted: which lie together, and which are plainly meant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer import Card
from vision.layout import MAX_SPACING, CardLine, distance
from vision.reading import Reading, SeenCard

# How far out cards lie, from 0 in the middle of the picture to 1 at its edge.
_AT_THE_EDGE = 0.6
_PLAINLY_NEARER = 0.2
_MAX_STARTERS = 2  # to offer with one hand

Cards = tuple[SeenCard, ...]


@dataclass(frozen=True)
class HandChoices:
    """Each is the reading with only that hand and its starter. The likeliest comes first."""

    choices: tuple[Reading, ...] = ()
    unambiguous: bool = False  # the first is the one meant


def _apart(seen: SeenCard, cards: Sequence[SeenCard]) -> float:
    return min(distance(seen.pose, other.pose) for other in cards)


def _without(cards: Sequence[SeenCard], these: Sequence[SeenCard]) -> list[SeenCard]:
    return [seen for seen in cards if seen not in these]


def _rows_and_fans(cards: Sequence[SeenCard], held: int) -> list[Cards]:
    found = []
    for first in cards:
        hand = [first]
        while len(hand) < held:
            hand.append(min(_without(cards, hand), key=lambda seen: _apart(seen, hand)))
        line = CardLine(hand)
        if line.is_orderly and all(map(line.excludes, _without(cards, hand))):
            found.append(tuple(seen for seen in cards if seen in hand))
    return list(dict.fromkeys(found))


def _heaps(cards: Sequence[SeenCard]) -> list[Cards]:
    heaps: list[Cards] = []
    for seen in cards:
        touching = [heap for heap in heaps if _apart(seen, heap) < MAX_SPACING]
        heaps = [heap for heap in heaps if heap not in touching] + [sum(touching, (seen,))]
    return heaps


def _how_far_out(cards: Sequence[SeenCard], reading: Reading) -> float:
    at = sum(seen.pose.centre for seen in cards) / len(cards)
    return max(abs(2 * at.real / reading.width - 1), abs(2 * at.imag / reading.height - 1))


def _only(reading: Reading, hand: Cards, starter: SeenCard | None) -> Reading:
    cards = tuple(seen for seen in reading.cards if seen in hand or seen is starter)
    near = [
        seen
        for seen in reading.maybe
        if any(abs(seen.pose.centre - other.pose.centre) < other.pose.height for other in cards)
    ]
    return replace(
        reading, cards=cards, maybe=tuple(near), starter=starter.card if starter else None
    )


def _is_plain(reading: Reading, hand: Cards, others: Sequence[Cards]) -> bool:
    """All else lies at the edge. A hand with a card unread must not lose to one that is whole."""
    least = max(_AT_THE_EDGE, _how_far_out(hand, reading) + _PLAINLY_NEARER)
    return all(_how_far_out(cards, reading) > least for cards in others)


def find_hands(
    reading: Reading, held: int, *, with_starter: bool, cut: Card | None = None
) -> HandChoices:
    """Hands of `held` cards. Where the starter was `cut` already, none is looked for."""
    turned = next((seen for seen in reading.cards if seen.card == cut), None)
    cards = [seen for seen in reading.cards if seen is not turned]
    hands = _rows_and_fans(cards, held) if len(cards) >= held else []
    if not hands:
        return HandChoices()
    hands.sort(key=lambda hand: _how_far_out(hand, reading))
    loose = _without(cards, sum(hands, ()))
    if cut or not with_starter or not loose:
        choices = tuple(_only(reading, hand, turned) for hand in hands)
        return HandChoices(choices, _is_plain(reading, hands[0], [*hands[1:], *_heaps(loose)]))

    def starters(hand: Cards) -> list[SeenCard]:
        return sorted(loose, key=lambda seen: _apart(seen, hand))[:_MAX_STARTERS]

    alone = [heap[0] for heap in _heaps(loose) if len(heap) == 1]
    if len(alone) != 1:
        return HandChoices(tuple(_only(reading, hand, s) for hand in hands for s in starters(hand)))
    plain = _is_plain(reading, hands[0], [*hands[1:], *_heaps(_without(loose, alone))])
    choices = tuple(_only(reading, hand, alone[0]) for hand in hands)
    return HandChoices(choices, plain and starters(hands[0])[0] is alone[0])
