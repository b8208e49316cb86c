"""This module assigns a card to each group of corners, given that a deck holds each card once.

The assignment is greedy: the most confident group chooses first. A *class* here is a card's
position in `DECK`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.cards import DECK, Card
from vision.affine import Array
from vision.alphabets import interpret_glyphs
from vision.grouping import CornerGroup
from vision.rank_glyphs import UNKNOWN_GLYPH_INDEX
from vision.thresholds import Thresholds

# A group needs this much probability on cards that are not yet taken, or it is a duplicate.
_MIN_REMAINING_PROBABILITY = 0.02
# Its presence is multiplied by that remaining probability, raised to this power.
_REMAINING_EXPONENT = 0.25
# A rank counts as hidden from these probabilities that its glyph is an unknown one.
_MIN_UNKNOWN_GLYPH_POSTERIOR = 0.5  # after the deck's alphabet has been taken into account
_MIN_UNKNOWN_GLYPH_PROBABILITY = 0.08  # by the glyph's appearance alone


@dataclass(frozen=True, eq=False)
class Candidate:
    """A candidate is a group of corners, with the probability of its being each card."""

    group: CornerGroup
    probabilities: Array  # by class
    presence: float  # the probability that this is a card, and a different one from the others
    rank_hidden: bool  # the rank is covered, cut off, or printed in an unknown glyph
    is_duplicate: bool = False  # it is clearly a card, but reads the same as another candidate
    outline: Array | None = None  # of its face, if that was found

    @property
    def best_class(self) -> int:
        return int(self.probabilities.argmax())

    @property
    def card(self) -> Card:
        return DECK[self.best_class]

    def excluding(self, classes: Sequence[int]) -> "Candidate":
        """Return the candidate given that it is none of these classes, if any other is possible."""
        remaining = self.probabilities.copy()
        remaining[list(classes)] = 0
        if not remaining.any():
            return self
        return replace(self, probabilities=remaining / remaining.sum())


def identify_cards(candidates: Sequence[Candidate], thresholds: Thresholds) -> list[Candidate]:
    """Return the candidates that may be cards, no two of them the same card.

    The likeliest come first, and duplicates come last.
    """
    candidates = sorted(
        candidates, key=lambda each: (each.rank_hidden, -each.presence * each.probabilities.max())
    )
    assigned: list[Candidate] = []
    duplicates = []
    for candidate in candidates:
        if _remaining_probability(candidate, assigned) >= _MIN_REMAINING_PROBABILITY:
            updated = _exclude_assigned(candidate, assigned)
            if updated.presence >= thresholds.maybe:
                assigned.append(updated)
        elif candidate.presence >= thresholds.solid:
            duplicates.append(candidate)
    assigned.sort(key=lambda candidate: -candidate.presence)

    for duplicate in duplicates:
        assigned.append(replace(_exclude_assigned(duplicate, assigned), is_duplicate=True))
    return assigned


def build_candidates(groups: Sequence[CornerGroup], thresholds: Thresholds) -> list[Candidate]:
    """Make a candidate of each group, without yet minding that two may be the same card."""
    groups = [group for group in groups if group.presence >= thresholds.maybe]
    if not groups:
        return []
    presence = np.array([group.presence for group in groups])
    glyph_suit_probabilities = np.array([group.probabilities for group in groups])
    card_probabilities, unknown_posterior = interpret_glyphs(glyph_suit_probabilities, presence)
    unknown_probability = glyph_suit_probabilities[:, UNKNOWN_GLYPH_INDEX].sum(axis=1)
    candidates = []
    for i, group in enumerate(groups):
        rank_hidden = bool(
            group.hidden_probability >= thresholds.hidden
            or unknown_posterior[i] >= _MIN_UNKNOWN_GLYPH_POSTERIOR
            or unknown_probability[i] >= _MIN_UNKNOWN_GLYPH_PROBABILITY
        )
        candidates.append(Candidate(group, card_probabilities[i], group.presence, rank_hidden))
    return candidates


def _remaining_probability(candidate: Candidate, assigned: Sequence[Candidate]) -> float:
    """Return the probability that the candidate is none of the cards already assigned."""
    taken = [other.best_class for other in assigned]
    return max(0, 1 - float(candidate.probabilities[taken].sum()))


def _exclude_assigned(candidate: Candidate, assigned: Sequence[Candidate]) -> Candidate:
    """Rule out the cards already assigned, and lower the candidate's presence for what it loses."""
    remaining = _remaining_probability(candidate, assigned)
    updated = candidate.excluding([other.best_class for other in assigned])
    return replace(updated, presence=candidate.presence * remaining**_REMAINING_EXPONENT)
