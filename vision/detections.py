"""This module decides which cards a photo's corners and faces show, and what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.cards import DECK, Card, Suit
from vision.corners import Corner, penalise_outliers
from vision.faces.classifier import Face
from vision.faces.evidence import is_real, weigh_faces
from vision.grouping import group_corners
from vision.identification import Candidate, build_candidates, identify_cards
from vision.thresholds import Thresholds

_MIN_CORNER_LOGIT = -4.0  # A corner with a lower presence logit is ignored.
_MAX_STRAY_HIDDEN_PROBABILITY = 0.5  # A rejected corner is a stray only if its rank likely shows.
_FURTHER_RIVAL_FACTOR = 0.25  # Rivals after the first need this share of `Thresholds.rival`.


@dataclass(frozen=True)
class Detections:
    """These are the cards detected in one photo, with what is needed to tell how sure they are."""

    cards: list[Candidate]  # the likeliest first
    maybe: list[Candidate]  # too weak to be listed among the cards, or duplicates
    from_indices: list[Candidate]  # what the indices alone say, before any face is weighed
    thresholds: Thresholds
    expect: int | None = None  # how many cards there should be
    known: Card | None = None  # one of the expected cards, which need not be in view
    has_stray_corner: bool = False  # a corner too weak to count may belong to a missed card
    unnamed_count: int = 0  # This many faces were seen, and could not be named.
    # Ordinary cards were read and no index was, so any cards under them would have been missed.
    by_pips_alone: bool = False

    @property
    def missing_count(self) -> int:
        """This is how many expected cards were not found. It is negative if there are too many."""
        if self.expect is None:
            return 0
        accounted_for = {candidate.card for candidate in self.cards}
        if self.known:
            accounted_for.add(self.known)
        return self.expect - len(accounted_for)

    @property
    def has_duplicate(self) -> bool:
        return any(candidate.is_duplicate for candidate in self.cards + self.maybe)

    @property
    def sure(self) -> bool:
        """This is true when no card is missing and there is nothing to ask the player."""
        doubtful = any(self.is_doubtful(each) for each in self.cards)
        may_lack_a_card = self.unnamed_count or (self.by_pips_alone and self.expect is None)
        return not (doubtful or self.maybe or may_lack_a_card or self.missing_count > 0)

    def is_doubtful(self, candidate: Candidate) -> bool:
        """Return whether the player must be asked about the candidate."""
        return self.is_faint(candidate) or bool(self.rivals(candidate))

    def is_faint(self, candidate: Candidate) -> bool:
        """Return whether the candidate might not be a card at all."""
        return candidate.presence < self.thresholds.solid

    def runners_up(self, candidate: Candidate) -> list[Card]:
        """Return every other card that the candidate could be, the likeliest first."""
        return [DECK[i] for i in self._runner_up_classes(candidate)]

    def rivals(self, candidate: Candidate) -> list[Card]:
        """Return the runners-up that are likely enough to ask the player about."""
        probabilities, threshold = candidate.probabilities, self.thresholds.rival
        if candidate.rank_hidden:
            by_suit = probabilities.reshape(-1, len(Suit)).sum(axis=0)
            return [card for card in self.runners_up(candidate) if by_suit[card.suit] >= threshold]
        if 1 - probabilities.max() < threshold:
            return []
        classes = self._runner_up_classes(candidate)
        further = [i for i in classes[1:] if probabilities[i] >= threshold * _FURTHER_RIVAL_FACTOR]
        return [DECK[i] for i in classes[:1] + further]

    def _runner_up_classes(self, candidate: Candidate) -> list[int]:
        # A guess at a hidden rank rules nothing out for another card.
        taken = {other.best_class for other in self.cards if not other.rank_hidden}
        taken.add(candidate.best_class)
        return [i for i in np.argsort(-candidate.probabilities).tolist() if i not in taken]

    def with_faces(self, faces: Sequence[Face]) -> "Detections":
        """Return the detections in the light of the faces that were read."""
        if not faces:
            return self
        weighed, unnamed_count = weigh_faces(self.from_indices, faces)
        cards, maybe = _identify(weighed, self.thresholds)
        is_large_print = any(face.large_print and is_real(face) for face in faces)
        return replace(
            self,
            cards=cards,
            maybe=maybe,
            unnamed_count=unnamed_count,
            by_pips_alone=bool(cards) and not self.from_indices and not is_large_print,
        )

    def adjust_to_expected_count(self) -> "Detections":
        """Move the weakest candidates between `cards` and `maybe`, to reach the expected count."""
        adjusted = self
        if self.known and self.missing_count > 0:
            # With a card missing, a hidden rank is more likely that card than the known one.
            known_class = DECK.index(self.known)
            cards = [
                candidate.excluding([known_class]) if candidate.rank_hidden else candidate
                for candidate in self.cards
            ]
            adjusted = replace(self, cards=cards)

        while adjusted.missing_count > 0 and adjusted.maybe:
            strongest, *others = adjusted.maybe
            adjusted = replace(adjusted, cards=[*adjusted.cards, strongest], maybe=others)
        while adjusted.missing_count < 0 and adjusted.cards and self.is_faint(adjusted.cards[-1]):
            *others, weakest = adjusted.cards
            adjusted = replace(adjusted, cards=others, maybe=[weakest, *adjusted.maybe])

        if len(adjusted.cards) == self.expect:
            # With every expected card in view, one more is unlikely.
            still_likely = [
                candidate
                for candidate in adjusted.maybe
                if candidate.presence >= self.thresholds.extra or candidate.is_duplicate
            ]
            adjusted = replace(adjusted, maybe=still_likely)
        return adjusted


def detect_cards(
    corners: list[Corner],
    thresholds: Thresholds,
    expect: int | None = None,
    known: Card | None = None,
) -> Detections:
    """Group the corners into cards, identify each card, and set the weak ones aside."""
    corners = penalise_outliers(corners)
    groups = group_corners([each for each in corners if each.presence_logit > _MIN_CORNER_LOGIT])
    from_indices = build_candidates(groups, thresholds)
    cards, maybe = _identify(from_indices, thresholds)
    rejected_groups = set(groups) - {candidate.group for candidate in cards + maybe}
    has_stray_corner = any(
        group.hidden_probability < _MAX_STRAY_HIDDEN_PROBABILITY for group in rejected_groups
    )
    return Detections(cards, maybe, from_indices, thresholds, expect, known, has_stray_corner)


def _identify(
    candidates: Sequence[Candidate], thresholds: Thresholds
) -> tuple[list[Candidate], list[Candidate]]:
    """Return the candidates that are listed as cards, and those that only may be cards."""
    identified = identify_cards(candidates, thresholds)
    cards = [
        candidate
        for candidate in identified
        if candidate.presence >= thresholds.listed and not candidate.is_duplicate
    ]
    return cards, [candidate for candidate in identified if candidate not in cards]
