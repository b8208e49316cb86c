"""Cards, and their notation as people type it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from scorer.errors import CardCountError, RepeatedCardError, UnknownCardError, quote
from scorer.spelling import RANK_LETTERS as RANK_LETTERS
from scorer.spelling import SUIT_LETTERS as SUIT_LETTERS
from scorer.spelling import spell_in_letters

SUIT_SYMBOLS = "♣♦♥♠"
MAX_CARD_VALUE = 10


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3


@dataclass(frozen=True, slots=True)
class RankOnly:
    """A card whose suit was not given. It has what a `Card` has, with None for the suit."""

    rank: Rank
    suit: None = None

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1]

    @property
    def value(self) -> int:
        return min(int(self.rank), MAX_CARD_VALUE)

    @property
    def label(self) -> str:
        return str(self).replace("T", "10")


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """One of the 52 cards. `str(card)` is its code, such as `TD`, and `Card.parse` reads it."""

    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        return _only(parse_cards(text), text)

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    @property
    def value(self) -> int:
        """What the card adds towards 15 and 31."""
        return min(int(self.rank), MAX_CARD_VALUE)

    @property
    def label(self) -> str:
        """The card as people see it: 10♦."""
        return RankOnly(self.rank).label + SUIT_SYMBOLS[self.suit]


AnyCard = Card | RankOnly
DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)

_CARD = re.compile(f"([{RANK_LETTERS}])([{SUIT_LETTERS}]?)")
_SomeCard = TypeVar("_SomeCard", bound=AnyCard)


def _parse(text: str | Iterable[str], suits_needed: bool) -> list[AnyCard]:
    cards: list[AnyCard] = []
    for word, letters in spell_in_letters(text if isinstance(text, str) else " ".join(text)):
        found = _CARD.findall(letters)
        if _CARD.sub("", letters) or (suits_needed and not all(suit for _, suit in found)):
            raise UnknownCardError(
                f"{quote(word)} is not a card. Give a rank (A, 2 to 10, J, Q or K) "
                "and then a suit (C, D, H or S), as in 5H or 10♦."
            )
        for rank_letter, suit in found:
            rank = Rank(RANK_LETTERS.index(rank_letter) + 1)
            cards.append(Card(rank, Suit(SUIT_LETTERS.index(suit))) if suit else RankOnly(rank))
    require_distinct(cards)
    return cards


def _only(cards: list[_SomeCard], text: str) -> _SomeCard:
    if len(cards) != 1:
        raise CardCountError(f"{quote(text)} should be one card, such as 5H.")
    return cards[0]


def parse_cards(text: str | Iterable[str]) -> list[Card]:
    """Read cards from one string or several, in any case, with letters, symbols or words."""
    return cards_with_suits(_parse(text, suits_needed=True))


def parse_any_cards(text: str | Iterable[str]) -> list[AnyCard]:
    """Like `parse_cards`, but a card may be a rank alone."""
    return _parse(text, suits_needed=False)


def parse_any_card(text: str) -> AnyCard:
    return _only(parse_any_cards(text), text)


def cards_with_suits(cards: Iterable[AnyCard]) -> list[Card]:
    return [card for card in cards if isinstance(card, Card)]


def may_be_same_card(first: AnyCard, second: AnyCard) -> bool:
    """Whether these may be two ways of naming one card."""
    suits = {first.suit, second.suit} - {None}
    return first.rank == second.rank and len(suits) < 2


def require_distinct(cards: Iterable[AnyCard]) -> None:
    """Refuse cards that one pack could not supply."""
    seen = set()
    ranks: Counter[Rank] = Counter()
    for card in cards:
        if card.suit is not None and card in seen:
            raise RepeatedCardError(
                f"{quote(str(card))} ({card.label}) is there twice, and a pack has only one. "
                "Change one of them."
            )
        seen.add(card)
        ranks[card.rank] += 1
        if ranks[card.rank] > len(Suit):
            raise RepeatedCardError(
                f"That makes a fifth {RankOnly(card.rank).label}, and a pack has only four. "
                "Change one of them."
            )


def codes(cards: Iterable[AnyCard]) -> list[str]:
    return [str(card) for card in cards]


def labels(cards: Iterable[AnyCard]) -> str:
    return " ".join(card.label for card in cards)


def card_count_error(need: str, cards: Iterable[AnyCard]) -> CardCountError:
    """The error for a list of the wrong length, quoting it."""
    given = codes(cards)
    if not given:
        return CardCountError(f"{need}, but no cards were given.")
    return CardCountError(f"{need}, but {quote(' '.join(given))} is {len(given)}.")
