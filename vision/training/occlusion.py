"""Things that get between an index and the camera: fingers, glare, scraps and edges."""

import cv2
import numpy as np

from vision import affine
from vision.affine import Array
from vision.training.art import Rng, log_uniform, pick
from vision.training.layouts import turn

OPAQUE = 0.75  # the share of a cover through which ink no longer counts as seen
_CIRCLE = np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 24, endpoint=False)])
_SUBPIXEL_BITS = 4


def _oval(rng: Rng) -> Array:
    return np.asarray(_CIRCLE * rng.uniform(0.2, 0.56, 2) + (rng.uniform(0, 0.6), 0))


def _finger(rng: Rng) -> Array:
    radius = rng.uniform(0.22, 0.6)
    outline = _CIRCLE * radius + (radius + rng.uniform(-0.42, 0.12), 0)
    outline[_CIRCLE[:, 0] > 0.01, 0] += 3
    return np.asarray(outline)


def _edge(rng: Rng) -> Array:
    half_width = pick(rng, [3, 3, rng.uniform(0.2, 0.5)])
    square = np.array([(0, -1), (1, -1), (1, 1), (0, 1)])
    return np.asarray(square * (3, half_width) + (rng.uniform(-0.3, 0.15), 0))


def _scrap(rng: Rng) -> Array:
    corners = _CIRCLE[:: pick(rng, [2, 3, 4, 6])]
    radii = rng.uniform(0.25, 0.5) * rng.uniform(0.65, 1.35, (len(corners), 1))
    return np.asarray(corners * radii + (rng.uniform(0, 0.4), 0))


def skin(rng: Rng) -> Array:
    tone = np.array([236, 188, 160]) * rng.uniform(0.35, 1) * rng.uniform((1, 0.85, 0.75), 1)
    return np.asarray(tone + rng.normal(0, 5, 3))


def _colour(paper: Array, rng: Rng) -> tuple[Array, bool]:
    """The cover's colour, and whether it is light on the card and not a thing upon it."""
    kind, light = rng.random(), min(1.0, max(paper.max(), 110) / 235)
    if kind < 0.22:
        return np.minimum(paper * rng.uniform(1, 1.3), 255), True
    if kind < 0.32:
        return np.full(3, 255 * rng.uniform(light, 1)), True
    if kind < 0.72:
        return skin(rng) * light, False
    if kind < 0.84:
        return np.full(3, rng.uniform(0, 255) * light), False
    return rng.uniform(0, 255, 3) * light, False


def _filled(outline: Array, shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    points = (outline * 2**_SUBPIXEL_BITS).round().astype(np.int32)
    cv2.fillPoly(mask, [points], (255,), cv2.LINE_AA, _SUBPIXEL_BITS)
    return mask * np.float32(1 / 255)


def _softened(mask: Array, pixels: float) -> Array:
    side = round(2 * pixels) | 1
    return np.asarray(cv2.blur(cv2.blur(mask, (side, side)), (side, side)))


def cover(image: Array, frame: Array, target: Array, rng: Rng) -> Array:
    """Paint something on or beside `target`, which is in the frame's index coordinates.

    Returns how much of each pixel it hides, from 0 to 1.
    """
    unit = float(affine.size(frame))
    middle = frame[:, 2].clip(0, np.array(image.shape[1::-1]) - 1).tolist()
    around = cv2.getRectSubPix(image, (round(unit * 0.8) + 2,) * 2, middle)[::2, ::2]
    paper = np.sort(around.reshape(-1, 3), axis=0)[around.size // 5].astype(float)
    colour, glare = _colour(paper, rng)
    shape = pick(rng, [_oval, _oval, _edge] if glare else [_oval, _finger, _finger, _edge, _scrap])
    # Each shape comes from its own right. It seldom comes from below, where it would hide the suit.
    bearing = rng.uniform(0, 7) if rng.random() < 0.2 else rng.uniform(-np.pi - 0.2, 0.2)
    outline = shape(rng) @ turn(bearing).T + target + rng.normal(0, 0.05, 2)
    sharp = _filled(affine.transform_points(frame, outline), image.shape)
    mask = _softened(sharp, unit * log_uniform(rng, 0.008, 0.14 if glare else 0.05))
    under, over = image.astype(np.float32), np.broadcast_to(colour.astype(np.float32), image.shape)
    if not glare and rng.random() < 0.65:
        rim = _softened(sharp, unit * rng.uniform(0.05, 0.2))[..., None]
        under *= 1 - rng.uniform(0, 0.8) * rim
        grain = rng.normal(1, rng.uniform(0, 0.15), (6, 6)).astype(np.float32)
        over = over * cv2.resize(grain, image.shape[1::-1])[..., None]
        over *= 1 - rng.uniform(0, 0.7) * (1 - rim)
    image[:] = (under + (over - under) * mask[..., None]).clip(0, 255)
    return mask
