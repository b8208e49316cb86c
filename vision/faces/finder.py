"""This module runs the face finder, and decodes its output into proposals: possible faces.

Every cell that lies on a face votes for that face's patch. Votes that agree are averaged, so a card
is outlined whole even where other cards cover some of it.
"""

from dataclasses import dataclass

import numpy as np

from vision.faces import outputs
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.image.network_input import CELL_PIXELS, cell_centres, finder_input
from vision.networks import Network
from vision.probability import sigmoid

_MIN_CELL_LOGIT = -1.0  # A cell with a lower score has no vote.
_MAX_VOTES = 320
_MAX_AGREEING_DISTANCE = 0.14  # between the outlines of two votes, in card heights
_MIN_SUPPORT = 0.1
# A card of another height is left to a view at another scale.
_MIN_CARD_PIXELS, _MAX_CARD_PIXELS = 22, 110


@dataclass(frozen=True, eq=False)
class FaceProposal:
    """This is a place where a face may be."""

    outline: Array
    support: float  # the share of the card's area that voted for it


async def find_faces(
    finder: Network, view: tuple[Array, Array], white: Array
) -> list[FaceProposal]:
    """Return the proposals in a view from the pyramid, in the full image's pixels."""
    image, to_image = view
    maps = (await finder(finder_input(image, white)[None]))[0]
    return [
        FaceProposal(affine.transform_points(to_image, each.outline), each.support)
        for each in decode_proposals(maps)
    ]


def decode_proposals(maps: Array) -> list[FaceProposal]:
    """Return a proposal for each cluster of votes, the largest cluster first."""
    logits = maps[outputs.SCORE_MAP]
    rows, columns = np.nonzero(logits > _MIN_CELL_LOGIT)
    best = np.argsort(-logits[rows, columns])[:_MAX_VOTES]
    rows, columns = rows[best], columns[best]
    codes = maps[outputs.PATCH_MAPS, rows, columns].T
    patches = outputs.decode_patches(codes, cell_centres(rows, columns))
    corners, weights = outlines.outline_of(patches), sigmoid(logits[rows, columns])
    agrees = _agreement(patches).astype(np.float32)
    cell_shares = weights * CELL_PIXELS**2 / affine.size(patches) ** 2  # of each vote's own card
    heights = outlines.card_height(patches)
    cell_shares[(heights < _MIN_CARD_PIXELS) | (heights > _MAX_CARD_PIXELS)] = 0

    proposals: list[FaceProposal] = []
    while True:
        supports = (agrees @ cell_shares) * (cell_shares > 0)
        if supports.max(initial=0) < _MIN_SUPPORT:
            return proposals
        leader = int(supports.argmax())
        members = agrees[leader] * cell_shares > 0
        aligned = outlines.turned_like(corners[members], corners[leader])
        outline = np.tensordot(weights[members] / weights[members].sum(), aligned, 1)
        proposals.append(FaceProposal(outline, float(supports[leader])))
        cell_shares[members] = 0


def _agreement(patches: Array) -> Array:
    """Return a matrix that says whether each pair of patches outlines nearly the same card.

    It compares their centres and their top edges, which costs far less than comparing outlines.
    """
    centres = (patches[:, 0, 2] + 1j * patches[:, 1, 2]).astype(np.complex64)
    to_tops = (patches[:, 0, 1] + 1j * patches[:, 1, 1]).astype(np.complex64) / 2
    turns = np.minimum(np.abs(to_tops[:, None] - to_tops), np.abs(to_tops[:, None] + to_tops))
    distances = np.maximum(np.abs(centres[:, None] - centres), turns)
    return np.asarray(distances < _MAX_AGREEING_DISTANCE * outlines.card_height(patches)[:, None])
