"""What a player can do on the Count tab, besides entering cards."""

from dataclasses import dataclass

from scorer.suits import Suits
from webapp.page.messages import Message


@dataclass(frozen=True)
class SetClaimsFirst(Message):
    """Say whether each total stays hidden until the claim is in."""

    on: bool


@dataclass(frozen=True)
class LearnHand(Message):
    """Have the player count this one hand."""


@dataclass(frozen=True)
class SetLearning(Message):
    """Say whether the player counts each hand before its total shows."""

    on: bool


@dataclass(frozen=True)
class SetPlay(Message):
    """Say that the cards are those of the play."""


@dataclass(frozen=True)
class SetGo(Message):
    """Say whether the last card laid takes the point for a go."""

    on: bool


@dataclass(frozen=True)
class ConfirmOrder(Message):
    """Say that the cards of the play were laid in the order shown."""


@dataclass(frozen=True)
class SetLaying(Message):
    """Bring up the keys for more cards of the play, or put them away."""

    on: bool


@dataclass(frozen=True)
class SetCrib(Message):
    """Say whether the cards are the crib or a hand."""

    crib: bool


@dataclass(frozen=True)
class SetSuits(Message):
    """Answer the question about suits or, with None, have it asked again."""

    suits: Suits | None


@dataclass(frozen=True)
class ConfirmStarter(Message):
    """Say whether the starter that came with a link is this deal's."""

    is_right: bool


@dataclass(frozen=True)
class OpenClaim(Message):
    """Hide the total, and ask what was claimed."""


@dataclass(frozen=True)
class NoClaim(Message):
    """Show this total with no claim against it."""


@dataclass(frozen=True)
class SetReallyNineteen(Message):
    """Say whether a claim of 19 meant 19, or nothing."""

    literal: bool


@dataclass(frozen=True)
class SetMuggins(Message):
    on: bool


@dataclass(frozen=True)
class SetPenalty(Message):
    """Say whether an overclaim gives the opponent the excess."""

    on: bool


@dataclass(frozen=True)
class CheckCards(Message):
    """In Learn, show the cards so that one can be changed."""
