"""A stage is where simulated players act. This one has no pixels, and stands in for the tracker.

Points on the table are x + yj in millimetres from its middle, with y towards the phone.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from random import Random
from typing import Protocol

from scorer import Card
from scorer.cards import DECK
from vision.tracking.table import Table, TrackedCard

Viewer = Callable[[float, Table | None], None]  # It is given the time, and any new table.

_CARD_MM = 88
_HELD_CARD_SEEN = 0.3  # This share of held cards is taken as laid, which is worse than the tracker.


class Stage(Protocol):
    """`side` is the point in front of the player who acts."""

    def wait(self, seconds: float) -> None: ...

    def put_down(
        self, side: complex, card: Card, point: complex, pause: float, is_readable: bool = True
    ) -> None: ...

    def hold_up(self, side: complex, card: Card, point: complex, seconds: float) -> None: ...

    def pick_up(self, side: complex, cards: Collection[Card], turns_over: bool = False) -> None: ...

    def spread(self, side: complex, points: dict[Card, complex]) -> None: ...

    def shuffle(self, side: complex) -> None: ...

    def mishap(self, side: complex) -> None: ...

    def look_away(self) -> None:
        """Send no frames, as while the page is reloaded or another tab is in view."""

    def look_back(self, table: Table) -> None:
        """Start a new tracker, from the table that the game has."""


class BareStage:
    def __init__(self, rng: Random, viewer: Viewer) -> None:
        self._rng, self._viewer = rng, viewer
        self._squash = rng.uniform(0.6, 0.95)  # The phone sees the table at a slant.
        self._seconds, self._last_id, self._is_watched = 0.0, 0, True
        self._lying: dict[Card, complex] = {}
        self._tracks: list[TrackedCard] = []

    def wait(self, seconds: float) -> None:
        """Let the viewer see how the table has changed, and then let time pass."""
        if self._is_watched and (table := self._track()):
            self._viewer(self._seconds, table)
        self._seconds += seconds + 0.4
        self._viewer(self._seconds, None)

    def _track(self) -> Table:
        staying = [each for each in self._tracks if self._lying.get(each.card) == each.place]
        gone = [replace(each, left=self._seconds) for each in self._tracks if each not in staying]
        names, has_changed = {track.card for track in staying}, len(staying) < len(self._lying)
        for card, place in self._lying.items():
            if card not in names:
                self._last_id += 1
                staying.append(TrackedCard(self._last_id, card, self._seconds, place, _CARD_MM))
        self._tracks = staying
        return (*gone, *staying) if gone or has_changed else ()

    def spread(self, side: complex, points: dict[Card, complex]) -> None:
        for card, point in points.items():
            self._lying[card] = complex(point.real, point.imag * self._squash)
        self.wait(0)

    def put_down(
        self, side: complex, card: Card, point: complex, pause: float, is_readable: bool = True
    ) -> None:
        self.spread(side, {card: point} if is_readable else {})
        self.wait(pause)

    def hold_up(self, side: complex, card: Card, point: complex, seconds: float) -> None:
        self.put_down(side, card, point, seconds, self._rng.random() < _HELD_CARD_SEEN)
        self.pick_up(side, [card])

    def pick_up(self, side: complex, cards: Collection[Card], turns_over: bool = False) -> None:
        self._lying = {card: place for card, place in self._lying.items() if card not in cards}
        self.wait(0)

    def shuffle(self, side: complex) -> None:
        for _ in range(3):
            self.hold_up(side, self._rng.choice(DECK), side / 2, 0.5)

    def mishap(self, side: complex) -> None:
        """The tracker hides bumps, nudges and arms from the referee."""

    def look_away(self) -> None:
        self._is_watched = False

    def look_back(self, table: Table) -> None:
        self._is_watched = True
        self.wait(1)
