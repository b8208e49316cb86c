"""This module gathers the evidence in one photo, from its indices and from its faces."""

import numpy as np

from vision.evidence import Evidence, FaceMap, combine
from vision.faces.search import search_faces
from vision.image.affine import Array
from vision.image.network_input import white_level
from vision.image.pyramid import Pyramid
from vision.indices import search as index_search
from vision.indices.classifier import Classified, to_evidence
from vision.networks import Networks
from vision.probability import sigmoid


class Search:
    """A search has a first look, which is enough for most photos, and a slower closer look."""

    face_map: FaceMap  # The first look sets this and the next.
    _indices: Classified

    def __init__(self, networks: Networks, image: Array) -> None:
        self.pyramid = Pyramid(image)
        self.white = white_level(image)
        self._networks = networks

    @property
    def cards_are_small(self) -> bool:
        return index_search.indices_are_small(self._indices, self.pyramid)

    async def first_look(self) -> Evidence:
        self._indices, self.face_map = await index_search.first_look(
            self._networks, self.pyramid, self.white
        )
        if not len(self.face_map.points) and not len(self._indices.predicted):
            return to_evidence(self._indices)
        return await self._with_faces(at_every_scale=False)

    async def closer_look(self) -> Evidence:
        """Return all the evidence again, with what other scales add to it."""
        self._indices = await index_search.closer_look(self._networks, self.pyramid, self._indices)
        return await self._with_faces(at_every_scale=True)

    async def _with_faces(self, at_every_scale: bool) -> Evidence:
        indices = to_evidence(self._indices)
        legibility = indices.ranks.max(axis=1) * sigmoid(indices.presence_logits)
        # The face has most to add where the suit is least clear.
        least_clear_first = np.argsort(indices.suits.max(axis=1))
        hints = indices.outlines[least_clear_first[legibility[least_clear_first] > 0.5]]
        faces = await search_faces(self._networks, self.pyramid, self.white, hints, at_every_scale)
        return combine([indices, faces])
