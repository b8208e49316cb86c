"""This module chooses the parts of a photo that stand for a card: its index and its outline."""

import numpy as np

from scorer.cards import Card
from vision.evidence import Evidence
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.image.photo import Photo
from vision.indices.outputs import OUTLINE, WIDE_OUTLINE

# An index usually fills this part of a face, at the top left.
_USUAL_INDEX = np.array([[-0.48, -0.48], [-0.3, -0.48], [-0.3, -0.24], [-0.48, -0.24]])


def index_box(card: Card, witnesses: Evidence, photo: Photo) -> tuple[int, int, int, int]:
    """Return the box around a card's clearest index, in pixels of the full-size photo.

    An upper one that agrees with the card's name goes first. With none, it is where one would be.
    """
    agreement = witnesses.ranks[:, card.rank - 1] * witnesses.suits[:, card.suit]
    is_clear = (agreement > 0.5) & (witnesses.presence_logits > 0)
    is_low = witnesses.patches[:, 1, 2] > witnesses.outlines[:, :, 1].mean(axis=1)
    row = np.lexsort((-witnesses.presence_logits, is_low, ~is_clear, witnesses.is_face))[0]
    patch = witnesses.patches[row]
    if witnesses.is_face[row]:
        outline = _USUAL_INDEX * np.sign(patch[1, 1] or 1)
    else:
        outline = WIDE_OUTLINE if witnesses.is_unusual[row] > 0.5 else OUTLINE
    points = (affine.transform_points(patch, outline) * photo.scale).round()
    points = points.clip(0, (photo.width, photo.height)).astype(int)
    left, top = points.min(axis=0).tolist()
    right, bottom = points.max(axis=0).tolist()
    return left, top, right, bottom


def outline_with_index(outline: Array, witnesses: Evidence) -> Array:
    """Return a card's outline, unless its surest index lies outside it. Then go by that index.

    A face that is mostly covered can be outlined where its neighbour lies.
    """
    indices = witnesses[~witnesses.is_face]
    if not len(indices):
        return outline
    surest = indices.presence_logits.argmax()
    place = affine.inverse_transform_points(
        outlines.patch_of(outline), indices.patches[surest, :, 2]
    )
    return outline if abs(place).max() < 0.5 else np.asarray(indices.outlines[surest])
