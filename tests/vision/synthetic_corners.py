"""This builds corners without any pixels or networks, to test the logic that follows them.

A card is about 500 by 700 pixels.
"""

import numpy as np

from scorer.cards import SUIT_LETTERS
from vision.corners import Corner
from vision.rank_glyphs import RANK_GLYPHS
from vision.thresholds import Thresholds

INDEX_HEIGHT = 140  # in pixels
CENTRE_OFFSET = np.array([1.4, 1.8])  # from an index to its card's centre, in index heights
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


def corner(labels, x=0, y=0, degrees=0, presence_logit=9, hidden_probability=0.0):
    """Return the top left index of a card that has its centre at (x, y) and is turned by `degrees`.

    `labels` is a glyph and a suit, such as "10H" or "VS", or maps several of those to weights.
    """
    if isinstance(labels, str):
        labels = {labels: 1}
    weights = np.full((len(RANK_GLYPHS), len(SUIT_LETTERS)), 1e-6)
    for label, weight in labels.items():
        glyph, suit = label[:-1], label[-1]
        weights[RANK_GLYPHS.index(glyph), SUIT_LETTERS.index(suit)] = weight
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    linear = INDEX_HEIGHT * np.array([[cos, -sin], [sin, cos]])
    return Corner(
        frame=np.column_stack([linear, (x, y) - linear @ CENTRE_OFFSET]),
        presence_logit=presence_logit,
        probabilities=weights / weights.sum(),
        centre_offset=CENTRE_OFFSET,
        mirrored_logit=-9,
        paper_colour=np.full(3, 220.0),
        contrast=0.8,
        hidden_probability=hidden_probability,
    )
