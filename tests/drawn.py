"""Plain pictures of any cards, drawn with Pillow alone, for tests that need no outside art."""

import io
from functools import partial

from PIL import Image, ImageDraw, ImageFont

from scorer import parse_cards

_WIDTH, _HEIGHT = 500, 700


def _suit(letter, size, ink):
    sheet = Image.new("RGBA", (200, 200))
    pen = ImageDraw.Draw(sheet)
    if letter == "D":
        pen.polygon([(100, 0), (180, 100), (100, 200), (20, 100)], ink)
    elif letter == "H":
        pen.ellipse((5, 0, 103, 105), ink)
        pen.ellipse((97, 0, 195, 105), ink)
        pen.polygon([(13, 80), (100, 55), (187, 80), (100, 200)], ink)
    else:
        pen.polygon([(100, 80), (92, 165), (68, 200), (132, 200), (108, 165)], ink)
        pen.ellipse((5, 78, 93, 166), ink)
        pen.ellipse((107, 78, 195, 166), ink)
        if letter == "C":
            pen.ellipse((56, 0, 144, 88), ink)
            pen.ellipse((78, 75, 122, 130), ink)
        else:
            pen.polygon([(100, 0), (184, 93), (100, 140), (16, 93)], ink)
    return sheet.resize((round(size * 0.88), size))


def _face(card, marks, black, beside):
    face = Image.new("RGBA", (_WIDTH, _HEIGHT))
    ImageDraw.Draw(face).rounded_rectangle(
        (0, 0, _WIDTH - 1, _HEIGHT - 1), 30, "#17171a" if black else "#f7f5ef", "grey", 2
    )
    letter = str(card)[1]
    ink = "#c8202a" if letter in "DH" else "#f2f2f2" if black else "#1a1a1a"
    rank = Image.new("RGBA", (200, 200))
    font = ImageFont.load_default(120)
    mark = marks.get(card.label[:-1], card.label[:-1])
    ImageDraw.Draw(rank).text((10, 10), mark, ink, font, stroke_width=1)
    rank = rank.crop(rank.getbbox()).resize(({"1": 30}.get(mark, 68 if len(mark) > 1 else 52), 82))
    for _ in range(2):
        face.alpha_composite(rank, (52 - rank.width // 2, 30))
        face.alpha_composite(_suit(letter, 60, ink), (96, 42) if beside else (26, 124))
        face = face.rotate(180)
    face.alpha_composite(_suit(letter, 150, ink), (184, 275))
    return face.reduce(2)


def picture(row, above="", *, marks=None, black=False, beside=False, step=280):
    """`row` side by side, and `above` crosswise over it, where a starter would lie.

    `marks` maps English letters to what the deck prints instead. A small `step` overlaps the row.
    """
    face = partial(_face, marks=marks or {}, black=black, beside=beside)
    cards = parse_cards(row)
    table = Image.new("RGBA", (max(1500, 280 * len(cards) + 100), 1000), "#2c6448")
    for n, card in enumerate(cards):
        table.alpha_composite(face(card), (60 + step * n, 560))
    for card in parse_cards(above):
        table.alpha_composite(face(card).rotate(70, Image.BICUBIC, expand=True), (420, 50))
    return table.convert("RGB")


def encoded(image, kind="JPEG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def photo(row, above=""):
    return encoded(picture(row, above), quality=88)


def large_turned(path):
    """As a phone stores a photo: 12 MP, on its side."""
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = Image.open(path).resize((4200, 2880)).transpose(Image.Transpose.ROTATE_90)
    return encoded(stored, quality=97, exif=exif)
