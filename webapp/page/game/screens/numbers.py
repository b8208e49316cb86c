"""The screens that ask for one number: a count, points to peg, a claim or a correction."""

from collections.abc import Callable
from functools import partial

from scorer import legal_moves
from scorer.events import Go, Lay
from scorer.game import Game
from scorer.log import LogEntry, entry_text, scorer_name
from webapp.page.game import messages, proposals
from webapp.page.game import model as screens
from webapp.page.game.model import GameModel
from webapp.page.game.screens.frame import Title, board_view, title_for
from webapp.page.number_pad import number_buttons
from webapp.page.view import Button, View, only_if


def _claim_prompt(game: Game, entry: LogEntry) -> str:
    what = "these cards"
    if isinstance(entry.event, Lay) and entry.peg:
        what = f"the {entry.event.card.label} that made {entry.peg.count}"
    elif isinstance(entry.event, Go):
        what = "the go"
    return f"What did {scorer_name(entry, game.seats)} claim for {what}?"


def _wording(game: Game, screen: screens.NumberScreen) -> tuple[Title, str, str]:
    """Return a screen's title, its prompt, and the verb on its Enter key."""
    sides = game.seats.sides
    match screen:
        case screens.PegByHandScreen(int(side)):
            return Title(f"For {sides[side]}", side), "Who pegs?", "Peg"
        case screens.PegPointsScreen(side):
            return Title(f"For {sides[side]}", side), f"How many for {sides[side]}?", "Peg"
        case screens.PegByHandScreen():
            return Title("Peg by hand"), "Who pegs?", "Peg"
        case screens.ClaimScreen(number):
            entry = game.entries[number]
            return title_for(game, entry.player, "{} claimed"), _claim_prompt(game, entry), "Claim"
        case screens.TrueNumberScreen(number):
            line = entry_text(game.entries[number], game.seats)
            return Title("The true score"), f"{line} What should it have been?", "It was"
        case screens.CorrectNumberScreen(number):
            line = entry_text(game.entries[number], game.seats)
            prompt = f"{line} Tap the right number. Nobody is penalised."
            return Title("The right number"), prompt, "Correct to"
    step = game.deal.next_count
    return title_for(game, step.player, f"{{}}’s {step.name}"), "", "Peg"


def _side_switch(game: Game, chosen: int | None) -> list[Button]:
    return [
        Button(messages.ChooseSide(side), name, pressed=side == chosen, side=side)
        for side, name in enumerate(game.seats.sides)
    ]


def _accepted_numbers(model: GameModel, screen: screens.NumberScreen) -> Callable[[int], bool]:
    match screen:
        case screens.PegByHandScreen(None):
            return lambda _: False
        case screens.PegByHandScreen() | screens.PegPointsScreen():
            return lambda said: said > 0
    event_for = partial(proposals.event_for_number, model.game, screen)
    return legal_moves.number_check(model.match, event_for)


def number_view(model: GameModel, screen: screens.NumberScreen) -> View:
    game = model.game
    title, prompt, verb = _wording(game, screen)
    buttons = dict(number_buttons(screen.digits, verb, _accepted_numbers(model, screen)))
    if isinstance(screen, screens.PegByHandScreen):
        buttons["sides"] = _side_switch(game, screen.side)
    if isinstance(screen, screens.CorrectNumberScreen):
        may_change_side = legal_moves.may_change_side(game.entries[screen.number])
        buttons["sides"] = only_if(may_change_side, *_side_switch(game, screen.side))
    if isinstance(screen, screens.ClaimScreen) and game.entries[screen.number].verdict:
        no_claim = proposals.event_for_no_claim(game, screen.number)
        is_legal = legal_moves.is_legal(model.match, no_claim)
        buttons["actions"] = [Button(messages.NoClaim(), "There was no claim", enabled=is_legal)]

    why_not = ""
    if screen.digits and screen != screens.PegByHandScreen(digits=screen.digits):
        event = proposals.event_for_number(game, screen, int(screen.digits))
        why_not = legal_moves.why_not(model.match, event)
    values = {"prompt": prompt, "digits": screen.digits, "why_not": why_not}
    identity = (type(screen).__name__, game.deal.step, screen.digits is None)
    return board_view(model, "number", title, buttons, values, identity)
