"""These trials render a table with a hand and its starter, and another hand towards an edge."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from benchmarks.live.viewer import Viewer
from scorer.cards import codes
from vision.image.affine import Array
from vision.training import layouts
from vision.training.art import Art, load_art
from vision.training.camera import photograph, viewpoint
from vision.training.canvas import Canvas
from vision.training.deck_styles import ENGLISH, DeckStyle
from vision.training.geometry import project, scale_view
from vision.training.layouts import Placement
from vision.training.randomness import Rng, pick
from vision.training.scenes import MAX_INDEX_PIXELS, deal, lay_cards
from vision.training.tables import choose_style

FRAME_SIZE = (1280, 960)
_HARSHNESS = 0.3  # of the simulated camera's blur, noise and light, from 0 to 1
# Lengths on the table are in card heights. This square holds a card at any angle.
_CARD_OUTLINE = np.array([(-0.6, -0.6), (0.6, -0.6), (0.6, 0.6), (-0.6, 0.6)])
_MIN_GAP_BETWEEN_HANDS = 1.25  # from the centre of a card to that of the other player's nearest


def run_trial(trial: Callable[[Art, Rng], Counter[str]], art: Path, *seed: int) -> Counter[str]:
    """Run a seeded trial on the art that was kept out of training."""
    return trial(load_art(art, None, held_out=True), np.random.default_rng(seed))


def choose_view(
    placements: list[Placement], style: DeckStyle, rng: Rng, share: float
) -> tuple[Array, float]:
    """Return a view in which the cards fill that share of the frame, and an index's height."""
    view = viewpoint(rng, rng.uniform(0, 0.55), rng.normal(0, 0.12))
    outlines = [_CARD_OUTLINE + np.array([placement.x, placement.y]) for placement in placements]
    corners = project(view, np.vstack(outlines))
    scale = share * float((FRAME_SIZE / np.ptp(corners, axis=0)).min())
    centre = (corners.min(axis=0) + corners.max(axis=0)) / 2
    offset = np.array(FRAME_SIZE) / 2 - scale * centre
    index_pixels = min(scale * style.index_height, MAX_INDEX_PIXELS)
    return scale_view(view, scale, offset), index_pixels


def simulate_frame(image: Array, rng: Rng, index_pixels: float) -> Array:
    """Return a rendered image as a camera would give it."""
    jpeg = np.frombuffer(photograph(image, rng, index_pixels, _HARSHNESS), np.uint8)
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def _place_other_hand(
    style: DeckStyle, rng: Rng, own: list[Placement], view: Array
) -> list[Placement] | None:
    """Place a hand near the frame's edge, facing its player, or return None if it is too close."""
    bearing = rng.uniform(0, 2 * np.pi)
    direction = np.array([np.cos(bearing), np.sin(bearing)])
    to_edge = direction / np.abs(direction).max()
    pixel = np.array(FRAME_SIZE) / 2 * (1 + to_edge * rng.uniform(0.65, 1))
    x, y = project(np.linalg.inv(view), pixel[None])[0]
    hand = pick(rng, [layouts.fan, layouts.row])(style, rng, 4)
    placements = layouts.move(hand, x, y, bearing - np.pi / 2 + rng.normal(0, 0.25))
    gap = min(
        np.hypot(other.x - placement.x, other.y - placement.y)
        for other in placements
        for placement in own
    )
    return placements if gap > _MIN_GAP_BETWEEN_HANDS else None


def render_table(art: Art, rng: Rng) -> tuple[Array, list[str]]:
    """Return a frame with two hands in it, and the five cards that are meant."""
    style = choose_style("plain", ENGLISH, art, rng)
    cards = deal(rng, 9)
    other_spots = None
    while not other_spots:
        own_spots = layouts.five_cards(pick(rng, layouts.STARTER_LAYOUTS), style, rng)
        view, index_pixels = choose_view(own_spots, style, rng, rng.uniform(0.55, 0.85))
        other_spots = _place_other_hand(style, rng, own_spots, view)
    canvas = Canvas(art, rng, FRAME_SIZE, view)
    lay_cards(canvas, style, own_spots + other_spots, cards)
    return simulate_frame(canvas.image, rng, index_pixels), codes(cards[:5])


def try_second_hand(art: Art, rng: Rng) -> Counter[str]:
    """Grade the count of a photo that has another player's hand in it too."""
    frame, meant_cards = render_table(art, rng)
    viewer = Viewer("/")
    viewer.send_photo(frame)
    asked = viewer.asks_about_cards or 'data-question="starter"' in viewer.html
    right = set(viewer.counted_cards) == set(meant_cards)
    return Counter(tables=1, right=right and not asked, asked=asked, wrong=not (right or asked))
