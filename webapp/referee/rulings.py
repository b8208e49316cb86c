"""`decide` says what the cards on the table mean for the game.

Only what all the likely explanations agree on is pegged, and it stays while any of them has it.
Where they part, the players are asked.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TypeVar

from scorer import CribbageError, legal_moves
from scorer.events import Event, Go, Lay, NextDeal, ShowCards
from scorer.match import Match
from vision.tracking.table import TrackedCard
from webapp.referee.counts import count_events
from webapp.referee.explanation import Explanation, Step
from webapp.referee.notes import DealNote, Kind, Made, Notes, Role
from webapp.referee.opening import Opening, find_opening
from webapp.referee.places import Layout
from webapp.referee.questions import Choices, ask_about
from webapp.referee.search import likely_explanations

Item = TypeVar("Item")


@dataclass(frozen=True)
class Ruling:
    """Take back the game's last few events, add these, keep these notes, and decide again.

    The events are those of one card or one count, so that each can be called or asked about.
    """

    notes: Notes
    match: Match  # This is the result, supposing that nothing about a count need be asked.
    taken_back: int = 0
    events: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Decision:
    notes: Notes  # Keep these, unless the ruling is carried out.
    ruling: Ruling | None = None
    choices: Choices | None = None  # There is no question while there is a ruling.


@dataclass(frozen=True)
class _Wanted:
    """An explanation calls for this event, because of these tracks."""

    event: Event
    track_ids: tuple[int, ...] = ()


def without_last(match: Match, count: int) -> Match:
    """Return the match without its last few events, which cannot then be redone."""
    if not count:
        return match
    return Match(replace(match.record, events=match.record.events[:-count], undone=()))


def decide(match: Match, notes: Notes) -> Decision:
    opening = find_opening(match, notes)
    if match.game.board.winner is not None and not _is_win_open(opening):
        return Decision(notes.with_deal(_note_of_won_deal(opening)))
    pegged = match.record.events[len(opening.match.record.events) :]

    def events_lost(explanation: Explanation) -> int:
        events = [each.event for each in _wanted_events(explanation)]
        return len(pegged) - _common_length(events, pegged)

    explanations = sorted(likely_explanations(opening), key=events_lost)
    wanted = [_wanted_events(explanation) for explanation in explanations]
    events = [[each.event for each in one] for one in wanted]
    agreed = min(_common_length(events[0], other) for other in events)
    notes = notes.with_deal(_note_of_deal(opening, explanations))
    kept = max(agreed, _common_length(events[0], pegged))
    # The newest doubt comes first, since its answer often settles those about pegged cards.
    steps = _steps_in_doubt(explanations, events, kept)
    steps = steps or _steps_in_doubt(explanations, events, agreed)
    if any(step.role.kind == Kind.STARTER for step in steps):
        kept = agreed  # The game goes back to the cut, where the true starter can be tapped in.
    ruling = _rule(match, notes, opening, wanted[0][:kept])
    if ruling.taken_back or ruling.events:
        return Decision(notes, ruling)
    is_asked = steps and match.game.board.winner is None
    return Decision(ruling.notes, choices=ask_about(steps, match.game) if is_asked else None)


def _is_win_open(opening: Opening) -> bool:
    """Say whether the last card seen won the game, and so may yet be taken back."""
    if not opening.open_events or not opening.tracks:
        return False
    return opening.tracks[-1].track_id in opening.open_events[-1].track_ids


def _note_of_won_deal(opening: Opening) -> DealNote:
    """Give the won deal every track, but for those of a game that has begun since."""
    used = {each for made in opening.standing for each in made.track_ids}
    names = {track.card for track in opening.tracks if track.track_id in used}
    spell = opening.timing.spell_of(opening.tracks[-1]) if opening.tracks else []
    is_lying = any(track.left is None for track in spell)
    is_next_game = (
        is_lying and spell[0].track_id > max(used, default=-1) and spell[0].card not in names
    )
    return _note(opening, spell if is_next_game else [], opening.last_deal.layout)


def _note(opening: Opening, later: list[TrackedCard], layout: Layout) -> DealNote:
    earlier = takewhile(lambda track: track not in later, opening.tracks)
    last_track_id = max([opening.last_deal.last_track_id, *(track.track_id for track in earlier)])
    return DealNote(opening.first_event, last_track_id, layout)


def _note_of_deal(opening: Opening, explanations: list[Explanation]) -> DealNote:
    """Say where this deal's tracks end, in case the players move on to the next by a tap."""
    later = [each.waiting[0] for each in explanations if each.waiting]
    if opening.tracks and opening.timing.came_to_bare_table(last := opening.tracks[-1]):
        is_used = any(step.track is last and step.events for step in explanations[0].steps)
        later += [] if is_used or explanations[0].ends_deal else [last]
    return _note(opening, later, explanations[0].layout)


