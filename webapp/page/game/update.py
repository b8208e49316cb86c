"""What each message does on the Game tab."""

from dataclasses import replace

from scorer import events, moves
from scorer.cards import AnyCard
from scorer.match import Match
from webapp.page import number_pad
from webapp.page.card_entry import messages as cards
from webapp.page.game import (
    camera,
    confirmation,
    counting,
    messages,
    proposals,
    setup,
    undoing,
)
from webapp.page.game import model as screens
from webapp.page.game.announcements import pegs_moved, undone_text
from webapp.page.game.confirmation import propose
from webapp.page.game.corrections import start_correction, update_correction
from webapp.page.game.matches.update import keep_undone_games, update_matches
from webapp.page.game.model import GameModel
from webapp.page.game.steps import (
    after_events,
    has_cards_to_undo,
    has_unsaved_cards,
    starting_entry,
    step_screen,
    with_later_match,
    with_match,
)
from webapp.page.loop import Outcome, not_offered
from webapp.page.messages import Back, CardsSeen, Message, OpenAbout, PhotoFailed


def update(model: GameModel, message: Message) -> Outcome[GameModel]:
    outcome = _apply_with_referee(model, message)
    after = outcome.model
    old, new = model.match.record, after.match.record
    has_same_events = (new.event_count, new.events) == (old.event_count, old.events)
    if has_same_events or isinstance(message, messages.MatchesMessage):
        return outcome
    after = replace(after, dates=after.dates.after_play(after.match, model.now))
    outcome = replace(outcome, model=after)
    return outcome if isinstance(message, messages.Redo) else keep_undone_games(model, outcome)


def _apply_with_referee(model: GameModel, message: Message) -> Outcome[GameModel]:
    """Apply a message. With the camera on, the referee then carries on from there."""
    if isinstance(message, messages.Undo) and (unanswered := camera.undo_answer(model)):
        return Outcome(camera.run_referee(unanswered).model, "Undone: The last answer.")
    outcome = _apply_message(model, message)
    if not outcome.model.camera_on:
        return outcome
    if isinstance(message, messages.Undo | messages.Redo):  # Something is being put right by hand.
        notes = replace(outcome.model.referee, last_answer=None)
        return replace(outcome, model=replace(outcome.model, keys_are_up=True, referee=notes))
    refereed = camera.run_referee(outcome.model)
    after = refereed.model
    has_new_events = after.match.record.event_count > model.match.record.event_count
    if has_new_events or (after.keys_are_up and camera.has_new_question(model, after)):
        after = replace(after, keys_are_up=False)
    if isinstance(message, messages.AnswerReferee):
        after = camera.with_way_back(model, after)
    return replace(outcome, model=after, notice=f"{outcome.notice} {refereed.notice}".strip())


def _apply_message(model: GameModel, message: Message) -> Outcome[GameModel]:
    screen = model.screen
    match screen, message:
        case _, messages.Undo():
            return _undo(model)
        case _, messages.Redo():
            after = with_later_match(model, undoing.after_redo(model.match))
            return Outcome(after, "Redone.")
        case _, messages.MatchesMessage():
            return update_matches(model, message)
        case _, messages.Lay(card):
            return _lay(model, card)
        case _, messages.CameraTable(table):
            return Outcome(replace(model, referee=model.referee.with_table(table)))
        case _, messages.AnswerReferee(option) if choices := camera.open_question(model):
            return Outcome(camera.take_answers(model, choices.answers[option]))
        case screens.CardsScreen(), CardsSeen() | PhotoFailed():
            return counting.take_photo(model, screen, message)
        case screens.NumberScreen(digits=digits), number_pad.Points() | number_pad.EnterDigits():
            return _enter_number(model, screen, number_pad.answer_of(digits, message))
    return _with_notice(model, _apply_tap(model, message))


def _apply_tap(model: GameModel, message: Message) -> GameModel:
    """Handle a message that has nothing of its own to tell the players."""
    screen, game = model.screen, model.game
    match screen, message:
        case _, Back():
            return model.pop()
        # The deal.
        case _, messages.Cut(card):
            return after_events(model, events.Cut(card))
        case _, messages.Go():
            return after_events(model, events.Go())
        case _, messages.Peg(side, points):
            return after_events(model, moves.play_score(game, side, points))
        case _, messages.Heels() if heels := moves.heels_score(game):
            return after_events(model, heels)
        case _, messages.EndPlay():
            return after_events(model, *moves.events_to_end_play(game))
        case _, messages.Skip():
            return after_events(model, events.Skip(model.game.deal.step))
        case _, messages.Misdeal():
            return after_events(model, moves.MISDEAL)
        case _, messages.NextDeal():
            return after_events(model, events.NextDeal())
        case _, messages.NextGame():
            return after_events(model, events.NextGame())
        case screens.AskScreen(event), messages.Answer(option):
            return confirmation.answer(model, event, option)
        # Cards and numbers.
        case screens.CardsScreen(), cards.EntryMessage() | cards.RestorePrevious():
            return counting.update_cards(model, screen, message)
        case screens.CardsScreen(), messages.CountCards():
            return propose(model, proposals.event_for_cards(game, screen))
        case screens.NumberScreen(digits=digits), number_pad.Digit() | number_pad.DeleteDigit():
            digits = number_pad.update_digits(digits, message)
            return model.with_screen(replace(screen, digits=digits))
        case screens.PegByHandScreen() | screens.CorrectNumberScreen(), messages.ChooseSide(side):
            return model.with_screen(replace(screen, side=side))
        # Corrections.
        case _, messages.Correct(number, kind):
            return start_correction(model, number, kind)
        case _, messages.Settle(number):
            return propose(model, confirmation.settling_correction(game.entries[number]))
        case screens.LogEntryScreen(), _:
            return update_correction(model, screen, message)
        # The form for a new match.
        case screens.SetupScreen(values), messages.Choose(name, value):
            values = setup.with_choice(setup.with_typing(values, message.form), name, value)
            return model.with_screen(screens.SetupScreen(values))
    return _open_screen(model, message) or _change_setting(model, message)


