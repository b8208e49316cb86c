"""What each screen of the Practice tab shows and offers."""

from dataclasses import dataclass, replace

from scorer import Card, Discard
from scorer.solitaire import DEALS, LAID_AWAY, Solitaire
from scorer.strategy.par import advice_for, is_win, par_for
from webapp.page.address import build_url
from webapp.page.card_entry.screens import BACK
from webapp.page.exercise import Pick, exercise_buttons
from webapp.page.messages import Back
from webapp.page.practice import messages
from webapp.page.practice.model import OneHand, PracticeModel, Progress, Screen
from webapp.page.rendering import spoken_name
from webapp.page.view import Button, Buttons, View, only_if

_MIN_LOSS_POINTS = 0.05  # a smaller loss would be shown as 0.0
_WHAT_SCORES = Button(messages.OpenSheet(Screen.SCORING), "What scores", "plain")
_ONE_HAND = Button(messages.DealOneHand(), "Just one hand", "plain")
_KEEP_MY_RUN = Button(Back(), "Keep my run", "back")


@dataclass(frozen=True)
class Grade:
    """How the discard that was chosen compares with the best."""

    chosen: Discard
    best: Discard

    @property
    def loss(self) -> float:
        loss = self.best.net - self.chosen.net
        return loss if loss >= _MIN_LOSS_POINTS else 0


def _grade(dealt: tuple[Card, ...], laid_away: tuple[Card, ...]) -> Grade:
    options = advice_for(dealt)
    chosen = next(option for option in options if set(option.discard) == set(laid_away))
    return Grade(chosen, options[0])


def view(model: PracticeModel) -> View:
    progress, screen = model.progress, model.screen
    if model.one_hand and screen == Screen.ONE_HAND:
        return _one_hand_view(model.one_hand)
    code = model.linked_deal or (progress.run.code if progress.run else "")
    values: dict[str, object] = {
        "progress": progress,
        "deals": DEALS,
        "linked": bool(model.linked_deal),
        "is_damaged": bool(model.damaged_text),
        "share_url": build_url("practice", {"deal": code}),
    }
    if progress.run and screen == progress.screen:
        buttons = _run_buttons(progress, progress.run)
        values |= _run_values(progress, progress.run)
    else:
        buttons = _sheet_buttons(model)
    return View(f"practice/{screen}.html", (code, progress.count_number), buttons, values)


def _one_hand_view(hand: OneHand) -> View:
    attempt, exercise = hand.attempt, hand.exercise
    buttons: Buttons = {"actions": [Button(messages.DealOneHand(), "Another hand", "main")]}
    if not attempt.done:
        buttons = exercise_buttons(attempt, exercise)
    buttons = {**buttons, "menu": [replace(BACK, kind="icon", icon="close")]}
    values = {"attempt": attempt, "exercise": exercise}
    return View("practice/one_hand.html", (hand.code, attempt.done), buttons, values)


def _sheet_buttons(model: PracticeModel) -> Buttons:
    under_way = model.progress.is_under_way
    if model.screen == Screen.SCORING:
        return {"back": [BACK]}
    if model.screen == Screen.NEW_RUN:
        return {"actions": [_KEEP_MY_RUN, Button(messages.Deal(), "Deal new cards", "main")]}
    if model.screen == Screen.MENU:
        new_run = messages.OpenSheet(Screen.NEW_RUN) if under_way else messages.Deal()
        actions = [Button(new_run, "New run"), Button(Back(), "Back to the run", "back main")]
    elif model.linked_deal:
        deal = Button(messages.Deal(model.linked_deal), "Deal these cards", "main")
        actions = [*only_if(under_way, _KEEP_MY_RUN), deal]
    else:
        actions = [Button(messages.Deal(), "Deal", "main", key="ENTER")]
    return {"links": [_ONE_HAND, _WHAT_SCORES], "actions": actions}


def _next_label(count_number: int) -> str:
    deal, is_crib = divmod(count_number, 2)
    if deal == DEALS:
        return "The result"
    if not is_crib:
        return "The crib"
    return "The last hand" if deal == DEALS - 1 else "Next deal"


def _run_buttons(progress: Progress, run: Solitaire) -> Buttons:
    menu = {"menu": [Button(messages.OpenSheet(Screen.MENU), "Menu", kind="icon", icon="menu")]}
    if progress.screen == Screen.COUNT:
        return {**menu, **exercise_buttons(progress.attempt, progress.exercise)}
    if progress.screen == Screen.REVIEW:
        label = _next_label(progress.count_number)
        return menu | {"actions": [Button(messages.Continue(), label, "main", key="ENTER")]}
    if progress.screen == Screen.OVER:
        again = Button(messages.Deal(run.code), "These cards again")
        return menu | {"actions": [again, Button(messages.Deal(), "New run", "main")]}
    picked = progress.attempt.picked
    cards = [
        Button(Pick(place), spoken_name(card), kind="card", cards=[card], pressed=place in picked)
        for place, card in enumerate(run.dealt(len(run.laid_away)))
    ]
    ready = len(picked) == LAID_AWAY
    lay_away = Button(messages.LayAway(), "Lay away", "main", enabled=ready, key="ENTER")
    return menu | {"dealt": cards, "actions": [lay_away]}


def _run_values(progress: Progress, run: Solitaire) -> dict[str, object]:
    deal, is_crib = divmod(progress.count_number, 2)
    values: dict[str, object] = {"deal": deal + 1, "is_last": deal >= DEALS, "is_crib": is_crib}
    values["par"] = par_for(run.code)
    if progress.screen == Screen.OVER:
        values |= {"lost": run.points_missed, "is_win": is_win(run)}
    elif progress.screen != Screen.LAY_AWAY:
        values |= {"attempt": progress.attempt, "exercise": progress.exercise}
        if deal < DEALS and not is_crib:
            grade = _grade(tuple(run.dealt(deal)), run.laid_away[deal])
            values |= {"heels": run.heels(deal), "grade": grade}
    return values
