"""Merging a backup, which is the file that holds everything that a browser keeps.

static/sharing.js writes the file, and docs/formats.md describes it.
"""

import json
import re
from collections import Counter
from dataclasses import replace

from scorer import CribbageError
from webapp.errors import InputError
from webapp.page.dataclass_json import DAMAGE
from webapp.page.game.matches import shelf
from webapp.page.game.matches.summaries import parse_summary
from webapp.page.game.model import GameModel
from webapp.page.game.storage import MATCH_ID, digest, open_game
from webapp.page.loop import Outcome
from webapp.page.request import MAX_FILE_BYTES
from webapp.page.view import count_of

_VERSION = 1
_MATCH_NAME = re.compile(rf"match\.({MATCH_ID.pattern})\.\d+", re.ASCII)
_PRACTICE = "practice"
# A match that comes with its summary is taken without a replay. This bounds the time for the rest.
_MAX_CHARACTERS_REPLAYED = 1_000_000


def _parse(file: bytes) -> dict[str, str]:
    if len(file) > MAX_FILE_BYTES:
        raise InputError(f"That file is over {MAX_FILE_BYTES // 10**6} MB, and cannot be opened.")
    try:
        saved = json.loads(file)
        if saved["version"] <= _VERSION:
            return {name: str(text) for name, text in saved["texts"].items() if text}
    except DAMAGE as error:
        raise InputError("That file is damaged or cut short. Open another copy of it.") from error
    raise InputError("That file was saved by a newer cribsnap. Update cribsnap to open it.")


def _sort_out(model: GameModel, texts: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """Return the entries that can be stored as they are, and the matches that must be replayed."""
    summaries = shelf.stored_summaries(model.stored)
    known_digests = {summary.text_digest for summary in summaries.values() if summary}
    known_ids = {model.match_id, *(name.split(".")[1] for name in summaries)}
    set_aside = model.stored.names_under(shelf.DAMAGED)
    ready, to_replay = {}, []
    for name, text in texts.items():
        if name.startswith(shelf.DAMAGED):
            ready[shelf.damaged_name(text)] = text
        is_new = digest(text) not in known_digests and shelf.damaged_name(text) not in set_aside
        if not name.startswith(shelf.MATCHES) or not is_new:
            continue
        summary_text = texts.get(shelf.SUMMARIES + name, "")
        summary, parts = parse_summary(summary_text), _MATCH_NAME.fullmatch(name)
        if summary and summary.text_digest == digest(text) and parts and parts[1] not in known_ids:
            ready |= {name: text, shelf.SUMMARIES + name: summary_text}
        else:
            to_replay.append(text)
    return ready, to_replay


def _merge_match(model: GameModel, other: GameModel, text: str) -> tuple[GameModel, str]:
    """Take in one match, and say whether it was "known", "updated" or "added"."""
    if not shelf.was_played(other) or shelf.is_known(model, other):
        return model, "known"
    if shelf.supersedes(other, model):
        return shelf.put_on_board(model, other), "updated"
    copies = shelf.copies_of(model.stored, other.match_id).values()
    result = "updated" if any(shelf.supersedes(other, copy) for copy in copies) else "added"
    return replace(model, stored=shelf.with_kept(model.stored, other, text)), result


def merge_backup(model: GameModel, file: bytes) -> Outcome[GameModel]:
    """Add what this browser lacks. The board's match stays, and only an empty board is filled."""
    texts = _parse(file)
    ready, to_replay = _sort_out(model, texts)
    results = Counter(added=sum(name.startswith(shelf.MATCHES) for name in ready))
    if _PRACTICE in texts and not model.stored.text(_PRACTICE):
        ready[_PRACTICE] = texts[_PRACTICE]
    stored = model.stored.with_changes(ready)

    opened, characters = {}, 0
    board_text = texts.get(shelf.BOARD, "")
    for text in filter(None, (board_text, *to_replay)):
        if characters > _MAX_CHARACTERS_REPLAYED:
            results["left"] += 1
            continue
        characters += len(text) if text != board_text else 0
        try:
            opened[text] = open_game(text)[0]
        except CribbageError:
            stored = shelf.with_set_aside(stored, text)
            results["damaged"] += 1
    stored.require({shelf.copies_prefix(other.match_id) for other in opened.values()})

    model = replace(model, stored=stored)
    for text, other in opened.items():
        if text == board_text and not model.has_match and not shelf.is_known(model, other):
            model, result = shelf.put_on_board(model, other), "added"
        else:
            model, result = _merge_match(model, other, text)
        results[result] += 1
    return Outcome(model, _notice(results), _problem(results))


def _matches(number: int) -> str:
    return count_of(number, "match", "matches")


def _notice(results: Counter[str]) -> str:
    sentences = []
    if results["added"]:
        sentences.append(f"Added {_matches(results['added'])}.")
    if results["updated"]:
        sentences.append(f"Brought {_matches(results['updated'])} up to date.")
    return " ".join(sentences) or "That file has no match that is new here."


def _problem(results: Counter[str]) -> str:
    sentences = []
    if results["damaged"]:
        sentences.append(f"{_matches(results['damaged'])} in the file cannot be opened.")
    if results["left"]:
        sentences.append(f"Open the file again, for {_matches(results['left'])} more.")
    return " ".join(sentences)
