"""The commands' work on photo files is kept here, since importing it loads the card reader."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from scorer.cards import AnyCard
from vision import CardReader, ModelError, PhotoError, Reading
from vision.image.photo import Photo
from vision.native.decoding import open_photo
from webapp.cli.printing import mask_control_characters
from webapp.counting import photos
from webapp.counting.advice import Advice, AdviceOptions
from webapp.counting.count import Count, CountOptions
from webapp.errors import InputError

_ANNOTATED_JPEG_QUALITY = 90


def load_reader(models: str | None) -> CardReader:
    """Load a folder of models or else the shipped ones, or raise InputError."""
    try:
        return CardReader(models)
    except ModelError as error:
        raise InputError(mask_control_characters(str(error))) from error


def _open_photo_file(path: str) -> Photo:
    try:
        return open_photo(path)
    except PhotoError as error:
        raise InputError(f"{mask_control_characters(path)}: {error}") from error


def _write_annotated(photo: Photo, reading: Reading, path: str) -> None:
    """Save the photo with its cards marked, as a JPEG unless the path names another format."""
    from vision.native.annotate import annotate

    image_format = None if Path(path).suffix else "JPEG"
    try:
        annotate(photo, reading).save(path, image_format, quality=_ANNOTATED_JPEG_QUALITY)
    except (OSError, ValueError, KeyError) as error:
        cause = getattr(error, "strerror", None) or "that kind of file is not known"
        name = mask_control_characters(path)
        raise InputError(
            f"Cannot write {name}: {cause}. Name a .jpg in a folder that exists."
        ) from error


def is_same_file(first: str, second: str) -> bool:
    """Tell whether two paths lead to one file, even through a link or in another letter case."""
    try:
        return Path(first).samefile(second)
    except OSError:
        return False


def count_file(
    path: str,
    starter: AnyCard | None,
    options: CountOptions,
    annotated_path: str | None,
    models: str | None,
) -> Count:
    """Count the cards in a photo. The annotated copy is written even if they cannot be counted."""
    photo = _open_photo_file(path)
    if annotated_path and is_same_file(annotated_path, path):
        raise InputError("--annotate would overwrite the photo. Name another file.")
    reading = photos.expected_in_count(options.sizes, starter).read_with(load_reader(models), photo)
    if annotated_path:
        _write_annotated(photo, reading, annotated_path)
    return photos.count_reading(reading, starter, options)


def advise_file(path: str, wanted: AdviceOptions, models: str | None) -> Advice:
    """Rank the discards from a photo of the cards dealt."""
    expected = photos.expected_in_advice(wanted.rules.dealt_sizes)
    reading = expected.read_with(load_reader(models), _open_photo_file(path))
    return photos.advise_reading(reading, wanted)


def _format_reading(reading: Reading) -> str:
    """Return a reading as one line, with a question mark after each doubtful card."""
    labels = [f"{seen.card.label}?" if seen.doubtful else seen.card.label for seen in reading.cards]
    line = " ".join(labels) or "no cards"
    if reading.starter:
        line += f", starter {reading.starter.label}"
    if not reading.sure:
        line += " (not sure)"
    problems = [photos.PROBLEM_TEXT[problem] for problem in reading.problems]
    return " ".join([line, *problems])


def read_files(paths: Sequence[str], models: str | None) -> Iterator[tuple[dict[str, object], str]]:
    """Yield each photo's reading or error, both as JSON and as a line of text."""
    reader = load_reader(models)
    for path in paths:
        name = mask_control_characters(path)
        try:
            reading = reader.read(path)
        except PhotoError as error:
            yield {"photo": path, "error": str(error)}, f"{name}: {error}"
        else:
            yield {"photo": path, **reading.to_json()}, f"{name}: {_format_reading(reading)}"
