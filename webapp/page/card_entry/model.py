"""The cards entered so far, and how the player is getting on with them."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorer import Card, Rank
from scorer.cards import AnyCard
from webapp.counting.photos import ExpectedCards
from webapp.counting.table import Table

MAX_SIZE = 7
MAX_OTHER_HANDS = 4
PHOTO_WIDTH = 1000  # boxes and heights are in thousandths of the photo's width


class Stage(StrEnum):
    KEYING = "keying"  # more cards are needed
    EDITING = "editing"  # one card is being changed
    CHOOSING = "choosing"  # there are too many, and the player picks those that count
    STARTER_IN_PHOTO = "starter-in-photo"  # one card of the photo may be the starter that was cut
    WHICH_SHOWN = "which-shown"  # a later photo was for one card, and does not say which
    COMPLETE = "complete"


@dataclass(frozen=True)
class EntrySpec:
    """What a tab needs: so many cards in all, of which one may be the starter."""

    size: int
    has_starter: bool = True
    starter_is_cut: bool = False  # the game knows it already, so it cannot be changed here
    is_play: bool = False  # any number of cards will do, and their order counts

    def __post_init__(self) -> None:
        if not 0 < self.size <= MAX_SIZE:
            raise ValueError(f"No game needs {self.size} cards.")


PLAY = EntrySpec(1, has_starter=False, is_play=True)


@dataclass(frozen=True)
class EntryPhoto:
    """The photo that the cards came from. The browser keeps a small copy of it under `id`."""

    id: str
    height: int
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Edit:
    """A card that is being changed. If it has a suit, its new rank waits here for a suit too."""

    place: int
    new_rank: Rank | None = None


@dataclass(frozen=True)
class CardEntry:
    """The state of the component. A place is a position in `table.cards`."""

    spec: EntrySpec
    table: Table = field(default_factory=Table)
    photo: EntryPhoto | None = None
    last_keyed: int | None = None  # the card that a suit key is for
    gap: int | None = None  # A held card was removed here, so the next card is not the starter.
    edit: Edit | None = None
    chosen: tuple[int, ...] = ()  # These have been picked, where there are too many cards.
    all_cards: Table | None = None  # `table` was picked out from these cards.
    hands: tuple[Table, ...] = ()  # These are the groups of cards that lie together in the photo.
    possible_starter: int | None = None
    shown: Table | None = None  # These are the cards of a later photo, of which one is wanted.

    @property
    def missing(self) -> int:
        missing = self.spec.size - len(self.table.cards)
        return max(0, missing) if self.spec.is_play else missing

    @property
    def stage(self) -> Stage:
        if self.edit:
            return Stage.EDITING
        if self.shown:
            return Stage.WHICH_SHOWN
        if self.missing < 0:
            return Stage.CHOOSING
        if self.possible_starter is not None:
            return Stage.STARTER_IN_PHOTO
        if self.missing > 0 or self.awaits_suit:
            return Stage.KEYING
        return Stage.COMPLETE

    @property
    def is_complete(self) -> bool:
        return self.stage == Stage.COMPLETE

    @property
    def next_is_starter(self) -> bool:
        unsettled = self.spec.has_starter and self.table.starter is None
        return unsettled and self.missing == 1 and self.gap is None

    @property
    def awaits_suit(self) -> bool:
        """After the last rank, a player who has given suits so far will want to give one more."""
        if self.missing or self.last_keyed is None or self.spec.starter_is_cut or self.spec.is_play:
            return False
        if self.table.cards[self.last_keyed].suit is not None:
            return False
        return any(card.suit is not None for card in self.table.cards)

    @property
    def starter_place(self) -> int | None:
        """The place of the starter, or of the last card while that stands in for it."""
        if self.spec.has_starter and self.table.starter is None and self.missing == 0:
            return self.spec.size - 1
        return self.table.starter

    @property
    def cut(self) -> AnyCard | None:
        """The starter, where the game gave it."""
        return self.table.starter_card if self.spec.starter_is_cut else None

    @property
    def expected(self) -> ExpectedCards:
        """What the reader should expect in a photo of all the cards."""
        size, cut = self.spec.size, self.cut
        if isinstance(cut, Card):
            return ExpectedCards((size,), cut)
        # A starter that was cut as a rank alone need not be in the photo.
        sizes = (size, size - 1) if cut else (size,)
        return ExpectedCards(sizes, with_starter=self.spec.has_starter)

    def is_fixed(self, place: int) -> bool:
        return self.spec.starter_is_cut and place == self.table.starter

    def with_table(self, table: Table) -> "CardEntry":
        """Return the entry with these cards, and with nothing half done to them."""
        return CardEntry(self.spec, table, self.photo, all_cards=self.all_cards, hands=self.hands)

    def resized(self, size: int) -> "CardEntry":
        if size == self.spec.size:
            return self
        return CardEntry(replace(self.spec, size=size), self.table, self.photo)
