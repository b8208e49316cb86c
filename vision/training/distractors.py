"""Things on a card table that are not cards, though many carry numbers in their corners."""

import cv2
import numpy as np

from vision.affine import Array
from vision.training.art import Art, Rng, glyph, load_background, load_card, pick
from vision.training.faces import Face, resized, stamp
from vision.training.packs import Colour

_CHARACTERS = "0123456789" * 3 + "AJQK" * 3 + "BCDEFGHILMNOPRSTUVWXYZabdeghkmnorsy$£#%&+=?"
_DICE = ["4", "08", "048", "0268", "02468", "023568"]  # the cells of a 3 x 3 grid that hold a spot


def _sheet(width: float, height: float, colour: Colour) -> Array:
    sheet = np.empty((max(8, round(height)), max(8, round(width)), 3), np.uint8)
    cv2.rectangle(sheet, (0, 0), sheet.shape[1::-1], colour, -1)
    return sheet


def _ink(rng: Rng) -> Colour:
    return pick(rng, [(20, 20, 20), (20, 20, 20), (200, 30, 40), (30, 50, 140), (40, 90, 50)])


def _letter(art: Art, rng: Rng, text: str, height: float) -> Array:
    mask = glyph(pick(rng, art.fonts), text)
    return resized(mask, min(height * mask.shape[1] / mask.shape[0], height * len(text)), height)


def back(art: Art, rng: Rng, height: int) -> Face:
    picture = resized(load_card(pick(rng, art.backs)), height * 0.69, height)
    return Face(np.ascontiguousarray(picture[..., rng.permutation(3)]))


def joker(art: Art, rng: Rng, height: int) -> Face:
    picture = resized(load_card(pick(rng, art.jokers)), height * 0.69, height)
    if rng.random() < 0.5:
        size, ink = height * rng.uniform(0.055, 0.1), _ink(rng)
        word = pick(rng, ["JOKER", "JOKER", "Joker", "$JOKER", "JOLLY"])
        for _ in range(2):
            picture[:, : round(size * 1.6)] = 245
            for row, letter in enumerate(word):
                stamp(picture, _letter(art, rng, letter, size), size, size * (1 + row * 1.15), ink)
            picture = np.ascontiguousarray(picture[::-1, ::-1])
    return Face(picture)


def writing(art: Art, rng: Rng, height: int) -> Face:
    """A score sheet, a leaflet or a keyboard: columns of characters."""
    dark = rng.random() < 0.2
    picture = _sheet(height * rng.uniform(0.7, 1.3), height, (35, 35, 38) if dark else (240,) * 3)
    ink = (230.0, 230.0, 230.0) if dark else _ink(rng)
    size = height * rng.uniform(0.06, 0.13)
    across, down = size * rng.uniform(0.9, 3), size * rng.uniform(1.15, 2)
    for x in np.arange(size, picture.shape[1] - size / 2, across)[:7]:
        if rng.random() < 0.3:
            cv2.line(picture, (round(x + across / 2), 0), (round(x + across / 2), height), ink)
        for y in np.arange(size, height - size / 2, down)[:8]:
            if rng.random() < 0.75:
                text = pick(rng, _CHARACTERS) if rng.random() < 0.8 else str(rng.integers(10, 22))
                stamp(picture, _letter(art, rng, text, size), x, y, ink)
    return Face(picture)


def banknote(art: Art, rng: Rng, height: int) -> Face:
    """A patterned slip with a value in each corner, often above an emblem."""
    texture = resized(load_background(pick(rng, art.backgrounds)), height * 1.7, height * 0.8)
    red, green, blue = rng.uniform(170, 255, 3)
    strength = rng.uniform(0.1, 0.6)
    tint = _sheet(texture.shape[1], texture.shape[0], (red, green, blue))
    picture = cv2.addWeighted(texture, strength, tint, 1 - strength, 0)
    value, ink = pick(rng, ["1", "2", "5", "5", "10", "10", "20", "50", "A", "K"]), _ink(rng)
    size = height * rng.uniform(0.09, 0.2)
    for x in (size, picture.shape[1] - size):
        for y in (size, picture.shape[0] - 2 * size):
            stamp(picture, _letter(art, rng, value, size), x, y, ink)
            emblem = _letter(art, rng, pick(rng, "*@$€£O#§&"), size * rng.uniform(0.5, 1))
            stamp(picture, emblem, x, y + size * 1.1, ink)
    return Face(picture)


def die(art: Art, rng: Rng, height: int) -> Face:
    picture, ink = _sheet(height, height, (240, 238, 230)), _ink(rng)
    for cell in pick(rng, _DICE):
        middle = [round(height * (0.25 + 0.25 * n)) for n in divmod(int(cell), 3)]
        cv2.circle(picture, middle, max(1, height // 10), ink, -1, cv2.LINE_AA)
    return Face(picture)


def board(art: Art, rng: Rng, height: int) -> Face:
    tone = rng.uniform(0.5, 1.15)
    picture = _sheet(height * 0.4, height, (215 * tone, 175 * tone, 120 * tone))
    step = height / rng.uniform(16, 34)
    for column, x in enumerate(np.arange(step, picture.shape[1], step)):
        for row, y in enumerate(np.arange(step, height, step)):
            if row % 6 < 5 and column % 3 < 2:
                cv2.circle(picture, (round(x), round(y)), round(step / 4), (40, 25, 15), -1)
            elif row % 6 == 5 and column % 3 == 2:
                number = _letter(art, rng, str(5 * rng.integers(1, 19)), step * 1.2)
                stamp(picture, number, x, y, _ink(rng))
    return Face(picture)


# Each with its height, in card heights.
PROPS = (
    (back, 1.0), (back, 1.0), (joker, 1.0), (joker, 1.0), (writing, 1.2), (writing, 1.0),
    (banknote, 0.9), (banknote, 1.1), (die, 0.22), (board, 2.0),
)  # fmt: skip
