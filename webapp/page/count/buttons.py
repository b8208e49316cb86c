"""The buttons that several of the Count tab's screens have."""

from scorer import Verdict
from scorer.suits import Suits
from webapp.counting.doubts import Question
from webapp.page.card_entry import screens as shared
from webapp.page.card_entry.messages import ReverseCards
from webapp.page.card_entry.view import SUIT_ANSWERS, question_buttons
from webapp.page.count import messages
from webapp.page.count.model import CountModel, Hand
from webapp.page.view import Button, only_if, switch, with_answer_keys

Groups = dict[str, list[Button]]


def common_buttons(model: CountModel) -> Groups:
    return {
        "history": shared.history_buttons(hand.entry for hand in model.history),
        "other_game": shared.other_game_button(model.hand.options.rules),
    }


def kind_switch(hand: Hand, crib: bool | None) -> list[Button]:
    """Make the switch of Hand, Crib and Play. `crib` is None while that is being asked."""
    return switch(
        (messages.SetCrib(False), "Hand", crib is False and not hand.is_play),
        (messages.SetCrib(True), "Crib", crib is True and not hand.is_play),
        (messages.SetPlay(), "Play", hand.is_play),
    )


def muggins_switch(hand: Hand) -> list[Button]:
    on = hand.options.claim.muggins
    return switch(
        (messages.SetMuggins(True), "Muggins on", on),
        (messages.SetMuggins(False), "Muggins off", not on),
    )


def claim_button(verdict: Verdict | None) -> Button:
    return Button(messages.OpenClaim(), "Change claim" if verdict else "Dispute")


def answer_buttons(hand: Hand, question: Question) -> Groups:
    if hand.unconfirmed_starter:
        yes, no = messages.ConfirmStarter(True), messages.ConfirmStarter(False)
        answers = [Button(yes, "Yes"), Button(no, "No")]
    elif question.about == "suits":
        answers = [
            Button(messages.SetSuits(Suits(case)), SUIT_ANSWERS[case]) for case in question.options
        ]
    elif question.about == "crib":
        hand_answer = Button(messages.SetCrib(False), "It is a hand")
        answers = [hand_answer, Button(messages.SetCrib(True), "It is the crib")]
    elif question.about == "order":
        answers = [Button(messages.ConfirmOrder(), "Yes"), Button(ReverseCards(), "Reverse them")]
    else:
        return {**question_buttons(hand.entry, question), "other_ways": shared.PHOTO_WAYS}
    return with_answer_keys({"answers": answers, "other_ways": shared.PHOTO_WAYS})


def verdict_buttons(hand: Hand, verdict: Verdict) -> Groups:
    claim = hand.options.claim
    nineteen = only_if(
        verdict.nineteen, Button(messages.SetReallyNineteen(True), "I really pegged 19")
    )
    if claim.literal:
        nineteen = [Button(messages.SetReallyNineteen(False), "I meant nothing by 19")]
    rule: list[Button] = []
    if verdict.verdict == "under":
        rule = muggins_switch(hand)
    elif verdict.verdict == "over":
        rule = switch(
            (messages.SetPenalty(True), "Opponent pegs it", claim.penalty),
            (messages.SetPenalty(False), "No penalty", not claim.penalty),
        )
    return {"nineteen": nineteen, "verdict_rule": rule}
