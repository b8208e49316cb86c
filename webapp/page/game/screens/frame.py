"""What every screen with the board shares: the scores, the last score and Undo."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorer import legal_moves
from scorer.game import Game
from scorer.muggins import suggest_missed_combination
from webapp.page.card_entry.screens import BACK
from webapp.page.game import messages
from webapp.page.game.announcements import Announcement, latest_announcement
from webapp.page.game.board_geometry import layouts_for
from webapp.page.game.confirmation import provisional_entry
from webapp.page.game.model import GameModel, LogEntryScreen, NumberScreen
from webapp.page.game.steps import has_unsaved_cards
from webapp.page.view import Button, Buttons, View, count_of, only_if

_STEP_OF_REASON = {"heels": "cut"}


@dataclass(frozen=True)
class Title:
    """The words above the keys, and the side whose peg stands before them."""

    text: str
    side: int | None = None


def title_for(game: Game, player: int, wording: str) -> Title:
    """Make a title about a player, such as "{} to play"."""
    return Title(wording.format(game.seats.players[player]), game.seats.side_of(player))


def game_points_text(game: Game, points: int) -> str:
    """Name what wins are worth, which is games unless a plain win is worth more than one."""
    return count_of(points, "game" if game.rules.worth[0] == 1 else "game point")


def _caption(model: GameModel, side: int, dealer: int) -> str:
    """Say what stands under a side's name."""
    game, seats = model.game, model.game.seats
    to_win = game.board.sides[side].points_to_win
    behind = to_win - min(other.points_to_win for other in game.board.sides)
    game_points = model.match.game_points[side]
    parts = []
    if game.board.winner is None:
        if side == seats.side_of(dealer):
            is_alone = seats.is_single_player(side)
            parts.append("Dealer" if is_alone else f"{seats.players[dealer]} deals")
        if game.rules.captains_target:  # The sides play to different holes.
            parts.append(f"{to_win} to go")
        elif behind and not game_points and not parts:
            parts.append(f"{behind} behind")
    if game_points:
        parts.append(game_points_text(game, game_points))
    return " · ".join(parts)


def _can_undo(model: GameModel) -> bool:
    screen = model.screen
    has_digits = isinstance(screen, NumberScreen) and screen.digits is not None
    return model.match.record.can_undo or has_digits or has_unsaved_cards(model)


def _bar_buttons(model: GameModel) -> Buttons:
    """Make the buttons beside the title. Back takes Undo's place on a screen that was opened."""
    if not model.is_on_step:
        return {"back": [replace(BACK, style="back plain")]}
    undo = Button(
        messages.Undo(),
        "Undo",
        "plain",
        icon="undo",
        enabled=_can_undo(model),
        key="U",
        repeats=True,
    )
    redo = Button(messages.Redo(), "Redo", kind="icon", icon="redo", repeats=True)
    other_ways = Button(messages.OpenOtherWays(), "Other ways", kind="icon", icon="more")
    return {
        "back": [undo, *only_if(model.match.record.undone, redo)],
        "corner": only_if(model.game.board.winner is None, other_ways),
    }


def _announcement_buttons(model: GameModel, announcement: Announcement) -> Buttons:
    buttons: dict[str, list[Button]] = {}
    score = announcement.score
    if score and score.show:
        buttons["last_count"] = [Button(messages.OpenScore(score.number), "")]
    may_call_muggins = score and model.game.rules.muggins and score.verdict is None
    if provisional := provisional_entry(model.match):
        settle = messages.Settle(provisional.number)
        buttons["on_score"] = [Button(settle, "Settle a score", "asking")]
    elif score and may_call_muggins and (kind := legal_moves.dispute_kind(score)):
        buttons["on_score"] = [Button(messages.Correct(score.number, kind), "Muggins!", key="M")]
    return buttons


def board_view(
    model: GameModel,
    template: str,
    title: Title,
    buttons: Buttons,
    values: Mapping[str, object] | None = None,
    identity: tuple[object, ...] = (),
) -> View:
    """Make the view of a screen that has the board above its keys."""
    game, deal, screen = model.game, model.game.deal, model.screen
    announcement = latest_announcement(game)
    log = Button(messages.OpenLog(model.match.number), "Log", "plain", enabled=model.is_on_step)
    menu = Button(messages.OpenMenu(), "Menu", kind="icon", icon="menu", enabled=model.is_on_step)
    all_buttons = {**_bar_buttons(model), "header": [log, menu]}
    if model.is_on_step:
        all_buttons |= _announcement_buttons(model, announcement)

    # A screen about an earlier score shows that score's deal.
    dealer, logged = deal.dealer, None
    shared: dict[str, object] = {"step": deal.step.name, "starter": deal.starter}
    if isinstance(screen, LogEntryScreen):
        logged = game.entries[screen.number]
        dealer = logged.dealer
        shared = {
            "step": _STEP_OF_REASON.get(logged.reason, logged.reason),
            "starter": logged.show.starter if logged.show else logged.starter,
        }
    score = logged or announcement.score
    counted = score and (score.show or score.peg)
    possibly_missed = None
    if score and score.verdict and counted:
        possibly_missed = suggest_missed_combination(score.verdict, counted.combinations)
    shared |= {
        "model": model,
        "game": game,
        "title": title,
        "captions": [_caption(model, side, dealer) for side in range(len(game.board.sides))],
        "layouts": layouts_for(game.rules.target, len(game.board.sides)),
        "announcement": announcement,
        "logged": logged,
        "possibly_missed": possibly_missed,
    }
    place = (model.match_id, model.match.number, deal.number, len(model.screens))
    return View(
        f"game/{template}.html",
        (*place, logged and logged.number, *identity),
        {**all_buttons, **buttons},
        {**shared, **(values or {})},
    )
