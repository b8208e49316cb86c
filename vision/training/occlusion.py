"""This module paints what gets between an index and the camera: fingers, glare, scraps and ink.

The shapes are outlines in index coordinates. Each lies on the origin or just to its right, and is
then turned and moved onto its target.
"""

import cv2
import numpy as np

from vision.image import affine
from vision.image.affine import Array
from vision.training.geometry import rotation
from vision.training.randomness import Rng, log_uniform, pick, random_angle

USUAL_RANK_CENTRE = np.array([0, -0.25])
_MIN_HIDING_OPACITY = 0.75  # Under a more opaque cover than this, ink no longer counts as visible.
_SCRIBBLE_SHARE = 0.1
_SUBPIXEL_BITS = 4  # OpenCV draws at fixed-point coordinates with this many bits of fraction.
_CIRCLE_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_CIRCLE_ANGLES), np.sin(_CIRCLE_ANGLES)])
_FAR = 3  # A shape this long runs out of any crop.
_PALE_SKIN = np.array([236, 188, 160])
_PEN_INKS = ((25, 25, 25), (25, 25, 25), (35, 50, 160), (200, 35, 45), (30, 110, 60))
_WELL_LIT_PAPER = 235  # in grey levels


def _oval(rng: Rng) -> Array:
    return np.asarray(_CIRCLE * rng.uniform(0.2, 0.56, 2) + (rng.uniform(0, 0.6), 0))


def _finger(rng: Rng) -> Array:
    radius = rng.uniform(0.22, 0.6)
    outline = _CIRCLE * radius + (radius + rng.uniform(-0.42, 0.12), 0)
    is_right_half = _CIRCLE[:, 0] > 0.01
    outline[is_right_half, 0] += _FAR
    return np.asarray(outline)


def _straight_edge(rng: Rng) -> Array:
    half_width = pick(rng, [_FAR, _FAR, rng.uniform(0.2, 0.5)])
    rectangle = np.array([(0, -1), (1, -1), (1, 1), (0, 1)]) * (_FAR, half_width)
    return np.asarray(rectangle + np.array([rng.uniform(-0.3, 0.15), 0]))


def _scrap(rng: Rng) -> Array:
    directions = _CIRCLE[:: pick(rng, [2, 3, 4, 6])]
    radii = rng.uniform(0.25, 0.5) * rng.uniform(0.65, 1.35, (len(directions), 1))
    return np.asarray(directions * radii + (rng.uniform(0, 0.4), 0))


_GLARE_SHAPES = (_oval, _oval, _straight_edge)
_SOLID_SHAPES = (_oval, _finger, _finger, _straight_edge, _scrap)


def skin_colour(rng: Rng) -> Array:
    """Return a random skin colour in RGB, from pale to dark."""
    tone = _PALE_SKIN * rng.uniform(0.35, 1) * rng.uniform((1, 0.85, 0.75), 1)
    return np.asarray(tone + rng.normal(0, 5, 3))


def angle_from_above(rng: Rng) -> float:
    """Return a direction from the left, the top or the right, where a cover spares the suit."""
    return rng.uniform(-np.pi - 0.2, 0.2)


