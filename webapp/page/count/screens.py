"""What each screen of the Count tab shows and offers."""

from dataclasses import replace

from scorer.muggins import suggest_missed_combination
from scorer.rules import STANDARD
from scorer.suits import Suits
from webapp.counting.count import Count
from webapp.counting.doubts import Question
from webapp.counting.photos import ExpectedCards, expected_in_count
from webapp.page.card_entry import screens as shared
from webapp.page.card_entry.messages import AddCard
from webapp.page.card_entry.screens import (
    BACK,
    AboutScreen,
    CameraScreen,
    GamesScreen,
    StartScreen,
)
from webapp.page.card_entry.update import is_possible
from webapp.page.card_entry.view import (
    CHOOSE_PHOTO,
    SUIT_ANSWERS,
    TAKE_PHOTO,
    EntryView,
    question_buttons,
    row_buttons,
)
from webapp.page.count import messages
from webapp.page.count.link import share_url
from webapp.page.count.model import CheckCardsScreen, ClaimScreen, CountModel, Hand, Mode
from webapp.page.exercise import exercise_buttons
from webapp.page.messages import Back, Sample
from webapp.page.number_pad import number_buttons
from webapp.page.view import Button, Buttons, View, only_if, switch

_MODE_TEXT = {
    Mode.COUNT: "See where every point comes from.",
    Mode.DISPUTE: "The total stays hidden until the claim is in.",
    Mode.LEARN: "Then find each combination yourself.",
}


def view(model: CountModel) -> View:
    hand = model.hand
    match model.screen:
        case StartScreen():
            return _start_view(model)
        case CameraScreen():
            last_cards = model.previous.entry.table.cards if model.previous else ()
            return shared.camera_view(hand.options.rules, _expected(hand), last_cards)
        case GamesScreen():
            return shared.games_view(hand.options.rules, {})
        case AboutScreen():
            return shared.about_view()
        case ClaimScreen(digits):
            return _claim_view(model, digits)
        case CheckCardsScreen():
            done = replace(BACK, label="They are right", style="back primary", icon="")
            buttons = {**row_buttons(hand.entry), "back": [done]}
            return View("count/check_cards.html", (), buttons, {"cards": EntryView(hand.entry)})
    if hand.count is None:
        return _entry_view(model)
    return _result_view(model, hand.count)


def _expected(hand: Hand) -> ExpectedCards:
    return expected_in_count(hand.options.rules.show_sizes())


def _common_buttons(model: CountModel) -> dict[str, list[Button]]:
    return {
        "previous": shared.previous_button(model.previous_entry),
        "other_game": shared.other_game_button(model.hand.options.rules),
    }


def _crib_switch(crib: bool | None) -> list[Button]:
    return switch(
        (messages.SetCrib(False), "Hand", crib is False),
        (messages.SetCrib(True), "Crib", crib is True),
    )


def _muggins_switch(hand: Hand) -> list[Button]:
    on = hand.options.claim.muggins
    return switch(
        (messages.SetMuggins(True), "Muggins on", on),
        (messages.SetMuggins(False), "Muggins off", not on),
    )


def _start_view(model: CountModel) -> View:
    sample = only_if(
        model.hand.options.rules == STANDARD, Button(Sample(), "Try a sample", "quiet")
    )
    modes = [(messages.SetMode(mode), mode.capitalize(), mode == model.mode) for mode in Mode]
    buttons = _common_buttons(model) | {
        "modes": switch(*modes),
        "links": sample + shared.START_LINKS,
        "ways_in": shared.ways_in(),
        "keyboard": shared.keyboard_ranks(),
    }
    values = {"promise": _MODE_TEXT[model.mode], "expected": _expected(model.hand)}
    return View("count/start.html", (), buttons, values)


def _entry_view(model: CountModel) -> View:
    entry, rules = model.hand.entry, model.hand.options.rules
    buttons = _common_buttons(model)
    starter = model.last_starter
    if starter and entry.next_is_starter and is_possible(entry, AddCard(starter)):
        offer = Button(AddCard(starter), "The last starter,", "primary", cards=[starter])
        buttons["suggestion"] = [offer]
    if rules.hand_size != rules.crib_size:
        buttons["size"] = _crib_switch(entry.spec.size == rules.crib_size + 1)
    return shared.entry_view(entry, _expected(model.hand), buttons)


