"""This module makes pictures for people: thumbnails, and photos with their cards boxed."""

import io

from PIL import Image, ImageDraw, ImageFont

from vision.image.photo import Photo
from vision.reading import Reading, SeenCard

_THUMBNAIL_JPEG_QUALITY = 75
_SURE_COLOUR = "#146c43"
_DOUBTFUL_COLOUR = "#a34700"
# Lines thicken with the picture, so that they look the same at any size.
_LINE_WIDTHS_PER_LONG_SIDE = 350
_MIN_LINE_PIXELS = 2
# These are in line widths.
_FONT_SIZE = 9
_LABEL_HEIGHT = 11


def thumbnail(photo: Photo, long_side: int) -> bytes:
    """Return a JPEG of the photo, no larger than `long_side` pixels."""
    picture = Image.fromarray(photo.pixels)
    picture.thumbnail((long_side, long_side))
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=_THUMBNAIL_JPEG_QUALITY)
    return buffer.getvalue()


def annotate(photo: Photo, reading: Reading) -> Image.Image:
    """Return a copy of the photo with each card's index boxed and labelled."""
    picture = Image.fromarray(photo.pixels).copy()
    draw = ImageDraw.Draw(picture)
    scale = picture.width / reading.width
    line_width = max(_MIN_LINE_PIXELS, max(picture.size) // _LINE_WIDTHS_PER_LONG_SIDE)
    font = ImageFont.load_default(line_width * _FONT_SIZE)
    for seen in reading.cards:
        left, top, right, bottom = (side * scale for side in seen.box)
        colour = _DOUBTFUL_COLOUR if seen.doubtful else _SURE_COLOUR
        outline = left - line_width, top - line_width, right + line_width, bottom + line_width
        draw.rectangle(outline, outline=colour, width=line_width)
        label_bottom = max(top - line_width, line_width * _LABEL_HEIGHT)
        draw.text(
            ((left + right) / 2, label_bottom),
            _label(seen, reading),
            fill="white",
            font=font,
            anchor="md",  # the middle of the text's bottom edge
            stroke_width=line_width,
            stroke_fill=colour,
        )
    return picture


def _label(seen: SeenCard, reading: Reading) -> str:
    label = str(seen.card).replace("T", "10")
    if seen.doubtful:
        label += "?"
    if seen.card == reading.starter:
        label += " starter"
    return label
