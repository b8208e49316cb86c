"""The state of the Game tab: a match, and a stack of screens.

The bottom of the stack is the screen for the deal's step. Any others were opened from it, and Back
takes them off again. Each screen holds only what is half entered on it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from scorer.cards import AnyCard
from scorer.events import Event
from scorer.game import Game
from scorer.match import Match
from webapp.page.card_entry.model import CardEntry
from webapp.page.game.dates import MatchDates
from webapp.page.stored import StoredTexts
from webapp.referee.notes import Notes


@dataclass(frozen=True)
class Screen:
    """The base of the Game tab's screens."""


@dataclass(frozen=True)
class NumberScreen(Screen):
    """The base of the screens that have the number pad."""

    digits: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class CardsScreen(Screen):
    """The base of the screens that take the cards of a hand or a crib."""

    entry: CardEntry = field(kw_only=True)
    previous: tuple[CardEntry, ...] = field(default=(), kw_only=True)  # These were replaced.


# The steps of a deal.


@dataclass(frozen=True)
class CutScreen(Screen):
    """It asks for the starter."""


@dataclass(frozen=True)
class PlayScreen(Screen):
    """It asks for each card of the play."""


@dataclass(frozen=True)
class PegPlayScreen(Screen):
    """It takes the play as plain numbers, with keys for each side."""


@dataclass(frozen=True)
class CountCardsScreen(CardsScreen, NumberScreen):
    """It takes the cards of the next count and then, under muggins, the claim."""

    # For each event that was added while these cards were being entered, such as a correction, this
    # has the cards as they stood. Undo can then take cards and events back in their true order.
    cards_at_events: tuple[str, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True)
class PlainCountScreen(NumberScreen):
    """It takes the next count as a plain number."""


@dataclass(frozen=True)
class WonScreen(Screen):
    """It says who has won the game."""


# Screens that are opened from a step.


@dataclass(frozen=True)
class OtherWaysScreen(Screen):
    """It offers other ways to take the step, or to leave it."""


@dataclass(frozen=True)
class PegPointsScreen(NumberScreen):
    """It takes a side's points in the play, where the side has no key for them."""

    side: int


@dataclass(frozen=True)
class PegByHandScreen(NumberScreen):
    """It takes points that belong to no step, such as a penalty."""

    side: int | None = None


@dataclass(frozen=True)
class AskScreen(Screen):
    """It asks what an event leaves open, before the event is pegged."""

    event: Event


# Screens about one entry of the log.


@dataclass(frozen=True)
class LogEntryScreen(Screen):
    """The base of the screens about the event with this `number`."""

    number: int


@dataclass(frozen=True)
class ScoreScreen(LogEntryScreen):
    """It shows where the points came from, and offers the corrections."""


@dataclass(frozen=True)
class ClaimScreen(LogEntryScreen, NumberScreen):
    """It asks what was claimed."""


@dataclass(frozen=True)
class TrueNumberScreen(LogEntryScreen, NumberScreen):
    """It asks what a plain number should have been."""


@dataclass(frozen=True)
class CorrectNumberScreen(LogEntryScreen, NumberScreen):
    """It puts a number right, or gives it to another side, with no penalty."""

    side: int


@dataclass(frozen=True)
class ChangeCardScreen(LogEntryScreen):
    """It asks for another card. For the starter, `cards` holds the rank while the suit is asked."""

    cards: tuple[AnyCard, ...] = ()


@dataclass(frozen=True)
class CheckCardsScreen(LogEntryScreen, CardsScreen):
    """It takes the cards to check a score against."""

    crib: bool


@dataclass(frozen=True)
class CheckPlayScreen(LogEntryScreen):
    """It takes the cards laid since the count was 0, to check a plain number against."""

    cards: tuple[AnyCard, ...] = ()


# Sheets, which cover the board.


@dataclass(frozen=True)
class MenuScreen(Screen):
    """It holds the settings, and the ways to the other sheets."""


@dataclass(frozen=True)
class LogScreen(Screen):
    """It lists what happened in one game of the match."""

    game_number: int


@dataclass(frozen=True)
class ResultsScreen(Screen):
    """It shows the standings, each game's score and the averages."""


@dataclass(frozen=True)
class SetupScreen(Screen):
    """It is the form for a new match, with the values so far."""

    values: Mapping[str, str]


@dataclass(frozen=True)
class AboutScreen(Screen):
    """It covers privacy, installing and the licence."""


# Screens about the matches that are kept. None of them touches the match on the board.


@dataclass(frozen=True)
class PagedScreen(Screen):
    """The base of the screens whose list may be too long for one page."""

    page: int = 0


@dataclass(frozen=True)
class MatchesScreen(PagedScreen):
    """It lists the matches."""


@dataclass(frozen=True)
class RecordsScreen(PagedScreen):
    """It shows the lasting record of each pair of names."""


@dataclass(frozen=True)
class StoredMatchScreen(Screen):
    """The base of the screens about the match that is stored under this `name`."""

    name: str


@dataclass(frozen=True)
class MatchScreen(StoredMatchScreen):
    """It shows the match's results, and offers to go on with it."""


@dataclass(frozen=True)
class StoredLogScreen(StoredMatchScreen):
    """It lists what happened in one game of the match."""

    game_number: int


@dataclass(frozen=True)
class ReviewScreen(StoredMatchScreen):
    """It shows where one finished game of the match was won and lost."""

    game_number: int


@dataclass(frozen=True)
class DeleteMatchScreen(StoredMatchScreen):
    """It asks whether the match is really to be deleted."""


@dataclass(frozen=True)
class DeleteDamagedScreen(Screen):
    """It asks whether the matches that cannot be opened are really to be deleted."""


@dataclass(frozen=True)
class GameModel:
    """Before the first match, the stack starts with the setup form, and `match` is a blank."""

    match: Match
    screens: tuple[Screen, ...]
    board_only: bool = False
    speaks: bool = False
    camera_on: bool = False
    keys_are_up: bool = False  # While the camera is on, the keys are shown only when asked for.
    referee: Notes = field(default_factory=Notes)
    # A half-entered count that the game has moved past, by the number of events at that time.
    # Undoing back to there brings it up again.
    set_aside: tuple[int, Screen] | None = None
    damaged_text: str = ""  # What the browser keeps as the game, where it cannot be opened.
    match_id: str = ""  # It stays with the match in every file and on every phone.
    dates: MatchDates = field(default_factory=MatchDates)
    # These two come with each request, so that `update` needs no storage and no clock.
    stored: StoredTexts = field(default_factory=StoredTexts, compare=False, repr=False)
    now: datetime = field(default=datetime.fromtimestamp(0, UTC), compare=False)

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def screen(self) -> Screen:
        """The screen that is showing."""
        return self.screens[-1]

    @property
    def has_match(self) -> bool:
        return not isinstance(self.screens[0], SetupScreen)

    @property
    def is_on_step(self) -> bool:
        """Whether the deal's step is showing, with nothing opened over it."""
        return len(self.screens) == 1

    def push(self, screen: Screen) -> "GameModel":
        return replace(self, screens=(*self.screens, screen))

    def pop(self) -> "GameModel":
        return replace(self, screens=self.screens[:-1])

    def with_screen(self, screen: Screen) -> "GameModel":
        """Return the model with this in place of the screen that is showing."""
        return self.pop().push(screen)

    def back_on_step(self) -> "GameModel":
        return replace(self, screens=self.screens[:1])
