"""This module paints flat things onto a table in perspective, and records what hides what."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.cards import DECK
from vision.image import affine
from vision.image.affine import Array
from vision.training import occlusion
from vision.training.art import Art, load_background
from vision.training.geometry import project, rotation, to_homography
from vision.training.ground_truth import (
    FACE_MASK_DOWNSCALE,
    INK_POINTS,
    NOT_A_CARD,
    CardLabel,
    Face,
    FaceTruth,
    GroundTruth,
)
from vision.training.layouts import Placement
from vision.training.randomness import Rng, log_uniform, pick, random_angle

_MAX_COVER_RADIUS = 3.2  # in index heights
_BACKGROUND_SIDE = 512  # the usual size of a background, in pixels
# One roll makes a table white below the first of these, and darkens it below the second.
_MAX_WHITE_TABLE_ROLL = 0.1
_MAX_DARK_TABLE_ROLL = 0.3
# A thumb is drawn at this size, in pixels, and then scaled.
_THUMB_WIDTH, _THUMB_LENGTH = 40, 140
_THUMB_TIP = (20, 12)
_NAIL_CENTRE, _NAIL_RADII = (20, 22), (12, 16)


@dataclass(frozen=True)
class _PaintedIndex:
    """This is one index on the canvas. Its geometry is in the canvas's pixels."""

    layer: int
    label: CardLabel
    patch: Array
    card_centre: Array
    card_height: float  # in index heights
    owner: int  # its card's position among the painted faces
    ink_points: Array


@dataclass(frozen=True)
class _PaintedFace:
    """This is one card or distractor on the canvas."""

    layer: int
    label: CardLabel | None
    outline: Array


def _rounded_rectangle(rows: int, columns: int, radius: int) -> Array:
    """Return the mask of a rectangle with rounded corners."""
    mask = np.zeros((rows, columns), np.uint8)
    x0, y0, x1, y1 = radius, radius, columns - 1 - radius, rows - 1 - radius
    cv2.rectangle(mask, (0, y0), (columns, y1), (255,), cv2.FILLED)
    cv2.rectangle(mask, (x0, 0), (x1, rows), (255,), cv2.FILLED)
    for corner in ((x0, y0), (x1, y0), (x0, y1), (x1, y1)):
        cv2.circle(mask, corner, radius, (255,), cv2.FILLED, cv2.LINE_AA)
    return mask


def _draw_table(art: Art, rng: Rng, size: tuple[int, int]) -> Array:
    """Return a random background, zoomed and turned to fill the picture."""
    texture = load_background(pick(rng, art.backgrounds))
    zoom = log_uniform(rng, 0.7, 2.5) * max(size) / _BACKGROUND_SIDE
    transform = np.column_stack([rotation(random_angle(rng)) * zoom, rng.uniform(0, 300, 2)])
    table = cv2.warpAffine(texture, transform, size, borderMode=cv2.BORDER_REFLECT)
    roll = rng.random()
    if roll < _MAX_WHITE_TABLE_ROLL:  # A white table leaves the cards without edges.
        return cv2.convertScaleAbs(table, alpha=0.08, beta=rng.uniform(185, 235))
    if roll < _MAX_DARK_TABLE_ROLL:
        return cv2.convertScaleAbs(table, alpha=rng.uniform(0.1, 0.7))
    return table


def _draw_thumb(rng: Rng) -> Array:
    """Return a picture of a thumb that points up, shaded like a cylinder."""
    skin = occlusion.skin_colour(rng)
    shading = np.sqrt(1 - np.linspace(-0.85, 0.85, _THUMB_WIDTH) ** 2)
    shaded_skin = np.tile(shading[:, None] * skin, (_THUMB_LENGTH, 1, 1))
    picture: Array = shaded_skin.clip(0, 255).astype(np.uint8)
    nail_colour = (skin * 1.05 + 8).tolist()
    cv2.ellipse(picture, _NAIL_CENTRE, _NAIL_RADII, 0, 0, 360, nail_colour, cv2.FILLED)
    return picture