def _claim_view(model: CountModel, digits: str | None) -> View:
    hand = model.hand
    buttons = {
        **_common_buttons(model),
        **row_buttons(hand.entry),
        **number_buttons(digits, "Claim"),
        "back": [BACK],
        "no_claim": [Button(messages.NoClaim(), "No claim: show the count")],
        "muggins": _muggins_switch(hand),
    }
    values = {"cards": EntryView(hand.entry), "digits": digits}
    return View("count/claim.html", (digits is None,), buttons, values)


def _open_question(model: CountModel, count: Count) -> Question | None:
    if starter := model.hand.unconfirmed_starter:
        return Question("starter", f"Is {starter.label} the starter of this deal?", (), starter)
    return model.hand.card_question or next(iter(count.questions), None)


def _answer_buttons(hand: Hand, question: Question) -> Buttons:
    if hand.unconfirmed_starter:
        yes, no = messages.ConfirmStarter(True), messages.ConfirmStarter(False)
        return {"answers": [Button(yes, "Yes"), Button(no, "No")]}
    if question.about == "suits":
        answers = [
            Button(messages.SetSuits(Suits(case)), SUIT_ANSWERS[case]) for case in question.options
        ]
        return {"answers": answers}
    if question.about == "crib":
        hand_answer = Button(messages.SetCrib(False), "It is a hand")
        return {"answers": [hand_answer, Button(messages.SetCrib(True), "It is the crib")]}
    return {**question_buttons(hand.entry, question), "photo": [TAKE_PHOTO, CHOOSE_PHOTO]}


def _verdict_buttons(hand: Hand, count: Count) -> Buttons:
    verdict, claim = count.verdict, hand.options.claim
    if verdict is None:
        return {}
    nineteen = only_if(
        verdict.nineteen, Button(messages.SetReallyNineteen(True), "I really pegged 19")
    )
    if claim.literal:
        nineteen = [Button(messages.SetReallyNineteen(False), "I meant nothing by 19")]
    rule: list[Button] = []
    if verdict.verdict == "under":
        rule = _muggins_switch(hand)
    elif verdict.verdict == "over":
        rule = switch(
            (messages.SetPenalty(True), "Opponent pegs it", claim.penalty),
            (messages.SetPenalty(False), "No penalty", not claim.penalty),
        )
    return {"nineteen": nineteen, "verdict_rule": rule}


def _result_view(model: CountModel, count: Count) -> View:
    """Show the count, or as much of it as may be seen while a question or an exercise is open."""
    hand, learning = model.hand, model.mode == Mode.LEARN
    question = _open_question(model, count)
    hidden = model.awaits_claim or (learning and not hand.attempt.done)
    is_exercising = learning and hidden and question is None
    crib = None if question and question.about == "crib" else count.show.crib
    if learning:
        mode_button = Button(messages.SetMode(Mode.COUNT), "Stop learning")
    else:
        mode_button = Button(messages.SetMode(Mode.LEARN), "Learn it")
    buttons: dict[str, list[Button]] = _common_buttons(model) | {
        "crib": _crib_switch(crib),
        "more": [mode_button, Button(Back(), "Start again", "back")],
    }
    groups: list[Buttons] = [buttons]
    if is_exercising:
        buttons["check_cards"] = [Button(messages.CheckCards(), "Change a card", "quiet")]
        groups.append(exercise_buttons(hand.attempt, hand.exercise))
    else:
        groups.append(row_buttons(hand.entry, question.place if question else None))
    if question:
        groups.append(_answer_buttons(hand, question))
    elif not hidden:
        buttons["ways_in"] = shared.ways_in("Next hand", model.used_camera)
        if not learning:
            label = "Change claim" if count.verdict else "Dispute"
            buttons["ways_in"].append(Button(messages.OpenClaim(), label, "beside"))
    if not hidden and hand.options.suits:
        buttons["suits_again"] = [Button(messages.SetSuits(None), "Change the answer about suits")]
    verdict = None if hidden or learning else count.verdict
    if verdict:
        groups.append(_verdict_buttons(hand, count))
    missed = (
        verdict and not question and suggest_missed_combination(verdict, count.show.combinations)
    )
    values = {
        "cards": EntryView(hand.entry),
        "show": count.show,
        "question": question,
        "hidden": hidden,
        "learning": learning,
        "attempt": hand.attempt,
        "exercise": hand.exercise if learning else None,
        "claim": hand.options.claim,
        "verdict": verdict,
        "possibly_missed": missed,
        "share_url": share_url(model),
        "expected": _expected(hand),
    }
    identity = (hand.entry.table.cards, hidden, question and (question.about, question.place))
    merged = {name: members for group in groups for name, members in group.items()}
    return View("count/result.html", identity, merged, values)
