"""Refereeing a recorded film, where there is nobody to answer a question."""

from dataclasses import dataclass, field

from scorer import legal_moves
from scorer.events import NextGame
from scorer.match import Match
from vision.tracking.news import Cleared, Laid, News, Reread, TrackedCard
from webapp.counting.doubts import Question, suits_question
from webapp.referee.memory import Memory, apply_news, for_current_deal
from webapp.referee.outcomes import Choices, Ruling
from webapp.referee.rulings import decide

_PATIENCE_SECONDS = 5.0  # A question waits this long, since later frames may settle it.


@dataclass
class FilmedGame:
    """A game as a film shows it. Each question is noted, and given its likeliest answer."""

    match: Match
    questions: list[tuple[float, Question]] = field(default_factory=list)  # with their times
    _memory: Memory = field(default_factory=Memory)
    _asking_since: float | None = None

    def follow(self, seconds: float, news: list[News]) -> None:
        """Take in one frame's news."""
        for item in news:
            self._memory = apply_news(self._memory, self.match, item)
        if news or self._asking_since is not None:
            self._rule(seconds, is_last_frame=False)

    def finish(self, seconds: float) -> None:
        """Settle whatever is still open when the film ends."""
        self._rule(seconds, is_last_frame=True)
        game, memory = self.match.game, for_current_deal(self._memory, self.match)
        if game.board.winner is None and (memory.was_cleared or memory.new_cards):
            text = f"Some cards of the last {game.deal.step.name} were not seen."
            self.questions.append((seconds, Question("deal", text, ())))

    def _rule(self, seconds: float, is_last_frame: bool) -> None:
        while outcome := self._next_game() or decide(self.match, self._memory):
            if isinstance(outcome, Choices):
                if self._asking_since is None:
                    self._asking_since = seconds
                if seconds - self._asking_since < _PATIENCE_SECONDS and not is_last_frame:
                    return
                self.questions.append((self._asking_since, outcome.question))
                outcome = outcome.rulings[0]
            self._apply(outcome, seconds)
        self._asking_since = None

    def _next_game(self) -> Ruling | None:
        """After a win, start the next game when its first card comes on a cleared table."""
        has_next_starter = any(card.after_clearing for card in self._memory.new_cards)
        is_won = self.match.game.board.winner is not None and not self.match.winners
        return Ruling(self._memory, (NextGame(),)) if is_won and has_next_starter else None

    def _apply(self, ruling: Ruling, seconds: float) -> None:
        self._memory = ruling.memory
        for event in ruling.events:
            number = self.match.record.event_count
            self.match = legal_moves.preview(self.match, event)
            entry = self.match.game.entries.get(number)
            if entry and entry.show and entry.question == "suits":
                self.questions.append((seconds, suits_question(entry.show)))


@dataclass
class FilmedCards:
    """The cards that a film shows being laid, in order, for any card game."""

    cards: list[TrackedCard] = field(default_factory=list)
    _first_on_table: int = 0  # The cards before this position have been cleared away.

    def follow(self, seconds: float, news: list[News]) -> None:
        """Take in one frame's news. A card that is picked up and put back is listed once."""
        for item in news:
            match item:
                case Cleared():
                    self._first_on_table = len(self.cards)
                case Laid(card):
                    if all(card.card != other.card for other in self.cards[self._first_on_table :]):
                        self.cards.append(card)
                case Reread(card):
                    self.cards = [
                        card if other.track_id == card.track_id else other for other in self.cards
                    ]
