"""Rendered tables with a hand and its starter in the middle, and another hand towards an edge."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from benchmarks.live.viewer import Viewer
from scorer.cards import codes
from vision.affine import Array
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

SIZE = (1280, 960)
_HARSHNESS = 0.3
_CARD_OUTLINE = np.array([(-0.6, -0.6), (0.6, -0.6), (0.6, 0.6), (-0.6, 0.6)])
_CLEAR = 1.25  # card heights between the middles of two players' cards, at least


def rendered(trial: Callable[[Art, Rng], Counter[str]], art: Path, *seed: int) -> Counter[str]:
    return trial(load_art(art, None, held_out=True), np.random.default_rng(seed))


def view_of(
    spots: list[Placement], style: DeckStyle, rng: Rng, share: float
) -> tuple[Array, float]:
    """A view in which they fill that share of the picture, and how tall an index is in it."""
    view = viewpoint(rng, rng.uniform(0, 0.55), rng.normal(0, 0.12))
    seen = project(view, np.vstack([_CARD_OUTLINE + np.array([s.x, s.y]) for s in spots]))
    scale = share * float((SIZE / np.ptp(seen, axis=0)).min())
    middle = np.array(SIZE) / 2 - scale * (seen.min(axis=0) + seen.max(axis=0)) / 2
    return scale_view(view, scale, middle), min(scale * style.index_height, MAX_INDEX_PIXELS)


def picture_of(image: Array, rng: Rng, index_pixels: float) -> Array:
    jpeg = np.frombuffer(photograph(image, rng, index_pixels, _HARSHNESS), np.uint8)
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def _other_hand(
    style: DeckStyle, rng: Rng, mine: list[Placement], view: Array
) -> list[Placement] | None:
    """Facing its own player, with its middle between well inside the edge and on it."""
    bearing = rng.uniform(0, 2 * np.pi)
    way = np.array([np.cos(bearing), np.sin(bearing)])
    at = np.array(SIZE) / 2 * (1 + way / np.abs(way).max() * rng.uniform(0.65, 1))
    x, y = project(np.linalg.inv(view), at[None])[0]
    hand = pick(rng, [layouts.fan, layouts.row])(style, rng, 4)
    spots = layouts.move(hand, x, y, bearing - np.pi / 2 + rng.normal(0, 0.25))
    gap = min(np.hypot(a.x - b.x, a.y - b.y) for a in spots for b in mine)
    return spots if gap > _CLEAR else None


def render(art: Art, rng: Rng) -> tuple[Array, list[str]]:
    """And the cards that are meant, the starter first."""
    style, cards, theirs = choose_style("plain", ENGLISH, art, rng), deal(rng, 9), None
    while not theirs:
        mine = layouts.five_cards(pick(rng, layouts.STARTER_LAYOUTS), style, rng)
        view, index_pixels = view_of(mine, style, rng, rng.uniform(0.55, 0.85))
        theirs = _other_hand(style, rng, mine, view)
    canvas = Canvas(art, rng, SIZE, view)
    lay_cards(canvas, style, mine + theirs, cards)
    return picture_of(canvas.image, rng, index_pixels), codes(cards[:5])


def second_hand(art: Art, rng: Rng) -> Counter[str]:
    (picture, (starter, *hand)), viewer = render(art, rng), Viewer("/")
    viewer.snap(picture)
    asked = viewer.asks_about_cards or 'data-question="starter"' in viewer.html
    right = set(viewer.cards) == {starter, *hand}
    return Counter(tables=1, right=right and not asked, asked=asked, wrong=not (right or asked))
