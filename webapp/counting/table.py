"""The cards to count or advise on, with what is still in doubt about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer import Card
from scorer.cards import AnyCard, require_distinct

MAX_RIVALS = 3  # a card with more than these could be anything


@dataclass(frozen=True)
class Slot:
    """A card, with what else it might be. A typed card has no doubts and no box."""

    card: AnyCard
    runners_up: tuple[Card, ...] = ()
    rivals: tuple[Card, ...] = ()
    faint: bool = False
    box: tuple[int, ...] = ()

    @property
    def doubtful(self) -> bool:
        return self.faint or bool(self.rivals)

    @property
    def rank_unread(self) -> bool:
        """Its suit was seen, and its rank could be almost any."""
        one_suit = all(rival.suit == self.card.suit for rival in self.rivals)
        return one_suit and len(self.rivals) > MAX_RIVALS

    def could_be(self, card: AnyCard | None) -> bool:
        return card in (self.card, *self.rivals) or (self.faint and card in self.runners_up)

    def confirmed_as(self, card: AnyCard) -> "Slot":
        was = [other for other in (self.card, *self.runners_up) if isinstance(other, Card)]
        others = tuple(other for other in dict.fromkeys(was) if other != card)
        return Slot(card, others[:MAX_RIVALS] if self.box else (), box=self.box)


@dataclass(frozen=True)
class Table:
    slots: tuple[Slot, ...] = ()
    starter: int | None = None  # a position in `slots`, where it is settled
    extras: tuple[Card, ...] = ()  # what may be cards too

    def __post_init__(self) -> None:
        require_distinct(self.cards)

    @classmethod
    def of(cls, cards: Sequence[AnyCard], starter: AnyCard | None = None) -> "Table":
        """These cards, and then the starter."""
        table = cls(tuple(map(Slot, cards)))
        return replace(table.with_card(starter), starter=len(cards)) if starter else table

    @property
    def cards(self) -> list[AnyCard]:
        return [slot.card for slot in self.slots]

    @property
    def starter_card(self) -> AnyCard | None:
        return None if self.starter is None else self.slots[self.starter].card

    def with_card(self, card: AnyCard, place: int | None = None) -> "Table":
        """`place` is for a table whose starter is not settled."""
        place = len(self.slots) if place is None else place
        slots = (*self.slots[:place], Slot(card), *self.slots[place:])
        return replace(self, slots=slots, extras=tuple(c for c in self.extras if c != card))

    def without(self, place: int) -> "Table":
        starter = None if self.starter == place else self.starter
        if starter is not None and starter > place:
            starter -= 1
        return replace(self, slots=self.slots[:place] + self.slots[place + 1 :], starter=starter)

    def with_confirmed_card(self, place: int, card: AnyCard) -> "Table":
        """The player has said what a card is, so it is no longer in doubt."""
        slots = (
            *self.slots[:place],
            self.slots[place].confirmed_as(card),
            *self.slots[place + 1 :],
        )
        return replace(self, slots=slots, extras=tuple(c for c in self.extras if c != card))

    def with_starter(self, card: AnyCard) -> "Table":
        """One of the cards as the starter, or else one more."""
        table = self if card in self.cards else self.with_card(card)
        return replace(table, starter=max(n for n, c in enumerate(table.cards) if c == card))
