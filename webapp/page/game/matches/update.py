"""What the messages about whole matches do: start one, open a file, and use the list."""

from dataclasses import replace

from scorer import CribbageError
from scorer.match import Match
from scorer.record import is_backup
from webapp.page.game import messages, setup
from webapp.page.game import model as screens
from webapp.page.game.dates import MatchDates
from webapp.page.game.matches import shelf
from webapp.page.game.matches.backup import merge_backup
from webapp.page.game.model import GameModel
from webapp.page.game.steps import step_screen
from webapp.page.game.storage import digest, open_game
from webapp.page.loop import Outcome, not_offered

_KEPT = "The match before is kept, under Matches in the menu."
_LATER_COPY_KEPT = "This match was played on after the file was saved. That is under Matches."
_UNDONE_KEPT = "The match as it was, with its later games, is under Matches in the menu."
_SET_ASIDE = "That match cannot be opened, and is set aside."


def update_matches(model: GameModel, message: messages.MatchesMessage) -> Outcome[GameModel]:
    match model.screen, message:
        case screens.SetupScreen(values), messages.StartMatch():
            return _replace_board(model, _new_match(model, setup.with_typing(values, message.form)))
        case _, messages.OpenFile(file):
            return _open_file(model, file)
        case _, messages.OpenMatches():
            return Outcome(_with_list(model))
        case _, messages.OpenRecords():
            return Outcome(model.push(screens.RecordsScreen()))
        case screens.PagedScreen() as screen, messages.TurnToPage(page):
            return Outcome(model.with_screen(replace(screen, page=page)))
        case _, messages.LookAtMatch(name):
            return _look_at(model, name)
        case screens.MatchScreen(name), messages.LookAtGame(game_number):
            return Outcome(model.push(screens.StoredLogScreen(name, game_number)))
        case screens.StoredMatchScreen(name), messages.OpenReview(game_number):
            return Outcome(model.push(screens.ReviewScreen(name, game_number)))
        case _, messages.OpenReview(game_number):
            return Outcome(model.push(screens.ReviewScreen(shelf.BOARD, game_number)))
        case screens.MatchScreen(name), messages.GoOnWithMatch():
            return _go_on_with(model, name)
        case screens.MatchScreen(name), messages.AskToDelete():
            return Outcome(model.push(screens.DeleteMatchScreen(name)))
        case screens.DeleteMatchScreen(name), messages.DeleteMatch():
            return Outcome(_delete(model, name), "The match is deleted.")
        case screens.MatchesScreen(), messages.AskToDelete():
            return Outcome(model.push(screens.DeleteDamagedScreen()))
        case screens.DeleteDamagedScreen(), messages.DeleteMatch():
            stored = shelf.without_damaged(model.stored)
            return Outcome(replace(model.pop(), stored=stored), "What was set aside is deleted.")
    raise not_offered(message)


def _new_match(model: GameModel, values: setup.Values) -> GameModel:
    match, board_only = setup.new_match(values), values["board_only"] == "1"
    return GameModel(
        match,
        (step_screen(match, board_only),),
        board_only,
        model.speaks,
        match_id=digest(f"{model.now} {model.match_id} {match.record.to_text()}"),
        dates=MatchDates(last_played=model.now),
    )


def _replace_board(model: GameModel, other: GameModel) -> Outcome[GameModel]:
    after = shelf.put_on_board(model, other)
    if not shelf.was_played(model) or shelf.supersedes(after, model):
        return Outcome(after)
    return Outcome(after, _KEPT)


def _with_list(model: GameModel) -> GameModel:
    stored = shelf.with_summaries_repaired(model)
    return replace(model, stored=stored).push(screens.MatchesScreen())


def _open_file(model: GameModel, file: bytes) -> Outcome[GameModel]:
    if is_backup(file):
        merged = merge_backup(model.back_on_step(), file)
        return replace(merged, model=merged.model.push(screens.MatchesScreen()))
    other, warnings = open_game(file)
    if other.match.record.guesses:
        warnings = [*warnings, "Parts of this game were guessed from a film. The Log lists them."]
    if (other.match_id, other.match.record) == (model.match_id, model.match.record):
        return Outcome(model.back_on_step(), problem=" ".join(warnings))
    outcome = _replace_board(model, other)
    copies = shelf.copies_of(outcome.model.stored, other.match_id).values()
    notice = _LATER_COPY_KEPT if any(shelf.supersedes(c, other) for c in copies) else outcome.notice
    return Outcome(outcome.model, notice, " ".join(warnings))


def _look_at(model: GameModel, name: str) -> Outcome[GameModel]:
    try:
        shelf.match_named(model, name)
    except CribbageError as error:
        stored = shelf.with_set_aside(shelf.without(model.stored, name), model.stored.text(name))
        return Outcome(replace(model, stored=stored), problem=f"{_SET_ASIDE} {error}")
    return Outcome(model.push(screens.MatchScreen(name)))


def _go_on_with(model: GameModel, name: str) -> Outcome[GameModel]:
    if name == shelf.BOARD:
        return Outcome(model.back_on_step())
    other = shelf.match_named(model, name)
    return _replace_board(replace(model, stored=shelf.without(model.stored, name)), other)


def _delete(model: GameModel, name: str) -> GameModel:
    if name == shelf.BOARD:
        blank = replace(setup.blank_model(), stored=model.stored, now=model.now)
        return blank.push(screens.MatchesScreen())
    return replace(model.pop().pop(), stored=shelf.without(model.stored, name))


def keep_undone_games(before: GameModel, outcome: Outcome[GameModel]) -> Outcome[GameModel]:
    """Keep a copy of the match, if a new event has ended the chance to redo a later game."""
    record, after = before.match.record, outcome.model
    if not record.has_undone_game or after.match.record.undone:
        return outcome
    while record.undone:
        record = record.after_redo()
    match = Match(record)
    dates = before.dates.after_play(match, before.dates.last_played or before.now)
    copy = replace(
        before, match=match, screens=(step_screen(match, before.board_only),), dates=dates
    )
    after = replace(after, stored=shelf.with_kept(after.stored, copy))
    return replace(outcome, model=after, notice=f"{outcome.notice} {_UNDONE_KEPT}".strip())