def _measure_paper(image: Array, patch: Array) -> Array:
    """Return the colour of the paper around an index, as the 60th percentile of its pixels."""
    last_pixel = np.array(image.shape[1::-1]) - 1
    centre = patch[:, 2].clip(0, last_pixel).tolist()
    side = round(float(affine.size(patch)) * 0.8) + 2
    samples = cv2.getRectSubPix(image, (side, side), centre)[::2, ::2].reshape(-1, 3)
    return np.asarray(np.sort(samples, axis=0)[len(samples) * 3 // 5], float)


def _choose_colour(paper: Array, rng: Rng) -> tuple[Array, bool]:
    """Return a cover's colour, and whether it is glare and not a solid thing."""
    roll = rng.random()
    illumination = min(1.0, max(paper.max(), 110) / _WELL_LIT_PAPER)
    if roll < 0.22:  # glare of the paper's own colour
        return np.minimum(paper * rng.uniform(1, 1.3), 255), True
    if roll < 0.32:  # white glare
        return np.full(3, 255 * rng.uniform(illumination, 1)), True
    if roll < 0.72:
        return skin_colour(rng) * illumination, False
    if roll < 0.84:  # grey
        return np.full(3, rng.uniform(0, 255) * illumination), False
    return rng.uniform(0, 255, 3) * illumination, False


def _to_fixed_point(points: Array) -> Array:
    return np.asarray((points * 2**_SUBPIXEL_BITS).round(), np.int32)


def _fill(outline: Array, image: Array) -> Array:
    """Return the opacity of a polygon at each pixel of the image, from 0 to 1."""
    mask = np.zeros(image.shape[:2], np.uint8)
    cv2.fillPoly(mask, [_to_fixed_point(outline)], (255,), cv2.LINE_AA, _SUBPIXEL_BITS)
    return mask * np.float32(1 / 255)


def _soften(opacity: Array, pixels: float) -> Array:
    """Return an opacity blurred by two box filters, which are faster than one Gaussian."""
    side = round(2 * pixels) | 1
    return np.asarray(cv2.blur(cv2.blur(opacity, (side, side)), (side, side)))


def _paint_scribble(image: Array, patch: Array, target: Array, rng: Rng) -> Array:
    """Paint a pen's loops or zigzags. Everything within their reach counts as hidden."""
    progress = np.linspace(0, 1, 120)[:, None]
    phases = 2 * np.pi * (progress * rng.uniform(1.5, 7, 2) + rng.random(2))
    loops = np.sin(phases) * rng.uniform(0.1, 0.3, 2)
    drift = (progress - 0.5) * rng.uniform(-0.4, 0.4, 2)
    path = loops + drift
    if rng.random() < 0.5:
        path = path[:: rng.integers(5, 12)]  # With few points, the loops become zigzags.
    path = path @ rotation(random_angle(rng)).T + target + rng.normal(0, 0.06, 2)
    points = affine.transform_points(patch, path)

    index_pixels = float(affine.size(patch))
    thickness = max(1, round(index_pixels * rng.uniform(0.02, 0.07)))
    stroke = np.zeros(image.shape[:2], np.uint8)
    lines = [_to_fixed_point(points)]
    cv2.polylines(stroke, lines, False, (255,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
    ink = np.array(pick(rng, _PEN_INKS)) + rng.normal(0, 10, 3)
    ink *= min(1.0, image.max() / _WELL_LIT_PAPER)
    opacity = _soften(stroke * np.float32(1 / 255), index_pixels * 0.015)[..., None]
    image[:] = (image + (ink - image) * opacity).clip(0, 255)
    return _fill(cv2.convexHull(points.astype(np.float32))[:, 0], image)


def _paint_patch(image: Array, patch: Array, target: Array, rng: Rng) -> Array:
    """Paint a patch of glare or a solid thing, and return its opacity."""
    index_pixels = float(affine.size(patch))
    colour, is_glare = _choose_colour(_measure_paper(image, patch), rng)
    make_outline = pick(rng, _GLARE_SHAPES if is_glare else _SOLID_SHAPES)
    angle = random_angle(rng) if rng.random() < 0.2 else angle_from_above(rng)
    outline = make_outline(rng) @ rotation(angle).T + target + rng.normal(0, 0.05, 2)
    sharp = _fill(affine.transform_points(patch, outline), image)
    opacity = _soften(sharp, index_pixels * log_uniform(rng, 0.008, 0.14 if is_glare else 0.05))

    background = image.astype(np.float32)
    foreground = np.broadcast_to(colour.astype(np.float32), image.shape)
    if not is_glare and rng.random() < 0.65:
        # A solid thing casts a shadow, is mottled, and darkens towards its own edge.
        halo = _soften(sharp, index_pixels * rng.uniform(0.05, 0.2))[..., None]
        background *= 1 - rng.uniform(0, 0.8) * halo
        mottling = rng.normal(1, rng.uniform(0, 0.15), (6, 6)).astype(np.float32)
        foreground = foreground * cv2.resize(mottling, image.shape[1::-1])[..., None]
        foreground *= 1 - rng.uniform(0, 0.7) * (1 - halo)
    image[:] = (background + (foreground - background) * opacity[..., None]).clip(0, 255)
    return opacity


def cover(image: Array, patch: Array, target: Array, rng: Rng) -> Array:
    """Paint something on or beside `target`, and return whether each pixel is now hidden.

    `target` is a point in the patch's index coordinates.
    """
    paint = _paint_scribble if rng.random() < _SCRIBBLE_SHARE else _paint_patch
    return paint(image, patch, target, rng) > _MIN_HIDING_OPACITY
