"""What each screen of the Count tab shows and offers."""

from dataclasses import replace

from scorer.muggins import suggest_missed_combination
from scorer.rules import STANDARD
from webapp.counting.count import Count
from webapp.counting.doubts import Question
from webapp.counting.photos import ExpectedCards, expected_in_count
from webapp.page.card_entry import screens as shared
from webapp.page.card_entry.messages import AddCard
from webapp.page.card_entry.model import Stage
from webapp.page.card_entry.screens import (
    BACK,
    AboutScreen,
    CameraScreen,
    MenuScreen,
    StartScreen,
)
from webapp.page.card_entry.update import is_possible
from webapp.page.card_entry.view import EntryView, named_card_button, row_buttons
from webapp.page.count import messages
from webapp.page.count.buttons import (
    answer_buttons,
    claim_button,
    common_buttons,
    kind_switch,
    muggins_switch,
    verdict_buttons,
)
from webapp.page.count.link import share_url
from webapp.page.count.model import CheckCardsScreen, ClaimScreen, CountModel, Hand
from webapp.page.count.play import ANY_NUMBER, play_view
from webapp.page.exercise import exercise_buttons
from webapp.page.messages import Sample
from webapp.page.number_pad import number_buttons
from webapp.page.view import Button, View, only_if


def view(model: CountModel) -> View:
    hand = model.hand
    match model.screen:
        case StartScreen():
            return _start_view(model)
        case CameraScreen():
            last_cards = model.history[0].entry.table.cards if model.history else ()
            return shared.camera_view(hand.options.rules, _expected(hand), last_cards)
        case MenuScreen():
            play = Button(messages.SetPlay(), "Check the play")
            return shared.menu_view(hand.options.rules, {"modes": _modes(model), "more": [play]})
        case AboutScreen():
            return shared.about_view()
        case ClaimScreen(digits):
            return _claim_view(model, digits)
        case CheckCardsScreen():
            done = replace(BACK, label="They are right", style="back main", icon="")
            buttons = {**row_buttons(hand.entry), "back": [done]}
            return View("count/check_cards.html", (), buttons, {"cards": EntryView(hand.entry)})
    if isinstance(hand.count, Count):
        return _result_view(model, hand.count)
    if hand.is_play and not hand.entry.edit:
        return play_view(model, hand.count)
    return _entry_view(model)


def _expected(hand: Hand) -> ExpectedCards:
    return ANY_NUMBER if hand.is_play else expected_in_count(hand.options.rules.show_sizes())


def _modes(model: CountModel) -> list[Button]:
    claims, learns = model.claims_first, model.learns
    return [
        Button(messages.SetClaimsFirst(not claims), "Take the claim first", pressed=claims),
        Button(messages.SetLearning(not learns), "Let me count it first", pressed=learns),
    ]


def _start_view(model: CountModel) -> View:
    sample = Button(Sample(), "Sample", "plain", spoken="Try a sample", icon="discard")
    buttons = common_buttons(model) | shared.ways_in("Count my hand", "camera")
    buttons["other_ways"] += only_if(model.hand.options.rules == STANDARD, sample)
    buttons |= {
        "menu": [shared.MENU],
        "modes": [mode for mode in _modes(model) if mode.pressed],
        "keyboard": shared.keyboard_ranks(),
    }
    values = {"model": model, "expected": _expected(model.hand)}
    return View("count/start.html", (), buttons, values)


def _entry_view(model: CountModel) -> View:
    hand, buttons = model.hand, common_buttons(model)
    entry, rules = hand.entry, hand.options.rules
    if entry.next_is_starter and entry.stage == Stage.KEYING:
        buttons["suggestion"] = [
            named_card_button(card, AddCard(card), "The last starter was the {}")
            for card in model.likely_starters
            if is_possible(entry, AddCard(card))
        ]
    is_larger_crib = rules.hand_size + 1 != entry.spec.size == rules.crib_size + 1
    buttons["kind"] = kind_switch(hand, is_larger_crib or bool(hand.options.crib))
    return shared.entry_view(entry, _expected(hand), buttons)


def _claim_view(model: CountModel, digits: str | None) -> View:
    hand = model.hand
    buttons = {
        **common_buttons(model),
        **row_buttons(hand.entry),
        **number_buttons(digits, "Claim"),
        "back": [BACK],
        "no_claim": [Button(messages.NoClaim(), "No claim: show the count")],
        "muggins": muggins_switch(hand),
    }
    values = {"cards": EntryView(hand.entry), "digits": digits}
    return View("count/claim.html", (digits is None,), buttons, values)


def _open_question(hand: Hand, count: Count) -> Question | None:
    if starter := hand.unconfirmed_starter:
        return Question("starter", f"Is {starter.label} the starter of this deal?", (), starter)
    return hand.card_question or next(iter(count.questions), None)


def _result_view(model: CountModel, count: Count) -> View:
    """Show the count, or as much of it as may be seen while a question or an exercise is open."""
    hand, learning, table = model.hand, model.is_learning, model.hand.entry.table
    question = _open_question(hand, count)
    hidden = model.awaits_claim or (learning and not hand.attempt.done)
    verdict = None if hidden or learning else count.verdict
    crib = None if question and question.about == "crib" else count.show.crib
    stop = Button(messages.SetLearning(False), "Stop learning", "plain")
    learn = stop if learning else Button(messages.LearnHand(), "Learn it", "plain")
    buttons = common_buttons(model) | row_buttons(hand.entry, question.place if question else None)
    buttons |= {"kind": kind_switch(hand, crib), "more": [learn, shared.START_AGAIN]}
    if not hidden and hand.options.suits:
        buttons["suits_again"] = [Button(messages.SetSuits(None), "Change the answer about suits")]

    template = "result"
    if question:
        buttons |= answer_buttons(hand, question)
    elif hidden:
        template = "learn"
        doubtful = [card for place, card in enumerate(table.cards) if table.is_doubtful(place)]
        exercise = exercise_buttons(hand.attempt, hand.exercise, doubtful)
        buttons |= {group: list(members) for group, members in exercise.items()}
        buttons["more"].insert(0, Button(messages.CheckCards(), "Change a card", "plain"))
        del buttons["choose_again"]
    else:
        buttons |= shared.ways_on("Next hand", hand.entry, model.used_camera)
        buttons["on_score" if verdict else "beside"] = only_if(not learning, claim_button(verdict))
        if verdict:
            template = "verdict"
            buttons |= verdict_buttons(hand, verdict)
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
        "possibly_missed": verdict and suggest_missed_combination(verdict, count.show.combinations),
        "share_url": share_url(model),
        "expected": _expected(hand),
    }
    identity = (table.cards, hidden, question and (question.about, question.place))
    return View(f"count/{template}.html", identity, buttons, values)
