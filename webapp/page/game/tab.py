"""The Game tab's loop."""

from dataclasses import replace

from scorer import CribbageError
from scorer.errors import quote
from webapp import fields
from webapp.page.address import build_url
from webapp.page.game.matches.migration import has_old_matches, move_old_matches
from webapp.page.game.model import GameModel
from webapp.page.game.screens import view
from webapp.page.game.setup import blank_model
from webapp.page.game.storage import game_text, open_game, screens_text, with_screens
from webapp.page.game.update import update
from webapp.page.loop import Outcome, Tab
from webapp.page.request import Request
from webapp.page.stored import StoredTexts


def _open_board(request: Request) -> Outcome[GameModel]:
    text, problem = request.stored.get("game", ""), ""
    model = blank_model()
    if text:
        try:
            model, warnings = open_game(text)
            problem = " ".join(warnings)
        except CribbageError as error:
            model = replace(model, damaged_text=text)
            problem = f"The game in this browser cannot be opened, and is kept as it is. {error}"
    model = with_screens(model, request.stored.get("game-screens", ""), text)
    model = replace(model, stored=StoredTexts(request.stored), now=request.now)
    return Outcome(model, problem=problem)


def _load(request: Request) -> Outcome[GameModel]:
    outcome = _open_board(request)
    if has_old_matches(outcome.model):
        moved = move_old_matches(outcome.model)
        outcome = replace(moved, migrated=_save(outcome.model, moved.model))
    model, notice = outcome.model, ""
    if moves := request.query.get("moves"):  # Release 0.1.0 kept a play in the address.
        notice = f"The link’s play, {quote(moves)}, is not on the board. Key it in to peg it."
    camera_on = bool(fields.flag(request.query, "camera")) and not model.board_only
    return replace(outcome, model=replace(model, camera_on=camera_on), notice=notice)


def _save(_before: GameModel, after: GameModel) -> dict[str, str]:
    """Give the texts to store. The browser stores all of them or none."""
    game = game_text(after) if after.has_match else after.damaged_text
    is_mid_deal = after.game.board.winner is None and bool(after.game.entries_this_deal)
    return {
        **after.stored.changes,
        "game": game,
        "game-screens": screens_text(after, game),
        "mid-deal": "1" if is_mid_deal else "",  # The site offers no update while this is set.
    }


def _url(model: GameModel) -> str:
    return build_url("game", {"camera": model.camera_on or None})


GAME = Tab("game", _load, update, view, _url, _save)
