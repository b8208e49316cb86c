"""The state of the Practice tab."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorer.count_exercise import CountExercise
from scorer.solitaire import Solitaire, single_hand
from webapp.page.exercise import Attempt


class Screen(StrEnum):
    # The run decides which of these is showing.
    START = "start"
    LAY_AWAY = "lay_away"
    COUNT = "count"
    REVIEW = "review"
    OVER = "over"
    ONE_HAND = "one_hand"  # This stands apart from any run.
    # These are sheets, which lie over it.
    MENU = "menu"
    SCORING = "scoring"
    NEW_RUN = "new_run"


SHEETS = (Screen.MENU, Screen.SCORING, Screen.NEW_RUN)


@dataclass(frozen=True)
class Progress:
    """What the browser keeps. An attempt that is `done` is in the run already, and under review."""

    run: Solitaire | None = None
    attempt: Attempt = field(default_factory=Attempt)
    best: int | None = None
    missed: Counter[str] = field(default_factory=Counter)  # combinations, by kind

    @property
    def screen(self) -> Screen:
        if self.run is None:
            return Screen.START
        if self.attempt.done:
            return Screen.REVIEW
        if self.run.is_over:
            return Screen.OVER
        return Screen.LAY_AWAY if self.run.must_lay_away else Screen.COUNT

    @property
    def is_under_way(self) -> bool:
        return self.run is not None and not self.run.is_over

    @property
    def count_number(self) -> int:
        """The position in the run of the count on the screen, or of the next."""
        finished = len(self.run.counts) if self.run else 0
        return finished - 1 if self.attempt.done else finished

    @property
    def exercise(self) -> CountExercise:
        assert self.run is not None
        return self.run.tally(self.count_number, self.attempt.finds)

    @property
    def score(self) -> int:
        if self.run is None:
            return 0
        if self.screen == Screen.COUNT:
            return self.run.score + self.exercise.points
        return self.run.score

    def with_attempt(self, attempt: Attempt) -> "Progress":
        """Put a finished count into the run and the records at once, so that none is retried."""
        if not attempt.done:
            return replace(self, attempt=attempt)
        assert self.run is not None
        missed = Counter(str(combination.kind) for combination in self.exercise.missed)
        run = replace(self.run, counts=(*self.run.counts, attempt.finds))
        best = max(self.best or 0, run.score) if run.is_over else self.best
        return Progress(run, attempt, best, self.missed + missed)


@dataclass(frozen=True)
class OneHand:
    """A single hand for a beginner, which only the address keeps."""

    code: str
    attempt: Attempt = field(default_factory=Attempt)

    @property
    def exercise(self) -> CountExercise:
        return single_hand(self.code).with_finds(self.attempt.finds)


@dataclass(frozen=True)
class PracticeModel:
    progress: Progress = field(default_factory=Progress)
    sheets: tuple[Screen, ...] = ()  # the last is on top
    linked_deal: str = ""  # the code of a shared link that has not been taken up yet
    damaged_text: str = ""  # what the browser keeps, where it cannot be opened
    one_hand: OneHand | None = None

    @property
    def screen(self) -> Screen:
        if self.sheets:
            return self.sheets[-1]
        if self.one_hand:
            return Screen.ONE_HAND
        return Screen.START if self.linked_deal else self.progress.screen
