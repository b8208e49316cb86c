"""This module clusters the corners that lie on the same card.

A card has two or four indices. The clustering is agglomerative: every pair of groups gets a logit
for being one card, from their geometry and their classes, and the best pair is merged until no
logit is positive.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from scorer.cards import DECK
from vision import affine
from vision.affine import Array
from vision.corners import Corner, stack_frames
from vision.probability import sigmoid

_EPSILON = 1e-9  # This keeps logarithms and divisions finite.

# Combining the corners of a group.
_MISREAD_PROBABILITY = 2e-4  # However sure the network is, a corner may be any card at all.
_GROUPED_LOGIT_BONUS = 3.0  # A corner gains this for lying where another corner predicts one.
# Corners share their light, blur and lettering, so N of them count as N to this power.
_INDEPENDENCE_EXPONENT = 0.55
_MIN_DIAGONAL_ASPECT = 0.3  # Opposite corners are this far apart in x, as a share of y.

# The logit that two groups are one card, from their classes.
_MAX_CLASS_LOGIT = 8.0  # The same class alone does not join corners that lie far apart.
_MIN_CLASS_LOGIT = -3.5  # Different classes do not part corners whose geometry is perfect.
_HIDDEN_RANK_CLASS_LOGIT = 2.5  # This holds where the suits match and either rank is hidden.

# The logit that two corners are one card, from their geometry, is this less the costs below.
_PERFECT_GEOMETRY_LOGIT = 4.5
# Two corners of one card commonly disagree by a tolerance. Its weight scales the cost, in logits.
_CENTRE_TOLERANCE = 0.28  # on the card's centre, as a share of their distance from it
_CENTRE_WEIGHT = 3
_ANGLE_TOLERANCE = 16.0  # on the card's direction, in degrees
_ANGLE_WEIGHT = 2
_SIZE_TOLERANCE = 0.4  # on the logarithm of their size
_SIZE_WEIGHT = 2
_HIDDEN_RANK_EXTRA_ANGLE = 0.5  # A suit alone shows direction badly, so it gets this share more.
_WRONG_SIDE_COST = 3.2  # in logits, for taking a left corner as a right one or the reverse
_IMPOSSIBLE_COST = 16.0  # in logits, for an arrangement that no card has
# Two corners of a card are at least this far apart, in index heights. Opposite ones may be closer,
# because the two indices of a large-print card almost meet in its middle.
_MIN_CORNER_DISTANCE = 1.1
_MIN_OPPOSITE_CORNER_DISTANCE = 0.5
# A centre that is nearer to its index than this, in index heights, is predicted no more exactly.
_MIN_CENTRE_RADIUS = 1.5
_MIN_CARD_ASPECT = 0.55  # from an index to the card's centre in x, as a share of that in y
_MIN_CENTRE_OFFSET_X = 0.1  # in index heights, to keep a division finite
_SIDE_SIGNS = np.array([1, -1])  # of the x offset to the centre, from a left and a right corner


@dataclass(frozen=True, eq=False)
class CornerGroup:
    """A group holds the corners of one card, and combines what they say."""

    corners: list[Corner]

    @cached_property
    def _membership(self) -> Array:
        """This is the probability, for each corner, that it really belongs to the card."""
        if len(self.corners) == 1:
            return np.ones(1)
        presence_logits = np.array([corner.presence_logit for corner in self.corners])
        return sigmoid(presence_logits + _GROUPED_LOGIT_BONUS)

    @cached_property
    def probabilities(self) -> Array:
        """These are the probabilities by glyph and suit, from all the corners together."""
        # A covered corner's guess is ignored when another corner shows the rank.
        hidden = np.array([corner.hidden_probability for corner in self.corners])
        weights = self._membership * (1 - hidden + hidden.min())
        product = np.ones_like(self.corners[0].probabilities)
        for corner, weight in zip(self.corners, weights, strict=True):
            uniform = (1 - weight + _MISREAD_PROBABILITY) / len(DECK)
            product *= weight * corner.probabilities + uniform
        product **= len(self.corners) ** (_INDEPENDENCE_EXPONENT - 1)
        return np.asarray(product / product.sum())

    @cached_property
    def presence(self) -> float:
        """This is the probability that the group is a card, and not a false detection."""
        best, *others = sorted(self.corners, key=lambda corner: -corner.presence_logit)
        # A second corner in the right place, and of the same class, is good evidence.
        support = sum(
            max(0, other.presence_logit + _GROUPED_LOGIT_BONUS)
            * float(np.vdot(other.probabilities, best.probabilities))
            for other in others
        )
        return float(sigmoid(best.presence_logit + support))

    @cached_property
    def hidden_probability(self) -> float:
        """This is the probability that no corner shows the rank."""
        visible = np.array([1 - corner.hidden_probability for corner in self.corners])
        return float(1 - (self._membership * visible).max())

    @property
    def strongest_corner(self) -> Corner:
        """This is the corner that is likeliest to be an index."""
        return max(self.corners, key=lambda corner: corner.presence_logit)

    @property
    def clearest_corner(self) -> Corner:
        """This is the corner to show a player: the highest one that agrees with the group."""
        best_class = self.probabilities.argmax()

        def preference(corner: Corner) -> tuple[bool, float]:
            agrees = corner.presence_logit > 0 and corner.probabilities.argmax() == best_class
            y = corner.frame[1, 2]
            return bool(agrees), -y

        return max(self.corners, key=preference)

    @cached_property
    def centre(self) -> Array:
        """This is the card's centre in pixels, measured if two opposite corners show."""
        for first, second in combinations(self.corners, 2):
            if _are_diagonally_opposite(first.frame, second.frame):
                return np.asarray((first.frame[:, 2] + second.frame[:, 2]) / 2)
        return np.asarray(np.mean([corner.card_centre for corner in self.corners], axis=0))


