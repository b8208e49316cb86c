"""This module defines the outputs of the two face networks, and the face classifier's crop."""

import numpy as np

from scorer.cards import Rank, Suit
from vision.image.affine import Array
from vision.image.network_input import CropLayout
from vision.image.outlines import CARD_ASPECT

# The face finder returns a stack of maps. Each cell that is on a face describes that whole face.
SCORE_MAP = 0  # the logit that the cell is on a face
PATCH_MAPS = slice(1, 10)  # that face's patch, as `encode_patches` writes it
FINDER_MAPS = PATCH_MAPS.stop
USUAL_CARD_PIXELS = 48  # The face finder knows cards from about 0.6 to 1.7 times this tall.
_USUAL_SIZE = USUAL_CARD_PIXELS * (1 + CARD_ASPECT) / 2  # the mean of that card's two sides
_ENDS_WEIGHT = 0.5  # The direction of a card's ends also counts this much towards its exact angle.

# The face classifier's crop holds an upright card of 54 x 80 pixels, and a margin around it.
CROP = CropLayout(width=64, height=96, pixels_per_unit=(54, 80))

# Positions in the face classifier's output vector. All but the last are logits.
RANK = slice(0, len(Rank))
SUIT = slice(RANK.stop, RANK.stop + len(Suit))
PRESENT = SUIT.stop  # that the crop is aligned with the face of a card, which is not a joker
VISIBLE = PRESENT + 1  # of the share of the card's middle that is in view
LARGE_PRINT = VISIBLE + 1  # that the card is from a large-print deck
SIDEWAYS = LARGE_PRINT + 1  # that a quarter turn would align the crop with a face
CORNER_OFFSETS = slice(SIDEWAYS + 1, SIDEWAYS + 9)  # from the crop's outline to the card's
CLASSIFIER_OUTPUTS = CORNER_OFFSETS.stop


def _as_complex(points: Array) -> Array:
    return np.asarray(points[..., 0] + 1j * points[..., 1])


def encode_patches(patches: Array, cell_centres: Array) -> Array:
    """Return the nine numbers by which a cell describes a patch.

    A card at a slant can look square, and then it is hard to tell its ends from its sides. So the
    first seven numbers describe only its outline, and a quarter turn changes none of them: the
    offset to its centre, its size, how it is stretched, and four times its angle. The last two, for
    twice its angle, say which edges are its ends.

    As a function of a complex point z, a patch is `similarity * z + skew * conjugate(z) + centre`.
    """
    width, height = _as_complex(patches[..., 0]), _as_complex(patches[..., 1])
    similarity, skew = (width - 1j * height) / 2, (width + 1j * height) / 2
    size = np.abs(similarity)
    direction = similarity / size

    offset = _as_complex(patches[..., 2] - cell_centres) / USUAL_CARD_PIXELS
    log_size = np.log(size / _USUAL_SIZE)
    stretch = direction * skew / size
    edges, ends = direction**4, direction**2
    outline = [offset.real, offset.imag, log_size, stretch.real, stretch.imag]
    return np.stack([*outline, edges.real, edges.imag, ends.real, ends.imag], axis=-1)


def decode_patches(codes: Array, cell_centres: Array) -> Array:
    """Return the patches that `encode_patches` would describe by these numbers."""
    centre = _as_complex(cell_centres + codes[..., 0:2] * USUAL_CARD_PIXELS)
    size = _USUAL_SIZE * np.exp(codes[..., 2])
    stretch, edges, ends = (_as_complex(codes[..., i : i + 2]) for i in (3, 5, 7))

    direction = np.exp(1j * np.angle(edges + _ENDS_WEIGHT * ends**2) / 4)
    is_sideways = (ends / direction**2).real < 0
    direction = np.where(is_sideways, 1j * direction, direction)
    similarity, skew = size * direction, size * stretch / direction
    columns = np.stack([similarity + skew, 1j * (similarity - skew), centre], axis=-1)
    return np.stack([columns.real, columns.imag], axis=-2)