def _wanted_events(explanation: Explanation) -> list[_Wanted]:
    wanted: list[_Wanted] = []
    for step in explanation.steps:
        if step.must_ask and step.role.kind != Kind.NEXT_DEAL:
            return wanted
        wanted += [
            _Wanted(event, () if isinstance(event, Go) else (step.track.track_id,))
            for event in step.events
        ]
    last = explanation.steps[-1] if explanation.steps else None
    is_unasked = last is not None and last.must_ask
    for event, shown in count_events(
        replace(explanation, ends_deal=False) if is_unasked else explanation
    ):
        wanted.append(_Wanted(event, tuple(card.track.track_id for card in shown if card.track)))
    if last and last.role.kind == Kind.NEXT_DEAL and not is_unasked:
        wanted.append(_Wanted(NextDeal(), (last.track.track_id,)))
    return wanted


def _common_length(first: Sequence[Item], second: Sequence[Item]) -> int:
    pairs = zip(first, second, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _rule(match: Match, notes: Notes, opening: Opening, wanted: list[_Wanted]) -> Ruling:
    """Find what must be taken back and added for the open events to be the wanted ones."""
    first, open_events = opening.match.record.event_count, opening.open_events
    if any(made.is_count and made.number == match.record.event_count for made in opening.undone):
        # A count that the players have undone is left to them.
        earlier, later = wanted[: len(open_events)], wanted[len(open_events) :]
        wanted = earlier + [each for each in later if not isinstance(each.event, ShowCards)]
    made = [Made.of(each.event, first + n, each.track_ids) for n, each in enumerate(wanted)]
    kept = _common_length([each.text for each in made], [each.text for each in open_events])
    taken_back = len(open_events) - kept
    after, events = _next_events(without_last(match, taken_back), wanted[kept:])
    standing = [each for each in opening.standing if each.number < first]
    standing += made[: kept + len(events)]
    if not taken_back and not events:
        return Ruling(notes.with_made(standing + opening.undone), match)
    answers = opening.answers
    if NextDeal() in events:  # That answer is now used, and must not end the next deal too.
        answers = tuple(each for each in answers if each.role != Role(Kind.NEXT_DEAL))
    notes = replace(notes, answers=answers).with_made(standing)
    return Ruling(notes, after, taken_back, events)


def _next_events(match: Match, wanted: list[_Wanted]) -> tuple[Match, tuple[Event, ...]]:
    """Add the next card with its goes, or the next count, or as much of that as can happen."""
    events: list[Event] = []
    for event in (each.event for each in wanted):
        if events and not (isinstance(events[-1], Go) and isinstance(event, Go | Lay)):
            break
        try:
            match = legal_moves.preview(match, event)
        except CribbageError:  # The game has been won, or the players' own cards clash with it.
            break
        events.append(event)
    return match, tuple(events)


def _steps_in_doubt(
    explanations: list[Explanation], events: list[list[Event]], agreed: int
) -> list[Step]:
    """Return the steps at which any rivals part that share so many events and not the next."""
    best = explanations[0].steps
    for explanation, its_events in zip(explanations, events, strict=True):
        if its_events[:agreed] != events[0][:agreed]:
            continue
        steps = explanation.steps
        to_ask = [position for position, step in enumerate(steps) if step.must_ask]
        parts_here = its_events[: agreed + 1] != events[0][: agreed + 1] and steps != best
        if parts_here or (to_ask and len(its_events) == agreed):
            position = min([_common_length(best, steps), *to_ask])
            alike = (
                each.steps for each in explanations if each.steps[:position] == best[:position]
            )
            return list(dict.fromkeys(each[position] for each in alike if len(each) > position))
    return []
