"""From corners to cards, knowing that a card's corners agree and that a card occurs once."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np

from vision import frames
from vision.corners import Corner
from vision.frames import Array

_BLUNDER = 2e-4  # how often a corner is read as anything at all, however sure the reader is
_MOST_AGREEMENT = 8.0  # log odds: one name alone does not join corners that lie far apart
_LEAST_AGREEMENT = -3.5  # nor do two names part corners that fit perfectly
_PERFECT_FIT = 4.5
# How far two corners of one card commonly disagree: on its middle (as a share of their distance
# from it), on its direction (in degrees), and on the logarithm of their size.
_MIDDLE_SLACK, _ANGLE_SLACK, _SIZE_SLACK = 0.28, 16.0, 0.4
_WRONG_SIDE, _TOO_NEAR = 2.5, 16.0  # log odds against
_SECOND_CHOICE = 0.02  # what a group must leave for other cards, to be kept when its own is taken


@dataclass(eq=False)
class Group:
    """The corners of one card."""

    corners: list[Corner]
    taken: list[int] = field(default_factory=list)  # cards that surer groups have claimed

    @cached_property
    def evidence(self) -> Array:
        """The chance of each card, by these corners alone."""
        pooled = np.ones(52)
        for corner in self.corners:
            trust = _sigmoid(corner.presence + 3) if len(self.corners) > 1 else 1
            pooled *= trust * corner.chances + (1 - trust + _BLUNDER) / 52
        # Corners share their light, blur and lettering, so they are less than independent.
        pooled **= len(self.corners) ** -0.45
        return np.asarray(pooled / pooled.sum())

    @property
    def chances(self) -> Array:
        left = self.evidence.copy()
        left[self.taken] = 0
        return np.asarray(left / left.sum())

    @property
    def best(self) -> int:
        return int(self.chances.argmax())

    @property
    def presence(self) -> float:
        """The chance that this is a card of its own, and not a decoy or another card's corner."""
        first, *others = sorted((corner.presence for corner in self.corners), reverse=True)
        # A second corner in the right place is good evidence.
        a_card = _sigmoid(first + sum(max(0, presence + 3) for presence in others))
        return a_card * math.pow(1 - self.evidence[self.taken].sum(), 0.25)

    @property
    def middle(self) -> Array:
        for a, b in combinations(self.corners, 2):
            if _alignment(a, b) < 0 and a.reach[0] * b.reach[0] > 0:
                return np.asarray((a.frame[:, 2] + b.frame[:, 2]) / 2)
        return np.asarray(np.mean([corner.card_middle for corner in self.corners], axis=0))


def _sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, -30)))


def _alignment(a: Corner, b: Corner) -> float:
    """1 for two indices the same way up, and -1 for opposite ones."""
    return float(a.frame[:, 1] @ b.frame[:, 1] / frames.height(a.frame) / frames.height(b.frame))


def _fits(corners: list[Corner]) -> Array:
    """For every pair, the log odds from their places alone that they are corners of one card."""
    found = np.array([corner.frame for corner in corners])
    places, reaches = found[:, :, 2], np.array([corner.reach for corner in corners])
    # The reader can mistake a left corner for a right one, so the other side is tried at a price.
    middles = frames.place(found, reaches[:, None] * [(1, 1), (-1, 1)])
    reach = np.linalg.norm(middles[:, 0] - places, axis=1).clip(min=1)
    reach = (reach + reach[:, None]) / 2
    apart = np.linalg.norm(middles[:, None, :, None] - middles[None, :, None, :], axis=-1)
    by_sides = 3 * np.log1p((apart / reach[..., None, None] / _MIDDLE_SLACK) ** 2)
    penalty = (by_sides + _WRONG_SIDE * np.array([[0, 1], [1, 2]])).min(axis=(2, 3))
    downs, sizes = found[:, :, 1] / frames.height(found)[:, None], np.log(frames.size(found))
    degrees = np.degrees(np.arccos(np.abs(downs @ downs.T).clip(max=1)))
    penalty += 2 * np.log1p((degrees / _ANGLE_SLACK) ** 2)
    penalty += 2 * np.log1p(((sizes - sizes[:, None]) / _SIZE_SLACK) ** 2)
    too_near = np.linalg.norm(places - places[:, None], axis=2) < 0.5 * reach
    return np.asarray(_PERFECT_FIT - penalty - _TOO_NEAR * too_near)


def group_corners(corners: list[Corner]) -> list[Group]:
    """Join the likeliest pair first, so that a neighbour in a fan cannot take a corner's place."""
    groups = [Group([corner]) for corner in corners]
    if not groups:
        return []
    fits = _fits(corners)
    np.fill_diagonal(fits, -np.inf)
    while True:
        evidence = np.array([group.evidence for group in groups])
        alike = (evidence @ evidence.T).clip(1e-9, 1 - 1e-9)
        agreement = np.log(51 * alike / (1 - alike)).clip(_LEAST_AGREEMENT, _MOST_AGREEMENT)
        odds = fits + agreement
        first, second = sorted(divmod(int(odds.argmax()), len(groups)))
        if odds[first, second] <= 0:
            return groups
        one, other = fits[first], fits[second]
        fits[first] = fits[:, first] = (one + other + np.minimum(one, other)) / 3
        fits = np.delete(np.delete(fits, second, 0), second, 1)
        groups[first] = Group(groups[first].corners + groups.pop(second).corners)


def name_groups(groups: list[Group]) -> tuple[list[Group], list[Group]]:
    """Give each card to one group, the surest first. Returns those, and any that repeat a card."""
    named: list[Group] = []
    repeats = []
    for group in sorted(groups, key=lambda group: -group.presence * group.evidence.max()):
        taken = [other.best for other in named]
        if 1 - group.evidence[taken].sum() < _SECOND_CHOICE:
            repeats.append(group)
        else:
            group.taken = taken
            named.append(group)
    return named, repeats
