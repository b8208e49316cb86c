"""Weighing a photo's corners: which cards it shows, which it may show, and what is in doubt."""

from dataclasses import dataclass, replace

import numpy as np

from scorer.cards import DECK, Card
from vision.corners import Corner, penalise_outliers
from vision.grouping import group_corners
from vision.identification import Candidate, identify_cards
from vision.thresholds import Thresholds

_WEAKEST_CORNER = -4.0  # log odds below which a corner is not even weighed
_LIKELY_HIDDEN = 0.5
_LESSER_RIVAL = 0.25  # what `rival` is multiplied by for every rival after the first


@dataclass(frozen=True)
class Detections:
    """`expect` is how many cards there should be, and `known` one that need not be in view."""

    cards: list[Candidate]
    maybe: list[Candidate]
    limits: Thresholds
    expect: int | None = None
    known: Card | None = None
    has_stray_corner: bool = False  # a plain corner, too faint to count, lies on none of these

    @property
    def missing_count(self) -> int:
        if self.expect is None:
            return 0
        names = {DECK[card.best] for card in self.cards} | ({self.known} if self.known else set())
        return self.expect - len(names)

    @property
    def repeated(self) -> bool:
        return any(candidate.repeat for candidate in self.cards + self.maybe)

    @property
    def sure(self) -> bool:
        doubtful = any(self.is_faint(card) or self.rivals(card) for card in self.cards)
        return not (doubtful or self.maybe or self.missing_count > 0)

    def is_faint(self, card: Candidate) -> bool:
        return card.presence < self.limits.solid

    def runners_up(self, card: Candidate) -> list[int]:
        # A guess at a hidden rank rules nothing out for another card.
        listed = {card.best} | {other.best for other in self.cards if not other.rank_hidden}
        return [n for n in np.argsort(-card.chances).tolist() if n not in listed]

    def rivals(self, card: Candidate) -> list[int]:
        """Other cards that this could be, the likeliest first, if together they are likely."""
        if not card.rank_hidden and 1 - card.chances.max() < self.limits.rival:
            return []
        others, least = self.runners_up(card), self.limits.rival * _LESSER_RIVAL
        if not card.rank_hidden:
            return others[:1] + [n for n in others[1:] if card.chances[n] >= least]
        by_suit = card.chances.reshape(-1, 4).sum(axis=0)
        return [n for n in others if by_suit[DECK[n].suit] >= self.limits.rival]

    def adjust_to_expected_count(self) -> "Detections":
        """With the faintest cards moved into the list, or out of it, to reach the number."""
        found = self
        if (
            self.known and self.missing_count > 0
        ):  # then a guess at a hidden rank is not the known card
            taken = [DECK.index(self.known)]
            found = replace(self, cards=[c.without(taken * c.rank_hidden) for c in self.cards])
        while found.maybe and found.missing_count > 0:
            found = replace(found, cards=[*found.cards, found.maybe[0]], maybe=found.maybe[1:])
        while found.missing_count < 0 and found.cards and found.is_faint(found.cards[-1]):
            found = replace(found, cards=found.cards[:-1], maybe=[found.cards[-1], *found.maybe])
        if len(found.cards) == self.expect:  # with every card in view, one more is unlikely
            likely = [c for c in found.maybe if c.presence >= self.limits.extra or c.repeat]
            found = replace(found, maybe=likely)
        return found


def detect_cards(
    corners: list[Corner], limits: Thresholds, expect: int | None = None, known: Card | None = None
) -> Detections:
    groups = group_corners([c for c in penalise_outliers(corners) if c.presence > _WEAKEST_CORNER])
    named = identify_cards(groups, limits)
    cards = [c for c in named if c.presence >= limits.listed and not c.repeat]
    unnamed = set(groups) - {candidate.group for candidate in named}
    has_stray_corner = any(group.hidden < _LIKELY_HIDDEN for group in unnamed)
    return Detections(
        cards, [c for c in named if c not in cards], limits, expect, known, has_stray_corner
    )
