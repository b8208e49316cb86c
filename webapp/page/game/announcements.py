"""What the last event did, in the words that the screen shows and the phone speaks."""

from dataclasses import dataclass

from scorer.call import play_call
from scorer.events import Correction, Go, Lay
from scorer.game import Game
from scorer.log import (
    LogEntry,
    entry_text,
    head_start_text,
    pegged_text,
    renege_text,
    scorer_name,
)


@dataclass(frozen=True)
class Announcement:
    text: str = ""
    call: str = ""  # What the player says, such as "Fifteen for two".
    renege: str = ""
    score: LogEntry | None = None  # The last score, if the last event made one.
    is_correction: bool = False

    @property
    def spoken(self) -> str:
        return " ".join(filter(None, (self.call, self.text, self.renege)))


def latest_announcement(game: Game) -> Announcement:
    if not game.entries:
        return Announcement(head_start_text(game))
    last = game.entries[max(game.entries)]
    is_correction = isinstance(last.event, Correction)
    if isinstance(last.event, Correction):
        last = game.entries[last.event.number]
    # To call only the count of a corrected card would not say what was changed.
    is_silent = is_correction and not (last.true_points or last.verdict)
    if isinstance(last.event, Lay | Go) and not (last.void_reason or is_silent):
        return _announce_play(game, last, is_correction)
    is_score = last.true_points is not None and not last.void_reason
    text = entry_text(last, game.seats)
    return Announcement(text, score=last if is_score else None, is_correction=is_correction)


def _announce_play(game: Game, last: LogEntry, is_correction: bool) -> Announcement:
    """Tell of a card or a go, and of any point for the go that the card implied."""
    told = [last]
    before = game.entries.get(last.number - 1)
    if before and isinstance(before.event, Go) and before.event.implied and before.peg:
        told.insert(0, before)
    scores = [entry for entry in told if entry.true_points or entry.verdict]
    text = " ".join(_score_sentence(game, entry) for entry in scores)
    call = ""
    if isinstance(last.event, Lay) and last.peg:
        call = play_call(last.peg.count, last.peg.combinations)
    elif not scores:
        text = entry_text(last, game.seats)
    renege = renege_text(last, game.seats)
    return Announcement(text, call, renege, scores[-1] if scores else None, is_correction)


def _score_sentence(game: Game, entry: LogEntry) -> str:
    pegged = pegged_text(entry, game.seats, with_reason=False)
    return f"{scorer_name(entry, game.seats)} {pegged}."


def undone_text(before: Game, after: Game) -> str:
    """Say what an Undo took back. Undoing a correction restores a score, and does not remove it."""
    if not before.entries:
        return "Undone: The next game."
    last = before.entries[max(before.entries)]
    if isinstance(last.event, Correction):
        return f"Undone: A correction. {pegs_moved(before, after)}"
    return f"Undone: {entry_text(last, before.seats)}"


def pegs_moved(before: Game, after: Game) -> str:
    """Say whose pegs a correction moved, since it can change scores that came after it."""
    sentences = [
        f"{new.name}: {old.front} to {new.front}."
        for old, new in zip(before.board.sides, after.board.sides, strict=True)
        if new.front != old.front
    ]
    return " ".join(sentences) or "No peg moves."
