"""The facts that a game is made of. docs/formats.md says how each is saved."""

from dataclasses import dataclass

from scorer.cards import AnyCard
from scorer.muggins import NO_CLAIM, Claim
from scorer.suits import Suits

REASONS = ("heels", "play", "hand", "crib", "direct")


@dataclass(frozen=True)
class Cut:
    card: AnyCard


@dataclass(frozen=True)
class Lay:
    card: AnyCard
    claim: Claim = NO_CLAIM
    goes_before: int = 0  # that nobody keyed, which passed the turn on without ending the count


@dataclass(frozen=True)
class Go:
    claim: Claim = NO_CLAIM
    implied: bool = False  # by the next event, and so undone with it


@dataclass(frozen=True)
class ShowCards:
    """The next hand or the crib. Without `cards`, it is those that were laid in the play."""

    cards: tuple[AnyCard, ...] = ()
    starter: AnyCard | None = None  # where the cut did not give it, or gave only its rank
    suits: Suits | None = None
    claim: Claim = NO_CLAIM
    unchecked: bool = False  # the players vouch for these cards against the rest of the deal
    suits_of: tuple[AnyCard, ...] = ()  # the cards that `suits` was said of, the starter last


@dataclass(frozen=True)
class Score:
    """A plain number. With a claim it is a verdict, and `points` is the true count."""

    player: int
    reason: str
    points: int
    claim: Claim = NO_CLAIM
    replaces: int | None = None  # the number of a score to take back first
    cards: tuple[AnyCard, ...] = ()  # that it was checked against, for the breakdown
    starter: AnyCard | None = None
    suits: Suits | None = None
    crib: bool = False  # those cards were counted as a crib


@dataclass(frozen=True)
class Skip:
    """The deal moves on a step, with nothing more pegged for this one."""

    implied: bool = False


CorrectableEvent = Cut | Lay | Go | ShowCards | Score | Skip


@dataclass(frozen=True)
class Correction:
    """An earlier fact of this game was really `fact`, or with None did not happen."""

    number: int
    replacement: CorrectableEvent | None


@dataclass(frozen=True)
class Misdeal:
    """The deal's points come off, and the same player deals again."""


@dataclass(frozen=True)
class NextDeal:
    """The deal passes left, whatever was still to count."""


@dataclass(frozen=True)
class NextGame:
    """The board is cleared for the match's next game."""


Event = CorrectableEvent | Correction | Misdeal | NextDeal | NextGame
