"""An explanation is one legal deal that the tracks may show, built up a track at a time."""

from dataclasses import dataclass, field, replace

from scorer import Card
from scorer.cards import AnyCard, may_be_same_card
from scorer.deal import Deal
from scorer.events import Event
from vision.tracking.table import TrackedCard
from webapp.referee.notes import Role
from webapp.referee.places import Layout


@dataclass(frozen=True)
class Step:
    """A step gives one track its role, and says which events that calls for."""

    track: TrackedCard
    role: Role
    card: AnyCard | None = None  # This is what the track is taken to be.
    events: tuple[Event, ...] = field(default=(), compare=False)
    must_ask: bool = field(default=False, compare=False)  # Nothing is pegged from here unasked.


@dataclass(frozen=True)
class FaceUp:
    """This is a card that the deal has, with its suit and its track if the camera has seen them."""

    role: Role
    card: AnyCard
    track: TrackedCard | None = None

    def seen_as(self, track: TrackedCard) -> "FaceUp":
        is_named = not track.doubtful and may_be_same_card(self.card, track.card)
        return FaceUp(self.role, track.card if is_named else self.card, self.track or track)

    def may_be(self, name: Card) -> bool:
        """Say whether this card, if it lacks a suit, may be the one named."""
        if self.card.suit is not None or self.card.rank != name.rank:
            return False
        if self.track is None or self.track.card.rank != name.rank:  # The players named it.
            return True
        return name in (self.track.card, *self.track.rivals)


@dataclass(frozen=True)
class Explanation:
    cost: float
    deal: Deal  # It is never changed: a step changes a copy.
    layout: Layout
    cards: tuple[FaceUp, ...]
    waiting: tuple[TrackedCard, ...]  # These tracks have no role yet.
    steps: tuple[Step, ...] = ()
    ends_deal: bool = False  # The tracks that are still waiting are the next deal's.

    @property
    def is_complete(self) -> bool:
        return self.ends_deal or not self.waiting

    def after(self, step: Step, cost: float, *, keeps_track: bool = False) -> "Explanation":
        waiting = tuple(each for each in self.waiting if keeps_track or each is not step.track)
        return replace(self, cost=self.cost + cost, waiting=waiting, steps=(*self.steps, step))

    def with_card(self, card: FaceUp, deal: Deal) -> "Explanation":
        """Add the starter, or a card of the play, with the deal as that leaves it."""
        layout = self.layout.with_card(card.track, card.role.player) if card.track else self.layout
        return replace(self, deal=deal, layout=layout, cards=(*self.cards, card))

    def with_role(self, role: Role) -> list[FaceUp]:
        return [card for card in self.cards if card.role == role]