def group_corners(corners: list[Corner]) -> list[CornerGroup]:
    """Cluster corners into cards.

    The likeliest pair is merged first, so that a neighbour in a fan cannot take a corner's place.
    """
    groups = [CornerGroup([corner]) for corner in corners]
    if not groups:
        return []
    geometry_logits = _geometry_logits(corners)
    np.fill_diagonal(geometry_logits, -np.inf)
    while True:
        logits = geometry_logits + _class_logits(groups)
        first, second = sorted(divmod(int(logits.argmax()), len(groups)))
        if logits[first, second] <= 0:
            return groups
        geometry_logits = _merge_geometry_logits(geometry_logits, groups, first, second)
        absorbed = groups.pop(second)
        groups[first] = CornerGroup(groups[first].corners + absorbed.corners)


def _merge_geometry_logits(
    logits: Array, groups: list[CornerGroup], first: int, second: int
) -> Array:
    """Return the matrix of pairwise logits as it is once group `second` has joined `first`."""
    # A third corner must suit both groups, so its worse logit counts twice. A weak group counts
    # for little, since it may be a false detection.
    rows = [logits[first], logits[second], np.minimum(logits[first], logits[second])]
    presences = groups[first].presence, groups[second].presence
    weights = np.array([*presences, min(presences)]) + _EPSILON
    merged = logits.copy()
    merged[first] = merged[:, first] = weights @ rows / weights.sum()
    return np.delete(np.delete(merged, second, axis=0), second, axis=1)


def _are_diagonally_opposite(first: Array, second: Array) -> bool:
    """Return whether two frames on one card lie at the two ends of a diagonal."""
    same_way_up = first[:, 1] @ second[:, 1] >= 0
    if same_way_up:
        return False
    second_from_first = affine.inverse_transform_points(first, second[:, 2])
    first_from_second = affine.inverse_transform_points(second, first[:, 2])
    x, y = second_from_first + first_from_second
    return bool(abs(x) > _MIN_DIAGONAL_ASPECT * y)


def _cauchy_loss(errors: Array, tolerance: float, weight: float) -> Array:
    """Return a robust cost, which grows only slowly once an error is well past the tolerance."""
    return np.asarray(weight * np.log1p((errors / tolerance) ** 2))


