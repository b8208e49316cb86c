"""This module draws things that lie on a card table and must not be read as cards.

Many of them have numbers in their corners. Each function draws one at a given height in pixels.
"""

import cv2
import numpy as np

from vision.image.affine import Array
from vision.training.art import Art, load_background, load_card, render_text
from vision.training.drawing import Colour, resize, stamp
from vision.training.ground_truth import Face
from vision.training.randomness import Rng, pick

_CARD_ASPECT = 0.69
_INKS = ((20, 20, 20), (20, 20, 20), (200, 30, 40), (30, 50, 140), (40, 90, 50))
# Characters that are also ranks are repeated, to make them likelier.
_CHARACTERS = "0123456789" * 3 + "AJQK" * 3 + "BCDEFGHILMNOPRSTUVWXYZabdeghkmnorsy$£#%&+=?"
_JOKER_WORDS = ("JOKER", "JOKER", "Joker", "$JOKER", "JOLLY")
_BANKNOTE_VALUES = ("1", "2", "5", "5", "10", "10", "20", "50", "A", "K")
_BANKNOTE_EMBLEMS = "*@$€£O#§&"
_MAX_WRITING_COLUMNS, _MAX_WRITING_ROWS = 7, 8
# Each face of a die lists the cells of a 3 x 3 grid that hold a spot.
_DIE_FACES = ((4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def _blank_sheet(width: float, height: float, colour: Colour) -> Array:
    sheet = np.empty((max(8, round(height)), max(8, round(width)), 3), np.uint8)
    cv2.rectangle(sheet, (0, 0), sheet.shape[1::-1], colour, cv2.FILLED)
    return sheet


def _text_mask(art: Art, rng: Rng, text: str, height: float) -> Array:
    """Return some text in a random font, with no character wider than it is tall."""
    mask = render_text(pick(rng, art.other_fonts), text)
    natural_width = height * mask.shape[1] / mask.shape[0]
    return resize(mask, min(natural_width, height * len(text)), height)


def draw_back(art: Art, rng: Rng, height: int) -> Face:
    """Draw a card's back, with its colour channels shuffled."""
    picture = resize(load_card(pick(rng, art.backs)), height * _CARD_ASPECT, height)
    return Face(np.ascontiguousarray(picture[..., rng.permutation(3)]))


def draw_joker(art: Art, rng: Rng, height: int) -> Face:
    """Draw a joker, half the time with a new word down its sides."""
    picture = resize(load_card(pick(rng, art.jokers)), height * _CARD_ASPECT, height)
    if rng.random() >= 0.5:
        return Face(picture)
    size = height * rng.uniform(0.055, 0.1)
    ink, word = pick(rng, _INKS), pick(rng, _JOKER_WORDS)
    for _ in range(2):
        picture[:, : round(size * 1.6)] = 245  # This wipes off the joker's own word.
        for row, letter in enumerate(word):
            stamp(picture, _text_mask(art, rng, letter, size), size, size * (1 + row * 1.15), ink)
        picture = np.ascontiguousarray(picture[::-1, ::-1])
    return Face(picture)


def draw_writing(art: Art, rng: Rng, height: int) -> Face:
    """Draw columns of characters, as on a score sheet or a leaflet."""
    is_dark = rng.random() < 0.2
    paper = (35, 35, 38) if is_dark else (240, 240, 240)
    picture = _blank_sheet(height * rng.uniform(0.7, 1.3), height, paper)
    ink = (230, 230, 230) if is_dark else pick(rng, _INKS)
    size = height * rng.uniform(0.06, 0.13)
    x_step, y_step = size * rng.uniform(0.9, 3), size * rng.uniform(1.15, 2)
    for x in np.arange(size, picture.shape[1] - size / 2, x_step)[:_MAX_WRITING_COLUMNS]:
        if rng.random() < 0.3:
            rule_x = round(x + x_step / 2)
            cv2.line(picture, (rule_x, 0), (rule_x, height), ink)
        for y in np.arange(size, height - size / 2, y_step)[:_MAX_WRITING_ROWS]:
            if rng.random() < 0.75:
                text = pick(rng, _CHARACTERS) if rng.random() < 0.8 else str(rng.integers(10, 22))
                stamp(picture, _text_mask(art, rng, text, size), x, y, ink)
    return Face(picture)


def draw_keyboard(art: Art, rng: Rng, height: int) -> Face:
    """Draw rows of rounded keys, each with a character or two, as on a phone or a computer."""
    case, key = rng.uniform(10, 235), pick(rng, [rng.uniform(10, 60), rng.uniform(170, 245)])
    picture = _blank_sheet(height * 1.8, height, (case, case, case))
    ink = pick(rng, _INKS) if key > 128 else (235, 235, 235)
    step = height / rng.uniform(4, 7)
    for y in np.arange(step * 0.6, height - step / 2, step):
        for x in np.arange(step * rng.uniform(0.6, 1.2), picture.shape[1] - step / 2, step):
            corners = (np.array([x, y]) + np.array([[-0.35], [0.35]]) * step).round().astype(int)
            top_left, bottom_right = corners.tolist()
            for thickness in (cv2.FILLED, 1 + round(step / 8)):
                cv2.rectangle(picture, top_left, bottom_right, (key, key, key), thickness)
            for offset in pick(rng, [(0,), (-0.15,), (-0.2, 0.2)]):
                character = _text_mask(art, rng, pick(rng, _CHARACTERS), step * 0.32)
                stamp(picture, character, x, y + offset * step, ink)
    return Face(picture)


def draw_banknote(art: Art, rng: Rng, height: int) -> Face:
    """Draw a patterned slip that has a value above an emblem in each corner."""
    texture = resize(load_background(pick(rng, art.backgrounds)), height * 1.7, height * 0.8)
    rows, columns = texture.shape[:2]
    red, green, blue = rng.uniform(170, 255, 3)
    texture_strength = rng.uniform(0.1, 0.6)
    paper = _blank_sheet(columns, rows, (red, green, blue))
    picture = cv2.addWeighted(texture, texture_strength, paper, 1 - texture_strength, 0)
    value, ink = pick(rng, _BANKNOTE_VALUES), pick(rng, _INKS)
    size = height * rng.uniform(0.09, 0.2)
    for x in (size, columns - size):
        for y in (size, rows - 2 * size):
            stamp(picture, _text_mask(art, rng, value, size), x, y, ink)
            emblem = _text_mask(art, rng, pick(rng, _BANKNOTE_EMBLEMS), size * rng.uniform(0.5, 1))
            stamp(picture, emblem, x, y + size * 1.1, ink)
    return Face(picture)


def draw_die(_art: Art, rng: Rng, height: int) -> Face:
    """Draw one face of a die."""
    picture = _blank_sheet(height, height, (240, 238, 230))
    ink = pick(rng, _INKS)
    for cell in pick(rng, _DIE_FACES):
        centre = [round(height * (1 + position) / 4) for position in divmod(cell, 3)]
        cv2.circle(picture, centre, max(1, height // 10), ink, cv2.FILLED, cv2.LINE_AA)
    return Face(picture)


def draw_board(art: Art, rng: Rng, height: int) -> Face:
    """Draw a cribbage board: pairs of holes in groups of five, with numbers between the groups."""
    tone = rng.uniform(0.5, 1.15)
    picture = _blank_sheet(height * 0.4, height, (215 * tone, 175 * tone, 120 * tone))
    step = height / rng.uniform(16, 34)
    for column, x in enumerate(np.arange(step, picture.shape[1], step)):
        for row, y in enumerate(np.arange(step, height, step)):
            in_gap_row, in_gap_column = row % 6 == 5, column % 3 == 2
            if not in_gap_row and not in_gap_column:
                cv2.circle(picture, (round(x), round(y)), round(step / 4), (40, 25, 15), cv2.FILLED)
            elif in_gap_row and in_gap_column:
                number = _text_mask(art, rng, str(5 * rng.integers(1, 19)), step * 1.2)
                stamp(picture, number, x, y, pick(rng, _INKS))
    return Face(picture)


# Each distractor is listed with its height in card heights. The commoner ones are listed twice.
DISTRACTORS = (
    (draw_back, 1.0),
    (draw_back, 1.0),
    (draw_joker, 1.0),
    (draw_joker, 1.0),
    (draw_writing, 1.2),
    (draw_writing, 1.0),
    (draw_banknote, 0.9),
    (draw_banknote, 1.1),
    (draw_keyboard, 1.3),
    (draw_die, 0.22),
    (draw_board, 2.0),
)
