"""A table holds the cards to count or advise on, with what is still in doubt about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer import Card
from scorer.cards import DECK, AnyCard, require_distinct
from vision import SeenCard

MAX_RIVALS = 3  # A card with more rivals than this could be anything.
NO_BOX = (0, 0, 0, 0)  # A card that came from a link has no place in any photo.


@dataclass(frozen=True)
class Table:
    """The cards in front of the players, typed or read, and the reader's doubts about them.

    A "place" is a position in `cards`. Every change returns a new table, and raises
    RepeatedCardError if one pack could not hold the result.
    """

    cards: tuple[AnyCard, ...] = ()
    starter: int | None = None  # The starter's place, once it is settled.
    extras: tuple[Card, ...] = ()  # What the reader saw too weakly to list among the cards.
    seen: tuple[SeenCard, ...] = ()  # Matched to `cards` by card. A typed card has none.

    def __post_init__(self) -> None:
        require_distinct(self.cards)

    @classmethod
    def of(cls, cards: Sequence[AnyCard], starter: AnyCard | None = None) -> "Table":
        """Return a table of typed cards, with the starter after them if one is given."""
        if starter is None:
            return cls(tuple(cards))
        return cls((*cards, starter), starter=len(cards))

    @property
    def starter_card(self) -> AnyCard | None:
        """The starter itself, or None until it is settled."""
        return None if self.starter is None else self.cards[self.starter]

    def seen_at(self, place: int) -> SeenCard | None:
        """Return what the reader saw of the card at a place, or None if that card was typed."""
        return next((seen for seen in self.seen if seen.card == self.cards[place]), None)

    def is_doubtful(self, place: int) -> bool:
        """Tell whether the card at a place may be another card, or no card at all."""
        seen = self.seen_at(place)
        return seen is not None and seen.doubtful

    def is_rank_hidden(self, place: int) -> bool:
        """Tell whether the rank at a place was covered, so that the card there is only a guess."""
        seen = self.seen_at(place)
        if seen is None:
            return False
        # A link that release 0.2.0 wrote marks a hidden rank only by its many rivals of one suit.
        one_suit = all(rival.suit == seen.card.suit for rival in seen.rivals)
        return seen.rank_hidden or (one_suit and len(seen.rivals) > MAX_RIVALS)

    def candidates_for_hidden(self, place: int) -> tuple[Card, ...]:
        """Return every card that one with a hidden rank could be, the reader's guess first.

        Those are its rivals and the rest of its suit, less the cards that lie elsewhere on the
        table. Another guess at a hidden rank rules nothing out.
        """
        seen = self.seen_at(place)
        if seen is None:
            return ()
        elsewhere = {
            card
            for other_place, card in enumerate(self.cards)
            if other_place != place and not self.is_rank_hidden(other_place)
        }
        whole_suit = [card for card in DECK if card.suit == seen.card.suit]
        candidates = dict.fromkeys((seen.card, *seen.rivals, *whole_suit))
        return tuple(card for card in candidates if card not in elsewhere)

    def with_card(self, card: AnyCard, place: int | None = None) -> "Table":
        """Return the table with one more typed card, at `place` or else at the end."""
        if place is None:
            place = len(self.cards)
        starter = self.starter
        if starter is not None and starter >= place:
            starter += 1
        table = self._without_guess_of(card)
        cards = (*table.cards[:place], card, *table.cards[place:])
        return Table(cards, starter, self._extras_without(card), table.seen)

    def without(self, place: int) -> "Table":
        """Return the table without the card at a place. If it was the starter, there is none."""
        starter = None if self.starter == place else self.starter
        if starter is not None and starter > place:
            starter -= 1
        cards = self.cards[:place] + self.cards[place + 1 :]
        return Table(cards, starter, self.extras, self._with_seen_replaced(place, None))

    def with_confirmed_card(self, place: int, card: AnyCard) -> "Table":
        """Return the table once a player has said what the card at a place is.

        The card is no longer in doubt. It keeps its box, and a few runners-up in case the
        player was wrong. A rank alone keeps neither, since a SeenCard always has a suit.
        """
        seen, confirmed = self.seen_at(place), None
        if seen is not None and isinstance(card, Card):
            others = [c for c in dict.fromkeys((seen.card, *seen.runners_up)) if c != card]
            runners_up = tuple(others[:MAX_RIVALS])
            confirmed = SeenCard(
                card, 1, seen.box, runners_up, pose=seen.pose, outline=seen.outline
            )
        table = self if self.cards[place] == card else self._without_guess_of(card)
        table = table._with_card_replaced(place, card, confirmed)
        return replace(table, extras=self._extras_without(card))

    def with_starter(self, card: AnyCard) -> "Table":
        """Return the table with this card as its starter, adding the card if it is not there."""
        table = self if card in self.cards else self.with_card(card)
        places = [place for place, other in enumerate(table.cards) if other == card]
        return replace(table, starter=places[-1])

    def _without_guess_of(self, card: AnyCard) -> "Table":
        """Guess again at a hidden rank if the guess is this card, which is about to be named."""
        if card not in self.cards:
            return self
        place = self.cards.index(card)
        seen = self.seen_at(place)
        if seen is None or not self.is_rank_hidden(place):
            return self
        unused = [other for other in self.candidates_for_hidden(place) if other not in self.cards]
        if not unused:
            return self
        guess, *rivals = unused
        guessed_again = replace(seen, card=guess, rivals=tuple(rivals), rank_hidden=True)
        return self._with_card_replaced(place, guess, guessed_again)

    def _with_card_replaced(self, place: int, card: AnyCard, seen: SeenCard | None) -> "Table":
        cards = (*self.cards[:place], card, *self.cards[place + 1 :])
        return replace(self, cards=cards, seen=self._with_seen_replaced(place, seen))

    def _extras_without(self, card: AnyCard) -> tuple[Card, ...]:
        return tuple(extra for extra in self.extras if extra != card)

    def _with_seen_replaced(self, place: int, new: SeenCard | None) -> tuple[SeenCard, ...]:
        """Return `seen` with the entry for a place replaced by `new`, or dropped if it is None."""
        entries = (new if seen.card == self.cards[place] else seen for seen in self.seen)
        return tuple(seen for seen in entries if seen is not None)
