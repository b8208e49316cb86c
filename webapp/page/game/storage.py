"""The Game tab's model as the two texts that the browser keeps. docs/formats.md has the formats.

The saved game holds the match and the settings. The screens are kept beside it, with a checksum
that ties them to that very game, so that they are never opened over another.
"""

import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from typing import Any

from scorer import CribbageError
from scorer.cards import codes, parse_cards
from scorer.event_json import event_json, parse_event
from scorer.events import Event
from scorer.match import Match, open_match
from scorer.record import Record, load_saved
from webapp.errors import InputError
from webapp.page import number_pad
from webapp.page.address import text_fields
from webapp.page.card_entry.link import entry_fields, parse_entry
from webapp.page.card_entry.model import CardEntry, EntrySpec
from webapp.page.dataclass_json import from_json, to_json
from webapp.page.game import model as screens
from webapp.page.game.dates import MatchDates
from webapp.page.game.model import CountCardsScreen, GameModel, Screen
from webapp.page.game.steps import entry_from_play, has_unsaved_cards, step_screen
from webapp.referee.notes import Notes

_SCREENS_VERSION = 2  # Raise it when a screen's fields change. Older screens are then dropped.
_DIGEST_DIGITS = 16
_EVENTS_IN_AN_ID = 12  # Two matches hardly ever start with so many of the same events.

MATCH_ID = re.compile(f"[0-9a-f]{{{_DIGEST_DIGITS}}}")


def digest(text: str) -> str:
    """Return a short name that no other text will have."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:_DIGEST_DIGITS]


def events_digest(events: Sequence[Event]) -> str:
    return digest(json.dumps([event_json(event) for event in events], sort_keys=True))


def _match_id(page: dict[str, Any], record: Record) -> str:
    """Return a saved game's ID. One without gets an ID from how it starts, on every phone alike."""
    saved = page.get("id")
    if isinstance(saved, str) and MATCH_ID.fullmatch(saved):
        return saved
    first_game = replace(record, finished=record.finished[:1]).games[0]
    return digest(f"{record.seats.players} {events_digest(first_game[:_EVENTS_IN_AN_ID])}")


def game_text(model: GameModel, with_draft: bool = False) -> str:
    """Write the saved game. A match that leaves the board takes a half-entered count with it."""
    page: dict[str, object] = {"board_only": model.board_only, "speaks": model.speaks}
    page |= {"id": model.match_id, **model.dates.to_json()}
    step = model.screens[0]
    if with_draft and isinstance(step, CountCardsScreen) and has_unsaved_cards(model):
        page["draft"] = {"cards": text_fields(entry_fields(step.entry))}
    return model.match.record.to_text(page=page)


def open_game(text: str | bytes, muggins_of_version_1: bool = True) -> tuple[GameModel, list[str]]:
    """Open a saved game at its step, with any warnings. Damage raises CribbageError."""
    match, warnings = open_match(text)
    saved = load_saved(text)
    # Version 1 kept the muggins setting beside the game, and not in it.
    if saved["version"] == 1 and not muggins_of_version_1:
        match = Match(match.record.with_muggins(False))
    page = saved["page"] if isinstance(saved.get("page"), dict) else {}
    board_only = page.get("board_only") is True
    screen = step_screen(match, board_only)
    if isinstance(screen, CountCardsScreen):
        screen = _with_draft(screen, match, page)
    model = GameModel(
        match,
        (screen,),
        board_only,
        speaks=page.get("speaks") is True,
        match_id=_match_id(page, match.record),
        dates=MatchDates.from_json(page, match),
    )
    return model, warnings


def _with_draft(screen: CountCardsScreen, match: Match, page: Any) -> CountCardsScreen:
    """Bring back a half-keyed count, which a stored match or a game of cribsnap 0.2 may hold."""
    try:
        draft = page.get("aside") or page["draft"]
        # In 0.2, a "fact" is an earlier score that was being checked. Any "task" but these was
        # something other than the next count.
        if draft.get("fact") is not None or draft.get("task", "") not in ("", "cards", "ways"):
            return screen
        entry = screen.entry
        if draft.get("cards"):
            entry = parse_entry(draft["cards"], entry_from_play(match.game).spec)
        digits = draft.get("digits", "")
        return CountCardsScreen(entry=entry, digits=digits if number_pad.is_valid(digits) else None)
    except (CribbageError, InputError, KeyError, TypeError, AttributeError):
        return screen  # A damaged draft is no reason to refuse the game.


def _entry_json(entry: CardEntry) -> dict[str, object]:
    return {"spec": asdict(entry.spec), "link": text_fields(entry_fields(entry))}


def _parse_entry(saved: dict[str, Any]) -> CardEntry:
    return parse_entry(saved["link"], EntrySpec(**saved["spec"]))


def _screen_json(screen: Screen) -> dict[str, object]:
    saved: dict[str, object] = {"screen": type(screen).__name__}
    for field in fields(screen):
        value = getattr(screen, field.name)
        if field.name == "entry":
            value = _entry_json(value)
        elif field.name == "previous":
            value = list(map(_entry_json, value))
        elif field.name == "cards":
            value = codes(value)
        elif field.name == "event":
            value = event_json(value)
        saved[field.name] = value
    return saved


def _parse_screen(saved: dict[str, Any], match: Match) -> Screen:
    values = {}
    for name, value in saved.items():
        if name == "entry":
            value = _parse_entry(value)
        elif name == "previous":  # Earlier releases stored one entry, or none.
            value = tuple(map(_parse_entry, [value] if isinstance(value, dict) else value or ()))
        elif name == "cards":
            value = tuple(parse_cards(value))
        elif name == "cards_at_events":
            value = tuple(value)
        elif name == "event":
            value = parse_event(value, match.record.seats, match.record.rules.muggins)
        values[name] = value
    screen: Screen = getattr(screens, values.pop("screen"))(**values)
    return screen


def _checksum(game: str, body: str) -> str:
    return f"{zlib.crc32(f'{_SCREENS_VERSION}{game}{body}'.encode(errors='replace')):08x}"


def screens_text(model: GameModel, game: str) -> str:
    """Write all of the model that is not in `game`, which is the text stored as the game."""
    set_aside = model.set_aside
    saved = {
        "screens": [_screen_json(screen) for screen in model.screens],
        "set_aside": set_aside and [set_aside[0], _screen_json(set_aside[1])],
        "keys_are_up": model.keys_are_up,
        "referee_notes": to_json(model.referee),
    }
    body = json.dumps(saved)
    return f"{_checksum(game, body)} {body}"


def with_screens(model: GameModel, text: str, game: str) -> GameModel:
    """Add what `screens_text` wrote, unless it is damaged or was written beside another game."""
    checksum, _, body = text.partition(" ")
    if checksum != _checksum(game, body):
        return model
    saved = json.loads(body)
    set_aside = saved["set_aside"]
    return replace(
        model,
        screens=tuple(_parse_screen(screen, model.match) for screen in saved["screens"]),
        set_aside=set_aside and (set_aside[0], _parse_screen(set_aside[1], model.match)),
        keys_are_up=saved["keys_are_up"],
        referee=from_json(Notes, saved["referee_notes"]) if "referee_notes" in saved else Notes(),
    )
