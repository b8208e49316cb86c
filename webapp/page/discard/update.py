"""What each message does on the Discard tab."""

from dataclasses import replace

from scorer.rules import rules_for_game
from webapp.page.card_entry import messages as cards
from webapp.page.card_entry.model import CardEntry
from webapp.page.card_entry.photos import (
    complete_from_photo,
    entry_from_photo,
    is_retake,
    photo_problem,
)
from webapp.page.card_entry.screens import (
    AboutScreen,
    CameraScreen,
    CardsScreen,
    GamesScreen,
    StartScreen,
)
from webapp.page.card_entry.update import update_entry
from webapp.page.discard import messages
from webapp.page.discard.model import DealtCards, DiscardModel, Screen
from webapp.page.loop import Outcome, not_offered
from webapp.page.messages import Back, CardsSeen, Message, OpenAbout, PhotoFailed


def update(model: DiscardModel, message: Message) -> Outcome[DiscardModel]:
    if isinstance(message, CardsSeen | PhotoFailed):
        return _take_photo(model, message)
    return Outcome(_apply_tap(model, message))


def _apply_tap(model: DiscardModel, message: Message) -> DiscardModel:
    deal = model.deal
    match message:
        case cards.TypeCards():
            entry = update_entry(deal.entry, message)
            before = deal.entry.table.cards
            kept_the_cards = entry.table.cards[: len(before)] == before
            return _with_entry(model if kept_the_cards else replace(model, previous=deal), entry)
        case cards.EntryMessage():
            return _with_entry(model, update_entry(deal.entry, message))
        case cards.OpenKeys():
            return replace(_start_next_deal(model, CardsScreen()), used_camera=False)
        case cards.OpenCamera():
            return _start_next_deal(model, CameraScreen())
        case cards.OpenGames():
            return replace(model, screen=GamesScreen())
        case OpenAbout():
            return replace(model, screen=AboutScreen())
        case cards.RestorePrevious():
            return _restore_previous(model)
        case Back() if model.screen == CameraScreen() and model.previous:
            return _restore_previous(model)
        case Back():
            return _start_next_deal(model, StartScreen())
        case cards.ChooseGame(game):
            rules = rules_for_game(game)
            deal = replace(deal, rules=rules, entry=deal.entry.resized(rules.dealt_sizes[0]))
            return replace(model, deal=deal, follows_game=False)
        case messages.SetDealt(size):
            return replace(_with_entry(model, deal.entry.resized(size)), follows_game=False)
        case messages.SetDealer(dealer):
            return replace(model, deal=replace(deal, dealer=dealer))
        case messages.SetSkilled(skilled):
            return replace(model, skilled=skilled)
        case messages.SetByScore(by_score):
            return replace(model, by_score=by_score)
        case messages.SeeAll(see_all):
            return replace(model, see_all=see_all)
    raise not_offered(message)


def _with_entry(model: DiscardModel, entry: CardEntry) -> DiscardModel:
    screen = CardsScreen() if entry.table.cards else model.screen
    return replace(model, screen=screen, deal=replace(model.deal, entry=entry))


def _start_next_deal(model: DiscardModel, screen: Screen) -> DiscardModel:
    """Put the cards aside, where one tap brings them back. The crib changes hands each deal."""
    deal = model.deal
    previous = deal if deal.entry.table.cards else model.previous
    empty = DealtCards.empty(deal.rules, deal.entry.spec.size)
    return replace(model, screen=screen, deal=empty, previous=previous, see_all=False)


def _restore_previous(model: DiscardModel) -> DiscardModel:
    assert model.previous is not None
    replaced = model.deal if model.deal.entry.table.cards else None
    return replace(model, screen=CardsScreen(), deal=model.previous, previous=replaced)


def _take_photo(model: DiscardModel, message: CardsSeen | PhotoFailed) -> Outcome[DiscardModel]:
    entry = model.deal.entry
    if problem := photo_problem(message):
        # Advice that stayed up would look like this photo's. Cards half entered stay as they are.
        if entry.is_complete:
            model = _start_next_deal(model, CardsScreen())
        return Outcome(model, problem=problem)
    assert isinstance(message, CardsSeen)
    if completed := complete_from_photo(entry, message.reading):
        return Outcome(_with_entry(model, completed))
    after = _start_next_deal(model, CardsScreen())
    if not entry.is_complete and is_retake(entry, model.previous.entry if model.previous else None):
        after = replace(after, previous=model.previous)
    after = replace(after, used_camera=model.screen == CameraScreen())
    return Outcome(_with_entry(after, entry_from_photo(entry.spec, None, message)))
