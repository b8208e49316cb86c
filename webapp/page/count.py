"""The Count tab: one hand or crib by itself. It never touches the game."""

from dataclasses import replace

from flask import request
from werkzeug.wrappers import Response

from scorer.count_exercise import SHOW_KINDS, CountExercise
from scorer.muggins import parse_claim, suggest_missed_combination
from webapp import fields
from webapp.counting.count import Count
from webapp.counting.live_status import LiveTarget
from webapp.counting.photos import describe_photo, expected_in_count
from webapp.errors import InputError
from webapp.page.count_state import MODES, CountState
from webapp.page.digits import DIGIT_TAPS, digits_after
from webapp.page.finding import FINDING_TAPS, Finding
from webapp.page.visit import Visit

# Back passes over these, so that it steps through counts and not through keys.
_STEPS = ("photo", "sample", "live", "enter", "start", "change", "dispute")
_TEMPLATES = {"start": "count/start.html", "live": "live/screen.html", "whole": "count/result.html"}


def _from_photo(state: CountState, visit: Visit) -> CountState:
    reading, fresh = visit.reading(), replace(state.next_count(), live=state.screen == "live")
    if not reading.cards and state.screen == "whole":
        # The total of the hand before must not stay up, as if it were this one's.
        visit.error = describe_photo(reading, ". Take another, or tap the cards.")
        return replace(fresh, entering=True)
    sizes = fresh.choices.sizes
    if len(sizes) > 1 and state.screen == "entry" and state.choices.crib is not None:
        fresh = fresh.sized_for(state.choices.crib, state.spread.need.size)
    else:
        likeliest, *_ = *expected_in_count(sizes).find_hands(reading).choices, reading
        fresh = fresh.sized_for(
            None, max(sizes) if len(likeliest.cards) > min(sizes) else min(sizes)
        )
    return fresh.with_spread(fresh.spread.from_photo(reading))


def _after_claim_tap(state: CountState, visit: Visit) -> CountState | None:
    claim = state.choices.claim
    match visit.tap:
        case ["dispute"]:
            return replace(state, disputing=True)
        case ["no-claim"] if state.disputing:
            return replace(state, disputing=False, digits="")
        case ["no-claim"]:
            return replace(state.with_claim(state.no_claim), mode=MODES[0])
        case [tap, *_] if tap in DIGIT_TAPS:
            return replace(state, digits=digits_after(state.digits, visit))
        case ["claim"] if not state.digits:
            raise InputError("Key the number first.")
        case ["claim"]:
            return state.with_claim(replace(state.no_claim, points=parse_claim(state.digits)))
        case ["really-19", on]:
            return state.with_claim(replace(claim, literal=on == "1"))
        case ["penalty", on]:
            return state.with_claim(replace(claim, penalty=on == "1"))
        case ["muggins", on]:
            return replace(
                state, choices=replace(state.choices, claim=replace(claim, muggins=on == "1"))
            )
    return None


def _after_answer(state: CountState, visit: Visit) -> CountState | None:
    spread, choices = state.spread, state.choices
    match visit.tap:
        case ["crib", crib]:
            # In the crib, "no flush" did not rule out four of a suit.
            suits = None if choices.crib and choices.suits == "plain" else choices.suits
            after = replace(state, choices=replace(choices, suits=suits), finding=Finding())
            after = after.sized_for(crib == "1", choices.rules.cards_held(crib == "1") + 1)
            was, now = state.count(), after.count()
            same = was and now and was.show.combinations == now.show.combinations
            return replace(after, finding=state.finding) if same else after
        case ["suits", suits]:
            choices = replace(choices, suits=fields.suits({"suits": suits}))
            return replace(state, choices=choices, finding=Finding())
        case ["last-starter"] if last := state.starter_to_offer:
            table = replace(spread.table.with_card(last), starter=len(spread.table.cards))
            return state.with_spread(spread.with_table(table))
        case ["confirm", "1"] if state.unconfirmed:
            table = spread.table.with_starter(state.unconfirmed)
            return replace(state.with_spread(spread.with_table(table)), unconfirmed=None)
        case ["confirm", "0"]:
            if spread.table.starter is not None and spread.table.starter_card == state.unconfirmed:
                state = state.with_spread(spread.without(spread.table.starter))
            return replace(state, unconfirmed=None)
    return None


def _after_tap(state: CountState, visit: Visit) -> CountState:
    match visit.tap:
        case ["photo" | "sample"]:
            return _from_photo(state, visit)
        case ["seen"]:
            return _from_photo(state, visit) if state.screen == "live" else state
        case ["live"]:
            return replace(state.next_count(), live=True, before=tuple(state.spread.table.cards))
        case ["start" | "enter" as tap]:
            return replace(state.next_count(), entering=tap == "enter")
        case ["mode", mode] if mode in MODES:
            unclaimed = state.with_claim(state.no_claim)
            return replace(unclaimed, mode=mode, finding=Finding())
        case ["game", game]:
            return state.in_game(fields.rules({"game": game}))
        case [tap, *_] if tap in FINDING_TAPS and (count := state.count()):
            tally = CountExercise.of(count.show).with_finds(state.finding.finds)
            return replace(state, finding=state.finding.tapped(tally, visit))
    after = _after_claim_tap(state, visit) or _after_answer(state, visit)
    return after or state.with_spread(state.spread.tapped(visit))


def _result(state: CountState, count: Count) -> dict[str, object]:
    """A question about the cards comes before the claim, and one that hints at points after it."""
    questions = [q for q in count.questions if q.about == "card" or not state.awaits_claim]
    learning = state.mode == "learn"
    verdict = count.verdict
    return {
        "count": count,
        "question": next(iter(questions), None),
        "provisional": bool(count.questions or state.unconfirmed),
        "hidden": state.awaits_claim or (learning and not state.finding.done),
        "finding": state.finding,
        "tally": CountExercise.of(count.show).with_finds(state.finding.finds) if learning else None,
        "kinds": SHOW_KINDS,
        "oversight": verdict and suggest_missed_combination(verdict, count.show.combinations),
    }


def view() -> Response:
    visit = Visit("count")
    state = CountState.from_link(request.args)
    count = state.count()
    if visit.tap:
        with visit.explaining():
            after = _after_tap(state, visit)
            state, count = after, after.count()
    expected = expected_in_count(state.choices.rules.show_sizes())
    return visit.answer(
        _TEMPLATES.get(state.screen, "count/cards.html"),
        state.url,
        step=bool(visit.tap) and visit.tap[0] in _STEPS,
        state=state,
        rules=state.choices.rules,
        spread=state.spread,
        expected=expected,
        watch=LiveTarget("hand", expected, before=(state.before,) if state.before else ()),
        **(_result(state, count) if count else {}),
    )
