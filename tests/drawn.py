"""This draws simple pictures of any cards with Pillow alone, for tests that need no outside art."""

import io
from functools import partial

from PIL import ExifTags, Image, ImageDraw, ImageFont

from scorer import parse_cards
from vision.training.faces import PIP_LAYOUTS

# Sizes and positions are in pixels. A card is drawn at this size and then halved, to smooth it.
_CARD_WIDTH, _CARD_HEIGHT = 500, 700
_CORNER_RADIUS = 30
_SCRATCH_SIZE = (200, 200)  # A rank or a suit is drawn on a sheet of this size, and then resized.
_SUIT_ASPECT = 0.88
_RANK_CENTRE_X, _RANK_TOP, _RANK_HEIGHT = 52, 30, 82
_NARROW_RANK_WIDTH, _RANK_WIDTH, _WIDE_RANK_WIDTH = 30, 52, 68
_INDEX_SUIT_HEIGHT = 60
_SUIT_BELOW_RANK_POSITION, _SUIT_BESIDE_RANK_POSITION = (26, 124), (96, 42)
_PIP_HEIGHT, _PIP_POSITION = 150, (184, 275)

_MIN_TABLE_WIDTH, _TABLE_HEIGHT, _TABLE_MARGINS = 1500, 1000, 100
_ROW_LEFT, _ROW_TOP, _ROW_STEP = 60, 560, 280
_STARTER_POSITION, _STARTER_DEGREES = (420, 50), 70

_WHITE_PAPER, _BLACK_PAPER, _TABLE_GREEN = "#f7f5ef", "#17171a", "#2c6448"
_RED_INK, _BLACK_INK, _WHITE_INK = "#c8202a", "#1a1a1a", "#f2f2f2"

_GAME_TABLE_SIZE = (2560, 1706)
_GAME_PLACES = {"pack": (1130, 40), "A": (80, 560), "B": (1640, 560), "crib": (880, 1150)}
_GAME_ROW_STEP = 140


def _draw_suit(suit_letter, height, ink):
    sheet = Image.new("RGBA", _SCRATCH_SIZE)
    draw = ImageDraw.Draw(sheet)
    if suit_letter == "D":
        draw.polygon([(100, 0), (180, 100), (100, 200), (20, 100)], ink)
    elif suit_letter == "H":
        draw.ellipse((5, 0, 103, 105), ink)
        draw.ellipse((97, 0, 195, 105), ink)
        draw.polygon([(13, 80), (100, 55), (187, 80), (100, 200)], ink)
    else:
        # Clubs and spades share a stem and two lobes.
        draw.polygon([(100, 80), (92, 165), (68, 200), (132, 200), (108, 165)], ink)
        draw.ellipse((5, 78, 93, 166), ink)
        draw.ellipse((107, 78, 195, 166), ink)
        if suit_letter == "C":
            draw.ellipse((56, 0, 144, 88), ink)
            draw.ellipse((78, 75, 122, 130), ink)
        else:
            draw.polygon([(100, 0), (184, 93), (100, 140), (16, 93)], ink)
    return sheet.resize((round(height * _SUIT_ASPECT), height))


def _draw_rank(glyph, ink):
    sheet = Image.new("RGBA", _SCRATCH_SIZE)
    font = ImageFont.load_default(size=120)
    ImageDraw.Draw(sheet).text((10, 10), glyph, ink, font, stroke_width=1)
    if glyph == "1":
        width = _NARROW_RANK_WIDTH
    elif len(glyph) > 1:
        width = _WIDE_RANK_WIDTH
    else:
        width = _RANK_WIDTH
    return sheet.crop(sheet.getbbox()).resize((width, _RANK_HEIGHT))


def _blank_card(paper):
    face = Image.new("RGBA", (_CARD_WIDTH, _CARD_HEIGHT))
    edge = 0, 0, _CARD_WIDTH - 1, _CARD_HEIGHT - 1
    ImageDraw.Draw(face).rounded_rectangle(edge, _CORNER_RADIUS, paper, outline="grey", width=2)
    return face


def _ink(card):
    return _RED_INK if str(card)[1] in "DH" else _BLACK_INK


def pips_alone(card):
    """Return the face of a number card that has all its pips, and no index."""
    face, pip = _blank_card(_WHITE_PAPER), _draw_suit(str(card)[1], 115, _ink(card))
    for x, y in PIP_LAYOUTS[card.rank]:
        position = round(200 + 105 * x), round(292 + 215 * y)
        face.alpha_composite(pip.rotate(180) if y > 0 else pip, position)
    return face.reduce(2)


