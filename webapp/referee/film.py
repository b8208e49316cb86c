"""Refereeing a recorded film, where there is nobody to answer a question."""

from dataclasses import dataclass, field
from math import inf

from scorer import Card
from scorer.events import NextGame
from scorer.match import Match
from vision.tracking.table import Table, TrackedCard
from webapp.counting.doubts import Question, suits_question
from webapp.referee.notes import Notes
from webapp.referee.questions import Choices
from webapp.referee.rulings import Ruling, decide

_PATIENCE_SECONDS = 5.0  # A question waits this long, since later frames may settle it.
_MOVING_SECONDS = 2.0  # A table that is bare for no longer was not cleared.


@dataclass(frozen=True)
class Doubt:
    """A question arose at this time, and the film was followed as if `guess` were its answer."""

    seconds: float
    question: Question
    guess: str = ""


@dataclass
class FilmedGame:
    """A game as a film shows it. Each question is noted, and given its likeliest answer."""

    match: Match
    doubts: list[Doubt] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    _asking_since: float | None = None

    def follow(self, seconds: float, table: Table | None) -> None:
        """Take in one frame, with the table if that has changed."""
        if table is not None:
            self.notes = self.notes.with_table(table)
        if table is not None or self._asking_since is not None:
            self._guess_after(_PATIENCE_SECONDS, seconds)

    def finish(self, seconds: float) -> None:
        """Settle whatever is still open when the film ends."""
        self._guess_after(0, seconds)
        game = self.match.game
        if game.board.winner is None and game.entries_this_deal and not self.notes.table:
            text = f"Some cards of the last {game.deal.step.name} were not seen."
            self.doubts.append(Doubt(seconds, Question("deal", text, ())))

    def _guess_after(self, patience: float, seconds: float) -> None:
        while choices := self.rule(seconds):
            if self._asking_since is None:
                self._asking_since = seconds
            if seconds - self._asking_since < patience:
                return
            options = zip(choices.question.options, choices.answers, strict=True)
            guess, answers = next(option for option in options if option[1])
            self.doubts.append(Doubt(self._asking_since, choices.question, guess))
            self.notes = self.notes.with_answers(*answers)
        self._asking_since = None

    def rule(self, seconds: float) -> Choices | None:
        """Carry out the referee's rulings until there are none, and return any question."""
        while True:
            decision = decide(self.match, self.notes)
            self.notes = decision.notes
            if decision.ruling:
                self._apply(decision.ruling, seconds)
            elif self._has_next_game_begun():
                self.match = self.match.after(NextGame())
            else:
                return decision.choices

    def _has_next_game_begun(self) -> bool:
        if self.match.game.board.winner is None or self.match.winners:
            return False
        return any(each.track_id > self.notes.deals[-1].last_track_id for each in self.notes.table)

    def _apply(self, ruling: Ruling, seconds: float) -> None:
        self.notes, self.match = ruling.notes, ruling.match
        entry = self.match.game.entries.get(self.match.record.event_count - 1)
        if ruling.events and entry and entry.show and entry.question == "suits":
            self.doubts.append(Doubt(seconds, suits_question(entry.show)))


@dataclass
class FilmedCards:
    """The cards that a film shows being laid, for any card game."""

    _tracks: dict[int, TrackedCard] = field(default_factory=dict)

    def follow(self, seconds: float, table: Table | None) -> None:
        self._tracks |= {track.track_id: track for track in table or ()}

    @property
    def cards(self) -> list[TrackedCard]:
        """List them in order. One that is moved is listed again only after the table was bare."""
        listed, names, bare_from = [], set[Card](), -inf
        for track in sorted(self._tracks.values(), key=lambda each: (each.came, each.track_id)):
            if track.came - bare_from > _MOVING_SECONDS:
                names = set()
            if track.card not in names:
                listed.append(track)
            names.add(track.card)
            bare_from = max(bare_from, inf if track.left is None else track.left)
        return listed
