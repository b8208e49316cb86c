"""The `watch` command's work on a video file. Importing this loads the card reader."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from tqdm import tqdm

from scorer.match import Match
from scorer.record import Record
from scorer.rules import MIN_PLAYERS, STANDARD
from scorer.seats import Seats
from vision.errors import VideoError
from vision.native.video import Video, watch_frames
from vision.tracking.table import Table
from webapp.cli.output_files import check_writable, write_whole
from webapp.cli.photo_files import is_same_file, load_reader
from webapp.cli.printing import format_match, mask_control_characters
from webapp.errors import InputError
from webapp.referee.film import FilmedCards, FilmedGame

_PROGRESS_BAR = "{l_bar}{bar}| {n:.0f} of {total:.0f} s"
_PROGRESS_WITH_NO_END = "{n:.0f} s"


@dataclass(frozen=True)
class Watched:
    """What a film showed. With an `error`, it is only what could be read or done."""

    as_json: dict[str, object]
    as_text: str
    error: str = ""
    was_interrupted: bool = False

    def to_json(self) -> dict[str, object]:
        return self.as_json | ({"error": self.error} if self.error else {})


@dataclass(frozen=True)
class _Ending:
    """This says how far a film was read, and why if that was not to its end."""

    seconds: float
    error: str = ""
    was_interrupted: bool = False


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _progress(video: Video) -> str:
    return _clock(video.seconds_read) + (f" of {_clock(video.seconds)}" if video.seconds else "")


def _play_through(
    path: str, follow: Callable[[float, Table | None], None], models: str | None
) -> _Ending:
    """Pass on what each frame shows, until the film ends or Ctrl-C is pressed."""
    name = mask_control_characters(path)
    try:
        video = Video(path)
    except VideoError as error:
        raise InputError(f"{name}: {error}") from error
    reader = load_reader(models)
    # The bar is drawn only on a terminal.
    style = _PROGRESS_BAR if video.seconds else _PROGRESS_WITH_NO_END
    with tqdm(total=video.seconds, bar_format=style, disable=None, leave=False) as bar:
        try:
            for seconds, table in watch_frames(video.frames(), reader):
                follow(seconds, table)
                bar.update(min(seconds, video.seconds or seconds) - bar.n)
        except KeyboardInterrupt:
            message = f"Stopped at {_progress(video)}."
            return _Ending(video.seconds_read, message, was_interrupted=True)
    if not video.is_cut_short:
        return _Ending(video.seconds_read)
    message = f"{name} is cut short, at {_progress(video)}. Copy it again to see the rest."
    return _Ending(video.seconds_read, message)


def list_cards(path: str, models: str | None) -> Watched:
    filmed = FilmedCards()
    ending = _play_through(path, filmed.follow, models)
    cards, lines = [], []
    for card in filmed.cards:
        seconds = round(card.came, 1)
        cards.append({"card": str(card.card), "seconds": seconds, "doubtful": card.doubtful})
        lines.append(f"{_clock(card.came)}  {card.card.label}{'?' if card.doubtful else ''}")
    text = "\n".join(lines) or "No cards were laid."
    return Watched({"cards": cards}, text, ending.error, ending.was_interrupted)


def referee_game(
    path: str, players: int, save_path: str | None, force: bool, models: str | None
) -> Watched:
    """Follow a six-card game. The first player deals first, and nobody makes claims."""
    if save_path and is_same_file(save_path, path):
        raise InputError("--save would overwrite the video. Name another file.")
    if save_path is not None:
        check_writable(save_path, may_replace=force)
    names = tuple(f"Player {number}" for number in range(1, players + 1))
    filmed = FilmedGame(Match(Record(Seats(names), replace(STANDARD, muggins=False))))
    ending = _play_through(path, filmed.follow, models)
    filmed.finish(ending.seconds)

    questions, guesses = [], []
    for doubt in filmed.doubts:
        questions.append(doubt.question.to_json() | {"seconds": round(doubt.seconds, 1)})
        guess = f" Taken as: {doubt.guess}." if doubt.guess else ""
        guesses.append(f"In doubt at {_clock(doubt.seconds)}: {doubt.question.text}{guess}")
    match = Match(replace(filmed.match.record, guesses=tuple(guesses)))
    error = ending.error
    if save_path:
        try:
            write_whole(save_path, match.record.to_text(), may_replace=force)
        except InputError as cause:
            error = f"{error} {cause}".strip()
    as_json = match.to_json() | {"questions": questions}
    return Watched(as_json, format_match(match), error, ending.was_interrupted)


def watch_film(
    path: str | os.PathLike[str],
    *,
    players: int = MIN_PLAYERS,
    cards: bool = False,
    models: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """Referee a film, and return what `cribsnap watch --json` prints. `cards` only lists them.

    >>> import cv2, tempfile
    >>> still = cv2.resize(cv2.imread("webapp/static/sample.jpg"), (960, 720))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = f"{folder}/table.mp4"
    ...     film = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"mp4v"), 10, (960, 720))
    ...     _ = [film.write(still) for _ in range(30)], film.release()
    ...     laid = watch_film(path, cards=True)["cards"]
    >>> sorted(each["card"] for each in laid)
    ['4C', '5D', '5H', '6S', 'JD']
    """
    film, folder = os.fspath(path), None if models is None else os.fspath(models)
    watched = (
        list_cards(film, folder) if cards else referee_game(film, players, None, False, folder)
    )
    if watched.was_interrupted:
        raise KeyboardInterrupt
    return watched.to_json()
