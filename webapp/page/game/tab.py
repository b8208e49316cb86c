"""The Game tab's loop."""

import time
from dataclasses import replace

from scorer import CribbageError
from scorer.errors import quote
from scorer.rules import STANDARD
from webapp import fields
from webapp.page.address import build_url
from webapp.page.game.earlier_matches import EARLIER_GAME
from webapp.page.game.model import GameModel, SetupScreen
from webapp.page.game.screens import view
from webapp.page.game.setup import BLANK_MATCH, form_values
from webapp.page.game.storage import game_text, open_game, screens_text, with_screens
from webapp.page.game.update import update
from webapp.page.loop import Outcome, Tab
from webapp.page.request import Request


def _load(request: Request) -> Outcome[GameModel]:
    stored = request.stored
    text, notice, problem = stored.get("game", ""), "", ""
    model = GameModel(BLANK_MATCH, (SetupScreen(form_values(STANDARD, None, board_only=False)),))
    if text:
        try:
            model, warnings = open_game(text, stored.get("muggins") != "0")
            problem = " ".join(warnings)
        except CribbageError as error:
            model = replace(model, damaged_text=text)
            problem = f"The game in this browser cannot be opened, and is kept as it is. {error}"
    if moves := request.query.get("moves"):  # Release 0.1.0 kept a play in the address.
        notice = f"The link’s play, {quote(moves)}, is not on the board. Key it in to peg it."
    model = with_screens(model, stored.get("game-screens", ""), text)
    camera_on = bool(fields.flag(request.query, "camera")) and not model.board_only
    return Outcome(replace(model, camera_on=camera_on), notice, problem)


def _save(_before: GameModel, after: GameModel) -> dict[str, str]:
    """Give the texts to store. A match reaches its new place before it leaves its old one."""
    if not after.has_match:
        return {"game-screens": screens_text(after, after.damaged_text)}
    game = game_text(after)
    is_mid_deal = after.game.board.winner is None and bool(after.game.entries_this_deal)
    copy = {f"{EARLIER_GAME}.{time.time_ns()}": after.copy_to_keep} if after.copy_to_keep else {}
    return {
        **copy,
        **{name: text for name, text in after.earlier_match_changes.items() if text},
        "game": game,
        "game-screens": screens_text(after, game),
        "mid-deal": "1" if is_mid_deal else "",  # The site offers no update while this is set.
        **{name: "" for name, text in after.earlier_match_changes.items() if not text},
    }


def _url(model: GameModel) -> str:
    return build_url("game", {"camera": model.camera_on or None})


GAME = Tab("game", _load, update, view, _url, _save)
