"""Cards, and their notation as people type it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from scorer.errors import CardCountError, RepeatedCardError, UnknownCardError, quote

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"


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


_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\u200b\ufeff")
_CARD = re.compile(r"(10|[2-9ATJQK])([CDHS])")


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """One of the 52 cards. `str(card)` is its code, such as `TD`, and `Card.parse` reads it."""

    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        cards = parse_cards(text)
        if len(cards) != 1:
            raise CardCountError(f"{quote(text)} should be one card, such as 5H.")
        return cards[0]

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    @property
    def value(self) -> int:
        """What the card adds towards 15 and 31."""
        return min(int(self.rank), 10)

    @property
    def label(self) -> str:
        """The card as people see it: 10♦."""
        return str(self)[0].replace("T", "10") + "♣♦♥♠"[self.suit]


DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)


def parse_cards(text: str | Iterable[str]) -> list[Card]:
    """Read cards from one string or several, in any case, with letters or suit symbols."""
    joined = text if isinstance(text, str) else " ".join(text)
    cards = []
    for word in re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", joined)):
        plain = word.translate(_SYMBOLS).upper()
        if _CARD.sub("", plain):
            raise UnknownCardError(
                f"{quote(word)} is not a card. Give a rank (A, 2 to 10, J, Q or K) "
                "and then a suit (C, D, H or S), as in 5H or 10♦."
            )
        cards += [
            Card(Rank(RANK_LETTERS.index(rank.replace("10", "T")) + 1), Suit("CDHS".index(suit)))
            for rank, suit in _CARD.findall(plain)
        ]
    require_distinct(cards)
    return cards


def require_distinct(cards: Iterable[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise RepeatedCardError(
                f"{quote(str(card))} ({card.label}) is there twice, and a pack has only one. "
                "Change one of them."
            )
        seen.add(card)


def codes(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def wrong_number(need: str, cards: Iterable[Card]) -> CardCountError:
    """The error for a list of the wrong length, quoting it."""
    given = codes(cards)
    if not given:
        return CardCountError(f"{need}, but no cards were given.")
    return CardCountError(f"{need}, but {quote(' '.join(given))} is {len(given)}.")
