"""From corners to cards, knowing that a card's corners agree and that a card occurs once."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from vision import frames
from vision.corners import Corner
from vision.frames import Array

_BLUNDER = 2e-4  # how often a corner is read as anything at all, however sure the reader is
_ALIKE = 0.02  # the chance that two corners name one card, from which they do not disagree
# How far apart two corners may put their card's middle, as a share of their distance from it.
_LOOSE_FIT, _TIGHT_FIT = 0.45, 0.22
_LOOSE_ANGLE, _TIGHT_ANGLE = np.cos(np.radians(38)), np.cos(np.radians(9))
_SECOND_CHOICE = 0.01  # what a group must leave for other cards, to be kept when its own is taken


@dataclass(eq=False)
class Group:
    """The corners of one card."""

    corners: list[Corner]
    taken: list[int] = field(default_factory=list)  # cards that surer groups have claimed

    @property
    def evidence(self) -> Array:
        """The chance of each card, by these corners alone."""
        pooled = np.ones(52)
        for corner in self.corners:
            trust = _sigmoid(corner.presence + 2) if len(self.corners) > 1 else 1
            pooled *= trust * corner.chances + (1 - trust + _BLUNDER) / 52
        # Corners share their light, blur and lettering, so they are less than independent.
        pooled **= len(self.corners) ** -0.3
        return np.asarray(pooled / pooled.sum())

    @property
    def chances(self) -> Array:
        left = self.evidence
        left[self.taken] = 0
        return np.asarray(left / left.sum())

    @property
    def best(self) -> int:
        return int(self.chances.argmax())

    @property
    def presence(self) -> float:
        """The chance that this is a card. A second corner in the right place is good evidence."""
        first, *others = sorted((corner.presence for corner in self.corners), reverse=True)
        return _sigmoid(first + sum(max(0, presence + 3) for presence in others))

    @property
    def middle(self) -> Array:
        for a, b in combinations(self.corners, 2):
            if _alignment(a, b) < 0 and a.reach[0] * b.reach[0] > 0:
                return np.asarray(a.frame[:, 2] + b.frame[:, 2]) / 2
        return np.asarray(np.mean([corner.card_middle for corner in self.corners], axis=0))


def _sigmoid(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))


def _alignment(a: Corner, b: Corner) -> float:
    """1 for two indices the same way up, and -1 for opposite ones."""
    return float(a.frame[:, 1] @ b.frame[:, 1] / frames.height(a.frame) / frames.height(b.frame))


def _misfit(a: Corner, b: Corner) -> float:
    reach = sum(float(np.linalg.norm(c.card_middle - c.frame[:, 2])) for c in (a, b)) / 2
    return float(np.linalg.norm(a.card_middle - b.card_middle)) / max(reach, 1)


def _could_share_a_card(a: Corner, b: Corner) -> bool:
    """Whether they lie as two different corners of some card would."""
    alignment = _alignment(a, b)
    if (
        abs(alignment) < _LOOSE_ANGLE
        or not 0.55 < frames.size(a.frame) / frames.size(b.frame) < 1.8
    ):
        return False
    seen = np.array([frames.locate(a.frame, b.frame[:, 2]), frames.locate(b.frame, a.frame[:, 2])])
    across, down = np.abs(seen[:, 0]).mean(), seen[:, 1].mean()
    if alignment > 0:
        return bool(1.3 < across < 6 and abs(down) < 0.8 and a.reach[0] * b.reach[0] < 0)
    return bool(across < 6 and 0.7 < down < 8)


def _belong_together(first: Group, second: Group, disagreeing: bool) -> bool:
    pairs = [(a, b) for a in first.corners for b in second.corners]
    if not all(_could_share_a_card(a, b) for a, b in pairs):
        return False
    if first.best == second.best:
        return True
    misfit = np.mean([_misfit(a, b) for a, b in pairs])
    if first.evidence @ second.evidence > _ALIKE:
        return bool(misfit < _LOOSE_FIT)
    square = all(abs(_alignment(a, b)) > _TIGHT_ANGLE for a, b in pairs)
    alone = min(len(first.corners), len(second.corners)) == 1
    return bool(disagreeing and alone and square and misfit < _TIGHT_FIT)


def group_corners(corners: list[Corner]) -> list[Group]:
    """Corners that agree are joined first, so that a neighbour in a fan cannot take their place."""
    group_of = {corner: Group([corner]) for corner in corners}
    pairs = [(a, b) for a, b in combinations(corners, 2) if _could_share_a_card(a, b)]
    pairs.sort(key=lambda pair: _misfit(*pair) - np.log(pair[0].chances @ pair[1].chances + 1e-3))
    for disagreeing in (False, True):
        for a, b in pairs:
            first, second = group_of[a], group_of[b]
            if first is not second and _belong_together(first, second, disagreeing):
                first.corners += second.corners
                group_of.update(dict.fromkeys(second.corners, first))
    return list(dict.fromkeys(group_of.values()))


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
