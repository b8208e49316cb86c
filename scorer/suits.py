"""This module finds the flush and nobs of a show, even where some cards are ranks alone."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import product

from scorer.cards import AnyCard, Card, Rank, Suit, may_be_same_card
from scorer.combinations import Combination, Kind, total_points

NOBS_POINTS = 1


class Suits(StrEnum):
    """Each case is one way that the suits can lie, which is all that a count needs of them."""

    PLAIN = "plain"
    NOBS = "nobs"  # There is nobs, and no flush.
    FLUSH = "flush"  # The held cards are of one suit, and the starter is not.
    FULL_FLUSH = "full-flush"  # The starter matches too, which makes any held jack nobs.


def is_nobs(held: Card, starter: Card) -> bool:
    return held.rank == Rank.JACK and held.suit == starter.suit


def _classify_suits(hand: Sequence[Card], starter: Card) -> Suits:
    if len({card.suit for card in hand}) == 1:
        return Suits.FULL_FLUSH if starter.suit == hand[0].suit else Suits.FLUSH
    return Suits.NOBS if any(is_nobs(card, starter) for card in hand) else Suits.PLAIN


@lru_cache(maxsize=1024)
def possible_suits(hand: tuple[AnyCard, ...], starter: AnyCard) -> tuple[Suits, ...]:
    """Return every way that the suits can lie, by trying each suit for each card without one."""
    starters = _possible_cards(starter)
    if all(card.suit is None for card in (*hand, starter)):
        starters = starters[:1]  # With no suit known, one is as good as another.
    cases = set()
    for suited_starter, *suited_hand in product(starters, *map(_possible_cards, hand)):
        is_from_one_pack = len({suited_starter, *suited_hand}) == len(hand) + 1
        if is_from_one_pack:
            cases.add(_classify_suits(suited_hand, suited_starter))
    return tuple(case for case in Suits if case in cases)


def _possible_cards(card: AnyCard) -> list[Card]:
    return [card] if isinstance(card, Card) else [Card(card.rank, suit) for suit in Suit]


def suit_combinations(
    case: Suits, hand: tuple[AnyCard, ...], starter: AnyCard, crib: bool
) -> list[Combination]:
    """List the flush and nobs that these cards score when their suits lie in this way."""
    scored = []
    if case == Suits.FULL_FLUSH:
        scored.append(Combination(Kind.FLUSH, (*hand, starter), len(hand) + 1))
    if case == Suits.FLUSH and not crib:
        scored.append(Combination(Kind.FLUSH, hand, len(hand)))
    if case in (Suits.NOBS, Suits.FULL_FLUSH):
        jacks = [card for card in hand if card.rank == Rank.JACK]
        if isinstance(starter, Card):
            nobs = Card(Rank.JACK, starter.suit)
            jacks = (
                [nobs]
                if nobs in jacks
                else [jack for jack in jacks if may_be_same_card(jack, nobs)]
            )
        if jacks:
            scored.append(Combination(Kind.NOBS, (jacks[0],), NOBS_POINTS))
    return scored


def suit_points(hand: tuple[Card, ...], starter: Card) -> int:
    """Return what the flush and nobs add to a hand that is not the crib."""
    return total_points(
        suit_combinations(_classify_suits(hand, starter), hand, starter, crib=False)
    )


def same_for_suits(before: Sequence[AnyCard], now: Sequence[AnyCard]) -> bool:
    """Return whether an answer about the suits of `before` still holds for `now`.

    Each is a hand followed by its starter.
    """
    *hand_before, starter_before = before
    *hand_now, starter_now = now
    same_starter_suit = starter_now.suit is not None and starter_now.suit == starter_before.suit
    return hand_now == hand_before and (starter_now == starter_before or same_starter_suit)
