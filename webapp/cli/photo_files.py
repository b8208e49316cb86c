"""The commands' work on photo files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from scorer.cards import AnyCard
from scorer.rules import Rules
from vision import CardReader, ModelError, PhotoError, Reading
from vision.native.decoding import open_photo
from vision.photo import Photo
from webapp.cli.printing import printable
from webapp.counting import photos
from webapp.counting.advice import Advice
from webapp.counting.count import Count, CountOptions
from webapp.errors import InputError


def load_reader() -> CardReader:
    try:
        return CardReader()
    except ModelError as error:
        raise InputError(str(error)) from error


def _open(path: str) -> Photo:
    try:
        return open_photo(path)
    except PhotoError as error:
        raise InputError(f"{printable(path)}: {error}") from error


def _write_marked(photo: Photo, reading: Reading, out: str) -> None:
    from vision.native.annotate import annotate

    try:
        annotate(photo, reading).save(out, None if Path(out).suffix else "JPEG", quality=90)
    except (OSError, ValueError, KeyError) as error:
        cause = getattr(error, "strerror", None) or "that kind of file is not known"
        raise InputError(
            f"Cannot write {printable(out)}: {cause}. Name a .jpg in a folder that exists."
        ) from error


def _same_file(first: str, second: str) -> bool:
    """By any name: a hard or symbolic link, or another letter case."""
    try:
        return Path(first).samefile(second)
    except OSError:
        return False


def count_file(
    path: str, starter: AnyCard | None, choices: CountOptions, marked: str | None
) -> Count:
    photo = _open(path)
    if marked and _same_file(marked, path):
        raise InputError("--annotate would overwrite the photo. Name another file.")
    reading = photos.expected_in_count(choices.sizes, starter).read_with(load_reader(), photo)
    if marked:
        _write_marked(photo, reading, marked)
    return photos.count_reading(reading, starter, choices)


def advise_file(path: str, dealer: bool, rules: Rules, skilled: bool) -> Advice:
    reading = photos.expected_in_advice(rules.dealt_sizes).read_with(load_reader(), _open(path))
    return photos.advise_reading(reading, dealer, rules, skilled)


def _reading_text(reading: Reading) -> str:
    cards = " ".join(seen.card.label + "?" * seen.doubtful for seen in reading.cards)
    starter = f", starter {reading.starter.label}" if reading.starter else ""
    line = f"{cards or 'no cards'}{starter}{' (not sure)' * (not reading.sure)}"
    return " ".join([line, *(photos.PROBLEM_TEXT[problem] for problem in reading.problems)])


def read_files(paths: Sequence[str]) -> Iterator[tuple[dict[str, object], str]]:
    """Each photo's reading or error, as JSON and as a line of text."""
    reader = load_reader()
    for path in paths:
        try:
            reading = reader.read(path)
        except PhotoError as error:
            yield {"photo": path, "error": str(error)}, f"{printable(path)}: {error}"
        else:
            text = f"{printable(path)}: {_reading_text(reading)}"
            yield {"photo": path, **reading.to_json()}, text
