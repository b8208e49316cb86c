"""These trials render a whole two-player deal, card by card, for the live camera to follow.

A hand passes over each card, and the camera sways. Each player lays in a row of their own. In half
the deals, cards are taken out of view when the count starts again. The crib is turned up once the
rest has been cleared away.
"""

import copy
from collections import Counter
from collections.abc import Iterator
from itertools import count

import cv2
import numpy as np

from benchmarks.live.tables import FRAME_SIZE, choose_view, simulate_frame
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
from vision.training.layouts import Placement
from vision.training.randomness import Rng, pick
from vision.training.scenes import deal, lay_cards
from vision.training.tables import choose_style

_SECONDS_PER_CARD = (2.4, 4.0)  # the shortest and the longest
_CRIB_SECONDS = 5.0
# These two are in card heights: where each finger is across the card, and how far the hand has
# drawn back from it in each frame.
_FINGER_OFFSETS = (-0.33, -0.11, 0.11, 0.33)
_HAND_PATH = (0.0, 0.0, 0.9)
_SWAY_PIXELS = 6
_GRAIN_LEVELS = 6  # of 255
_GRAIN_PATTERNS = 16  # One sheet of noise is shifted by a row for each frame.


class _Table:
    """This is a rendered table under a camera. `rows` and `crib` are where the cards will lie."""

    def __init__(self, art: Art, rng: Rng) -> None:
        self._rng = rng
        self._style = choose_style("plain", ENGLISH, art, rng)
        self.rows = [
            layouts.move(layouts.row(self._style, rng, 4), 0, y, angle + rng.normal(0, 0.1))
            for y, angle in ((-0.7, np.pi), (0.7, 0))
        ]
        crib_layout = pick(rng, [layouts.fan, layouts.row])
        self.crib = layouts.move(crib_layout(self._style, rng, 4), 0, 0, 0)
        pack_x = max(placement.x for row in (*self.rows, self.crib) for placement in row) + 1.4
        self._starter = Placement(
            pack_x, rng.normal(0, 0.3), rng.uniform(-np.pi, np.pi), on_pack=True
        )
        placements = [self._starter, *self.rows[0], *self.rows[1]]
        view, self._index_pixels = choose_view(placements, self._style, rng, rng.uniform(0.8, 0.95))
        self._canvas = self._cleared_canvas = Canvas(art, rng, FRAME_SIZE, view)
        self._lighting_seed = rng.integers(2**32)
        self._frame_numbers = count()
        width, height = FRAME_SIZE
        self._grain = rng.integers(0, _GRAIN_LEVELS, (height + _GRAIN_PATTERNS, width, 3), np.uint8)

    def _photograph(self, canvas: Canvas) -> Array:
        same_lighting = np.random.default_rng(self._lighting_seed)
        return simulate_frame(canvas.image, same_lighting, self._index_pixels)

    def _next_frame(self, picture: Array) -> Array:
        """Return the picture as the swaying camera next sees it, with fresh grain."""
        number = next(self._frame_numbers)
        seconds = number * FRAME_SECONDS
        width, height = FRAME_SIZE
        sway = cv2.getRotationMatrix2D((width / 2, height / 2), np.sin(2.1 * seconds), 1)
        sway[:, 2] += _SWAY_PIXELS * np.array([np.sin(5.3 * seconds), np.cos(3.7 * seconds)])
        frame = cv2.warpAffine(picture, sway, FRAME_SIZE, borderMode=cv2.BORDER_REPLICATE)
        first_row = number % _GRAIN_PATTERNS
        return np.asarray(cv2.add(frame, self._grain[first_row : first_row + height]))

    def film_laying(
        self, placements: list[Placement], cards: list[Card], seconds: float
    ) -> Iterator[Array]:
        """Lay cards, and yield the frames of the hand that leaves them and of the still table."""
        lay_cards(self._canvas, self._style, placements, cards)
        last = placements[-1]
        for drawn_back in _HAND_PATH:
            covered = copy.deepcopy(self._canvas)
            for across in _FINGER_OFFSETS:
                along = drawn_back + self._rng.uniform(-0.6, 0)
                dx, dy = layouts.turn(last.angle) @ (across, along)
                covered.lay_thumb(last.x + dx, last.y + dy, last.angle)
            yield self._next_frame(self._photograph(covered))
        still = self._photograph(self._canvas)
        for _ in range(round(seconds / FRAME_SECONDS) - len(_HAND_PATH)):
            yield self._next_frame(still)

    def film_cut(self, starter: Card) -> Iterator[Array]:
        yield from self.film_laying([self._starter], [starter], max(_SECONDS_PER_CARD))
        self._cleared_canvas = copy.deepcopy(self._canvas)

    def clear(self) -> None:
        """Take away every card but the starter."""
        self._canvas = copy.deepcopy(self._cleared_canvas)


def _send_frames(viewer: Viewer, frames: Iterator[Array]) -> None:
    for frame in frames:
        viewer.send_frame(frame)


def _tap_if_offered(viewer: Viewer, code: str) -> int:
    """Tap a button and return 1, or return 0 where the camera has led to a screen without it."""
    if not viewer.offers(code):
        return 0
    viewer.tap(code)
    return 1


def try_whole_deal(art: Art, rng: Rng) -> Counter[str]:
    """Grade the cards that the game has after a deal, and count the taps that the deal took.

    Go is tapped only where the other player lays on. No question is answered.
    """
    table = _Table(art, rng)
    starter, *cards = deal(rng, 13)
    hands, crib = [cards[:4], cards[4:8]], cards[8:]
    clears_each_count = rng.random() < 0.5
    viewer = Viewer("/game")
    viewer.tap("start-match")
    viewer.tap("set-camera:1")
    _send_frames(viewer, table.film_cut(starter))

    true_match = Match(Record(Seats(("North", "South")), STANDARD)).after(Cut(starter))
    face_up, taps = [starter], 0
    while not true_match.game.deal.step.is_count:
        play = true_match.game.deal.play
        hand, other_hand = hands[play.player()], hands[1 - play.player()]
        if card := next(filter(play.fits, hand), None):
            if clears_each_count and not play.pile:
                table.clear()
            placement = table.rows[play.player()][-len(hand)]
            _send_frames(
                viewer, table.film_laying([placement], [card], rng.uniform(*_SECONDS_PER_CARD))
            )
            hand.remove(card)
            face_up.append(card)
            true_match = true_match.after(*moves.events_for_card(true_match.game, card))
        else:
            if any(map(play.fits, other_hand)):
                taps += _tap_if_offered(viewer, "go")
            true_match = true_match.after(Go())

    for _ in hands:
        taps += _tap_if_offered(viewer, "count-cards")
    table.clear()
    _send_frames(viewer, table.film_laying(table.crib, crib, _CRIB_SECONDS))
    taps += _tap_if_offered(viewer, "count-cards")

    events = viewer.events
    followed = [event["card"] for event in events if "card" in event]
    is_crib_right = bool(events) and set(events[-1].get("cards", ())) == set(codes(crib))
    right = followed == codes(face_up) and is_crib_right
    wrong = followed != codes(face_up)[: len(followed)]
    return Counter(deals=1, right=right, wrong=wrong, taps=taps)
