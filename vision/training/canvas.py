"""Painting flat things onto a table in perspective, and keeping track of what hides what."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.cards import DECK
from vision import frames
from vision.frames import Array
from vision.training.art import Art, Rng, load_background, log_uniform, pick
from vision.training.faces import Face
from vision.training.layouts import Spot, turn

_RANK_PROBES = np.array([(x, y) for x in (-0.4, -0.15, 0.15, 0.4) for y in (-0.45, -0.25, -0.03)])
_SUIT_PROBES = np.array([(x, y) for x in (-0.3, -0.1, 0.1, 0.3) for y in (0.18, 0.3, 0.43)])


@dataclass(frozen=True)
class Truth:
    """Every index in a scene, hidden or not, a row each."""

    frames: Array
    cards: Array  # positions in DECK
    card_middles: Array
    rank_shown: Array  # the visible share, from 0 to 1
    suit_shown: Array

    @property
    def findable(self) -> Array:
        return np.asarray((self.rank_shown >= 0.5) & (self.rank_shown + self.suit_shown >= 1.1))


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
        self._indices: list[tuple[int, int, Array, Array, Array]] = []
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
        if face.card is None:
            return
        card_middle = project(homography, np.array([[columns / 2, rows / 2]]))[0]
        for x0, y0, x1, y1 in face.indices:
            middle = np.array([x0 + x1 - 1, y0 + y1 - 1]) / 2
            sign = 1 if middle[1] < rows / 2 else -1
            keypoints = project(homography, middle + frames.KEYPOINTS * sign * (y1 - y0))
            probes = np.vstack([_RANK_PROBES, _SUIT_PROBES]) * sign * (x1 - x0, y1 - y0)
            self._indices.append((
                self._layers,
                DECK.index(face.card),
                frames.from_keypoints(keypoints),
                card_middle,
                project(homography, middle + probes),
            ))  # fmt: skip

    def lay_thumb(self, x: float, y: float, angle: float) -> None:
        """A thumb with its tip near (x, y) on the table."""
        skin = np.array([236, 188, 160]) * self.rng.uniform(0.35, 1) + self.rng.normal(0, 6, 3)
        roundness = np.sqrt(1 - np.linspace(-0.85, 0.85, 40) ** 2)[None, :, None]
        picture = (np.ones((140, 1, 1)) * roundness * skin).clip(0, 255).astype(np.uint8)
        cv2.ellipse(picture, (20, 22), (12, 16), 0, 0, 360, (skin * 1.05 + 8).tolist(), -1)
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
        cover = cv2.warpPerspective(alpha, shifted, size)
        if blur:
            colour, cover = (cv2.GaussianBlur(layer, (0, 0), blur) for layer in (colour, cover))
        fall = np.column_stack([np.eye(2), self._shadow_fall * extent])
        softness = 3 + round(extent * self.rng.uniform(0, 0.015))
        shadow = cv2.blur(cv2.warpAffine(cover, fall, size), (softness, softness))
        window = np.s_[low[1] : high[1], low[0] : high[0]]
        over = cover * np.float32(1 / 255)
        under = cv2.multiply(
            self.image[window],
            cv2.cvtColor(
                cv2.convertScaleAbs(shadow, alpha=-self._shadow, beta=255), cv2.COLOR_GRAY2RGB
            ),
            scale=1 / 255,
        )
        self.image[window] = cv2.blendLinear(colour, under, over, 1 - over)
        self._owner[window][cover > 127] = self._layers

    def truth(self) -> Truth:
        limits = np.array(self._owner.shape[::-1]) - 1
        shown = np.zeros((len(self._indices), 2, len(_RANK_PROBES)))
        for n, (layer, *_, probes) in enumerate(self._indices):
            x, y = probes.round().clip(0, limits).astype(int).T
            inside = ((probes >= 0) & (probes <= limits)).all(axis=1)
            shown[n] = (inside & (self._owner[y, x] == layer)).reshape(2, -1)
        return Truth(
            frames=np.array([entry[2] for entry in self._indices]).reshape(-1, 2, 3),
            cards=np.array([entry[1] for entry in self._indices], int),
            card_middles=np.array([entry[3] for entry in self._indices]).reshape(-1, 2),
            rank_shown=shown[:, 0].mean(axis=1),
            suit_shown=shown[:, 1].mean(axis=1),
        )