def _centre_costs(frames: Array, centre_offsets: Array, same_way_up: Array) -> Array:
    """Return, for every pair of corners, the cost of their disagreement about the card's centre.

    The network can mistake a left corner for a right one, so each corner is tried on both sides.
    The arrays with four axes are indexed by corner, other corner, side and other side.
    """
    offset_x, offset_y = centre_offsets[:, 0], centre_offsets[:, 1]
    half_widths = np.maximum(np.abs(offset_x), _MIN_CARD_ASPECT * offset_y)
    x_by_side, y_by_side = np.broadcast_arrays(
        half_widths[:, None] * _SIDE_SIGNS, offset_y[:, None]
    )
    centres = affine.transform_points(frames, np.stack([x_by_side, y_by_side], axis=-1))

    radii = np.linalg.norm(centres[:, 0] - frames[:, :, 2], axis=1)
    radii = np.maximum(radii, _MIN_CENTRE_RADIUS * affine.size(frames))
    mean_radii = (radii + radii[:, None]) / 2
    distances = np.linalg.norm(centres[:, None, :, None] - centres[None, :, None, :], axis=-1)
    costs = _cauchy_loss(distances / mean_radii[..., None, None], _CENTRE_TOLERANCE, _CENTRE_WEIGHT)

    predicted_side = offset_x / half_widths.clip(min=_MIN_CENTRE_OFFSET_X)  # 1 is left, -1 right
    side_costs = _WRONG_SIDE_COST * (-_SIDE_SIGNS * predicted_side[:, None]).clip(min=0)
    costs += side_costs[:, None, :, None] + side_costs[None, :, None, :]

    # No card has two top left corners.
    same_side = np.eye(len(_SIDE_SIGNS), dtype=bool)
    costs[same_way_up[..., None, None] & same_side] += _IMPOSSIBLE_COST
    return np.asarray(costs.min(axis=(2, 3)))


def _geometry_logits(corners: list[Corner]) -> Array:
    """Return, for every pair of corners, the logit from geometry alone that they share a card."""
    frames = stack_frames(corners)
    positions, sizes = frames[:, :, 2], affine.size(frames)
    centre_offsets = np.array([corner.centre_offset for corner in corners])
    hidden = np.array([corner.hidden_probability for corner in corners])

    directions = frames[:, :, 1] / affine.height(frames)[:, None]
    cosines = directions @ directions.T
    angles = np.degrees(np.arccos(np.abs(cosines).clip(max=1)))
    angles /= 1 + _HIDDEN_RANK_EXTRA_ANGLE * np.maximum(hidden, hidden[:, None])

    logits = (
        _PERFECT_GEOMETRY_LOGIT
        - _centre_costs(frames, centre_offsets, same_way_up=cosines > 0)
        - _cauchy_loss(angles, _ANGLE_TOLERANCE, _ANGLE_WEIGHT)
        - _cauchy_loss(np.log(sizes / sizes[:, None]), _SIZE_TOLERANCE, _SIZE_WEIGHT)
    )
    distances = np.linalg.norm(positions - positions[:, None], axis=2)
    min_distances = np.where(cosines > 0, _MIN_CORNER_DISTANCE, _MIN_OPPOSITE_CORNER_DISTANCE)
    too_close = distances < min_distances * sizes
    logits[too_close | too_close.T] -= _IMPOSSIBLE_COST
    return np.asarray(logits)


def _class_logits(groups: list[CornerGroup]) -> Array:
    """Return, for every pair of groups, the logit from their classes alone that they are one."""
    probabilities = np.array([group.probabilities.ravel() for group in groups])
    same_class = (probabilities @ probabilities.T).clip(_EPSILON, 1 - _EPSILON)
    logits = np.log((len(DECK) - 1) * same_class / (1 - same_class))

    # A covered corner is far more often another corner of a card in view than all that shows of a
    # different card, so a matching suit raises its logit.
    suits = np.array([group.probabilities.sum(axis=0) for group in groups])
    hidden = np.array([group.hidden_probability for group in groups])
    hidden_in_same_suit = np.maximum(hidden, hidden[:, None]) * (suits @ suits.T)
    logits += hidden_in_same_suit * (_HIDDEN_RANK_CLASS_LOGIT - logits).clip(min=0)
    return np.asarray(logits.clip(_MIN_CLASS_LOGIT, _MAX_CLASS_LOGIT))
