"""What one Undo or Redo covers.

A correction can leave a score in doubt, and the players are asked about that at once. Each answer
is stored as one more correction. To the players it was all one change, so it is undone as one.
"""

from scorer import moves
from scorer.events import Correction
from scorer.match import Match


def _answers_a_correction(before: Match, event: object) -> bool:
    """Say whether this next event only answers a question that the last one, a correction, left."""
    events = before.record.events
    if not (isinstance(event, Correction) and events and isinstance(events[-1], Correction)):
        return False
    return moves.is_answer(event, before.game.entries[event.number])


def after_undo(match: Match) -> Match:
    before = Match(match.record.after_undo())
    while _answers_a_correction(before, before.record.undone[0]):
        before = Match(before.record.after_undo())
    return before


def after_redo(match: Match) -> Match:
    after = Match(match.record.after_redo())
    while after.record.undone and _answers_a_correction(after, after.record.undone[0]):
        after = Match(after.record.after_redo())
    return after
