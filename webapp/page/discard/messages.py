"""What a player can do on the Discard tab, besides entering cards."""

from dataclasses import dataclass

from webapp.page.messages import FormMessage, Message


@dataclass(frozen=True)
class SetDealer(Message):
    """Say whether the crib is the player's own."""

    dealer: bool


@dataclass(frozen=True)
class SetDealt(Message):
    """Say how many cards were dealt, which depends on the number of players."""

    size: int


@dataclass(frozen=True)
class OpenScore(Message):
    """Ask for the score."""


@dataclass(frozen=True)
class TypeScore(FormMessage):
    """Rank by the chance of winning from the two scores that were typed."""


@dataclass(frozen=True)
class SetByScore(Message):
    """Say whether to rank by the chance of winning the game on the board, or by points."""

    by_score: bool


@dataclass(frozen=True)
class SeeAll(Message):
    """List every discard, or only the best."""

    see_all: bool
