"""Drawing a reading onto its photo."""

import io

from PIL import Image, ImageDraw, ImageFont

from vision.photo import Photo
from vision.reading import Reading

_SURE, _DOUBTFUL = "#146c43", "#a34700"


def as_jpeg(picture: Image.Image, quality: int = 85) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=quality)
    return buffer.getvalue()


def thumbnail(photo: Photo, long_side: int) -> bytes:
    picture = Image.fromarray(photo.pixels)
    picture.thumbnail((long_side, long_side))
    return as_jpeg(picture, 75)


def annotate(photo: Photo, reading: Reading) -> Image.Image:
    """A copy of the photo with each card boxed and named. A doubtful one has a question mark."""
    picture = Image.fromarray(photo.pixels).copy()
    draw, scale = ImageDraw.Draw(picture), picture.width / reading.width
    unit = max(2, max(picture.size) // 350)
    font = ImageFont.load_default(unit * 9)
    for seen in reading.cards:
        x0, y0, x1, y1 = (side * scale for side in seen.box)
        colour = _DOUBTFUL if seen.doubtful else _SURE
        text = str(seen.card).replace("T", "10") + "?" * seen.doubtful
        text += " starter" * (seen.card == reading.starter)
        draw.rectangle((x0 - unit, y0 - unit, x1 + unit, y1 + unit), outline=colour, width=unit)
        place = (x0 + x1) / 2, max(y0 - unit, unit * 11)
        draw.text(place, text, "white", font, "md", stroke_width=unit, stroke_fill=colour)
    return picture
