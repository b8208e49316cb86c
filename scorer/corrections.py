"""A game's events as they stand, once its corrections are taken into account."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.errors import EventError, GameError
from scorer.events import Correction, Cut, Event, Fact, Lay


@dataclass(frozen=True)
class Stated:
    """An event as last stated. Numbers count from the first event of the match."""

    number: int
    event: Event
    stated_at: int  # its own number, or that of its last correction
    removed: bool = False
    other_card: bool = False  # a correction changed the card that was cut or laid
    # A correction came later, so this was stated in good faith even if it no longer fits.
    overtaken: bool = False


def _card(event: Event | None) -> object:
    return event.card if isinstance(event, Cut | Lay) else None


def as_corrected(events: Sequence[Event], first: int) -> list[Stated]:
    """`first` is the number of the first of these events."""
    stated: dict[int, Stated] = {}
    latest = first
    for number, event in enumerate(events, first):
        if isinstance(event, Correction):
            was = stated.get(event.number)
            if was is None or not isinstance(was.event, Fact):
                raise EventError(number, GameError("It corrects no earlier fact of this game."))
            stated[event.number] = Stated(
                event.number,
                event.fact or was.event,
                stated_at=number,
                removed=event.fact is None,
                other_card=was.other_card or _card(event.fact) != _card(was.event),
            )
            latest = number
        stated[number] = Stated(number, event, number)
    return [replace(s, overtaken=True) if s.stated_at < latest else s for s in stated.values()]
