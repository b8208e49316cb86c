"""These are the labels that go with a drawn card and with a rendered scene.

To tell how much of an index is covered, a few *ink points* are sampled on its rank and on its suit,
and each is checked for whether anything lies on top of it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorer.cards import Card
from vision.image.affine import Array
from vision.training.geometry import project, square_to_outline

INK_POINTS = 20  # on a rank, and as many again on its suit
FACE_MASK_DOWNSCALE = 4
NOT_A_CARD = -1
_FACE_POINTS = np.mgrid[-0.44:0.44:7j, -0.45:0.45:9j].reshape(2, -1).T  # These sample a whole face.

# An index should be found if this share of its rank or of its suit is visible.
_MIN_SHARE_ALONE = 0.7
_MIN_RANK_PLUS_SUIT = 1.05  # Failing that, it needs this much of the two added together.


@dataclass(frozen=True)
class CardLabel:
    """This says what the indices of one drawn card show, and where they are on its face."""

    card: Card
    glyph: int  # a position in RANK_GLYPHS
    suit_beside_rank: bool
    boxes: list[Array]  # one for each index, as x0 y0 x1 y1 in the face's own pixels
    ink_points: Array  # the rank's and then the suit's, in index coordinates
    large_print: bool = False


@dataclass(frozen=True)
class Face:
    """This is anything flat that lies on the table. Only a playing card has a label."""

    picture: Array
    label: CardLabel | None = None


@dataclass(frozen=True)
class FaceTruth:
    """This lists the flat things in a scene, cards or not. All but `shown` have a row for each."""

    outlines: Array  # in pixels
    cards: Array  # positions in DECK, or NOT_A_CARD
    large_print: Array
    shown: Array  # the row of the thing that shows at each pixel or -1, by FACE_MASK_DOWNSCALE

    @property
    def is_card(self) -> Array:
        return np.asarray(self.cards != NOT_A_CARD)

    @cached_property
    def visible_shares(self) -> Array:
        """This is the share of each thing that is in view."""
        points = [project(square_to_outline(outline), _FACE_POINTS) for outline in self.outlines]
        return np.array([(self.shown_at(each) == i).mean() for i, each in enumerate(points)])

    def shown_at(self, points: Array) -> Array:
        """Return the row of the thing that shows at each point, or -1."""
        cells = (points // FACE_MASK_DOWNSCALE).astype(int)
        inside = cells.clip(0, np.array(self.shown.shape[::-1]) - 1)
        return np.where((cells == inside).all(axis=1), self.shown[inside[:, 1], inside[:, 0]], -1)


@dataclass(frozen=True)
class GroundTruth:
    """This lists every index in a scene, hidden or not. All but the last two have a row each."""

    patches: Array
    cards: Array  # positions in DECK
    glyphs: Array  # positions in RANK_GLYPHS
    suit_beside_rank: Array
    card_centres: Array  # in pixels
    card_heights: Array  # in index heights
    owners: Array  # the row of each index's card in `faces`
    ink_points: Array  # in pixels, by index, rank or suit, and point
    visible: Array  # whether each of those points can be seen
    face_mask: Array  # where cards' faces show, from 0 to 255, shrunk by FACE_MASK_DOWNSCALE
    faces: FaceTruth

    @cached_property
    def visible_shares(self) -> Array:
        """These are the visible shares of each index's rank and suit, in two columns."""
        return np.asarray(self.visible.mean(axis=2))

    @property
    def findable(self) -> Array:
        """This is true for each index that shows enough of itself to be found."""
        return is_findable(*self.visible_shares.T)


def is_findable(rank_share: Array, suit_share: Array) -> Array:
    """Return whether these visible shares of a rank and a suit are enough to know an index by."""
    is_one_enough = np.maximum(rank_share, suit_share) >= _MIN_SHARE_ALONE
    return np.asarray(is_one_enough | (rank_share + suit_share >= _MIN_RANK_PLUS_SUIT))


def sample_ink_points(masks: Array, index_height: float) -> Array:
    """Return evenly spread points on a rank's mask and a suit's, in index coordinates."""
    points = []
    for mask in masks:
        inked_pixels = np.argwhere(mask >= mask.max() / 2)
        chosen = np.linspace(0, len(inked_pixels) - 1, INK_POINTS).astype(int)
        points.append(inked_pixels[chosen])
    centre = (np.array(masks.shape[1:]) - 1) / 2
    rows_and_columns = np.array(points) - centre
    return np.asarray(rows_and_columns[..., ::-1] / index_height)
