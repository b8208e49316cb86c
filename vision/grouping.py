"""From corners to the cards that they lie on, knowing that a card's corners agree."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from scorer.cards import DECK
from vision import affine
from vision.affine import Array
from vision.corners import Corner
from vision.probability import sigmoid

_BLUNDER = 2e-4  # how often a corner is read as anything at all, however sure the reader is
_IN_COMPANY = 3.0  # log odds added to a corner for lying where another says that it should
# Corners share their light, blur and lettering, so n of them count as n to this power.
_INDEPENDENCE = 0.55
_MAX_AGREEMENT = 8.0  # log odds: one name alone does not join corners that lie far apart
_LEAST_AGREEMENT = -3.5  # nor do two names part corners that fit perfectly
_COVERED_AGREEMENT = 2.5  # between two of one suit, where either's rank is hidden
_NEVER_CERTAIN = 1e-9
_PERFECT_FIT = 4.5
# How far two corners of one card commonly disagree: on its middle (as a share of their distance
# from it), on its direction (in degrees), and on the logarithm of their size. And what each weighs.
_MIDDLE_SLACK, _ANGLE_SLACK, _SIZE_SLACK = 0.28, 16.0, 0.4
_MIDDLE_WEIGHT, _ANGLE_WEIGHT, _SIZE_WEIGHT = 3, 2, 2
_COVERED_SLACK = 0.5  # so much more in direction, where only the suit shows how a corner lies
_WRONG_SIDE, _IMPOSSIBLE = 3.2, 16.0  # log odds against
_NEAREST = 1.1  # between two corners of a card, in index heights
_NARROWEST_CARD = 0.55  # across from an index to the middle, as a share of down
_LEAST_ACROSS = 0.1  # in index heights, however near the middle is said to be
_LEAST_DIAGONAL = 0.3  # across from a corner to the opposite one, as a share of down
_LEFT_AND_RIGHT = np.array([1, -1])


@dataclass(frozen=True, eq=False)
class CornerGroup:
    """The corners of one card."""

    corners: list[Corner]

    @cached_property
    def _trusts(self) -> Array:
        """For each corner, the chance that it is really one of this card's."""
        if len(self.corners) == 1:
            return np.ones(1)
        return sigmoid(np.array([corner.presence for corner in self.corners]) + _IN_COMPANY)

    @cached_property
    def evidence(self) -> Array:
        """The chance of each mark with each suit, by these corners alone."""
        pooled = np.ones_like(self.corners[0].chances)
        # A covered corner's guess is not heeded beside a plain one.
        hidden = np.array([corner.hidden for corner in self.corners])
        trusts = self._trusts * (1 - hidden + hidden.min())
        for corner, trust in zip(self.corners, trusts, strict=True):
            pooled *= trust * corner.chances + (1 - trust + _BLUNDER) / len(DECK)
        pooled **= len(self.corners) ** (_INDEPENDENCE - 1)
        return np.asarray(pooled / pooled.sum())

    @cached_property
    def presence(self) -> float:
        """The chance that this is a card, and not a decoy."""
        first, *others = sorted(self.corners, key=lambda corner: -corner.presence)
        # A second corner in the right place, and with the same name, is good evidence.
        support = sum(
            max(0, c.presence + _IN_COMPANY) * float(np.vdot(c.chances, first.chances))
            for c in others
        )
        return float(sigmoid(first.presence + support))

    @cached_property
    def hidden(self) -> float:
        """The chance that no corner shows the rank."""
        shown = np.array([1 - corner.hidden for corner in self.corners])
        return float(1 - (self._trusts * shown).max())

    @property
    def clearest(self) -> Corner:
        """Of the corners that name the card, the one nearest to the top is where the eye goes."""
        name = self.evidence.argmax()
        return max(
            self.corners,
            key=lambda c: (c.presence > 0 and c.chances.argmax() == name, -c.frame[1, 2]),
        )

    @cached_property
    def middle(self) -> Array:
        for a, b in combinations(self.corners, 2):
            if _diagonal(a, b):
                return np.asarray((a.frame[:, 2] + b.frame[:, 2]) / 2)
        return np.asarray(np.mean([corner.card_middle for corner in self.corners], axis=0))


def _diagonal(a: Corner, b: Corner) -> bool:
    if a.frame[:, 1] @ b.frame[:, 1] >= 0:
        return False
    across, down = affine.inverse_transform_points(
        a.frame, b.frame[:, 2]
    ) + affine.inverse_transform_points(b.frame, a.frame[:, 2])
    return bool(abs(across) > _LEAST_DIAGONAL * down)


