"""This module defines the outputs of the two face networks, and the face reader's crop.

Their inputs are prepared as the index networks' are, in `vision/network_io.py`.
"""

import numpy as np

from scorer.cards import Rank, Suit
from vision.affine import Array
from vision.faces.geometry import CARD_ASPECT
from vision.network_io import CropLayout

# The face finder returns a stack of maps. Each cell that is on a face describes that whole face.
SCORE_MAP = 0  # the logit that the cell is on a face
FRAME_MAPS = slice(1, 8)  # that face's frame, as `encode_frames` writes it
FINDER_MAPS = FRAME_MAPS.stop
USUAL_CARD_PIXELS = 48  # The face finder knows cards from about 0.6 to 1.7 times this tall.

# The face reader's crop holds an upright card of 54 x 80 pixels, and a margin around it.
CROP = CropLayout(width=64, height=96, pixels_per_unit=(54, 80))

# Positions in the face reader's output vector. All but the last are logits.
RANK = slice(0, len(Rank))
SUIT = slice(RANK.stop, RANK.stop + len(Suit))
PRESENT = SUIT.stop  # that the crop is aligned with the face of a card, which is not a joker
VISIBLE = PRESENT + 1  # of the share of the card's middle that is in view
LARGE_PRINT = VISIBLE + 1  # that the card is from a large-print deck
CORNER_OFFSETS = slice(LARGE_PRINT + 1, LARGE_PRINT + 9)  # from the crop's outline to the card's
READER_OUTPUTS = CORNER_OFFSETS.stop


def _as_complex(points: Array) -> Array:
    return np.asarray(points[..., 0] + 1j * points[..., 1])


def encode_frames(frames: Array, cell_centres: Array) -> Array:
    """Return the seven numbers by which a cell describes a frame.

    They are the offset to the card's centre, its height, its direction, and its proportions. The
    direction's angle is doubled, so that a half turn changes none of them.
    """
    width, height = _as_complex(frames[..., 0]), _as_complex(frames[..., 1])
    offset = _as_complex(frames[..., 2] - cell_centres) / USUAL_CARD_PIXELS
    log_height = np.log(np.abs(height) / USUAL_CARD_PIXELS)
    direction = (height / np.abs(height)) ** 2
    shape = np.log(CARD_ASPECT * height / (1j * width))
    parts = [offset.real, offset.imag, log_height, direction.real, direction.imag]
    return np.stack([*parts, shape.real, shape.imag], axis=-1)


def decode_frames(codes: Array, cell_centres: Array) -> Array:
    """Return the frames that `encode_frames` would describe by these numbers."""
    centre = _as_complex(cell_centres + codes[..., 0:2] * USUAL_CARD_PIXELS)
    angle = np.angle(_as_complex(codes[..., 3:5])) / 2
    height = USUAL_CARD_PIXELS * np.exp(codes[..., 2] + 1j * angle)
    width = CARD_ASPECT * height / (1j * np.exp(_as_complex(codes[..., 5:7])))
    columns = np.stack([width, height, centre], axis=-1)
    return np.stack([columns.real, columns.imag], axis=-2)
