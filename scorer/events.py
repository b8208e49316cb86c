"""A game is a list of these events. docs/formats.md says how each is saved."""

from dataclasses import dataclass

from scorer.cards import AnyCard
from scorer.deal import Step
from scorer.muggins import NO_CLAIM, Claim
from scorer.suits import Suits

# A `Score` is for one of these. "direct" points are pegged by hand, outside any step of the deal.
REASONS = ("heels", "play", "hand", "crib", "direct")


@dataclass(frozen=True)
class Cut:
    """The starter is turned up."""

    card: AnyCard


@dataclass(frozen=True)
class Lay:
    """The player whose turn it is lays a card in the play."""

    card: AnyCard
    claim: Claim = NO_CLAIM
    # These are goes that nobody entered, which passed the turn on without ending the count.
    goes_before: int = 0


@dataclass(frozen=True)
class Go:
    """The player whose turn it is cannot lay a card. `Play.go` scores it.

    To claim anything for the go, even 0, is to say that nobody can lay a card.
    """

    claim: Claim = NO_CLAIM
    implied: bool = False  # An implied go follows from the next event, and is undone with it.
    # Games saved by cribsnap 0.2.0 may play on after a claim of 0, which then passed one turn.
    may_play_on: bool = False


@dataclass(frozen=True)
class ShowCards:
    """The next hand or the crib is counted. Without `cards`, they are those laid in the play."""

    cards: tuple[AnyCard, ...] = ()
    starter: AnyCard | None = None  # It is given here if the cut left out the card or its suit.
    suits: Suits | None = None
    claim: Claim = NO_CLAIM
    unchecked: bool = False  # The players vouch for these cards against the rest of the deal.
    suits_of: tuple[AnyCard, ...] = ()  # `suits` was said of these cards, the starter last.


@dataclass(frozen=True)
class Score:
    """A player pegs a plain number. With a claim, `points` is the true count to judge it by."""

    player: int
    reason: str
    points: int
    claim: Claim = NO_CLAIM
    replaces: int | None = None  # This is the number of a score to take back first.
    cards: tuple[AnyCard, ...] = ()  # The number was checked against these cards.
    starter: AnyCard | None = None
    suits: Suits | None = None
    crib: bool = False  # Those cards were counted as a crib.


@dataclass(frozen=True)
class Skip:
    """The deal moves past a step, with nothing more pegged for it."""

    step: Step | None = None  # A saved game may leave it out: see `unnamed_skips`.
    implied: bool = False  # An implied skip follows from the next event, and is undone with it.


CorrectableEvent = Cut | Lay | Go | ShowCards | Score | Skip


@dataclass(frozen=True)
class Correction:
    """An earlier event of this game was really `replacement`, or with None did not happen."""

    number: int
    replacement: CorrectableEvent | None


@dataclass(frozen=True)
class Misdeal:
    """The deal's points come off, and the same player deals again."""

    keeps_direct: bool = False  # The points that were pegged by hand during the deal stay.


@dataclass(frozen=True)
class NextDeal:
    """The deal passes left, whatever was still to count."""


@dataclass(frozen=True)
class NextGame:
    """The board is cleared for the match's next game."""


Event = CorrectableEvent | Correction | Misdeal | NextDeal | NextGame


def is_implied(event: Event) -> bool:
    """Return whether the event follows from the next one, and so is undone and redone with it."""
    return isinstance(event, Go | Skip) and event.implied