def _misfit(gaps: Array, slack: float, weight: float) -> Array:
    return np.asarray(weight * np.log1p((gaps / slack) ** 2))


def _middle_misfits(found: Array, reaches: Array, aligned: Array) -> Array:
    """For every pair, log odds against their card's middle being where both say that it is.

    The reader can mistake a left corner for a right one, so each is tried on both sides.
    """
    across = np.maximum(np.abs(reaches[:, 0]), _NARROWEST_CARD * reaches[:, 1])
    tried = np.stack(np.broadcast_arrays(across[:, None] * _LEFT_AND_RIGHT, reaches[:, 1:]), -1)
    middles = affine.transform_points(found, tried)
    lengths = np.linalg.norm(middles[:, 0] - found[:, :, 2], axis=1).clip(min=1)
    apart = np.linalg.norm(middles[:, None, :, None] - middles[None, :, None, :], axis=-1)
    apart /= (lengths + lengths[:, None])[..., None, None] / 2
    leftness = reaches[:, 0] / across.clip(min=_LEAST_ACROSS)
    wrong_side = _WRONG_SIDE * (-_LEFT_AND_RIGHT * leftness[:, None]).clip(min=0)
    misfits = _misfit(apart, _MIDDLE_SLACK, _MIDDLE_WEIGHT)
    misfits += wrong_side[:, None, :, None] + wrong_side[None, :, None, :]
    misfits += _IMPOSSIBLE * aligned[..., None, None] * np.eye(2)  # two top left corners
    return np.asarray(misfits.min(axis=(2, 3)))


def _fits(corners: list[Corner]) -> Array:
    """For every pair, the log odds from their places alone that they are corners of one card."""
    found = np.array([corner.frame for corner in corners])
    places, sizes = found[:, :, 2], affine.size(found)
    downs = found[:, :, 1] / affine.height(found)[:, None]
    alignment = downs @ downs.T
    degrees = np.degrees(np.arccos(np.abs(alignment).clip(max=1)))
    hidden = np.array([corner.hidden for corner in corners])
    degrees /= 1 + _COVERED_SLACK * np.maximum(hidden, hidden[:, None])
    too_near = np.linalg.norm(places - places[:, None], axis=2) < _NEAREST * sizes
    return np.asarray(
        _PERFECT_FIT
        - _middle_misfits(
            found, np.array([corner.centre_offset for corner in corners]), alignment > 0
        )
        - _misfit(degrees, _ANGLE_SLACK, _ANGLE_WEIGHT)
        - _misfit(np.log(sizes / sizes[:, None]), _SIZE_SLACK, _SIZE_WEIGHT)
        - _IMPOSSIBLE * (too_near | too_near.T)
    )


def _agreements(groups: list[CornerGroup]) -> Array:
    """For every pair, the log odds from their names alone that they are one card."""
    evidence = np.array([group.evidence.ravel() for group in groups])
    alike = (evidence @ evidence.T).clip(_NEVER_CERTAIN, 1 - _NEVER_CERTAIN)
    odds = np.log((len(DECK) - 1) * alike / (1 - alike))
    # A covered corner is far more often one more of a card in view than all that shows of another.
    suits = np.array([group.evidence.sum(axis=0) for group in groups])
    hidden = np.array([group.hidden for group in groups])
    covered = np.maximum(hidden, hidden[:, None]) * (suits @ suits.T)
    odds += covered * (_COVERED_AGREEMENT - odds).clip(min=0)
    return np.asarray(odds.clip(_LEAST_AGREEMENT, _MAX_AGREEMENT))


def group_corners(corners: list[Corner]) -> list[CornerGroup]:
    """Join the likeliest pair first, so that a neighbour in a fan cannot take a corner's place."""
    groups = [CornerGroup([corner]) for corner in corners]
    if not groups:
        return []
    fits = _fits(corners)
    np.fill_diagonal(fits, -np.inf)
    while True:
        odds = fits + _agreements(groups)
        first, second = sorted(divmod(int(odds.argmax()), len(groups)))
        if odds[first, second] <= 0:
            return groups
        one, other = fits[first], fits[second]
        # A third corner must suit both, so its worse fit counts twice. A faint one has little say.
        presences = groups[first].presence, groups[second].presence
        says = np.array([*presences, min(presences)]) + _NEVER_CERTAIN
        fits[first] = fits[:, first] = says @ [one, other, np.minimum(one, other)] / says.sum()
        fits = np.delete(np.delete(fits, second, 0), second, 1)
        groups[first] = CornerGroup(groups[first].corners + groups.pop(second).corners)
