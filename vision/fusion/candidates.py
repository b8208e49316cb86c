"""This module runs three of fusion's models, and gives a candidate for each group of witnesses."""

from dataclasses import dataclass

import numpy as np

from vision.evidence import Evidence
from vision.fusion.linking import cluster, link_logits
from vision.fusion.presence import group_features, straddling
from vision.fusion.settings import Perceptron
from vision.fusion.weighing import add_up, witness_features
from vision.image.affine import Array
from vision.probability import sigmoid


@dataclass(frozen=True, eq=False)
class Candidate:
    """This is one possible card."""

    witnesses: Array  # their rows in the evidence
    outline: Array
    probabilities: Array  # by position in the deck
    presence: float  # the probability that it is a card, and not one that is counted already
    shows_rank: bool

    @property
    def is_probable(self) -> bool:
        return self.presence >= 0.5


def fuse(
    evidence: Evidence, linker: Perceptron, weigher: Perceptron, judge: Perceptron
) -> list[Candidate]:
    """Return the candidates that some evidence speaks for, the strongest first."""
    if not len(evidence):
        return []
    links = link_logits(linker, evidence)
    members = cluster(links, evidence)
    probabilities, corners = add_up(evidence, members, weigher(witness_features(evidence, members)))
    features = group_features(evidence, members, links, probabilities, corners)
    is_possible = 1 - straddling(evidence, members, corners)
    presences = (sigmoid(judge(features)[:, 0]) * is_possible).tolist()
    shows_rank = members @ (~evidence.is_face & (evidence.rank_hidden < 0.5))
    return [
        Candidate(np.flatnonzero(rows), corners[i], probabilities[i], presences[i], shows_rank[i])
        for i, rows in enumerate(members)
    ]
