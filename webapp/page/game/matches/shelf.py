"""Keeping matches off the board, so that none is lost and none is there twice.

A match is stored as `match.ID.N`, with its summary as `summary.match.ID.N`. Copies of one match
share the ID, and several are kept only while each has events that the others lack. That happens
when two phones play on from the same file, or when an earlier game is changed.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import count

from scorer import CribbageError
from webapp.page.game.dates import seconds_of
from webapp.page.game.matches.summaries import Summary, parse_summary, summarize, summary_text
from webapp.page.game.model import GameModel
from webapp.page.game.storage import digest, game_text, open_game
from webapp.page.stored import StoredTexts

BOARD = "game"  # The match on the board is stored under this name.
MATCHES, SUMMARIES, DAMAGED = "match.", "summary.", "damaged."
# The script keeps a match here if play that went on while the database was dead takes its place.
_DISPLACED = "match.displaced."
# Replaying more at once would keep the player waiting, and could pass the server's size limit.
_MAX_REPAIRS = 40


def was_played(model: GameModel) -> bool:
    """Say whether a match has any event, and so is worth keeping."""
    return model.match.record.can_undo or bool(model.match.record.undone)


def supersedes(first: GameModel, second: GameModel) -> bool:
    """Say whether `second` is a copy of `first` that is needless beside it."""
    first_record, second_record = first.match.record, second.match.record
    if first.match_id != second.match_id or not first_record.includes(second_record):
        return False
    is_older = seconds_of(first.dates.last_played) < seconds_of(second.dates.last_played)
    # If each includes the other, they differ only in how far they were undone.
    return not (is_older and second_record.includes(first_record))


def copies_prefix(match_id: str) -> str:
    return f"{MATCHES}{match_id}."


def copies_of(stored: StoredTexts, match_id: str) -> dict[str, GameModel]:
    """Open each stored copy of a match, by name. One that is damaged is left alone."""
    copies = {}
    for name, text in stored.texts_under(copies_prefix(match_id)).items():
        with suppress(CribbageError):
            copies[name] = open_game(text)[0]
    return copies


def is_known(model: GameModel, other: GameModel) -> bool:
    """Say whether this browser has all of another match, on the board or off it."""
    copies = [model, *copies_of(model.stored, other.match_id).values()]
    return any(supersedes(copy, other) for copy in copies)


def without(stored: StoredTexts, name: str) -> StoredTexts:
    return stored.with_changes({name: "", SUMMARIES + name: ""})


def _without_superseded(stored: StoredTexts, model: GameModel) -> StoredTexts:
    for name, copy in copies_of(stored, model.match_id).items():
        if supersedes(model, copy):
            stored = without(stored, name)
    return stored


def with_kept(stored: StoredTexts, model: GameModel, text: str = "") -> StoredTexts:
    """Keep a match, in place of any copy that it supersedes. `text` is what it was opened from."""
    if not was_played(model):
        return stored
    if any(supersedes(copy, model) for copy in copies_of(stored, model.match_id).values()):
        return stored
    stored = _without_superseded(stored, model)
    prefix = copies_prefix(model.match_id)
    taken = stored.texts_under(prefix)
    name = next(f"{prefix}{number}" for number in count(1) if f"{prefix}{number}" not in taken)
    text = text or game_text(model, with_draft=True)
    return stored.with_changes({name: text, SUMMARIES + name: summary_text(summarize(model, text))})


def damaged_name(text: str) -> str:
    """Name a damaged text after its content, so that no other can ever take its place."""
    return DAMAGED + digest(text)


def with_set_aside(stored: StoredTexts, text: str) -> StoredTexts:
    return stored.with_changes({damaged_name(text): text}) if text else stored


def without_damaged(stored: StoredTexts) -> StoredTexts:
    return stored.with_changes(dict.fromkeys(stored.names_under(DAMAGED), ""))


def put_on_board(model: GameModel, other: GameModel) -> GameModel:
    """Put another match on the board, and keep whatever was there."""
    stored = with_kept(with_set_aside(model.stored, model.damaged_text), model)
    if was_played(other):
        for copy in copies_of(stored, other.match_id).values():
            if copy.match.record == other.match.record:
                other = copy  # It may hold half-entered cards, which a file does not.
        stored = _without_superseded(stored, other)
    return replace(other, stored=stored, now=model.now)


def stored_summaries(stored: StoredTexts) -> dict[str, Summary | None]:
    """Return each stored match's summary by the match's name, or None where it has no good one."""
    stored.require([f"{MATCHES}*", f"{DAMAGED}*", SUMMARIES])
    texts = stored.texts_under(SUMMARIES)
    names = sorted(stored.names_under(MATCHES))
    return {name: parse_summary(texts.get(SUMMARIES + name, "")) for name in names}


def with_summaries_repaired(model: GameModel) -> StoredTexts:
    """Sum up again the matches that have no good summary, and set aside any that is damaged."""
    stored = model.stored
    names = [name for name, summary in stored_summaries(stored).items() if not summary]
    stored.require(names[:_MAX_REPAIRS])
    for name in names[:_MAX_REPAIRS]:
        text = stored.text(name)
        try:
            other = open_game(text)[0]
        except CribbageError:
            stored = with_set_aside(without(stored, name), text)
            continue
        if not name.startswith(_DISPLACED):
            stored = stored.with_changes({SUMMARIES + name: summary_text(summarize(other, text))})
        elif supersedes(model, other):
            stored = without(stored, name)
        else:
            stored = with_kept(without(stored, name), other, text)
    return stored


def match_named(model: GameModel, name: str) -> GameModel:
    """Open a match to look at, and leave the board as it is. Damage raises CribbageError."""
    return model if name == BOARD else open_game(model.stored.text(name))[0]
