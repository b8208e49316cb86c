"""What one Undo or Redo covers.

A correction can leave a score in doubt, and the players are asked about that at once. Each answer
is stored as one more correction. To the players it was all one change, so it is undone as one.
"""

from scorer import moves
from scorer.events import Correction
from scorer.match import Match


def _answers_a_correction(before: Match, event: object) -> bool:
    """Say whether this next event and the last one, a correction, are a question and its answer."""
    events = before.record.events
    if not (isinstance(event, Correction) and events and isinstance(events[-1], Correction)):
        return False
    if event == moves.starter_correction(before.game, events[-1]):
        return True
    if events[-1].replacement is None:  # It may have taken off his heels, for a jack to peg again.
        by_hand = moves.heels_pegged_by_hand(Match(before.record.after_undo()).game, event)
        if by_hand and by_hand.number == events[-1].number:
            return True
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
