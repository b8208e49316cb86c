"""Corners laid out by hand. A card is 500 by 700."""

import numpy as np

from scorer.cards import SUIT_LETTERS
from vision.corners import Corner
from vision.grouping import group_corners
from vision.identification import identify_cards
from vision.rank_glyphs import RANK_GLYPHS
from vision.thresholds import Thresholds

CENTRE_OFFSET = np.array([1.4, 1.8])
THRESHOLDS = Thresholds(
    proposal=0.1,
    finder_weight=0.6,
    legibility_weight=2,
    scepticism=3,
    temperature=1,
    maybe=0.12,
    listed=0.7,
    solid=0.95,
    extra=0.7,
    rival=0.04,
)


def corner(names, x=0, y=0, degrees=0, presence=9, hidden=0.0):
    """The top left index of a card whose middle is at (x, y).

    `names` is a mark and a suit, such as "10H" or "VS", or maps several of those to chances.
    """
    chances = np.full((len(RANK_GLYPHS), 4), 1e-6)
    for name, chance in ({names: 1} if isinstance(names, str) else names).items():
        chances[RANK_GLYPHS.index(name[:-1]), SUIT_LETTERS.index(name[-1])] = chance
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    linear = 140 * np.array([[cos, -sin], [sin, cos]])
    frame = np.column_stack([linear, (x, y) - linear @ CENTRE_OFFSET])
    paper = np.full(3, 220.0)
    return Corner(frame, presence, chances / chances.sum(), CENTRE_OFFSET, -9, paper, 0.8, hidden)


def named(*corners):
    return identify_cards(group_corners(list(corners)), THRESHOLDS)
