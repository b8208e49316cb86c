"""What each message does on the screens that dispute or put right an entry of the log."""

from dataclasses import replace

from scorer import Card, legal_moves
from scorer.game import Game
from scorer.legal_moves import CorrectionKind
from webapp.page.game import messages, proposals
from webapp.page.game import model as screens
from webapp.page.game.confirmation import propose
from webapp.page.game.counting import entry_to_check
from webapp.page.game.model import GameModel
from webapp.page.loop import not_offered
from webapp.page.messages import Message


def start_correction(model: GameModel, number: int, kind: CorrectionKind) -> GameModel:
    """Make a correction that needs nothing more, or open the screen that asks for the rest."""
    game = model.game
    if correction := legal_moves.complete_correction(game, game.entries[number], kind):
        return propose(model, correction)
    return model.push(_screen_for(game, number, kind))


def _screen_for(game: Game, number: int, kind: CorrectionKind) -> screens.Screen:
    match kind:
        case CorrectionKind.CLAIM:
            return screens.ClaimScreen(number)
        case CorrectionKind.TRUE_NUMBER:
            return screens.TrueNumberScreen(number)
        case CorrectionKind.NUMBER:
            side = game.seats.side_of(game.entries[number].player)
            return screens.CorrectNumberScreen(number, side)
        case CorrectionKind.CARD:
            return screens.ChangeCardScreen(number)
        case CorrectionKind.CHECK_PLAY:
            return screens.CheckPlayScreen(number)
    crib = kind == CorrectionKind.CHECK_CRIB
    return screens.CheckCardsScreen(number, crib, entry=entry_to_check(game, number, crib))


def update_correction(
    model: GameModel, screen: screens.LogEntryScreen, message: Message
) -> GameModel:
    """Handle the messages that only these screens have. `update` handles numbers and cards."""
    game, number = model.game, screen.number
    match screen, message:
        case screens.ClaimScreen(), messages.NoClaim():
            return propose(model, proposals.event_for_no_claim(game, number))
        case screens.ChangeCardScreen(), messages.ChangeRank(card):
            if game.entries[number].reason == "heels":  # The starter's suit is asked for next.
                return model.push(screens.ChangeCardScreen(number, (card,)))
            return propose(model, proposals.event_for_card(game, number, card))
        case screens.ChangeCardScreen(cards=(rank_only,)), messages.ChangeSuit(suit):
            starter = rank_only if suit is None else Card(rank_only.rank, suit)
            return propose(model, proposals.event_for_card(game, number, starter))
        case screens.CheckPlayScreen(cards=pile), messages.AddToPile(card):
            return model.with_screen(replace(screen, cards=(*pile, card)))
        case screens.CheckPlayScreen(cards=pile), messages.DeleteFromPile():
            return model.with_screen(replace(screen, cards=pile[:-1]))
        case screens.CheckPlayScreen(), messages.CountPile(last):
            return propose(model, proposals.event_for_pile(game, screen, last))
    raise not_offered(message)
