"""This module looks for faces in a photo whose indices have been read.

Finding faces is cheap, because the indices say how large the cards are, and one small view is then
enough. Reading a face costs more, so a face is read only if it could change the answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from scorer.cards import Rank
from vision.affine import Array
from vision.corners import CONFIDENT_LOGIT
from vision.detections import Detections
from vision.faces import geometry
from vision.faces.classifier import Face, classify_faces
from vision.faces.finder import FaceProposal, find_faces
from vision.faces.matching import measure_misfits
from vision.faces.network_io import USUAL_CARD_PIXELS
from vision.finder import non_max_suppression
from vision.grouping import CornerGroup
from vision.identification import Candidate
from vision.networks import Models, Network
from vision.poses import estimate_frame
from vision.pyramid import Pyramid

# If the cards' size is in doubt, these views are searched. A size is the long side, in pixels.
_VIEW_SIDES = (400, 184, 88)
_MIN_VIEW_SIDE, _MAX_VIEW_SIDE = 64, 560
_MAX_SAME_FACE_DISTANCE = 0.17  # between two outlines, in card heights
_MAX_FACES_READ = 16
_MIN_PRESENCE_LOGIT = 0.0
_MIN_CONFIRMING_CORNERS = 2


@dataclass(frozen=True)
class FoundFaces:
    """These are the faces in one photo."""

    read: Sequence[Face] = ()
    # These are the face finder's rougher outlines, which serve for a face that was not read.
    outlines: dict[CornerGroup, Array] = field(default_factory=dict)


async def search_faces(
    models: Models, pyramid: Pyramid, white_level: Array, detections: Detections
) -> FoundFaces:
    """Find the faces, and read those that may add a card, settle a doubt or raise one."""
    if not models.face_finder or not models.face_reader:
        return FoundFaces()
    outlines = await _find_outlines(models.face_finder, pyramid, white_level, detections)
    candidates = [*detections.cards, *detections.maybe]
    misfits = measure_misfits([candidate.group for candidate in candidates], outlines)
    is_settled = np.array([_is_beyond_doubt(each, detections) for each in candidates], bool)
    is_known = (misfits[:, is_settled] < 1).any(axis=1)
    to_read = [outlines[i] for i in np.flatnonzero(~is_known)]
    known = {}
    for candidate, its_misfits in zip(candidates, misfits.T, strict=True):
        if (its_misfits < 1).any():
            known[candidate.group] = outlines[its_misfits.argmin()]
        elif detections.is_doubtful(candidate):
            # The face finder passes over a mostly covered card, but its index shows where it lies.
            to_read.append(geometry.outline_of(estimate_frame(candidate.group)))
    if not to_read:
        return FoundFaces((), known)

    faces = await classify_faces(models.face_reader, pyramid, to_read[:_MAX_FACES_READ])
    faces = [face for face in faces if face.presence_logit > _MIN_PRESENCE_LOGIT]
    kept = _distinct([face.outline for face in faces], [face.presence_logit for face in faces])
    return FoundFaces([faces[i] for i in kept], known)


async def _find_outlines(
    finder: Network, pyramid: Pyramid, white_level: Array, detections: Detections
) -> list[Array]:
    """Return the outline of each possible face, the best supported first."""

    async def find_in(view_sides: Sequence[int]) -> list[Array]:
        proposals: list[FaceProposal] = []
        for side in view_sides:
            proposals += await find_faces(finder, pyramid.view(side), white_level)
        outlines = [proposal.outline for proposal in proposals]
        return [outlines[i] for i in _distinct(outlines, [each.support for each in proposals])]

    if detections.cards and detections.sure:
        groups = [candidate.group for candidate in detections.cards]
        outlines = await find_in([_view_side_for(groups, pyramid)])
        # If no face fits, then the indices may be pieces of large print, and the size is wrong.
        if (measure_misfits(groups, outlines) < 1).any():
            return outlines
    return await find_in(_VIEW_SIDES)


def _view_side_for(groups: Sequence[CornerGroup], pyramid: Pyramid) -> int:
    """Return the size of view in which these cards are about as tall as the finder likes."""
    heights = geometry.card_height(np.array([estimate_frame(group) for group in groups]))
    side = USUAL_CARD_PIXELS * pyramid.long_side / np.median(heights)
    return int(np.clip(side, _MIN_VIEW_SIDE, _MAX_VIEW_SIDE))


def _is_beyond_doubt(candidate: Candidate, detections: Detections) -> bool:
    """Return whether several indices agree on a card, so that its face could add nothing.

    An ace is never beyond doubt, because some Russian decks print an A-like letter on their queens.
    Nor is any card while another is in doubt: a photo that blurs one index can falsify the next.
    """
    corners = [each for each in candidate.group.corners if each.presence_logit > CONFIDENT_LOGIT]
    is_confirmed = len(corners) >= _MIN_CONFIRMING_CORNERS
    return is_confirmed and detections.sure and candidate.card.rank != Rank.ACE


def _distinct(outlines: Sequence[Array], scores: Sequence[float]) -> list[int]:
    """Return the position of the best outline of each face, in order of score."""
    stack = np.array(outlines).reshape(-1, 4, 2)
    overlaps = geometry.outline_distances(stack, stack) < _MAX_SAME_FACE_DISTANCE
    return list(non_max_suppression(np.array(scores), overlaps))