def _open_screen(model: GameModel, message: Message) -> GameModel | None:
    game, step = model.game, model.back_on_step()
    match message:
        case messages.OpenOtherWays():
            return model.push(screens.OtherWaysScreen())
        case messages.UseNumbers() if game.deal.step.is_count:
            return step.push(screens.PlainCountScreen())
        case messages.UseNumbers():
            return step.with_screen(screens.PegPlayScreen())
        case messages.UseCards() if game.deal.step.is_count:
            return step.push(screens.CountCardsScreen(entry=starting_entry(model.match)))
        case messages.UseCards():
            is_cut = game.deal.step.name == "cut"
            return step.with_screen(screens.CutScreen() if is_cut else screens.PlayScreen())
        case messages.PegMore(side):
            return model.push(screens.PegPointsScreen(side))
        case messages.PegByHand():
            return step.push(screens.PegByHandScreen())
        case messages.OpenScore(number):
            return model.push(screens.ScoreScreen(number))
        case messages.OpenMenu():
            return model.push(screens.MenuScreen())
        case messages.OpenLog(game_number):
            return model.push(screens.LogScreen(game_number))
        case messages.OpenResults():
            return model.push(screens.ResultsScreen())
        case messages.OpenSetup():
            values = setup.form_values(game.rules, game.seats, model.board_only)
            return model.push(screens.SetupScreen(values))
        case OpenAbout():
            return model.push(screens.AboutScreen())
    return None


def _change_setting(model: GameModel, message: Message) -> GameModel:
    match message:
        case messages.SetBoardOnly(on):
            step = model.screens[0] if has_unsaved_cards(model) else step_screen(model.match, on)
            stack = (step, *model.screens[1:])
            return replace(model, screens=stack, board_only=on, camera_on=False)
        case messages.SetMuggins(on):
            return replace(model, match=Match(model.match.record.with_muggins(on)))
        case messages.SetSpeech(on):
            return replace(model, speaks=on)
        case messages.SetCamera(on):
            # The players' eyes are on the cards, so the camera brings speech with it.
            speaks = on or model.speaks
            return replace(model.back_on_step(), camera_on=on, keys_are_up=False, speaks=speaks)
        case messages.ShowKeys(on):
            return replace(model, keys_are_up=on)
    raise not_offered(message)


def _undo(model: GameModel) -> Outcome[GameModel]:
    screen = model.screen
    if isinstance(screen, screens.NumberScreen) and screen.digits is not None:
        return Outcome(model.with_screen(replace(screen, digits=None)))
    if isinstance(screen, screens.CountCardsScreen) and has_cards_to_undo(model):
        return Outcome(counting.undo_cards(model, screen))
    after = with_match(model, undoing.after_undo(model.match))
    return Outcome(after, undone_text(model.game, after.game))


def _lay(model: GameModel, card: AnyCard) -> Outcome[GameModel]:
    new_events = moves.events_for_card(model.game, card)
    notice = "" if events.Lay(card) in new_events else f"The {card.label} stays in hand."
    return Outcome(after_events(model, *new_events), notice)


def _enter_number(model: GameModel, screen: screens.NumberScreen, said: int) -> Outcome[GameModel]:
    event = proposals.event_for_number(model.game, screen, said)
    outcome = _with_notice(model, propose(model, event))
    if isinstance(event, events.Score) and event.points != said:
        return replace(outcome, notice=f"{said} means nothing, so nothing is pegged.")
    return outcome


def _with_notice(before: GameModel, after: GameModel) -> Outcome[GameModel]:
    """After a correction, or an answer that it called for, say whose pegs it has moved in all."""
    added = after.match.record.events[len(before.match.record.events) :]
    if added and isinstance(added[-1], events.Correction):
        return Outcome(after, pegs_moved(undoing.after_undo(after.match).game, after.game))
    return Outcome(after)
