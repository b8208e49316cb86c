"""What each message does on the Practice tab."""

from dataclasses import replace

from scorer.solitaire import Solitaire
from webapp.page.exercise import Attempt, ExerciseMessage, Pick, toggle, update_attempt
from webapp.page.loop import Outcome, not_offered
from webapp.page.messages import Back, Message
from webapp.page.practice import messages
from webapp.page.practice.model import OneHand, PracticeModel, Screen


def update(model: PracticeModel, message: Message) -> Outcome[PracticeModel]:
    progress, problem = model.progress, ""
    match model.screen, message:
        case _, messages.OpenSheet(sheet):
            return Outcome(replace(model, sheets=(*model.sheets, sheet)))
        case _, Back() if model.sheets:
            return Outcome(replace(model, sheets=model.sheets[:-1]))
        case _, messages.DealOneHand(code):
            return Outcome(replace(model, sheets=(), one_hand=OneHand(code)))
        case Screen.ONE_HAND, ExerciseMessage() if hand := model.one_hand:
            result = update_attempt(hand.attempt, hand.exercise, message)
            after = replace(model, one_hand=replace(hand, attempt=result.model))
            return Outcome(after, problem=result.problem)
        case Screen.ONE_HAND, Back():
            return Outcome(replace(model, one_hand=None))
        case _, Back():
            return Outcome(replace(model, linked_deal=""))
        case _, messages.Deal(code):
            progress = replace(progress, run=Solitaire(code), attempt=Attempt())
        case Screen.LAY_AWAY, Pick(place):
            picked = toggle(progress.attempt.picked, place)
            progress = replace(progress, attempt=Attempt(picked=picked))
        case Screen.LAY_AWAY, messages.LayAway() if run := progress.run:
            dealt = run.dealt(len(run.laid_away))
            crib = tuple(dealt[place] for place in progress.attempt.picked)
            run = replace(run, laid_away=(*run.laid_away, crib))
            progress = replace(progress, run=run, attempt=Attempt())
        case Screen.COUNT, ExerciseMessage():
            result = update_attempt(progress.attempt, progress.exercise, message)
            progress, problem = progress.with_attempt(result.model), result.problem
        case Screen.REVIEW, messages.Continue():
            progress = replace(progress, attempt=Attempt())
        case _:
            raise not_offered(message)
    return Outcome(PracticeModel(progress), problem=problem)
