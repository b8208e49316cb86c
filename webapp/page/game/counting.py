"""What keys and photos do on the screens that take the cards of a hand or a crib."""

from dataclasses import replace

from scorer import Card, legal_moves
from scorer.game import Game
from webapp.page.card_entry import messages as cards
from webapp.page.card_entry.history import after_going_back, put_aside, replaces_cards
from webapp.page.card_entry.model import CardEntry, Stage
from webapp.page.card_entry.photos import complete_from_photo, entry_from_photo, photo_problem
from webapp.page.card_entry.update import remove_last_card, update_entry
from webapp.page.game.confirmation import propose
from webapp.page.game.model import CardsScreen, CheckCardsScreen, CountCardsScreen, GameModel
from webapp.page.game.proposals import card_question, count_on, event_for_cards
from webapp.page.game.steps import entry_from_play, entry_of, starting_entry
from webapp.page.loop import Outcome
from webapp.page.messages import CardsSeen, Message, PhotoFailed


def entry_to_check(game: Game, number: int, crib: bool) -> CardEntry:
    """Return the cards of an earlier score, as far as the game knows them."""
    logged = game.entries[number]
    held, starter = logged.laid, logged.starter
    if logged.show:
        held, starter = logged.show.hand, logged.show.starter
    return entry_of(game.rules, crib, held, starter, is_cut=logged.starter is not None)


def known_entry(game: Game, screen: CardsScreen) -> CardEntry:
    """Return what the game itself knows of a screen's cards, such as the starter."""
    if isinstance(screen, CheckCardsScreen):
        return entry_to_check(game, screen.number, screen.crib)
    return entry_from_play(game)


def update_cards(model: GameModel, screen: CardsScreen, message: Message) -> GameModel:
    if isinstance(message, cards.RestorePrevious):
        previous = after_going_back(screen.previous, message.number, _if_entered(screen.entry))
        entry = screen.previous[message.number]
        return model.with_screen(replace(screen, entry=entry, previous=previous))
    entry = update_entry(screen.entry, message)
    if replaces_cards(screen.entry, message, entry):
        return _replace_cards(model, screen, entry)
    after = model.with_screen(replace(screen, entry=entry))
    was_last_key = isinstance(message, cards.KeyRank) and screen.entry.stage == Stage.KEYING
    return _count_at_once(after) if was_last_key else after


def take_photo(
    model: GameModel, screen: CardsScreen, message: CardsSeen | PhotoFailed
) -> Outcome[GameModel]:
    if problem := photo_problem(message):
        return Outcome(model, problem=problem)
    assert isinstance(message, CardsSeen)
    known = known_entry(model.game, screen)
    if completed := complete_from_photo(screen.entry, message.reading):
        return Outcome(model.with_screen(replace(screen, entry=completed)))
    entry = entry_from_photo(known.spec, known.cut, message)
    after = _replace_cards(model, screen, entry)
    # The players must first see a hand that was picked out from other cards, or whose starter
    # is known only by its rank and so may have been taken for a held card.
    is_plain = isinstance(known.cut, Card) and entry.all_cards is None
    # To peg it at once would also close the way back to any cards that it replaced.
    is_first = screen.entry.table == known.table and not screen.previous
    return Outcome(_count_at_once(after) if is_plain and is_first else after)


def undo_cards(model: GameModel, screen: CountCardsScreen) -> GameModel:
    """Take back the last card that was keyed, or else all that was done to the cards."""
    start = starting_entry(model.match)
    was_keyed = screen.entry.photo is None and not screen.entry.table.seen
    if was_keyed and screen.entry.missing < start.missing:
        return model.with_screen(replace(screen, entry=remove_last_card(screen.entry), digits=None))
    return _replace_cards(model, replace(screen, digits=None), start)


def _if_entered(entry: CardEntry) -> CardEntry | None:
    """Return an entry if it has any card besides a starter that the game gave it."""
    return entry if len(entry.table.cards) > bool(entry.cut) else None


def _replace_cards(model: GameModel, screen: CardsScreen, entry: CardEntry) -> GameModel:
    """Show other cards, and keep the old ones where one tap brings them back."""
    earlier = put_aside(screen.previous, _if_entered(screen.entry))
    previous = tuple(each for each in earlier if each.table != entry.table)
    return model.with_screen(replace(screen, entry=entry, previous=previous))


def _count_at_once(model: GameModel) -> GameModel:
    """Without muggins there is no claim to wait for, so a count is pegged when its cards are in."""
    game, screen = model.game, model.screen
    if game.rules.muggins or not isinstance(screen, CountCardsScreen):
        return model
    count = count_on(game, screen)
    if count is None or card_question(count):
        return model
    event = event_for_cards(game, screen)
    return propose(model, event) if legal_moves.is_legal(model.match, event) else model
