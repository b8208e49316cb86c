"""What each message does on the Discard tab."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from scorer.rules import STANDARD, rules_for_game
from webapp import fields
from webapp.errors import InputError
from webapp.page.card_entry import messages as cards
from webapp.page.card_entry.history import after_going_back, put_aside, replaces_cards
from webapp.page.card_entry.model import CardEntry
from webapp.page.card_entry.photos import complete_from_photo, entry_from_photo, photo_problem
from webapp.page.card_entry.screens import (
    AboutScreen,
    CameraScreen,
    CardsScreen,
    MenuScreen,
    StartScreen,
)
from webapp.page.card_entry.update import update_entry
from webapp.page.discard import messages
from webapp.page.discard.model import DealtCards, DiscardModel, ScoreScreen, Screen
from webapp.page.loop import Outcome, not_offered
from webapp.page.messages import Back, CardsSeen, Message, OpenAbout, PhotoFailed


def update(model: DiscardModel, message: Message) -> Outcome[DiscardModel]:
    if isinstance(message, CardsSeen | PhotoFailed):
        return _take_photo(model, message)
    return Outcome(_apply_tap(model, message))


def _apply_tap(model: DiscardModel, message: Message) -> DiscardModel:
    deal = model.deal
    match message:
        case cards.EntryMessage():
            entry = update_entry(deal.entry, message)
            if replaces_cards(deal.entry, message, entry):
                model = replace(model, history=put_aside(model.history, deal))
            return _with_entry(model, entry)
        case cards.StartWithRank(card):
            return _apply_tap(_apply_tap(model, cards.OpenKeys()), cards.KeyRank(card))
        case cards.OpenKeys():
            return replace(_start_next_deal(model, CardsScreen()), used_camera=False)
        case cards.OpenCamera():
            return _start_next_deal(model, CameraScreen())
        case cards.OpenMenu():
            return replace(model, screen=MenuScreen())
        case OpenAbout():
            return replace(model, screen=AboutScreen())
        case cards.RestorePrevious(number):
            return _restore_previous(model, number)
        case Back() if model.screen == CameraScreen() and model.history:
            return _restore_previous(model, 0)
        case Back() if model.screen == ScoreScreen():
            return replace(model, screen=CardsScreen())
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
        case messages.OpenScore():
            return replace(model, screen=ScoreScreen())
        case messages.TypeScore():
            ours, theirs = (_typed_score(message.form, name) for name in ("You", "Them"))
            return replace(model, screen=CardsScreen(), deal=replace(deal, score=(ours, theirs)))
        case messages.SetByScore(by_score):
            deal = replace(deal, score=None)
            return replace(model, screen=CardsScreen(), deal=deal, by_score=by_score)
        case messages.SeeAll(see_all):
            return replace(model, see_all=see_all)
    raise not_offered(message)


def _typed_score(form: Mapping[str, str], name: str) -> int:
    highest = STANDARD.target - 1
    with suppress(InputError):
        if (score := fields.number(form, name, 0, highest)) is not None:
            return score
    raise InputError(f"Type both scores, each from 0 to {highest}.", name)


def _with_entry(model: DiscardModel, entry: CardEntry) -> DiscardModel:
    screen = CardsScreen() if entry.table.cards else model.screen
    return replace(model, screen=screen, deal=replace(model.deal, entry=entry))


def _start_next_deal(model: DiscardModel, screen: Screen) -> DiscardModel:
    """Put the cards aside, where one tap brings them back. The crib changes hands each deal."""
    deal = model.deal
    history = put_aside(model.history, deal.if_entered)
    empty = DealtCards.empty(deal.rules, deal.entry.spec.size)
    return replace(model, screen=screen, deal=empty, history=history, see_all=False)


def _restore_previous(model: DiscardModel, number: int) -> DiscardModel:
    history = after_going_back(model.history, number, model.deal.if_entered)
    return replace(model, screen=CardsScreen(), deal=model.history[number], history=history)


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
    after = replace(after, used_camera=model.screen == CameraScreen())
    return Outcome(_with_entry(after, entry_from_photo(entry.spec, None, message)))
