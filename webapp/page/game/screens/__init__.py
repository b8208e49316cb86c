"""What each screen of the Game tab shows and offers."""

from webapp.page.card_entry.screens import about_view
from webapp.page.game import model as screens
from webapp.page.game.model import GameModel
from webapp.page.game.screens import (
    cards,
    corrections,
    deal,
    matches,
    numbers,
    setup_form,
    sheets,
    watching,
)
from webapp.page.view import View


def view(model: GameModel) -> View:
    shown = watching.watching_view(model) if watching.is_watching(model) else _screen_view(model)
    return watching.with_camera(model, shown)


def _screen_view(model: GameModel) -> View:
    match screen := model.screen:
        case screens.CutScreen():
            return deal.cut_view(model)
        case screens.PlayScreen():
            return deal.play_view(model)
        case screens.PegPlayScreen():
            return deal.peg_play_view(model)
        case screens.WonScreen():
            return deal.won_view(model)
        case screens.OtherWaysScreen():
            return deal.other_ways_view(model)
        case screens.AskScreen(event):
            return deal.ask_view(model, event)
        case screens.CardsScreen():
            return cards.cards_view(model, screen)
        case screens.NumberScreen():
            return numbers.number_view(model, screen)
        case screens.ScoreScreen(number):
            return corrections.score_view(model, number)
        case screens.ChangeCardScreen():
            return corrections.change_card_view(model, screen)
        case screens.CheckPlayScreen():
            return corrections.check_play_view(model, screen)
        case screens.MenuScreen():
            return sheets.menu_view(model)
        case screens.LogScreen(game_number):
            return sheets.log_view(model, game_number)
        case screens.ResultsScreen():
            return sheets.results_view(model)
        case screens.MatchesScreen(page):
            return matches.matches_view(model, page)
        case screens.DeleteDamagedScreen():
            return matches.delete_damaged_view(model)
        case screens.RecordsScreen(page):
            return matches.records_view(model, page)
        case screens.StoredMatchScreen():
            return matches.stored_match_view(model, screen)
        case screens.SetupScreen(values):
            return setup_form.setup_view(model, values)
        case screens.AboutScreen():
            return about_view()
    raise AssertionError(f"{screen!r} has no view.")