class Canvas:
    """A canvas is a picture of a table, onto which things are painted one layer after another.

    `view` is the homography from the table, measured in card heights, to the picture's pixels.
    """

    def __init__(self, art: Art, rng: Rng, size: tuple[int, int], view: Array) -> None:
        self.rng = rng
        self.view = view
        self.image = _draw_table(art, rng, size)
        self._size = np.array(size)
        self._layer_count = 0
        # This is the number of the layer that shows at each pixel, or 0 for the table or a cover.
        self._top_layer = np.zeros(self.image.shape[:2], np.uint8)
        self._indices: list[_PaintedIndex] = []
        self._faces: list[_PaintedFace] = []
        self._shadow_strength = rng.uniform(0.05, 0.55)
        self._shadow_offset = rng.normal(0, 0.006, 2)  # as a share of the painted thing's size
        self._corner_radius = rng.uniform(0.025, 0.06)  # in card heights

    def pixels_per_card(self, placement: Placement) -> float:
        """Return how tall a card at this place comes out, or 0 if it is out of the picture."""
        steps = np.array([(0, 0), (0.1, 0), (0, 0.1)])
        centre, *neighbours = project(self.view, steps + placement.position)
        longest_step = float(np.linalg.norm(neighbours - centre, axis=1).max())
        pixels = 10 * placement.scale * longest_step
        is_in_view = (centre > -pixels / 2).all() and (centre < self._size + pixels / 2).all()
        is_too_close = pixels >= 1.5 * self._size.max()
        return pixels if is_in_view and not is_too_close else 0

    def lay(self, face: Face, placement: Placement, blur_pixels: float = 0) -> None:
        """Paint a card or a distractor on top of everything so far."""
        rows, columns = face.picture.shape[:2]
        linear = rotation(placement.angle) * placement.scale / rows
        translation = placement.position - linear @ (columns / 2, rows / 2)
        homography = self.view @ to_homography(linear, translation)
        radius = round(min(rows, columns) * self._corner_radius * 1.4)  # A card is 1.4 widths tall.
        self._paint(
            face.picture, _rounded_rectangle(rows, columns, radius), homography, blur_pixels
        )
        corners = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)]) - 0.5
        self._faces.append(
            _PaintedFace(self._layer_count, face.label, project(homography, corners))
        )
        if face.label:
            self._record_indices(face.label, homography, rows, columns)

    def lay_thumb(self, x: float, y: float, angle: float) -> None:
        """Paint a thumb with its tip near the point (x, y) on the table."""
        picture = _draw_thumb(self.rng)
        linear = rotation(angle) * self.rng.uniform(0.18, 0.28) / _THUMB_WIDTH
        to_table = to_homography(linear, np.array([x, y]) - linear @ _THUMB_TIP)
        alpha = _rounded_rectangle(_THUMB_LENGTH, _THUMB_WIDTH, _THUMB_WIDTH // 2 - 1)
        self._paint(picture, alpha, self.view @ to_table, blur_pixels=0)

    def cover(self, patch: Array, target: Array) -> None:
        """Hide the pixel `target` under something of about the size of this patch's index."""
        radius = _MAX_COVER_RADIUS * affine.size(patch)
        left, top = np.maximum(target - radius, 0).astype(int)
        right, bottom = np.maximum(target + radius, 1).astype(int)
        window = np.s_[top:bottom, left:right]
        if not self.image[window].size:
            return
        patch_in_window = patch - [[0, 0, left], [0, 0, top]]
        target_in_patch = affine.inverse_transform_points(patch, target)
        hidden = occlusion.cover(self.image[window], patch_in_window, target_in_patch, self.rng)
        self._top_layer[window][hidden] = 0

    def ground_truth(self) -> GroundTruth:
        """Return the labels for the picture as it now is."""
        indices = self._indices
        layers = np.array([index.layer for index in indices]).reshape(-1, 1, 1)
        points = np.array([index.ink_points for index in indices]).reshape(-1, 2, INK_POINTS, 2)
        last_pixel = self._size - 1
        in_picture = ((points >= 0) & (points <= last_pixel)).all(axis=-1)
        x, y = np.moveaxis(points.round().clip(0, last_pixel).astype(int), -1, 0)
        on_top = self._top_layer[y, x] == layers

        card_layers = [face.layer for face in self._faces if face.label]
        face_mask = np.isin(self._top_layer, card_layers) * np.uint8(255)
        scale = 1 / FACE_MASK_DOWNSCALE
        return GroundTruth(
            patches=np.array([index.patch for index in indices]).reshape(-1, 2, 3),
            cards=np.array([DECK.index(index.label.card) for index in indices], int),
            glyphs=np.array([index.label.glyph for index in indices], int),
            suit_beside_rank=np.array([index.label.suit_beside_rank for index in indices], bool),
            card_centres=np.array([index.card_centre for index in indices]).reshape(-1, 2),
            card_heights=np.array([index.card_height for index in indices]),
            owners=np.array([index.owner for index in indices], int),
            ink_points=points.astype(np.float32),
            visible=in_picture & on_top,
            face_mask=cv2.resize(face_mask, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA),
            faces=self._face_truth(),
        )

    def _face_truth(self) -> FaceTruth:
        labels = [face.label for face in self._faces]
        row_of_layer = np.full(self._layer_count + 1, -1, np.int8)
        row_of_layer[[face.layer for face in self._faces]] = np.arange(len(self._faces))
        cell_centres = np.s_[FACE_MASK_DOWNSCALE // 2 :: FACE_MASK_DOWNSCALE]
        return FaceTruth(
            outlines=np.array([face.outline for face in self._faces]).reshape(-1, 4, 2),
            cards=np.array([DECK.index(each.card) if each else NOT_A_CARD for each in labels], int),
            large_print=np.array([bool(each and each.large_print) for each in labels], bool),
            shown=row_of_layer[self._top_layer[cell_centres, cell_centres]],
        )

    def _record_indices(self, label: CardLabel, homography: Array, rows: int, columns: int) -> None:
        """Note where the indices of the card that was just painted have landed."""
        card_centre = project(homography, np.array([[columns / 2, rows / 2]]))[0]
        for x0, y0, x1, y1 in label.boxes:
            centre = np.array([x0 + x1 - 1, y0 + y1 - 1]) / 2
            is_upright = centre[1] < rows / 2
            signed_height = y1 - y0 if is_upright else y0 - y1
            keypoints = project(homography, centre + affine.KEYPOINTS * signed_height)
            points = project(homography, centre + label.ink_points.reshape(-1, 2) * signed_height)
            patch = affine.from_keypoints(keypoints)
            self._indices.append(
                _PaintedIndex(
                    self._layer_count,
                    label,
                    patch,
                    card_centre,
                    rows / (y1 - y0),
                    len(self._faces) - 1,
                    points,
                )
            )

    def _paint(self, picture: Array, alpha: Array, homography: Array, blur_pixels: float) -> None:
        """Warp a picture onto the canvas as a new layer, with a shadow under it."""
        self._layer_count += 1
        rows, columns = alpha.shape
        outline = project(homography, np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)]))
        extent = float(np.ptp(outline, axis=0).max())

        # Only a window around the picture is worked on, with a margin for its shadow and blur.
        margin = 3 + extent * 0.02 + 2 * blur_pixels
        left, top = np.maximum(outline.min(axis=0) - margin, 0).astype(int).tolist()
        right, bottom = np.minimum(outline.max(axis=0) + margin, self._size).astype(int).tolist()
        size = right - left, bottom - top
        if min(size) < 2:
            return
        window = np.s_[top:bottom, left:right]
        to_window = to_homography(np.eye(2), np.array([-left, -top])) @ homography

        shaded = cv2.convertScaleAbs(picture, alpha=self.rng.uniform(0.9, 1.0))
        colour = cv2.warpPerspective(shaded, to_window, size, borderMode=cv2.BORDER_REPLICATE)
        mask = cv2.warpPerspective(alpha, to_window, size)
        if blur_pixels:
            colour = cv2.GaussianBlur(colour, (0, 0), blur_pixels)
            mask = cv2.GaussianBlur(mask, (0, 0), blur_pixels)
        background = self._cast_shadow(self.image[window], mask, extent)
        opacity = mask * np.float32(1 / 255)
        self.image[window] = cv2.blendLinear(colour, background, opacity, 1 - opacity)
        self._top_layer[window][mask > 127] = self._layer_count

    def _cast_shadow(self, background: Array, mask: Array, extent: float) -> Array:
        """Return the background darkened by the shadow of a mask that is `extent` pixels across."""
        shift = np.column_stack([np.eye(2), self._shadow_offset * extent])
        softness = 3 + round(extent * self.rng.uniform(0, 0.015))
        shadow = cv2.blur(cv2.warpAffine(mask, shift, mask.shape[::-1]), (softness, softness))
        light = cv2.convertScaleAbs(shadow, alpha=-self._shadow_strength, beta=255)
        return cv2.multiply(background, cv2.cvtColor(light, cv2.COLOR_GRAY2RGB), scale=1 / 255)
