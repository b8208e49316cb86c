"""This module defines the cards, and reads and writes their notation."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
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
    """A rank is numbered as in a run, where the ace is always low.

    >>> Rank.JACK == 11
    True
    """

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
    """A suit is numbered by its position in `SUIT_LETTERS` and `SUIT_SYMBOLS`.

    >>> Card.parse("5♥").suit is Suit.HEARTS
    True
    """

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3


@dataclass(frozen=True, slots=True)
class RankOnly:
    """This is a card whose suit was not given. It has a `Card`'s members, with None for `suit`."""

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
    """This is one of the 52 cards. `str(card)` is its code, such as `TD`, which `parse` reads.

    >>> card = Card(Rank.TEN, Suit.DIAMONDS)
    >>> str(card), card.label, card.value
    ('TD', '10♦', 10)
    """

    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read exactly one card, which must have a suit."""
        return _require_one(parse_suited_cards(text), text)

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    @property
    def value(self) -> int:
        """Return what the card adds towards 15 and 31."""
        return min(int(self.rank), MAX_CARD_VALUE)

    @property
    def label(self) -> str:
        """Return the card as people see it, such as 10♦."""
        return RankOnly(self.rank).label + SUIT_SYMBOLS[self.suit]


AnyCard = Card | RankOnly
CardLike = AnyCard | str | int  # A number is a rank from 2 to 10, or a `Rank`.
CardsLike = CardLike | Iterable[CardLike]
DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)

_CARD_CODE = re.compile(f"([{RANK_LETTERS}])([{SUIT_LETTERS}]?)")
_STARTER_MARK = re.compile(r"\b(?:cut|starter)\b(?: card\b)?(?: is\b)? ?[=:]?", re.IGNORECASE)
_CardType = TypeVar("_CardType", bound=AnyCard)


def as_text(cards: object) -> str:
    """Write out cards in any of the forms of `CardsLike`."""
    if not isinstance(cards, Iterable) or isinstance(cards, str | bytes | Mapping):
        cards = [cards]
    words = []
    for word in cards:
        if isinstance(word, bool) or not isinstance(word, str | int | AnyCard):
            raise UnknownCardError(
                f'{quote(repr(word))} is not a card. Write cards as text, as in "5H 10D J", '
                'or as a list, as in ["5H", "10D", "J"].'
            )
        words.append(str(RankOnly(word) if isinstance(word, Rank) else word))
    return " ".join(words)


def _parse_words(text: CardsLike, suits_needed: bool) -> list[AnyCard]:
    """Read cards from text, refusing a word that is no card and cards that no pack holds."""
    cards: list[AnyCard] = []
    for word, letters in spell_in_letters(as_text(text)):
        ranks_and_suits = _CARD_CODE.findall(letters)
        has_other_characters = bool(_CARD_CODE.sub("", letters))
        lacks_a_suit = not all(suit_letter for _, suit_letter in ranks_and_suits)
        if has_other_characters or (suits_needed and lacks_a_suit):
            raise UnknownCardError(
                f"{quote(word)} is not a card. Give a rank (A, 2 to 10, J, Q or K) "
                "and then a suit (C, D, H or S), as in 5H or 10♦."
            )
        for rank_letter, suit_letter in ranks_and_suits:
            rank = Rank(RANK_LETTERS.index(rank_letter) + 1)
            if suit_letter:
                cards.append(Card(rank, Suit(SUIT_LETTERS.index(suit_letter))))
            else:
                cards.append(RankOnly(rank))
    require_distinct(cards)
    return cards


def _require_one(cards: list[_CardType], text: CardLike) -> _CardType:
    if len(cards) != 1:
        raise CardCountError(f"{quote(text)} should be one card, such as 5H.")
    return cards[0]


def parse_cards(text: CardsLike) -> list[AnyCard]:
    """Read cards from a string or a list, in any case, with letters, symbols or words.

    A card may be a rank alone, whose `suit` is None.

    >>> [str(card) for card in parse_cards("10d 5♥, jack of spades, 4")]
    ['TD', '5H', 'JS', '4']
    """
    return _parse_words(text, suits_needed=False)


def parse_suited_cards(text: CardsLike) -> list[Card]:
    """Read cards as `parse_cards` does, but refuse a rank alone."""
    return cards_with_suits(_parse_words(text, suits_needed=True))


def as_cards(cards: CardsLike) -> tuple[AnyCard, ...]:
    """Read cards as `parse_cards` does, and at no cost if they are cards already."""
    if isinstance(cards, list | tuple) and all(isinstance(card, AnyCard) for card in cards):
        return tuple(cards)
    return tuple(parse_cards(cards))


def parse_count(text: CardsLike, starter: AnyCard | None = None) -> list[AnyCard]:
    """Read the cards of a count. One that follows "cut" or "starter" is put last.

    `starter` is one that was named apart from the text, which must then be the same.
    """
    whole_text = as_text(text)
    parts = _STARTER_MARK.split(whole_text, maxsplit=1)
    if len(parts) == 1:
        return parse_cards(whole_text)
    before, after = map(parse_cards, parts)
    cards = [*before, *after[1:], *after[:1]]
    if (
        not cards
        or (before and len(after) > 1)
        or (starter and not may_be_same_card(starter, cards[-1]))
    ):
        raise UnknownCardError(
            f"{quote(whole_text)} does not name one starter. Put it last, as in 9 10 J 6 cut 6."
        )
    require_distinct(cards)
    return cards


def parse_any_card(text: CardLike) -> AnyCard:
    """Read exactly one card, which may be a rank alone."""
    return text if isinstance(text, AnyCard) else _require_one(parse_cards(text), text)


def cards_with_suits(cards: Iterable[AnyCard]) -> list[Card]:
    """Return the cards whose suits are known."""
    return [card for card in cards if isinstance(card, Card)]


def may_be_same_card(first: AnyCard, second: AnyCard) -> bool:
    """Return whether these may be two ways of naming one card, as 5 and 5H may."""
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
    """Return the code of each card, such as "TD", for JSON and links."""
    return [str(card) for card in cards]


def labels(cards: Iterable[AnyCard]) -> str:
    """Return the cards as people see them, such as "10♦ 5♥"."""
    return " ".join(card.label for card in cards)


def card_count_error(need: str, cards: Iterable[AnyCard]) -> CardCountError:
    """Build the error for the wrong number of cards. `need` says how many there should be."""
    given = codes(cards)
    if not given:
        return CardCountError(f"{need}, but no cards were given.")
    return CardCountError(f"{need}, but {quote(' '.join(given))} is {len(given)}.")
