"""Which screen a deal's step has, and what is kept of it when the match changes."""

from dataclasses import replace

from scorer.cards import AnyCard
from scorer.errors import RepeatedCardError
from scorer.events import Event, Score, ShowCards
from scorer.game import Game
from scorer.match import Match
from scorer.rules import Rules
from webapp.counting.table import Table
from webapp.page.card_entry.model import CardEntry, EntrySpec
from webapp.page.game.model import (
    CountCardsScreen,
    CutScreen,
    GameModel,
    PegPlayScreen,
    PlainCountScreen,
    PlayScreen,
    Screen,
    WonScreen,
)


def entry_of(
    rules: Rules, crib: bool, held: tuple[AnyCard, ...], starter: AnyCard | None, is_cut: bool
) -> CardEntry:
    """Start a count's entry with the cards that are known already."""
    spec = EntrySpec(rules.cards_held(crib) + 1, starter_is_cut=is_cut)
    try:
        return CardEntry(spec, Table.of(held, starter))
    except RepeatedCardError:  # A starter that was named late can clash with the play.
        return CardEntry(spec, Table.of((), starter))


def entry_from_play(game: Game) -> CardEntry:
    """Return the next count's cards, as far as the cut and the play gave them."""
    deal, step = game.deal, game.deal.next_count
    held = deal.cards_from_play(step)
    return entry_of(game.rules, step.name == "crib", held, deal.starter, deal.starter is not None)


def starting_entry(match: Match) -> CardEntry:
    """Return the cards that the next count starts with. One that was undone has its own back."""
    game, undone = match.game, match.record.undone
    if not undone or not isinstance(undone[0], ShowCards):
        return entry_from_play(game)
    deal, step = game.deal, game.deal.next_count
    held = undone[0].cards or deal.cards_from_play(step)
    starter = undone[0].starter or deal.starter
    return entry_of(game.rules, step.name == "crib", held, starter, deal.starter is not None)


def step_screen(match: Match, board_only: bool) -> Screen:
    """Return the screen for the deal's step, with nothing entered on it."""
    game, step = match.game, match.game.deal.step
    if game.board.winner is not None:
        return WonScreen()
    if step.is_count:
        return PlainCountScreen() if board_only else CountCardsScreen(entry=starting_entry(match))
    played = [entry.event for entry in game.entries_this_deal if entry.reason == "play"]
    if board_only or (played and isinstance(played[-1], Score)):
        return PegPlayScreen()
    return CutScreen() if step.name == "cut" else PlayScreen()


def has_unsaved_cards(model: GameModel) -> bool:
    """Say whether the step's screen holds cards that no event holds."""
    screen = model.screens[0]
    if not isinstance(screen, CountCardsScreen):
        return False
    return screen.entry.table != starting_entry(model.match).table


def after_events(model: GameModel, *events: Event) -> GameModel:
    """Add events that leave nothing to ask, and show the step that they lead to."""
    match = model.match.after(*events)
    cards_were_used = isinstance(events[-1], ShowCards)
    return with_match(model, match) if cards_were_used else with_later_match(model, match)


def with_later_match(model: GameModel, match: Match) -> GameModel:
    """Move the match on. If that takes a count's cards off the screen, Undo brings them back."""
    after, step = with_match(model, match), model.screens[0]
    if isinstance(step, CountCardsScreen) and after.screen != step:
        is_untouched = step.entry.table == entry_from_play(model.game).table
        if not is_untouched or step.previous:
            return replace(after, set_aside=(model.match.record.event_count, step))
    return after


def with_match(model: GameModel, match: Match) -> GameModel:
    """Put a changed match on the board, and close whatever was open over its step."""
    if model.set_aside and model.set_aside[0] == match.record.event_count:
        return replace(model, match=match, screens=(model.set_aside[1],), set_aside=None)
    return replace(model, match=match, screens=(_next_step_screen(model, match),))


def _next_step_screen(model: GameModel, match: Match) -> Screen:
    old, fresh = model.screens[0], step_screen(match, model.board_only)
    before, after = model.game.deal, match.game.deal
    if (model.match.number, before.number) != (match.number, after.number):
        return fresh
    if isinstance(old, PegPlayScreen) and isinstance(fresh, CutScreen | PlayScreen):
        return old
    same_count = before.step == after.step and match.game.board.winner is None
    if same_count and isinstance(old, CountCardsScreen):
        known_before, known_now = entry_from_play(model.game), entry_from_play(match.game)
        if old.entry.table == known_before.table:
            return fresh
        kept = old
        if known_now.cut != known_before.cut:
            kept = CountCardsScreen(entry=_with_new_cut(old.entry, known_now))
        added = match.record.event_count - model.match.record.event_count
        if added < 0:
            return replace(kept, cards_at_events=old.cards_at_events[:added])
        marks = (_held_codes(kept.entry),) * added
        return replace(kept, cards_at_events=(*old.cards_at_events, *marks))
    return fresh


def _held_codes(entry: CardEntry) -> str:
    cards = enumerate(entry.table.cards)
    return " ".join(str(card) for place, card in cards if not entry.is_fixed(place))


def has_cards_to_undo(model: GameModel) -> bool:
    """Say whether the step's cards have changed since the last event."""
    screen = model.screens[0]
    if not isinstance(screen, CountCardsScreen) or not has_unsaved_cards(model):
        return False
    return screen.cards_at_events[-1:] != (_held_codes(screen.entry),)


def _with_new_cut(entry: CardEntry, known: CardEntry) -> CardEntry:
    """Keep the cards entered so far, when a correction has changed the starter beside them."""
    table = entry.table
    if table.starter is not None:
        table = table.without(table.starter)
    if known.cut is None:
        return CardEntry(known.spec, table, entry.photo)
    try:
        table = replace(table.with_card(known.cut), starter=len(table.cards))
    except RepeatedCardError:  # It is among them already.
        table = table.with_starter(known.cut)
    return CardEntry(known.spec, table, entry.photo)
