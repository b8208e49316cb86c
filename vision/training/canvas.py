"""Painting flat things onto a table in perspective, and keeping track of what hides what."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.cards import DECK
from vision import affine
from vision.affine import Array
from vision.training.art import Art, Rng, load_background, log_uniform, pick
from vision.training.faces import PROBES, Face, Print
from vision.training.layouts import Spot, turn
from vision.training.occlusion import OPAQUE, cover, skin

FACES_SHRINK = 4
_COVER_REACH = 3.2  # in index heights


def is_findable(rank_shown: Array, suit_shown: Array) -> Array:
    """Whether enough is in sight to know an index by: most of its rank, or else its suit."""
    by_rank = (rank_shown >= 0.5) & (rank_shown + suit_shown >= 1.1)
    return np.asarray(by_rank | (suit_shown >= 0.75))


@dataclass(frozen=True)
class Truth:
    """Every index in a scene, hidden or not, a row each."""

    frames: Array
    cards: Array  # positions in DECK
    marks: Array  # positions in MARKS
    beside: Array
    card_middles: Array
    probes: Array  # points on the ink of the rank, and of the suit
    in_sight: Array  # for each of those
    faces: Array  # where a card's face shows, from 0 to 255, smaller by FACES_SHRINK

    @property
    def findable(self) -> Array:
        return is_findable(*self.in_sight.mean(axis=2).T)


@dataclass(frozen=True)
class _Index:
    layer: int
    print: Print
    frame: Array
    card_middle: Array
    probes: Array


def project(homography: Array, points: Array) -> Array:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[:, :2] / np.maximum(mapped[:, 2:], 0.05))


def _rounded(rows: int, columns: int, radius: int) -> Array:
    mask = np.zeros((rows, columns), np.uint8)
    x0, y0, x1, y1 = radius, radius, columns - 1 - radius, rows - 1 - radius
    cv2.rectangle(mask, (0, y0), (columns, y1), (255,), -1)
    cv2.rectangle(mask, (x0, 0), (x1, rows), (255,), -1)
    for corner in ((x0, y0), (x1, y0), (x0, y1), (x1, y1)):
        cv2.circle(mask, corner, radius, (255,), -1, cv2.LINE_AA)
    return mask


def _table(art: Art, rng: Rng, width: int, height: int) -> Array:
    texture = load_background(pick(rng, art.backgrounds))
    zoom = log_uniform(rng, 0.7, 2.5) * max(width, height) / 512
    matrix = np.column_stack([turn(rng.uniform(0, 7)) * zoom, rng.uniform(0, 300, 2)])
    table = cv2.warpAffine(texture, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
    kind = rng.random()
    if kind < 0.1:  # a white table leaves the cards without edges
        return cv2.convertScaleAbs(table, alpha=0.08, beta=rng.uniform(185, 235))
    return cv2.convertScaleAbs(table, alpha=rng.uniform(0.1, 0.7)) if kind < 0.3 else table


class Canvas:
    def __init__(self, art: Art, rng: Rng, size: tuple[int, int], view: Array) -> None:
        self.rng, self.view = rng, view
        self.image = _table(art, rng, *size)
        self._owner = np.zeros(size[::-1], np.uint8)
        self._layers = 0
        self._indices: list[_Index] = []
        self._shadow = rng.uniform(0.05, 0.55)
        self._shadow_fall = rng.normal(0, 0.006, 2)
        self._rounding = rng.uniform(0.025, 0.06)

    def pixels_per_card(self, spot: Spot) -> float:
        """How tall a card at this spot comes out, or 0 if it is out of the picture."""
        steps = np.array([(0, 0), (0.1, 0), (0, 0.1)])
        middle, *others = project(self.view, steps + np.array([spot.x, spot.y]))
        scale = 10 * spot.scale * float(np.linalg.norm(others - middle, axis=1).max())
        limits = np.array(self.image.shape[1::-1])
        inside = (middle > -0.5 * scale).all() and (middle < limits + 0.5 * scale).all()
        return scale if inside and scale < 1.5 * limits.max() else 0

    def lay(self, face: Face, spot: Spot, blur_pixels: float = 0) -> None:
        rows, columns = face.picture.shape[:2]
        linear = turn(spot.angle) * spot.scale / rows
        offset = np.array([spot.x, spot.y]) - linear @ (columns / 2, rows / 2)
        homography = self.view @ np.vstack([np.column_stack([linear, offset]), [0, 0, 1]])
        alpha = _rounded(rows, columns, round(min(rows, columns) * self._rounding * 1.4))
        self._paint(face.picture, alpha, homography, blur_pixels)
        if face.print is None:
            return
        card_middle = project(homography, np.array([[columns / 2, rows / 2]]))[0]
        for x0, y0, x1, y1 in face.print.boxes:
            middle = np.array([x0 + x1 - 1, y0 + y1 - 1]) / 2
            sign = 1 if middle[1] < rows / 2 else -1
            keypoints = project(homography, middle + affine.KEYPOINTS * sign * (y1 - y0))
            probes = middle + face.print.probes.reshape(-1, 2) * sign * (y1 - y0)
            frame, placed = affine.from_keypoints(keypoints), project(homography, probes)
            self._indices.append(_Index(self._layers, face.print, frame, card_middle, placed))

    def cover(self, frame: Array, target: Array) -> None:
        """Hide a point, given in pixels, under something of about that index's size."""
        reach = _COVER_REACH * affine.size(frame)
        left, top = np.maximum(target - reach, 0).astype(int)
        right, foot = np.maximum(target + reach, 1).astype(int)
        window = np.s_[top:foot, left:right]
        if self.image[window].size:
            within = frame - [[0, 0, left], [0, 0, top]]
            mask = cover(
                self.image[window], within, affine.inverse_transform_points(frame, target), self.rng
            )
            self._owner[window][mask > OPAQUE] = 0

    def lay_thumb(self, x: float, y: float, angle: float) -> None:
        """A thumb with its tip near (x, y) on the table."""
        tone = skin(self.rng)
        roundness = np.sqrt(1 - np.linspace(-0.85, 0.85, 40) ** 2)[None, :, None]
        picture = (np.ones((140, 1, 1)) * roundness * tone).clip(0, 255).astype(np.uint8)
        cv2.ellipse(picture, (20, 22), (12, 16), 0, 0, 360, (tone * 1.05 + 8).tolist(), -1)
        linear = turn(angle) * self.rng.uniform(0.18, 0.28) / 40
        placed = np.column_stack([linear, np.array([x, y]) - linear @ (20, 12)])
        self._paint(picture, _rounded(140, 40, 19), self.view @ np.vstack([placed, [0, 0, 1]]), 0)

    def _paint(self, picture: Array, alpha: Array, homography: Array, blur: float) -> None:
        self._layers += 1
        rows, columns = alpha.shape
        outline = project(homography, np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)]))
        extent = float(np.ptp(outline, axis=0).max())
        margin = 3 + extent * 0.02 + 2 * blur
        low = np.maximum(outline.min(axis=0) - margin, 0).astype(int)
        high = np.minimum(outline.max(axis=0) + margin, self.image.shape[1::-1]).astype(int)
        if (high - low < 2).any():
            return
        size = (high - low).tolist()
        shifted = np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ homography
        shaded = cv2.convertScaleAbs(picture, alpha=self.rng.uniform(0.9, 1.0))
        colour = cv2.warpPerspective(shaded, shifted, size, borderMode=cv2.BORDER_REPLICATE)
        solid = cv2.warpPerspective(alpha, shifted, size)
        if blur:
            colour, solid = (cv2.GaussianBlur(layer, (0, 0), blur) for layer in (colour, solid))
        fall = np.column_stack([np.eye(2), self._shadow_fall * extent])
        softness = 3 + round(extent * self.rng.uniform(0, 0.015))
        shadow = cv2.blur(cv2.warpAffine(solid, fall, size), (softness, softness))
        window = np.s_[low[1] : high[1], low[0] : high[0]]
        over = solid * np.float32(1 / 255)
        under = cv2.multiply(
            self.image[window],
            cv2.cvtColor(
                cv2.convertScaleAbs(shadow, alpha=-self._shadow, beta=255), cv2.COLOR_GRAY2RGB
            ),
            scale=1 / 255,
        )
        self.image[window] = cv2.blendLinear(colour, under, over, 1 - over)
        self._owner[window][solid > 127] = self._layers

    def truth(self) -> Truth:
        limits = np.array(self._owner.shape[::-1]) - 1
        indices = self._indices
        probes = np.array([index.probes for index in indices]).reshape(-1, 2, PROBES, 2)
        x, y = np.moveaxis(probes.round().clip(0, limits).astype(int), -1, 0)
        inside = ((probes >= 0) & (probes <= limits)).all(axis=-1)
        layers = np.array([index.layer for index in indices]).reshape(-1, 1, 1)
        faces = np.isin(self._owner, layers) * np.uint8(255)
        shrink = 1 / FACES_SHRINK
        return Truth(
            frames=np.array([index.frame for index in indices]).reshape(-1, 2, 3),
            cards=np.array([DECK.index(index.print.card) for index in indices], int),
            marks=np.array([index.print.mark for index in indices], int),
            beside=np.array([index.print.beside for index in indices], bool),
            card_middles=np.array([index.card_middle for index in indices]).reshape(-1, 2),
            probes=probes.astype(np.float32),
            in_sight=inside & (self._owner[y, x] == layers),
            faces=cv2.resize(faces, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA),
        )
