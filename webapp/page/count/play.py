"""The Count tab's screens for the play: the cards in the order laid, and what the last scores."""

from dataclasses import replace

from scorer import Rank
from scorer.cards import RankOnly
from scorer.play import MAX_COUNT
from webapp.counting.photos import ExpectedCards
from webapp.counting.play import PlayCount
from webapp.page.card_entry import screens as shared
from webapp.page.card_entry.update import add_card
from webapp.page.card_entry.view import EntryView, row_buttons, stage_buttons
from webapp.page.count import messages
from webapp.page.count.buttons import (
    Groups,
    answer_buttons,
    claim_button,
    common_buttons,
    kind_switch,
    verdict_buttons,
)
from webapp.page.count.link import share_url
from webapp.page.count.model import CountModel, Hand, LayingScreen
from webapp.page.view import Button, View, only_if

ANY_NUMBER = ExpectedCards(with_starter=False)


def _laying_keys(hand: Hand) -> list[Button]:
    *ranks, delete = stage_buttons(hand.entry, with_suits=False)["ranks"]
    keys = []
    for key, rank in zip(ranks, Rank, strict=True):
        if key.enabled and hand.with_entry(add_card(hand.entry, RankOnly(rank))).play_problem:
            why_not = f"The {key.label} would take the count past {MAX_COUNT}."
            keys.append(replace(key, enabled=False, why_not=why_not))
        else:
            keys.append(key)
    has_cards = bool(hand.entry.table.cards)
    done = Button(
        messages.SetLaying(False), "Done", "key word main", enabled=has_cards, key="ENTER"
    )
    return [*keys, replace(delete, style="key"), done]


def _ways_on(model: CountModel) -> Groups:
    """The live camera waits for a set number of cards, so it is of no use here."""
    ways = shared.ways_on("Next", model.hand.entry, used_camera=False)
    return ways | {
        "other_ways": [way for way in ways["other_ways"] if "if-camera" not in way.style]
    }


def play_view(model: CountModel, count: PlayCount | None) -> View:
    """Show the play. There is no `count` while it has no cards, or has passed 31."""
    hand, is_laying = model.hand, model.screen == LayingScreen()
    question = count.questions[0] if count and count.questions else None
    verdict = count.verdict if count and not is_laying else None
    buttons = common_buttons(model) | row_buttons(hand.entry, question.place if question else None)
    buttons |= {"kind": kind_switch(hand, None), "more": [shared.START_AGAIN]}
    if is_laying:
        buttons |= {"ranks": _laying_keys(hand), "other_ways": shared.PHOTO_WAYS}
    elif question:
        buttons |= answer_buttons(hand, question)
    else:
        add = Button(messages.SetLaying(True), "Add a card", icon="plus")
        go = Button(messages.SetGo(not hand.go), "It was the go", key="G", pressed=hand.go)
        buttons |= _ways_on(model) | {
            "beside": only_if(count and count.peg.count < MAX_COUNT, add),
            "on_score": only_if(count and count.peg.count < MAX_COUNT, go),
        }
        buttons["on_score"] += only_if(count, claim_button(verdict))
    values = {
        "cards": EntryView(hand.entry),
        "peg": count.peg if count and not model.awaits_claim else None,
        "why_not": hand.play_problem,
        "question": question,
        "is_laying": is_laying,
        "claim": hand.options.claim,
        "verdict": verdict,
        "share_url": share_url(model),
        "expected": ANY_NUMBER,
    }
    if verdict and not question:
        buttons |= verdict_buttons(hand, verdict)
        buttons["on_score"] += buttons.pop("beside")
        return View("count/verdict.html", (hand.entry.table.cards,), buttons, values)
    identity = () if is_laying else (hand.entry.table.cards, question and question.text)
    return View("count/play.html", identity, buttons, values)
