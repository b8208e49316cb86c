"""Telling the starter from the layout: the one card that stands apart from a row or fan of four."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from vision import frames
from vision.frames import Array
from vision.grouping import Group

# Lengths are in card heights, and angles in degrees.
_INDEX_TO_EDGE = 0.72  # from an index's middle to the card's top edge, in index heights
_WIDEST_STEP = 1.25
_MOST_UNEVEN = 0.42
_MOST_CROOKED = 0.22
_FAN_STEP, _OVERLAPPING = 0.55, 0.66
_MOST_TURN_IN_ROW, _MOST_TURN_IN_FAN = 20, 50
_GAP = 0.3
_CLEAR_OF_THE_HAND = 0.85
_OFF_THE_LINE = 0.7
_CROSSWISE = 55


@dataclass(frozen=True)
class _Pose:
    middle: Array
    axis: Array
    height: float


def _poses(groups: Sequence[Group]) -> list[_Pose]:
    """Each card as it would look from straight above, but for its distance from the camera."""
    flatten = frames.flattening(np.array([c.frame for g in groups for c in g.corners]))
    reach = np.median([abs(c.reach[1]) for g in groups for c in g.corners]) + _INDEX_TO_EDGE
    poses = []
    for group in groups:
        downs = np.array([flatten @ corner.frame[:, 1] for corner in group.corners])
        axis = (downs * np.where(downs @ downs[0] < 0, -1, 1)[:, None]).mean(axis=0)
        length = float(np.linalg.norm(axis))
        poses.append(_Pose(flatten @ group.middle, axis / length, float(2 * reach * length)))
    return poses


def _turn(a: _Pose, b: _Pose) -> float:
    return float(np.degrees(np.arccos(min(1.0, abs(float(a.axis @ b.axis))))))


def _distance(a: _Pose, b: _Pose) -> float:
    return float(np.linalg.norm(a.middle - b.middle)) * 2 / (a.height + b.height)


def _stands_apart(card: _Pose, hand: list[_Pose]) -> bool:
    middles = np.array([pose.middle for pose in hand])
    centre, unit = middles.mean(axis=0), np.mean([pose.height for pose in hand])
    along, across = np.linalg.svd(middles - centre)[2]
    neighbours = list(pairwise(sorted(hand, key=lambda pose: float(pose.middle @ along))))
    steps = [_distance(a, b) for a, b in neighbours]
    step = float(np.mean(steps))
    fanned = step < _FAN_STEP
    most_turn = _MOST_TURN_IN_FAN if fanned else _MOST_TURN_IN_ROW
    huddled = np.ptp(middles @ along) / unit < _FAN_STEP  # too close together to have an order
    covered = step < _OVERLAPPING  # their middles are then too roughly known to look evenly spaced
    orderly = huddled or (
        max(steps) < (_CLEAR_OF_THE_HAND if covered else _WIDEST_STEP)
        and (covered or np.ptp(steps) < _MOST_UNEVEN)
        and np.abs((middles - centre) @ across).max() / unit < _MOST_CROOKED
        and all(_turn(a, b) < most_turn for a, b in neighbours)
    )
    nearest = min(hand, key=lambda pose: _distance(card, pose))
    distance = _distance(card, nearest)
    beyond_a_gap = distance > max(step + _GAP, _CLEAR_OF_THE_HAND)
    off_the_line = not fanned and abs((card.middle - centre) @ across) / unit > _OFF_THE_LINE
    crosswise = distance > _OVERLAPPING and _turn(card, nearest) > _CROSSWISE
    return bool(orderly and (beyond_a_gap or off_the_line or crosswise))


def find_starter(groups: Sequence[Group]) -> Group | None:
    """The starter among five cards, or None where the layout does not show it."""
    if len(groups) != 5:
        return None
    poses = _poses(groups)
    apart = [
        group
        for n, group in enumerate(groups)
        if _stands_apart(poses[n], poses[:n] + poses[n + 1 :])
    ]
    return apart[0] if len(apart) == 1 else None
