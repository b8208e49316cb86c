"""What a player can do on the Discard tab, besides entering cards."""

from dataclasses import dataclass

from webapp.page.messages import Message


@dataclass(frozen=True)
class SetDealer(Message):
    """Say whether the crib is the player's own."""

    dealer: bool


@dataclass(frozen=True)
class SetDealt(Message):
    """Say how many cards were dealt, which depends on the number of players."""

    size: int


@dataclass(frozen=True)
class SetSkilled(Message):
    """Say whether to assume a good opponent, or random cards in the crib."""

    skilled: bool


@dataclass(frozen=True)
class SetByScore(Message):
    """Say whether to rank by the chance of winning the game on the board, or by points."""

    by_score: bool


@dataclass(frozen=True)
class SeeAll(Message):
    """List every discard, or only the best."""

    see_all: bool