def large_print(card):
    """Return a face with a huge rank in one top corner, a huge suit in the other, and no pips."""
    face, rank = _blank_card(_WHITE_PAPER), _draw_rank(card.label[:-1], _ink(card))
    for _ in range(2):
        face.alpha_composite(rank.resize((rank.width * 3, rank.height * 5 // 2)), (35, 40))
        face.alpha_composite(_draw_suit(str(card)[1], 185, _ink(card)), (305, 45))
        face = face.rotate(180)
    return face.reduce(2)


def row_of_faces(row, draw_face, step=_ROW_STEP):
    """Return an image of the cards of `row` side by side, each drawn by `draw_face`."""
    table = Image.new("RGBA", (_MIN_TABLE_WIDTH, _TABLE_HEIGHT), _TABLE_GREEN)
    for place, card in enumerate(parse_cards(row)):
        table.alpha_composite(draw_face(card), (_ROW_LEFT + step * place, _ROW_TOP))
    return table.convert("RGB")


def _draw_card(card, glyphs, black, suit_beside_rank):
    """Return a card's face, with an index in two opposite corners and one pip in the centre."""
    english_rank, suit_letter = card.label[:-1], str(card)[1]
    paper, ink = (_BLACK_PAPER, _WHITE_INK) if black else (_WHITE_PAPER, _BLACK_INK)
    if suit_letter in "DH":
        ink = _RED_INK
    rank = _draw_rank(glyphs.get(english_rank, english_rank), ink)
    suit = _draw_suit(suit_letter, _INDEX_SUIT_HEIGHT, ink)
    suit_position = _SUIT_BESIDE_RANK_POSITION if suit_beside_rank else _SUIT_BELOW_RANK_POSITION

    face = _blank_card(paper)
    for _ in range(2):
        face.alpha_composite(rank, (_RANK_CENTRE_X - rank.width // 2, _RANK_TOP))
        face.alpha_composite(suit, suit_position)
        face = face.rotate(180)
    face.alpha_composite(_draw_suit(suit_letter, _PIP_HEIGHT, ink), _PIP_POSITION)
    return face.reduce(2)


def picture(row, above="", *, glyphs=None, black=False, suit_beside_rank=False, step=_ROW_STEP):
    """Return an image of the cards of `row` side by side, and `above` crosswise like a starter.

    `glyphs` maps English ranks to what the deck prints instead, and `black` gives it black paper.
    `step` is the distance between cards in pixels, so a small one makes them overlap.
    """
    draw_card = partial(
        _draw_card, glyphs=glyphs or {}, black=black, suit_beside_rank=suit_beside_rank
    )
    cards = parse_cards(row)
    width = max(_MIN_TABLE_WIDTH, _ROW_STEP * len(cards) + _TABLE_MARGINS)
    table = Image.new("RGBA", (width, _TABLE_HEIGHT), _TABLE_GREEN)
    for place, card in enumerate(cards):
        table.alpha_composite(draw_card(card), (_ROW_LEFT + step * place, _ROW_TOP))
    for card in parse_cards(above):
        rotated = draw_card(card).rotate(_STARTER_DEGREES, Image.Resampling.BICUBIC, expand=True)
        table.alpha_composite(rotated, _STARTER_POSITION)
    return table.convert("RGB")


def game_table(cards_by_place):
    """Return an image of a game's table, with rows of cards at "pack", "A", "B" and "crib"."""
    table = Image.new("RGBA", _GAME_TABLE_SIZE, _TABLE_GREEN)
    for place, codes in cards_by_place.items():
        left, top = _GAME_PLACES[place]
        for position, card in enumerate(parse_cards(codes)):
            drawn_card = _draw_card(card, glyphs={}, black=False, suit_beside_rank=False)
            table.alpha_composite(drawn_card, (left + _GAME_ROW_STEP * position, top))
    return table.convert("RGB").reduce(2)


def encoded(image, kind="JPEG", **options):
    """Return an image as the bytes of a file in the format `kind`, saved with Pillow's options."""
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def photo(row, above=""):
    """Return `picture(row, above)` as the bytes of a JPEG."""
    return encoded(picture(row, above), quality=88)


def large_turned(path):
    """Return a photo as a phone would store it: a 12 MP JPEG on its side, with EXIF to say so."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # The viewer must turn it a quarter turn clockwise.
    stored = Image.open(path).resize((4200, 2880)).transpose(Image.Transpose.ROTATE_90)
    return encoded(stored, quality=97, exif=exif)
