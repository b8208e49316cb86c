"""This stage is filmed in the studio, and its frames go through the real reader and tracker."""

import cmath
import math
from collections.abc import Callable, Collection
from pathlib import Path
from random import Random

from benchmarks.referee.stage import Viewer
from benchmarks.referee.studio import Arm, Piece, Studio, load_card
from scorer import Card
from scorer.cards import DECK
from vision import CardReader
from vision.image.affine import Array
from vision.native.video import watch_frame
from vision.tracking.table import Table
from vision.tracking.tracker import Tracker
from vision.tracking.watcher import FRAME_GAP_SECONDS, TableWatcher
from vision.training.art import HELD_OUT_DECKS

_REACH_MM = 650
_FINGERTIP_MM = 25  # A finger reaches this near to the middle of a card.


class FilmedStage:
    def __init__(self, rng: Random, viewer: Viewer, art: Path, reader: CardReader) -> None:
        self._rng, self._viewer, self._reader = rng, viewer, reader
        deck = art / "decks" / rng.choice(HELD_OUT_DECKS)
        self.picture_of: Callable[[Card], Array] = lambda card: load_card(deck / f"{card}.webp")
        self._back = load_card(rng.choice(sorted(art.glob("backs/*.webp"))))
        self._studio = Studio(rng, rng.choice(sorted(art.glob("backgrounds/acg*.jpg"))))
        self._pieces: dict[Card, Piece] = {}
        self._watcher: TableWatcher | None = TableWatcher()
        self.spin = 0.15  # Cards lie askew by up to this many radians.

    def _film(self, seconds: float, *arms: Arm) -> None:
        for frame in self._studio.film(seconds, arms):
            table = watch_frame(self._watcher, frame, self._reader) if self._watcher else None
            self._viewer(frame[0], table)

    def wait(self, seconds: float) -> None:
        self._film(seconds)

    def _arm(
        self, side: complex, point: complex, held: Piece | None = None, back: float = 0
    ) -> Arm:
        """Reach for a card at this point, or stop so many millimetres short of it."""
        shoulder = side + _REACH_MM * side / abs(side)
        towards_player = (shoulder - point) / abs(shoulder - point)
        if held:
            centre = point + back * towards_player
            held = Piece(held.picture, centre, held.angle, held.lift, held.bend)
        return Arm(shoulder, point + (back + _FINGERTIP_MM) * towards_player, held)

    def _piece(self, card: Card, point: complex) -> Piece:
        angle = self._rng.choice([0, math.pi]) + self._rng.uniform(-self.spin, self.spin)
        return Piece(self.picture_of(card), point, angle)

    def put_down(
        self, side: complex, card: Card, point: complex, pause: float, is_readable: bool = True
    ) -> None:
        """A hand carries a card in, stays on it for a moment, and draws back."""
        piece = self._pieces[card] = self._piece(card, point)
        if not is_readable:
            piece.picture = self._back
        for back, lift in ((170, 60), (50, 25)):
            carried = Piece(piece.picture, point, piece.angle + 0.2, lift)
            self._film(0, self._arm(side, point, carried, back))
        self._studio.add(piece)
        self._film(self._rng.choice([0.2, 0.2, 0.4, 1.0]) if pause else 0, self._arm(side, point))
        self._film(0, self._arm(side, point, back=130))
        self._film(pause)

    def hold_up(self, side: complex, card: Card, point: complex, seconds: float) -> None:
        """The card is above the table, and trembles a little."""
        rng, piece = self._rng, self._piece(card, point)
        piece.lift, tremor = rng.uniform(15, 110), rng.uniform(0, 2.5)
        self._film(0, self._arm(side, point, piece, back=120))
        for _ in range(round(seconds / FRAME_GAP_SECONDS)):
            self._film(0, self._arm(side, point + cmath.rect(tremor, rng.uniform(0, 7)), piece))
        self._film(0, self._arm(side, point, piece, back=120))

    def pick_up(self, side: complex, cards: Collection[Card], turns_over: bool = False) -> None:
        pieces = [self._pieces[card] for card in cards if card in self._pieces]
        if not pieces:
            return
        self._film(0.4, self._arm(side, pieces[-1].centre))
        for piece in pieces:
            piece.picture = self._back
        if not turns_over:
            self._studio.pieces = [each for each in self._studio.pieces if each not in pieces]
            self._pieces = {card: each for card, each in self._pieces.items() if card not in cards}
        self._studio.redraw()
        self._film(0, self._arm(side, pieces[-1].centre, back=130))

    def spread(self, side: complex, points: dict[Card, complex]) -> None:
        for card, point in points.items():
            self._pieces[card] = self._piece(card, point)
            self._studio.add(self._pieces[card])
        self._film(0.4, self._arm(side, point))

    def shuffle(self, side: complex) -> None:
        """Two hands riffle a pack with its faces showing. Each half is bent, and keeps changing."""
        rng, across = self._rng, 1j * side / abs(side)
        for _ in range(2):
            halves = [self._piece(card, side / 2) for card in rng.sample(DECK, 2)]
            for frame in range(rng.randrange(8, 16)):
                arms = []
                for half, sign in zip(halves, (-1, 1), strict=True):
                    if frame > 4 and rng.random() < 0.6:
                        half.picture = self.picture_of(rng.choice(DECK))
                    half.lift, half.bend = rng.uniform(14, 20), rng.uniform(0, 0.25)
                    point = side / 2 + sign * rng.uniform(46, 50) * across
                    arms.append(self._arm(side + 90 * sign * across, point, half))
                self._film(0, *arms)
            self._film(0.4, self._arm(side, side / 2, Piece(self._back, 0, 0)))

    def mishap(self, side: complex) -> None:
        """Now and then the phone is bumped, a card is nudged, or an arm lies over the table."""
        rng, studio, chance = self._rng, self._studio, self._rng.random()
        if chance < 0.08:
            studio.bump()
            self._film(rng.uniform(0.2, 1))
        elif chance < 0.16 and studio.pieces:
            piece = rng.choice(studio.pieces[-2:])
            self._film(0.2, self._arm(side, piece.centre))
            piece.centre += complex(rng.uniform(0, 10), rng.uniform(-12, 12))
            piece.angle += rng.uniform(-0.15, 0.15)
            studio.redraw()
            self._film(0.6)
        elif chance < 0.26 and studio.pieces:
            point = rng.choice(studio.pieces).centre
            self._film(rng.uniform(0.5, 3.5), self._arm(side, point, back=-50))
            self._film(0.4)

    def look_away(self) -> None:
        self._watcher = None

    def look_back(self, table: Table) -> None:
        self._watcher = TableWatcher(tracker=Tracker.resuming(table))
        self._film(1)
