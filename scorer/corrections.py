"""A correction restates an earlier event. This module applies a game's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.cards import AnyCard
from scorer.errors import EventError, GameError
from scorer.events import CorrectableEvent, Correction, Event, Go, Lay


@dataclass(frozen=True)
class CorrectedEvent:
    """This is an event as it was last stated. Numbers count from the start of the match."""

    number: int
    event: Event
    stated_at: int  # This is the event's own number, or that of its last correction.
    removed: bool = False
    implied_by: AnyCard | None = None  # For an implied go, this is the card that did not fit.
    # An event that was stated before the latest correction was stated in good faith, so the
    # replay is lenient if it no longer fits.
    predates_correction: bool = False


def apply_corrections(events: Sequence[Event], first_number: int) -> list[CorrectedEvent]:
    """Return each event of one game as it was last stated, with the corrections still in place.

    `first_number` is the number in the match of the first of these events.
    """
    by_number: dict[int, CorrectedEvent] = {}
    latest_correction = None
    for number, event in enumerate(events, first_number):
        if isinstance(event, Correction):
            original = by_number.get(event.number)
            if original is None or not isinstance(original.event, CorrectableEvent):
                raise EventError(number, GameError("It corrects no earlier event of this game."))
            by_number[event.number] = CorrectedEvent(
                event.number,
                event.replacement or original.event,
                stated_at=number,
                removed=event.replacement is None,
            )
            latest_correction = number
        by_number[number] = CorrectedEvent(number, event, stated_at=number)

    corrected = list(by_number.values())
    if latest_correction is None:
        return corrected
    for position, stated in enumerate(corrected):
        if stated.stated_at < latest_correction:
            corrected[position] = replace(stated, predates_correction=True)
    _link_implied_goes(corrected)
    return corrected


def _link_implied_goes(events: list[CorrectedEvent]) -> None:
    """Give each implied go the card that implied it, since a correction may make that card fit."""
    next_card = None
    for position in reversed(range(len(events))):
        event = events[position].event
        if isinstance(event, Go) and event.implied:
            events[position] = replace(events[position], implied_by=next_card)
        else:
            next_card = event.card if isinstance(event, Lay) else None
