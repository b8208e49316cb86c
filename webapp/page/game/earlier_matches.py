"""Putting another match on the board without losing the one that was there.

The match that is replaced becomes an earlier match: the browser keeps it under a name of its own,
and the menu lists it. A change to those is a name with its text, or with "" to remove it.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from scorer import CribbageError
from scorer.events import NextGame
from scorer.match import Match
from scorer.record import Record, load_saved
from webapp.errors import InputError
from webapp.page.game import messages, setup
from webapp.page.game.model import GameModel, MatchesScreen, SetupScreen
from webapp.page.game.steps import has_unsaved_cards, step_screen
from webapp.page.game.storage import game_text, open_game
from webapp.page.loop import Outcome

EARLIER_GAME = "earlier-game"  # Each one's name is this, a dot, and the time in nanoseconds.
_KEPT = "The match before is kept, under Earlier matches in the menu."
_UNDONE_KEPT = "The match as it was, with its later games, is under Earlier matches in the menu."


def _title(name: str, text: str) -> str:
    """Describe an earlier match, or return "" if it cannot be opened."""
    try:
        match = Match(Record.from_json(load_saved(text) | {"undone": []}))
    except CribbageError:
        return ""
    scores = ", ".join(f"{side.name} {side.front}" for side in match.game.board.sides)
    title = f"{scores}, in game {match.number}"
    time_ns = name.removeprefix(f"{EARLIER_GAME}.")
    if not time_ns.isdecimal():
        return title
    day = datetime.fromtimestamp(int(time_ns) / 1e9)
    return f"{day.day} {day:%b %Y, %H.%M}: {title}"


def matches_screen(stored: Mapping[str, str]) -> MatchesScreen:
    """List the earlier matches, the newest first."""
    names = sorted((name for name in stored if name.startswith(EARLIER_GAME)), reverse=True)
    return MatchesScreen({name: _title(name, stored[name]) for name in names if stored[name]})


def replace_match(model: GameModel, message: messages.ReplaceMatch) -> Outcome[GameModel]:
    request, warnings = message.request, list[str]()
    earlier_match_changes = {}
    if isinstance(message, messages.OpenMatch):
        if not request.stored.get(message.name):
            raise InputError("That match is no longer in this list. Go back, and look again.")
        after, warnings = open_game(request.stored[message.name])
        earlier_match_changes[message.name] = ""
    elif isinstance(message, messages.OpenFile):
        after, warnings = open_game(request.file)
    else:
        assert isinstance(model.screen, SetupScreen)
        values = setup.with_typing(model.screen.values, request.form)
        match, board_only = setup.new_match(values), values["board_only"] == "1"
        after = GameModel(match, (step_screen(match, board_only),), board_only, model.speaks)

    record = model.match.record
    was_played = record.can_undo or bool(record.undone)
    notice = ""
    if model.damaged_text:
        earlier_match_changes[f"{EARLIER_GAME}.{message.time_ns}"] = model.damaged_text
    elif record == after.match.record and has_unsaved_cards(model):
        after = replace(after, screens=model.screens[:1])  # No file holds half-entered cards.
    elif was_played and record != after.match.record:
        earlier_match_changes[f"{EARLIER_GAME}.{message.time_ns}"] = game_text(
            model, with_draft=True
        )
        notice = _KEPT
    return Outcome(
        replace(after, earlier_match_changes=earlier_match_changes), notice, " ".join(warnings)
    )


def keep_undone_games(before: GameModel, outcome: Outcome[GameModel]) -> Outcome[GameModel]:
    """Keep a copy of the match, if a new event has ended the chance to redo a later game."""
    record = before.match.record
    has_later_game = any(isinstance(event, NextGame) for event in record.undone[:-1])
    after = outcome.model.match.record
    if not has_later_game or after.undone:
        return outcome
    while record.undone:
        record = record.after_redo()
    model = replace(outcome.model, copy_to_keep=game_text(replace(before, match=Match(record))))
    return replace(outcome, model=model, notice=f"{outcome.notice} {_UNDONE_KEPT}".strip())
