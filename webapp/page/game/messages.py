"""What a player can do on the Game tab, besides entering cards and numbers."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from scorer import Suit
from scorer.cards import RankOnly
from scorer.legal_moves import CorrectionKind
from vision.tracking.table import Table
from webapp.page.live.sent import parse_sent
from webapp.page.messages import FormMessage, Message
from webapp.page.request import Request

# The deal.


@dataclass(frozen=True)
class Cut(Message):
    card: RankOnly


@dataclass(frozen=True)
class Lay(Message):
    card: RankOnly


@dataclass(frozen=True)
class Go(Message):
    """Say that the player whose turn it is cannot play."""


@dataclass(frozen=True)
class Peg(Message):
    """Peg a side's points in the play."""

    side: int
    points: int


@dataclass(frozen=True)
class Heels(Message):
    """Peg his heels for the dealer."""


@dataclass(frozen=True)
class EndPlay(Message):
    """Go on to the show."""


@dataclass(frozen=True)
class CountCards(Message):
    """Count the cards on the screen, with no claim."""


@dataclass(frozen=True)
class Answer(Message):
    """Answer the question that an event is waiting on."""

    option: str


@dataclass(frozen=True)
class Skip(Message):
    """Move past the step."""


@dataclass(frozen=True)
class Misdeal(Message):
    """Take the deal's points off, and deal again."""


@dataclass(frozen=True)
class NextDeal(Message):
    """Pass the deal on, whatever is left to count."""


@dataclass(frozen=True)
class NextGame(Message):
    """Clear the board after a win."""


@dataclass(frozen=True)
class Undo(Message):
    """Take back the last card that was keyed or, with none, the last event."""

    works_on_any_screen: ClassVar[bool] = True


@dataclass(frozen=True)
class Redo(Message):
    works_on_any_screen: ClassVar[bool] = True


# Other ways to take a step.


@dataclass(frozen=True)
class OpenOtherWays(Message):
    """Show the other ways to take this step."""


@dataclass(frozen=True)
class UseNumbers(Message):
    """Take this step as plain numbers."""


@dataclass(frozen=True)
class UseCards(Message):
    """Take this step from its cards."""


@dataclass(frozen=True)
class PegMore(Message):
    """Ask for a side's points in the play on the number pad."""

    side: int


@dataclass(frozen=True)
class PegByHand(Message):
    """Ask for points that belong to no step."""


@dataclass(frozen=True)
class ChooseSide(Message):
    side: int


# Corrections. A `number` is that of an event.


@dataclass(frozen=True)
class OpenScore(Message):
    number: int


@dataclass(frozen=True)
class Correct(Message):
    """Start a correction of this kind, or make it if it needs nothing more."""

    number: int
    kind: CorrectionKind


@dataclass(frozen=True)
class Settle(Message):
    """Ask the question that leaves a score provisional."""

    number: int


@dataclass(frozen=True)
class NoClaim(Message):
    """Take the claim off a score."""


@dataclass(frozen=True)
class ChangeRank(Message):
    card: RankOnly


@dataclass(frozen=True)
class ChangeSuit(Message):
    """Give the starter's suit or, with None, leave it as a rank alone."""

    suit: Suit | None


@dataclass(frozen=True)
class AddToPile(Message):
    card: RankOnly


@dataclass(frozen=True)
class DeleteFromPile(Message):
    """Remove the last card of the play that is being checked."""


@dataclass(frozen=True)
class CountPile(Message):
    """Score the play that is being checked. `last` adds the point for a go."""

    last: bool


# Sheets and settings.


@dataclass(frozen=True)
class OpenMenu(Message):
    """Show the menu."""


@dataclass(frozen=True)
class OpenLog(Message):
    game_number: int


@dataclass(frozen=True)
class OpenResults(Message):
    """Show the results of the match."""


@dataclass(frozen=True)
class SetBoardOnly(Message):
    on: bool


@dataclass(frozen=True)
class SetMuggins(Message):
    on: bool


@dataclass(frozen=True)
class SetSpeech(Message):
    on: bool


# The camera.


@dataclass(frozen=True)
class SetCamera(Message):
    on: bool


@dataclass(frozen=True)
class ShowKeys(Message):
    """Show the step's keys while the camera is on, or go back to watching."""

    on: bool


@dataclass(frozen=True)
class CameraTable(Message):
    """The script sends the table's state whenever that changes."""

    works_on_any_screen: ClassVar[bool] = True
    table: Table = field(default=(), compare=False)

    def completed_from(self, request: Request) -> Message:
        return CameraTable(parse_sent(Table, request.form.get("seen", "")))


@dataclass(frozen=True)
class AnswerReferee(Message):
    """Answer the referee's question, with the option at this position."""

    option: int


# Matches.


@dataclass(frozen=True)
class OpenSetup(Message):
    """Show the form for a new match."""


@dataclass(frozen=True)
class Choose(FormMessage):
    """Make one choice on the form for a new match."""

    name: str
    value: str


@dataclass(frozen=True)
class MatchesMessage(Message):
    """The base of the messages about whole matches, which matches/update.py handles."""


@dataclass(frozen=True)
class StartMatch(MatchesMessage, FormMessage):
    """Start the match that the form describes."""


@dataclass(frozen=True)
class OpenFile(MatchesMessage):
    """Open a saved game or a backup that the player chose."""

    file: bytes = field(default=b"", compare=False, repr=False)

    def completed_from(self, request: Request) -> Message:
        return replace(self, file=request.file)


@dataclass(frozen=True)
class OpenMatches(MatchesMessage):
    """List the matches that are kept."""


@dataclass(frozen=True)
class OpenRecords(MatchesMessage):
    """Show the lasting record of each pair of names."""


@dataclass(frozen=True)
class TurnToPage(MatchesMessage):
    page: int


@dataclass(frozen=True)
class LookAtMatch(MatchesMessage):
    """Show the match that is stored under this name."""

    name: str


@dataclass(frozen=True)
class LookAtGame(MatchesMessage):
    """Show the log of one game of the match that is being looked at."""

    game_number: int


@dataclass(frozen=True)
class OpenReview(MatchesMessage):
    """Review a finished game of the match that is being looked at, or else of the board's."""

    game_number: int


@dataclass(frozen=True)
class GoOnWithMatch(MatchesMessage):
    """Put the match that is being looked at on the board."""


@dataclass(frozen=True)
class AskToDelete(MatchesMessage):
    """Ask whether to delete the match that is being looked at, or in the list the damaged ones."""


@dataclass(frozen=True)
class DeleteMatch(MatchesMessage):
    """Delete what was asked about."""
