"""The screens that cover the board: the menu, the log and the results."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from scorer import legal_moves
from scorer.game import Game
from scorer.log import LogEntry, entry_text, head_start_text, is_worth_a_line
from scorer.match import Match
from scorer.rules import Rules
from webapp.page.card_entry.screens import BACK
from webapp.page.game import messages
from webapp.page.game.model import GameModel
from webapp.page.game.screens.review import review_button
from webapp.page.messages import Message, OpenAbout
from webapp.page.view import Button, Buttons, View, count_of, only_if, switch

OPEN_FILE = Button(messages.OpenFile(), "Open a saved game", kind="file")
MATCHES = Button(messages.OpenMatches(), "Matches")


@dataclass(frozen=True)
class LogLine:
    """One line of the log. Its `button`, if it has one, opens the score."""

    entry: LogEntry
    text: str
    button: Button | None


def _sheet(model: GameModel, name: str, buttons: Buttons, values: Mapping[str, object]) -> View:
    label = "Back to the game" if len(model.screens) == 2 else "Back"
    back = replace(BACK, label=label, style="back main")
    all_values = {"model": model, "game": model.game, **values}
    return View(f"game/{name}.html", (model.screen,), {**buttons, "back": [back]}, all_values)


def menu_view(model: GameModel) -> View:
    muggins = model.game.rules.muggins
    buttons = {
        "scoring": switch(
            (messages.SetBoardOnly(False), "With cards", not model.board_only),
            (messages.SetBoardOnly(True), "Board only", model.board_only),
        ),
        "muggins": switch(
            (messages.SetMuggins(True), "Muggins on", muggins),
            (messages.SetMuggins(False), "Muggins off", not muggins),
        ),
        "speech": switch(
            (messages.SetSpeech(False), "Silent", not model.speaks),
            (messages.SetSpeech(True), "Speak the scores", model.speaks),
        ),
        "answers": [
            Button(messages.OpenResults(), "Results"),
            Button(messages.OpenSetup(), "New match"),
            MATCHES,
            *only_if(model.camera_on, Button(messages.SetCamera(False), "Stop the camera")),
            Button(OpenAbout(), "About"),
            OPEN_FILE,
        ],
    }
    return _sheet(model, "menu", buttons, {})


def _log_lines(game: Game) -> list[LogLine]:
    lines = []
    for entry in filter(is_worth_a_line, reversed(game.entries.values())):
        text = entry_text(entry, game.seats)
        style = "logged asking" if entry.question else "logged"
        button = Button(messages.OpenScore(entry.number), text, style)
        lines.append(LogLine(entry, text, button if legal_moves.correction_kinds(entry) else None))
    return lines


def log_view(model: GameModel, game_number: int) -> View:
    actions = {"actions": review_button(model.match, game_number)}
    if game_number < model.match.number:
        shown = {"game_number": game_number, "finished": model.match.game_as_lines(game_number)}
        return _sheet(model, "earlier_log", actions, {**shown, "can_be_undone": True})
    log_lines = _log_lines(model.game)
    buttons = {"lines": [line.button for line in log_lines if line.button], **actions}
    values = {"lines": log_lines, "head_start": head_start_text(model.game)}
    return _sheet(model, "log", buttons, values)


def _match_length_text(rules: Rules) -> str:
    if rules.match_points:
        return f"The match is to {count_of(rules.match_points, 'game point')}."
    if rules.match_games:
        return f"The match is {count_of(rules.match_games, 'game')}."
    return ""


def _average_rows(match: Match) -> list[tuple[str, list[float | None]]]:
    """List each player's mean hand, crib and play. Partners have their play as a side."""
    seats, rows = match.record.seats, []
    for player, means in enumerate(match.averages):
        is_alone = seats.is_single_player(seats.side_of(player))
        play = means["play"] if is_alone else None
        rows.append((seats.players[player], [means["hand"], means["crib"], play]))
    for side, play in enumerate(match.side_play_averages):
        if not seats.is_single_player(side):
            rows.append((seats.sides[side], [None, None, play]))
    return rows


def game_lines(match: Match, opens_log: Callable[[int], Message]) -> list[Button]:
    """Make a button for each game of a match, the latest first."""
    games = []
    for number, result in enumerate(match.results, 1):
        sides = zip(match.record.seats.sides, result.scores, strict=True)
        scores = ", ".join(f"{name} {score}" for name, score in sides)
        so_far = ", so far" if result.winner is None else ""
        label = f"Game {number}{so_far}: {scores}"
        games.append(Button(opens_log(number), label, "logged", side=result.winner))
    return games[::-1]


def results_values(match: Match) -> dict[str, object]:
    """Return what templates/game/standings.html shows."""
    return {
        "match": match,
        "match_length": _match_length_text(match.record.rules),
        "averages": _average_rows(match),
    }


def results_view(model: GameModel) -> View:
    match = model.match
    buttons = {
        "games": game_lines(match, messages.OpenLog),
        "actions": review_button(match, match.number)
        or review_button(match, match.number - 1, f"Review game {match.number - 1}"),
    }
    return _sheet(model, "results", buttons, results_values(model.match))
