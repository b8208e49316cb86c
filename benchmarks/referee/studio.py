"""This module films a simulated table, as a phone that stands beside it would.

Points on the table are x + yj in millimetres from its middle, with y towards the phone.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.image.affine import Array
from vision.native.video import Frame
from vision.tracking.watcher import FRAME_GAP_SECONDS

_SIZE = (1280, 720)
_CARD_MM = complex(63, 88)
_CLOTH_MM = 1600
CARD_PIXELS = (150, 210)  # Art is shrunk to this first, so that warping it does not alias.
_ARM_MM, _PALM_MM, _FINGER_MM = 60, 85, 17  # These are widths.
_FINGER_LENGTH_MM = 75
_NOISE_FRAMES = 7


@dataclass(eq=False)
class Piece:
    """A card on the table, face up or down."""

    picture: Array
    centre: complex
    angle: float  # in radians
    lift: float = 0  # This is how many millimetres it is above the table.
    bend: float = 0  # Bending has made it shorter by this share.


@dataclass(frozen=True)
class Arm:
    """An arm reaches from a shoulder, and may hold a card under its fingertips."""

    shoulder: complex
    fingertip: complex
    held: Piece | None = None


def load_card(path: Path) -> Array:
    image = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    assert image is not None
    with_alpha = cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)
    return cv2.resize(with_alpha, CARD_PIXELS, interpolation=cv2.INTER_AREA)


class Studio:
    """The studio keeps a picture of the still table, and adds arms, light and noise to it."""

    def __init__(self, rng: Random, cloth: Path) -> None:
        self.pieces: list[Piece] = []
        self._frames = 0
        self._rng = rng
        cloth_image = cv2.imread(str(cloth))
        assert cloth_image is not None
        self._cloth = cv2.resize(cloth_image, (_CLOTH_MM, _CLOTH_MM))
        self._slope = math.radians(rng.uniform(38, 70))
        self._distance_mm = rng.uniform(520, 620)
        self._roll = rng.uniform(-0.06, 0.06)
        self._aim = complex(*_SIZE) / 2
        self._skin = [channel * rng.uniform(0.45, 1) for channel in (140, 170, 220)]
        self._light = self._make_light()
        grain = np.random.default_rng(rng.getrandbits(32)).normal(
            0, rng.uniform(2, 4), self._light.shape
        )
        self._grain = grain[:, : _SIZE[0] + _NOISE_FRAMES].astype(np.int8)
        self._still = self._draw_table()

    def _make_light(self) -> Array:
        """Return a map twice as wide as the frame, with a lamp's colour and a hard-edged shadow."""
        rng, (width, height) = self._rng, _SIZE
        light = np.ones((height, 2 * width), np.float32)
        axes = (rng.randrange(100, 260), rng.randrange(300, 600))
        cv2.ellipse(light, (width, height // 2), axes, rng.uniform(-40, 40), 0, 360, (0.6,), -1)
        softened = cv2.blur(light, (side := rng.randrange(15, 200), side))
        tint = np.array([rng.uniform(0.7, 1), rng.uniform(0.88, 1), 1], np.float32)
        return (255 * rng.uniform(0.5, 1) * softened[..., None] * tint).astype(np.uint8)

    def _project(self, point: complex, lift: float = 0) -> complex:
        depth = self._distance_mm - point.imag * math.cos(self._slope) - lift
        upright = 1050 * complex(point.real, point.imag * math.sin(self._slope)) / depth
        return self._aim + upright * cmath.rect(1, self._roll)

    def _homography(
        self, picture: Array, centre: complex, size: complex, angle: float, lift: float = 0
    ) -> Array:
        height, width = picture.shape[:2]
        corners = ((0, 0), (1, 0), (1, 1), (0, 1))
        source = [(x * width, y * height) for x, y in corners]
        offsets = [complex((x - 0.5) * size.real, (y - 0.5) * size.imag) for x, y in corners]
        points = [self._project(centre + offset * cmath.rect(1, angle), lift) for offset in offsets]
        target = [(point.real, point.imag) for point in points]
        return cv2.getPerspectiveTransform(
            np.array(source, np.float32), np.array(target, np.float32)
        )

    def _draw_piece(self, image: Array, piece: Piece) -> None:
        centre, reach = self._project(piece.centre, piece.lift), 170
        left, top = max(0, int(centre.real) - reach), max(0, int(centre.imag) - reach)
        patch = image[
            top : max(0, int(centre.imag) + reach), left : max(0, int(centre.real) + reach)
        ]
        if not patch.size:
            return
        to_patch = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]], np.float64)
        size = complex(_CARD_MM.real, _CARD_MM.imag * (1 - piece.bend))
        warp = to_patch @ self._homography(
            piece.picture, piece.centre, size, piece.angle, piece.lift
        )
        card = cv2.warpPerspective(piece.picture, warp, (patch.shape[1], patch.shape[0]))
        alpha = card[..., 3].astype(np.float32) / 255
        shadow = 1 - 0.5 * cv2.GaussianBlur(alpha, (0, 0), 1.5)
        patch[:] = patch * (shadow * (1 - alpha))[..., None] + card[..., :3] * alpha[..., None]

    def _draw_table(self) -> Array:
        warp = self._homography(self._cloth, -300j, complex(_CLOTH_MM, 1100), 0)
        image = cv2.warpPerspective(self._cloth, warp, _SIZE, borderValue=(35, 35, 35))
        for piece in self.pieces:
            self._draw_piece(image, piece)
        return image

    def add(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self._draw_piece(self._still, piece)

    def redraw(self) -> None:
        """Show any change that was made to the pieces."""
        self._still = self._draw_table()

    def bump(self) -> None:
        """Knock the phone, so that it points a little elsewhere."""
        self._aim += cmath.rect(self._rng.uniform(15, 45), self._rng.uniform(0, math.tau))
        self._roll += self._rng.uniform(-0.02, 0.02)
        self.redraw()

    def _draw_arm(self, image: Array, arm: Arm) -> None:
        lift = arm.held.lift if arm.held else 0
        back = (arm.shoulder - arm.fingertip) / abs(arm.shoulder - arm.fingertip)
        knuckles = arm.fingertip + _FINGER_LENGTH_MM * back

        def limb(start: complex, end: complex, millimetres: float) -> None:
            ends = [self._project(point, lift) for point in (start, end)]
            thickness = round(abs(self._project(start + millimetres, lift) - ends[0]))
            first, second = ((round(point.real), round(point.imag)) for point in ends)
            cv2.line(image, first, second, self._skin, thickness, cv2.LINE_AA)

        if arm.held:
            self._draw_piece(image, arm.held)
        palm = knuckles + _PALM_MM / 2 * back
        limb(palm, arm.shoulder, _ARM_MM)
        limb(palm, palm, _PALM_MM)
        for across, short in ((-32, 30), (-11, 0), (11, 8), (32, 35)):
            limb(
                palm + 0.8j * across * back,
                arm.fingertip + (short + 1j * across) * back,
                _FINGER_MM,
            )

    def film(self, seconds: float, arms: Sequence[Arm] = ()) -> Iterator[Frame]:
        """Yield at least one frame."""
        image = self._still.copy()
        for arm in arms:
            self._draw_arm(image, arm)
        image = cv2.GaussianBlur(image, (0, 0), 0.7)
        width = _SIZE[0]
        for _ in range(max(1, round(seconds / FRAME_GAP_SECONDS))):
            drift = round(width / 2 * (1 + math.sin(self._frames / 17)))
            lit = cv2.multiply(image, self._light[:, drift : drift + width], scale=1 / 255)
            grain = self._grain[:, self._frames % _NOISE_FRAMES :][:, :width]
            yield self._frames * FRAME_GAP_SECONDS, cv2.add(lit, grain, dtype=cv2.CV_8U)
            self._frames += 1
