"""What a player can do to the cards. A place is a position among them."""

from dataclasses import dataclass

from scorer import Suit
from scorer.cards import AnyCard, RankOnly
from webapp.page.messages import FormMessage, Message


@dataclass(frozen=True)
class EntryMessage(Message):
    """The base of the messages that `update_entry` handles."""


@dataclass(frozen=True)
class KeyRank(EntryMessage):
    """Add a card of this rank, or give it to the card being changed."""

    card: RankOnly


@dataclass(frozen=True)
class KeySuit(EntryMessage):
    """Give a suit, or with None no suit, to the card just keyed or being changed."""

    suit: Suit | None


@dataclass(frozen=True)
class TypeCards(FormMessage, EntryMessage):
    """Add the cards that were typed as text."""


@dataclass(frozen=True)
class DeleteCard(EntryMessage):
    """Remove the last card."""


@dataclass(frozen=True)
class AddCard(EntryMessage):
    card: AnyCard


@dataclass(frozen=True)
class EditCard(EntryMessage):
    place: int


@dataclass(frozen=True)
class CancelEdit(EntryMessage):
    """Leave the card being changed as it was."""


@dataclass(frozen=True)
class SetCard(EntryMessage):
    """Say what a card is, which settles any doubt about it."""

    place: int
    card: AnyCard


@dataclass(frozen=True)
class RemoveCard(EntryMessage):
    place: int


@dataclass(frozen=True)
class SetStarter(EntryMessage):
    place: int


@dataclass(frozen=True)
class NoOtherCards(EntryMessage):
    """Say that what the reader took for one more card is none."""


@dataclass(frozen=True)
class StarterInPhoto(EntryMessage):
    """Say whether the photo's card of the starter's rank is the starter."""

    is_starter: bool


@dataclass(frozen=True)
class PickShownCard(EntryMessage):
    """Say which card a later photo was meant to show or, with None, that it shows none."""

    place: int | None  # among that photo's cards


@dataclass(frozen=True)
class UseShownCards(EntryMessage):
    """Say that a later photo is of new cards."""


@dataclass(frozen=True)
class MoveCard(EntryMessage):
    """Put a card of the play at another place in the order."""

    place: int
    new_place: int


@dataclass(frozen=True)
class ReverseCards(EntryMessage):
    """Say that the cards of the play were laid from right to left."""


@dataclass(frozen=True)
class ChooseCard(EntryMessage):
    """Pick one of too many cards, or put it back."""

    place: int


@dataclass(frozen=True)
class ChooseHand(EntryMessage):
    """Pick one of the hands that lie together in the photo."""

    number: int


@dataclass(frozen=True)
class ChooseAgain(EntryMessage):
    """Go back to all the cards of the photo."""


# Count and Discard each work on one set of cards at a time, and handle these themselves.


@dataclass(frozen=True)
class OpenKeys(Message):
    """Start new cards, with the keys."""


@dataclass(frozen=True)
class StartWithRank(Message):
    """Start new cards, with a rank that was typed on a computer's keyboard."""

    card: RankOnly


@dataclass(frozen=True)
class OpenCamera(Message):
    """Start new cards, with the live camera."""


@dataclass(frozen=True)
class RestorePrevious(Message):
    """Bring back cards that were replaced. The latest of them are number 0."""

    number: int


@dataclass(frozen=True)
class OpenMenu(Message):
    """Show the tab's settings, such as the choice of five-card, six-card and seven-card."""


@dataclass(frozen=True)
class ChooseGame(Message):
    game: str
