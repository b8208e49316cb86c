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
_WRONG_SIDE, _IMPOSSIBLE = 3.2, 16.0  # log odds against
_NEAREST = 1.1  # between two corners of a card, in index heights
_NARROWEST_CARD = 0.55  # across from an index to the middle, as a share of down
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
        first, *others = sorted(self.corners, key=lambda corner: -corner.presence)
        # A second corner in the right place, and with the same name, is good evidence.
        support = sum(max(0, c.presence + 3) * float(c.chances @ first.chances) for c in others)
        a_card = _sigmoid(first.presence + support)
        return a_card * math.pow(1 - self.evidence[self.taken].sum(), 0.25)

    @property
    def middle(self) -> Array:
        for a, b in combinations(self.corners, 2):
            if _diagonal(a, b):
                return np.asarray((a.frame[:, 2] + b.frame[:, 2]) / 2)
        return np.asarray(np.mean([corner.card_middle for corner in self.corners], axis=0))


def _sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, -30)))


def _diagonal(a: Corner, b: Corner) -> bool:
    seen = frames.locate(a.frame, b.frame[:, 2]) + frames.locate(b.frame, a.frame[:, 2])
    return bool(a.frame[:, 1] @ b.frame[:, 1] < 0 and abs(seen[0]) > 0.3 * seen[1])


def _middle_misfits(found: Array, reaches: Array, aligned: Array) -> Array:
    """For every pair, log odds against their card's middle being where both say that it is.

    The reader can mistake a left corner for a right one, so each is tried on both sides.
    """
    sides = np.array([1, -1])
    across = np.maximum(np.abs(reaches[:, 0]), _NARROWEST_CARD * reaches[:, 1])
    tried = np.stack(np.broadcast_arrays(across[:, None] * sides, reaches[:, 1:]), axis=-1)
    middles = frames.place(found, tried)
    lengths = np.linalg.norm(middles[:, 0] - found[:, :, 2], axis=1).clip(min=1)
    apart = np.linalg.norm(middles[:, None, :, None] - middles[None, :, None, :], axis=-1)
    apart /= (lengths + lengths[:, None])[..., None, None] / 2
    wrong_side = _WRONG_SIDE * (-sides * (reaches[:, 0] / across.clip(min=0.1))[:, None]).clip(
        min=0
    )
    misfits = 3 * np.log1p((apart / _MIDDLE_SLACK) ** 2)
    misfits += wrong_side[:, None, :, None] + wrong_side[None, :, None, :]
    misfits += _IMPOSSIBLE * aligned[..., None, None] * np.eye(2)  # two top left corners
    return np.asarray(misfits.min(axis=(2, 3)))


def _fits(corners: list[Corner]) -> Array:
    """For every pair, the log odds from their places alone that they are corners of one card."""
    found = np.array([corner.frame for corner in corners])
    places, sizes = found[:, :, 2], frames.size(found)
    downs = found[:, :, 1] / frames.height(found)[:, None]
    alignment = downs @ downs.T
    degrees = np.degrees(np.arccos(np.abs(alignment).clip(max=1)))
    too_near = np.linalg.norm(places - places[:, None], axis=2) < _NEAREST * sizes
    return np.asarray(
        _PERFECT_FIT
        - _middle_misfits(found, np.array([corner.reach for corner in corners]), alignment > 0)
        - 2 * np.log1p((degrees / _ANGLE_SLACK) ** 2)
        - 2 * np.log1p((np.log(sizes / sizes[:, None]) / _SIZE_SLACK) ** 2)
        - _IMPOSSIBLE * (too_near | too_near.T)
    )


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
