"""What suits add to a show, and what they could add where cards were given as ranks alone."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import product

from scorer.cards import AnyCard, Card, Rank, Suit, may_be_same_card
from scorer.combinations import Combination, Kind, total_points

NOBS_POINTS = 1


class Suits(StrEnum):
    """All that a count needs to know about suits."""

    PLAIN = "plain"
    NOBS = "nobs"  # and no flush
    FLUSH = "flush"  # of the held cards, without the starter
    FULL_FLUSH = "full-flush"  # with the starter, which makes any held jack nobs


def is_nobs(held: Card, starter: Card) -> bool:
    return held.rank == Rank.JACK and held.suit == starter.suit


def _case(hand: Sequence[Card], starter: Card) -> Suits:
    if len({card.suit for card in hand}) == 1:
        return Suits.FULL_FLUSH if starter.suit == hand[0].suit else Suits.FLUSH
    return Suits.NOBS if any(is_nobs(card, starter) for card in hand) else Suits.PLAIN


@lru_cache(maxsize=1024)
def possible_suits(hand: tuple[AnyCard, ...], starter: AnyCard) -> tuple[Suits, ...]:
    """Every way that the suits can lie, by trying each suit for each card that has none."""
    if isinstance(starter, Card):
        starters = [starter]
    elif any(card.suit is not None for card in hand):
        starters = [Card(starter.rank, suit) for suit in Suit]
    else:
        starters = [Card(starter.rank, Suit.CLUBS)]  # with no suit known, one is as good as another
    held = [[c] if isinstance(c, Card) else [Card(c.rank, suit) for suit in Suit] for c in hand]
    found = {
        _case(cards, turned)
        for turned, *cards in product(starters, *held)
        if len({turned, *cards}) > len(cards)
    }
    return tuple(case for case in Suits if case in found)


def suit_combinations(
    case: Suits, hand: tuple[AnyCard, ...], starter: AnyCard, crib: bool
) -> list[Combination]:
    found = []
    if case == Suits.FULL_FLUSH:
        found.append(Combination(Kind.FLUSH, (*hand, starter), len(hand) + 1))
    if case == Suits.FLUSH and not crib:
        found.append(Combination(Kind.FLUSH, hand, len(hand)))
    if case in (Suits.NOBS, Suits.FULL_FLUSH):
        jacks = [card for card in hand if card.rank == Rank.JACK]
        if isinstance(starter, Card):
            nobs = Card(Rank.JACK, starter.suit)
            jacks = [nobs] if nobs in jacks else [j for j in jacks if may_be_same_card(j, nobs)]
        found += [Combination(Kind.NOBS, (jack,), NOBS_POINTS) for jack in jacks[:1]]
    return found


def suit_points(hand: tuple[Card, ...], starter: Card) -> int:
    """What the suits add to a hand."""
    return total_points(suit_combinations(_case(hand, starter), hand, starter, crib=False))


def same_for_suits(before: Sequence[AnyCard], now: Sequence[AnyCard]) -> bool:
    """Whether what was said of the suits of one hand and its starter holds for the other."""
    same_starter = before[-1] == now[-1] or before[-1].suit == now[-1].suit is not None
    return same_starter and list(before[:-1]) == list(now[:-1])
