"""A player's practice as the text that the browser keeps. docs/formats.md has the format."""

import json
from collections import Counter
from typing import Any

from scorer.cards import codes, parse_suited_cards
from scorer.count_exercise import SHOW_KINDS
from scorer.errors import quote
from scorer.solitaire import Solitaire
from webapp.errors import InputError
from webapp.page.address import text_fields
from webapp.page.exercise import attempt_fields, finds_text, parse_attempt, parse_finds
from webapp.page.practice.model import Progress, Screen

FORMAT, VERSION = "cribsnap-practice", 1
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


def parse_progress(text: str) -> Progress:
    """Open saved practice. Raises InputError if it is damaged, or from a newer cribsnap."""
    try:
        saved = json.loads(text)
        version = int(saved["version"])
        if version <= VERSION:
            return _from_json(saved)
    except _DAMAGE as error:
        raise InputError("It is damaged.") from error
    raise InputError(f"It was saved by a newer cribsnap (format {quote(version)}).")


def _from_json(saved: dict[str, Any]) -> Progress:
    run = None
    if saved["run"]:
        run = Solitaire(
            str(saved["run"]["deal"]),
            tuple(tuple(parse_suited_cards(cards)) for cards in saved["run"]["laid_away"]),
            tuple(map(parse_finds, saved["run"]["counts"])),
        )
    missed = Counter({kind: int(saved["missed"].get(kind, 0)) for kind in map(str, SHOW_KINDS)})
    best = None if saved["best"] is None else int(saved["best"])
    progress = Progress(run, parse_attempt(saved["counting"]), best, +missed)
    # These replay every find, and raise for a wrong one.
    _ = progress.score
    if progress.screen == Screen.REVIEW:
        _ = progress.exercise
    return progress


def progress_text(progress: Progress) -> str:
    run = progress.run and {
        "deal": progress.run.code,
        "laid_away": [codes(cards) for cards in progress.run.laid_away],
        "counts": [finds_text(finds) for finds in progress.run.counts],
    }
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "run": run,
        "counting": text_fields(attempt_fields(progress.attempt)),
        "best": progress.best,
        "missed": progress.missed,
    }
    return json.dumps(saved)
