"""Giving each group of corners a card's name, knowing that a card occurs once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.affine import Array
from vision.alphabets import interpret_glyphs
from vision.grouping import CornerGroup
from vision.rank_glyphs import RANK_GLYPHS, UNKNOWN_GLYPH
from vision.thresholds import Thresholds

_SECOND_CHOICE = 0.02  # what a group must leave for other cards, to be kept when its own is taken
_TAKEN_WEIGHT = 0.25  # the power of what it leaves, by which it is then less likely to be a card
# A rank is not told from these chances of a mark without meaning: in this deck, or by its look.
_STRANGE, _STRANGE_LOOKING = 0.5, 0.08


@dataclass(frozen=True, eq=False)
class Candidate:
    group: CornerGroup
    chances: Array  # of each card in DECK
    presence: float  # the chance that this is a card of its own
    rank_hidden: bool
    repeat: bool = False  # it is plainly a card, but its name was taken

    @property
    def best(self) -> int:
        return int(self.chances.argmax())

    def without(self, cards: Sequence[int]) -> "Candidate":
        """The same, given that it is none of these."""
        left = self.chances.copy()
        left[list(cards)] = 0
        return replace(self, chances=left / left.sum()) if left.any() else self


def _unnamed(groups: Sequence[CornerGroup], limits: Thresholds) -> list[Candidate]:
    presence = np.array([group.presence for group in groups])
    evidence = np.array([group.evidence for group in groups])
    chances, strange = interpret_glyphs(evidence, presence)
    by_its_look = evidence[:, RANK_GLYPHS.index(UNKNOWN_GLYPH)].sum(axis=1)
    unknown = (strange >= _STRANGE) | (by_its_look >= _STRANGE_LOOKING)
    return [
        Candidate(
            group,
            chances[n],
            group.presence,
            rank_hidden=bool(group.hidden >= limits.hidden or unknown[n]),
        )
        for n, group in enumerate(groups)
    ]


def identify_cards(groups: Sequence[CornerGroup], limits: Thresholds) -> list[Candidate]:
    """Those that may be cards, the likeliest first and repeats last, no two with one name."""
    groups = [group for group in groups if group.presence >= limits.maybe]
    if not groups:
        return []
    named: list[Candidate] = []
    repeats = []
    surest_first = sorted(
        _unnamed(groups, limits), key=lambda c: (c.rank_hidden, -c.presence * c.chances.max())
    )
    for candidate in surest_first:
        taken = [other.best for other in named]
        left = 1 - float(candidate.chances[taken].sum())
        if left >= _SECOND_CHOICE:
            presence = candidate.presence * left**_TAKEN_WEIGHT
            if presence >= limits.maybe:
                named.append(replace(candidate.without(taken), presence=presence))
        elif candidate.presence >= limits.solid:
            repeats.append(candidate)
    named.sort(key=lambda candidate: -candidate.presence)
    for candidate in repeats:
        taken = [other.best for other in named]
        left = max(0, 1 - float(candidate.chances[taken].sum()))
        presence = candidate.presence * left**_TAKEN_WEIGHT
        named.append(replace(candidate.without(taken), presence=presence, repeat=True))
    return named
