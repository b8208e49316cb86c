"""Whole two-player deals, rendered card by card, with a hand passing over and a camera that sways.

Each player lays in a row of their own. In half the deals, cards are taken out of view when the
count starts again. The crib is turned up once the rest has been cleared away.
"""

import copy
from collections import Counter
from collections.abc import Iterator
from itertools import count

import cv2
import numpy as np

from benchmarks.live.tables import SIZE, picture_of, view_of
from benchmarks.live.viewer import FRAME_SECONDS, Viewer
from scorer import Card, moves
from scorer.cards import codes
from scorer.events import Cut, Go
from scorer.match import Match
from scorer.record import Record
from scorer.rules import STANDARD
from scorer.seats import Seats
from vision.affine import Array
from vision.training import layouts
from vision.training.art import Art
from vision.training.canvas import Canvas
from vision.training.deck_styles import ENGLISH
from vision.training.geometry import rotation
from vision.training.layouts import Placement
from vision.training.randomness import Rng, pick
from vision.training.scenes import deal, lay_cards
from vision.training.tables import choose_style

_SECONDS_A_CARD, _SECONDS_FOR_THE_CRIB = (2.4, 4.0), 5.0
_FINGERS = (-0.33, -0.11, 0.11, 0.33)
_HAND_PATH = (0.0, 0.0, 0.9)  # how far the hand has drawn back from the card, frame by frame
_SWAY_PIXELS, _GRAIN = 6, 3


class _Table:
    def __init__(self, art: Art, rng: Rng) -> None:
        self._rng, self._style = rng, choose_style("plain", ENGLISH, art, rng)
        self.rows = [
            layouts.move(layouts.row(self._style, rng, 4), 0, y, angle + rng.normal(0, 0.1))
            for y, angle in ((-0.7, np.pi), (0.7, 0))
        ]
        self.crib = layouts.move(
            pick(rng, [layouts.fan, layouts.row])(self._style, rng, 4), 0, 0, 0
        )
        beside = max(spot.x for row in (*self.rows, self.crib) for spot in row) + 1.4
        self._cut = Placement(beside, rng.normal(0, 0.3), rng.uniform(-np.pi, np.pi), on_pack=True)
        spots = [self._cut, *self.rows[0], *self.rows[1]]
        view, self._index_pixels = view_of(spots, self._style, rng, rng.uniform(0.8, 0.95))
        self._canvas = self._cleared = Canvas(art, rng, SIZE, view)
        self._light, self._frames = rng.integers(2**32), count()
        self._grain = rng.integers(0, 2 * _GRAIN, (SIZE[1] + 16, SIZE[0], 3), np.uint8)

    def _picture(self, canvas: Canvas) -> Array:
        return picture_of(canvas.image, np.random.default_rng(self._light), self._index_pixels)

    def _swayed(self, picture: Array) -> Array:
        n = next(self._frames)
        time = n * FRAME_SECONDS
        move = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), np.sin(2.1 * time), 1)
        move[:, 2] += _SWAY_PIXELS * np.array([np.sin(5.3 * time), np.cos(3.7 * time)])
        frame = cv2.warpAffine(picture, move, SIZE, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(cv2.add(frame, self._grain[n % 16 :][: SIZE[1]]))

    def laying(self, spots: list[Placement], cards: list[Card], seconds: float) -> Iterator[Array]:
        lay_cards(self._canvas, self._style, spots, cards)
        last = spots[-1]
        for back in _HAND_PATH:
            covered = copy.deepcopy(self._canvas)
            for across in _FINGERS:
                dx, dy = rotation(last.angle) @ (across, back + self._rng.uniform(-0.6, 0))
                covered.lay_thumb(last.x + dx, last.y + dy, last.angle)
            yield self._swayed(self._picture(covered))
        picture = self._picture(self._canvas)
        for _ in range(round(seconds / FRAME_SECONDS) - len(_HAND_PATH)):
            yield self._swayed(picture)

    def cutting(self, starter: Card) -> Iterator[Array]:
        yield from self.laying([self._cut], [starter], max(_SECONDS_A_CARD))
        self._cleared = copy.deepcopy(self._canvas)

    def clear(self) -> None:
        self._canvas = copy.deepcopy(self._cleared)


def _watch(viewer: Viewer, frames: Iterator[Array]) -> None:
    for frame in frames:
        viewer.look(frame)


def whole_deal(art: Art, rng: Rng) -> Counter[str]:
    """Go is tapped only where the other player lays on. No question is answered."""
    table, viewer, (starter, *cards) = _Table(art, rng), Viewer("/game"), deal(rng, 13)
    hands, crib, clears = [cards[:4], cards[4:8]], cards[8:], rng.random() < 0.5
    viewer.tap("begin", seats="2", name0="North", name1="South")
    viewer.tap("camera:1")
    _watch(viewer, table.cutting(starter))
    match, laid, taps = (
        Match(Record(Seats(("North", "South")), STANDARD)).after(Cut(starter)),
        [],
        0,
    )
    while not match.game.deal.step.is_count:
        play = match.game.deal.play
        if card := next(filter(play.fits, hands[play.player()]), None):
            if clears and not play.pile:
                table.clear()
            spot = table.rows[play.player()][-len(hands[play.player()])]
            _watch(viewer, table.laying([spot], [card], rng.uniform(*_SECONDS_A_CARD)))
            hands[play.player()].remove(card)
            laid.append(card)
            match = match.after(*moves.events_for_card(match.game, card))
        else:
            if any(map(play.fits, hands[1 - play.player()])):
                viewer.tap("go")
                taps += 1
            match = match.after(Go())
    show_taps = ("enter", "count-next", "back")
    for tap in show_taps:
        viewer.tap(tap)
    table.clear()
    _watch(viewer, table.laying(table.crib, crib, _SECONDS_FOR_THE_CRIB))
    crib_taps = ("enter", "back")
    for tap in crib_taps:
        viewer.tap(tap)
    events = viewer.events
    followed = [event["card"] for event in events if "card" in event]
    played_right = followed == codes([starter, *laid])
    crib_right = bool(events) and set(events[-1].get("cards", ())) == set(codes(crib))
    wrong = followed != codes([starter, *laid])[: len(followed)]
    taps += len(show_taps) + len(crib_taps)
    return Counter({"deals": 1, "right": played_right and crib_right, "wrong": wrong, "taps": taps})
