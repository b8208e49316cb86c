"""Evidence is what indices and faces both give, and what fusion takes.

Each index or face that was read is a *witness* to one card. It says where that card lies, how
likely each rank and suit is, and how likely it is to be a card at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from vision.image.affine import Array


@dataclass(frozen=True)
class Evidence:
    """These are parallel arrays with a row for each witness. Index them to choose some rows."""

    outlines: Array  # of the whole card, as `image/outlines.py` describes
    patches: Array  # of the index or the face that was read
    is_face: Array
    presence_logits: Array  # its classifier's belief that it is what it was taken for
    finder_scores: Array  # its finder's belief, from 0 to 1
    on_face_logits: Array  # the index finder's belief that it lies on a card's face
    ranks: Array  # the probability of each rank
    suits: Array
    rank_hidden: Array  # the probability that the rank is covered, cut off or in an unknown glyph
    suit_hidden: Array
    is_unusual: Array  # the probability of large print, or of a suit beside its rank
    is_mirrored: Array
    paper_colours: Array  # RGB

    @property
    def is_sliver(self) -> Array:
        """This says which were not found themselves, but noticed beside the index over them."""
        return np.asarray(~self.is_face & (self.finder_scores == 0))

    def __len__(self) -> int:
        return len(self.is_face)

    def __getitem__(self, rows: Array | list[int]) -> "Evidence":
        return Evidence(*(getattr(self, field.name)[rows] for field in fields(self)))


@dataclass(frozen=True)
class FaceMap:
    """These are the cells of a coarse grid over the photo that seem to lie on some card's face."""

    points: Array  # their centres, in pixels
    logits: Array
    cell_area: float


def combine(parts: Sequence[Evidence]) -> Evidence:
    """Return the witnesses of several parts together."""
    names = [field.name for field in fields(Evidence)]
    return Evidence(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))
