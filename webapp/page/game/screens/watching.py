"""The screen while the camera referees: the score, the last call, and any question."""

from dataclasses import replace

from webapp.page.game import messages
from webapp.page.game.camera import open_question
from webapp.page.game.model import CountCardsScreen, CutScreen, GameModel, PlayScreen
from webapp.page.game.screens.deal import pile_on_show
from webapp.page.game.screens.frame import Title, board_view, title_for
from webapp.page.game.steps import entry_from_play
from webapp.page.live.sent import sent_text
from webapp.page.view import Button, View, only_if, with_answer_keys


def is_watching(model: GameModel) -> bool:
    """Say whether this screen is showing in place of the step's keys."""
    if not model.camera_on or model.keys_are_up or not model.is_on_step:
        return False
    screen = model.screen
    if isinstance(screen, CountCardsScreen):
        # Cards that are all there are waiting for a claim, which needs the keys. So does a starter
        # that was never seen.
        is_untouched = screen.entry == entry_from_play(model.game)
        can_count = is_untouched and model.game.deal.starter is not None
        return (can_count and not screen.entry.is_complete) or bool(open_question(model))
    return isinstance(screen, CutScreen | PlayScreen)


def _title(model: GameModel) -> Title:
    game, step = model.game, model.game.deal.step
    if step.name == "cut":
        return title_for(game, step.player, "{} deals")
    if step.name == "play":
        return title_for(game, game.deal.play.player(), "{} to play")
    return title_for(game, step.player, f"{{}}’s {step.name}")


def watching_view(model: GameModel) -> View:
    choices = open_question(model)
    question = choices.question if choices else None
    # The likeliest answer changes as cards are laid, and a button must not move under a finger.
    options = sorted(
        enumerate(question.options if question else ()),
        key=lambda option: (option[1].startswith("Leave"), option[1]),
    )
    stop = Button(messages.SetCamera(False), "Stop the camera", kind="icon", icon="close")
    buttons = {
        "answers": [Button(messages.AnswerReferee(number), text) for number, text in options],
        "keys": [Button(messages.ShowKeys(True), "Keys")],
        "close": only_if(question is None, stop),
    }
    values = {
        "question": question,
        "pile": pile_on_show(model.game),
        "is_first_screen": not model.referee.tracks,
        "has_cards": bool(model.referee.table),
    }
    return board_view(
        model, "watching", _title(model), with_answer_keys(buttons), values, (question,)
    )


def with_camera(model: GameModel, view: View) -> View:
    """Let any screen take the table's state, and lead back from the keys to watching."""
    if not model.camera_on:
        return view
    buttons = {**view.buttons, "camera_table": [Button(messages.CameraTable(), "", kind="hidden")]}
    values = {**view.values, "table_in_view": sent_text(model.referee.table)}
    if model.keys_are_up and model.is_on_step and model.game.board.winner is None:
        style = "asking" if open_question(model) else ""
        hide = Button(messages.ShowKeys(False), "Back to the camera", style, "icon", icon="camera")
        buttons["corner"] = [hide]
    return replace(view, buttons=buttons, values=values)
