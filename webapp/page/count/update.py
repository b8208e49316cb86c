"""What each message does on the Count tab."""

from collections import Counter
from dataclasses import replace

from scorer.rules import rules_for_game
from scorer.suits import Suits
from webapp.counting.count import CountOptions
from webapp.counting.photos import expected_in_count
from webapp.page import number_pad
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
from webapp.page.count import messages
from webapp.page.count.model import (
    CheckCardsScreen,
    ClaimScreen,
    CountModel,
    Hand,
    LayingScreen,
    Screen,
)
from webapp.page.exercise import Attempt, ExerciseMessage, update_attempt
from webapp.page.loop import Outcome, not_offered
from webapp.page.messages import Back, CardsSeen, Message, OpenAbout, PhotoFailed


def update(model: CountModel, message: Message) -> Outcome[CountModel]:
    if isinstance(message, CardsSeen | PhotoFailed):
        outcome = _take_photo(model, message)
    elif isinstance(message, ExerciseMessage):
        result = update_attempt(model.hand.attempt, model.hand.exercise, message)
        hand = replace(model.hand, attempt=result.model)
        outcome = Outcome(replace(model, hand=hand), problem=result.problem)
    else:
        outcome = Outcome(_apply_tap(model, message))
    return replace(outcome, model=outcome.model.on_fitting_screen())


def _apply_tap(model: CountModel, message: Message) -> CountModel:
    hand = model.hand
    match model.screen, message:
        case _, cards.OpenKeys():
            return replace(_start_next_hand(model, CardsScreen()), used_camera=False)
        case _, cards.StartWithRank(card):
            keys = _apply_tap(model, cards.OpenKeys()).on_fitting_screen()
            return _apply_tap(keys, cards.KeyRank(card))
        case _, cards.OpenCamera():
            return _start_next_hand(model, CameraScreen())
        case _, cards.OpenMenu():
            return replace(model, screen=MenuScreen())
        case _, OpenAbout():
            return replace(model, screen=AboutScreen())
        case _, cards.RestorePrevious(number):
            return _restore_previous(model, number)
        case CameraScreen(), Back() if model.history:
            return _restore_previous(model, 0)
        case ClaimScreen(), Back() if not model.awaits_claim:
            return replace(model, screen=CardsScreen())
        case CheckCardsScreen(), Back():
            return replace(model, screen=CardsScreen())
        case _, Back():
            return _start_next_hand(model, StartScreen())
        case _, messages.SetClaimsFirst(on):
            return replace(model, claims_first=on)
        case _, messages.LearnHand():
            fresh = _apply_tap(model, messages.SetLearning(False))
            return replace(fresh, hand=replace(fresh.hand, is_exercise=True))
        case _, messages.SetLearning(on):
            # A player who stops has seen the total, or wants to, so no claim is asked for.
            unclaimed = hand.with_claim(hand.no_claim)
            hand = replace(
                unclaimed, attempt=Attempt(), claim_waived=bool(hand.count), is_exercise=False
            )
            return replace(model, hand=hand, learns=on)
        case _, messages.SetPlay():
            return model if hand.is_play else _with_cards_as(model, is_play=True)
        case _, messages.SetCrib() if hand.is_play:
            return _apply_tap(_with_cards_as(model, is_play=False), message)
        case _, messages.SetLaying(on):
            return replace(model, screen=LayingScreen() if on else CardsScreen())
        case _, messages.OpenClaim():
            return replace(model, screen=ClaimScreen())
        case _, messages.CheckCards():
            return replace(model, screen=CheckCardsScreen())
        case _, messages.NoClaim():
            waived = replace(hand.with_claim(hand.no_claim), claim_waived=True)
            return replace(model, hand=waived, screen=CardsScreen())
        case ClaimScreen(digits), number_pad.Digit() | number_pad.DeleteDigit() as key:
            return replace(model, screen=ClaimScreen(number_pad.update_digits(digits, key)))
        case ClaimScreen(digits), number_pad.Points() | number_pad.EnterDigits() as answer:
            claim = replace(hand.no_claim, points=number_pad.answer_of(digits, answer))
            return replace(model, hand=hand.with_claim(claim), screen=CardsScreen())
    after = _update_hand(hand, message)
    if replaces_cards(hand.entry, message, after.entry):
        unclaimed = after.with_claim(after.no_claim)
        return replace(model, hand=unclaimed, history=put_aside(model.history, hand))
    return replace(model, hand=after)


