"""This module defines the outputs of the two index networks, and the classifier's crop.

*Index coordinates* have their origin at the centre of an index. The x axis points to its right, the
y axis points down it, and the unit is its height. An index's patch maps them to pixels.
"""

import numpy as np

from scorer.cards import Suit
from vision.image.network_input import CropLayout
from vision.rank_glyphs import RANK_GLYPHS

# The finder returns a stack of maps, with a value for each cell of the image.
SCORE_MAP = 0  # the logit that an index is there
KEYPOINT_MAPS = slice(1, 7)  # from the cell's centre to that index's `affine.KEYPOINTS`, in pixels
FACE_MAP = 7  # the logit that the cell is on a card's face

# The rectangle around an index, and around one whose suit is printed beside its rank.
OUTLINE = np.array([[-0.27, -0.56], [0.27, -0.56], [0.27, 0.56], [-0.27, 0.56]])
WIDE_OUTLINE = OUTLINE * (2, 0.65)
# This is about where the index of such a sliver lies, from that of the card which covers it.
SLIVER_PATCH = np.array([[1, 0, -0.33], [0, 1, 0]])

CROP = CropLayout(width=48, height=64, pixels_per_unit=(42, 42))

# Positions in the classifier's output vector. First come the logits:
GLYPH = slice(0, len(RANK_GLYPHS))
SUIT = slice(GLYPH.stop, GLYPH.stop + len(Suit))
PRESENT = SUIT.stop  # that the crop shows an upright index
RANK_HIDDEN = PRESENT + 1  # that much of the rank's ink is out of sight
SUIT_HIDDEN = RANK_HIDDEN + 1
SUIT_BESIDE_RANK = SUIT_HIDDEN + 1  # that the suit is printed beside the rank, and not below it
MIRRORED = SUIT_BESIDE_RANK + 1  # that the index is a mirror image
SLIVER = MIRRORED + 1  # that a sliver of another index shows just to its left, as in a tight fan
TURNS = slice(SLIVER + 1, SLIVER + 5)  # that 0, 1, 2 or 3 quarter turns would set it upright
# Then comes geometry, in the crop's index coordinates:
PATCH_CORRECTION = slice(TURNS.stop, TURNS.stop + 6)  # the index's own patch, less the identity
CARD_CENTRE = slice(PATCH_CORRECTION.stop, PATCH_CORRECTION.stop + 2)  # x and y
LOG_CARD_HEIGHT = CARD_CENTRE.stop  # in heights of the index
CLASSIFIER_OUTPUTS = LOG_CARD_HEIGHT + 1
