"""Ways that cards lie on a table. Lengths are in card heights, and later cards lie on top."""

from dataclasses import dataclass, replace

import numpy as np

from vision.affine import Array
from vision.training.art import Rng, pick
from vision.training.packs import Pack

STARTER_LAYOUTS = ("pack", "above", "gap", "crosswise")
EVEN_LAYOUTS = ("row", "fan", "scatter")


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    angle: float = 0.0
    scale: float = 1.0
    on_pack: bool = False
    blur: float = 0.0  # in index heights


def turn(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def moved(spots: list[Spot], x: float, y: float, angle: float) -> list[Spot]:
    places = np.array([(s.x, s.y) for s in spots]) @ turn(angle).T + (x, y)
    return [
        replace(spot, x=px, y=py, angle=spot.angle + angle)
        for spot, (px, py) in zip(spots, places, strict=True)
    ]


def fan(pack: Pack, rng: Rng, count: int, tightest: float = 1.15) -> list[Spot]:
    pivot = np.array([rng.uniform(-0.3, 0.0), rng.uniform(0.35, 0.9)])
    suit_to_pivot = pivot[1] + 0.45 - pack.index_height
    step = min(pack.index_reach * rng.uniform(tightest, tightest + 0.9) / suit_to_pivot, 3 / count)
    angles = np.cumsum(step * rng.uniform(0.92, 1.15, count))
    angles -= angles.mean()
    places = [pivot - turn(a) @ pivot + rng.normal(0, 0.006, 2) for a in angles]
    return [Spot(x, y, a) for (x, y), a in zip(places, angles, strict=True)]


def row(pack: Pack, rng: Rng, count: int, tightest: float = 1.3) -> list[Spot]:
    """Side by side, or overlapping so that only the left edges show."""
    apart = rng.random() < 0.55
    closest = min(pack.index_reach * tightest, 0.5)
    step = pack.aspect + rng.uniform(0.02, 0.25) if apart else rng.uniform(closest, 0.55)
    slop = rng.uniform(0.01, 0.05) * step
    return [
        Spot((n - (count - 1) / 2) * step + rng.normal(0, slop), *rng.normal(0, slop * 1.2, 2))
        for n in range(count)
    ]


def scatter(pack: Pack, rng: Rng, count: int, closest: float = 0.95) -> list[Spot]:
    spots: list[Spot] = []
    reach = closest * count**0.5 * rng.uniform(0.45, 0.6)
    spin = pick(rng, [0.25, np.pi, np.pi])
    while len(spots) < count:
        x, y = rng.uniform(-reach, reach, 2)
        if all(np.hypot(x - s.x, y - s.y) >= closest for s in spots):
            spots.append(Spot(x, y, rng.uniform(-spin, spin)))
        reach *= 1.001
    return spots


def any_group(pack: Pack, rng: Rng) -> list[Spot]:
    """For training: tighter and messier than a careful player would leave them."""
    kind, count = rng.random(), int(rng.integers(3, 8))
    if kind < 0.36:
        return fan(pack, rng, count + pick(rng, [0, 0, 5]), rng.uniform(0.55, 1.0))
    if kind < 0.52:
        return row(pack, rng, count, 0.8)
    return scatter(pack, rng, count, rng.uniform(0.25, 0.95))


def five_cards(kind: str, pack: Pack, rng: Rng) -> list[Spot]:
    """A hand and its starter. In the `STARTER_LAYOUTS` the starter comes first."""
    if kind in EVEN_LAYOUTS:
        if kind == "scatter":
            return scatter(pack, rng, 5)
        return (row if kind == "row" else fan)(pack, rng, 5)
    hand = pick(rng, [fan, row])(pack, rng, 4)
    side = pick(rng, [-1, 1])
    end = max(side * spot.x for spot in hand)
    if kind == "above":
        starter = Spot(rng.uniform(-end, end), -rng.uniform(1.15, 1.7), rng.normal(0, 0.12))
    elif kind == "gap":
        step = 2 * end / 3
        x = end + max(step, pack.aspect + 0.1) + rng.uniform(0.45, 1.0)
        starter = Spot(side * x, rng.normal(0, 0.06), rng.normal(0, 0.06))
    elif kind == "crosswise":
        x = end + rng.uniform(1.0, 1.3)
        starter = Spot(side * x, rng.normal(0, 0.1), np.pi / 2 + rng.normal(0, 0.12))
    else:
        bearing, distance = rng.uniform(0, np.pi), rng.uniform(1.4, 2.1)
        starter = Spot(
            (end + distance) * np.cos(bearing),
            -distance * np.sin(bearing),
            rng.uniform(-np.pi, np.pi),
            scale=rng.uniform(0.7, 1.1),
            on_pack=True,
            blur=pick(rng, [0, 0, rng.uniform(0.01, 0.05)]),
        )
    return [starter, *hand]