def _update_hand(hand: Hand, message: Message) -> Hand:
    options, claim = hand.options, hand.options.claim
    match message:
        case cards.EntryMessage():
            return hand.with_entry(update_entry(hand.entry, message))
        case cards.ChooseGame(game):
            options = CountOptions(claim=claim, rules=rules_for_game(game))
            return replace(hand, options=options, attempt=Attempt()).fitted_to_cards()
        case messages.SetCrib(crib):
            return _set_crib(hand, crib)
        case messages.SetSuits(suits):
            return replace(hand, options=replace(options, suits=suits), attempt=Attempt())
        case messages.ConfirmStarter(is_right):
            return _confirm_starter(hand, is_right)
        case messages.SetGo(on):
            return replace(hand, go=on)
        case messages.ConfirmOrder():
            return replace(hand, order_is_guessed=False)
        case messages.SetReallyNineteen(literal):
            return hand.with_claim(replace(claim, literal=literal))
        case messages.SetMuggins(on):
            return hand.with_claim(replace(claim, muggins=on))
        case messages.SetPenalty(on):
            return hand.with_claim(replace(claim, penalty=on))
    raise not_offered(message)


def _start_next_hand(model: CountModel, screen: Screen) -> CountModel:
    """Put the cards aside, where one tap brings them back, and start with none."""
    hand = model.hand.emptied(model.hand.is_play and screen == CardsScreen())
    history = put_aside(model.history, model.hand.if_entered)
    return replace(model, screen=screen, hand=hand, history=history)


def _restore_previous(model: CountModel, number: int) -> CountModel:
    history = after_going_back(model.history, number, model.hand.if_entered)
    return replace(model, screen=CardsScreen(), hand=model.history[number], history=history)


def _with_cards_as(model: CountModel, is_play: bool) -> CountModel:
    """Take the same cards for the play, or for a hand. What was said of them is put aside.

    So a switch straight back finds them as they were.
    """
    entry, hand = model.hand.entry, model.hand.emptied(is_play)
    last = model.history[0] if model.history else None
    if (
        last
        and last.is_play == is_play
        and Counter(last.entry.table.cards) == Counter(entry.table.cards)
    ):
        return replace(
            model, screen=CardsScreen(), hand=last, history=put_aside(model.history[1:], model.hand)
        )
    entry = CardEntry(hand.entry.spec, replace(entry.table, starter=None), entry.photo)
    hand = replace(hand, entry=entry, order_is_guessed=is_play and entry.photo is not None)
    history = put_aside(model.history, model.hand if model.hand.count else None)
    screen = (
        LayingScreen() if is_play and not entry.photo and not model.hand.count else CardsScreen()
    )
    return replace(model, screen=screen, hand=hand.fitted_to_cards(), history=history)


def _take_photo(model: CountModel, message: CardsSeen | PhotoFailed) -> Outcome[CountModel]:
    hand = model.hand
    if problem := photo_problem(message):
        # A total that stayed up would look like this photo's. Cards half entered stay as they are.
        if hand.entry.is_complete:
            model = _start_next_hand(model, CardsScreen())
        return Outcome(model, problem=problem)
    assert isinstance(message, CardsSeen)
    if completed := complete_from_photo(hand.entry, message.reading):
        return Outcome(replace(model, hand=hand.with_entry(completed)))
    after = _start_next_hand(model, CardsScreen())
    fresh = after.hand
    sizes = fresh.options.sizes
    if hand.is_play:
        fresh = replace(fresh, order_is_guessed=True)
    elif len(sizes) > 1 and not hand.entry.is_complete and hand.options.crib is not None:
        fresh = _set_crib(fresh, hand.options.crib)  # The player chose before the photo came.
    else:
        hands = expected_in_count(sizes).find_hands(message.reading).choices
        likeliest = hands[0] if hands else message.reading
        size = max(sizes) if len(likeliest.cards) > min(sizes) else min(sizes)
        fresh = replace(fresh, entry=fresh.entry.resized(size))
    fresh = replace(fresh, entry=entry_from_photo(fresh.entry.spec, None, message))
    return Outcome(replace(after, hand=fresh, used_camera=model.screen == CameraScreen()))


def _set_crib(hand: Hand, crib: bool) -> Hand:
    options = replace(hand.options, crib=crib)
    if hand.options.crib and not crib and options.suits == Suits.PLAIN:
        # In the crib, the answer that suits make nothing did not rule out four cards of a suit.
        options = replace(options, suits=None)
    entry = hand.entry.resized(options.rules.cards_held(crib) + 1)
    if entry != hand.entry:
        options = replace(options, suits=None)
    after = replace(hand, entry=entry, options=options, attempt=Attempt())
    if hand.count and after.count and hand.exercise.combinations == after.exercise.combinations:
        return replace(after, attempt=hand.attempt)
    return after


def _confirm_starter(hand: Hand, is_right: bool) -> Hand:
    entry, starter = hand.entry, hand.unconfirmed_starter
    assert starter is not None
    if is_right:
        entry = entry.with_table(entry.table.with_starter(starter))
    elif entry.table.starter is not None and entry.table.starter_card == starter:
        entry = update_entry(entry, cards.RemoveCard(entry.table.starter))
    return replace(hand.with_entry(entry), unconfirmed_starter=None)
