"""The Practice tab. The browser keeps its state, and its address names a sheet or a shared deal."""

import re
import secrets
from dataclasses import dataclass, replace
from functools import lru_cache

from flask import request
from werkzeug.wrappers import Response

from scorer import Card, Discard, rank_discards
from scorer.count_exercise import SHOW_KINDS
from scorer.solitaire import DEALS, DEALT, LAID_AWAY, TARGET, Solitaire
from webapp.errors import InputError
from webapp.page.finding import FINDING_TAPS, Finding
from webapp.page.practice.progress import Progress
from webapp.page.visit import Visit, link

_SHEETS = ("scoring", "why", "start", "again")
_LONGEST_CODE = 32
_AS_GOOD = 0.05  # points: a smaller loss would be shown as 0.0


@dataclass(frozen=True)
class Grade:
    chosen: Discard
    best: Discard

    @property
    def loss(self) -> float:
        loss = self.best.net - self.chosen.net
        return loss if loss >= _AS_GOOD else 0


@lru_cache(maxsize=32)
def _grade(dealt: tuple[Card, ...], laid_away: tuple[Card, ...]) -> Grade:
    """The rest of a solitaire's crib is random, so the exact means are the right ones."""
    options = rank_discards(dealt, dealer=True)
    return Grade(next(o for o in options if set(o.discard) == set(laid_away)), options[0])


def _code(text: str) -> str:
    return re.sub("[^0-9a-z]", "", text.lower())[:_LONGEST_CODE]


def _discarding(progress: Progress, run: Solitaire, visit: Visit) -> Progress:
    picked = progress.finding.picked
    match visit.tap:
        case ["pick", place] if place in map(str, range(DEALT)):
            kept = [other for other in picked if other != int(place)]
            picked = tuple(kept) if int(place) in picked else (*kept, int(place))
            return replace(progress, finding=Finding(picked=picked))
        case ["lay-away"]:
            dealt = run.dealt(len(run.laid_away))
            run = replace(run, laid_away=(*run.laid_away, tuple(dealt[n] for n in picked)))
            return replace(progress, run=run, finding=Finding())
    raise visit.unknown_tap()


def _after_tap(progress: Progress, visit: Visit) -> Progress:
    if visit.tap[0] == "deal":
        code = _code(visit.tap[-1]) if visit.tap[1:] else secrets.token_hex(3)
        return replace(progress, run=Solitaire(code), finding=Finding())
    if visit.form.get("moment", _moment(progress)) != _moment(progress):
        raise InputError("The run had moved on, so that tap was not used.")
    if progress.run and progress.screen == "discard":
        return _discarding(progress, progress.run, visit)
    if visit.tap == ["onward"] and progress.screen == "review":
        return replace(progress, finding=Finding())
    if visit.tap[0] in FINDING_TAPS and (tally := progress.tally):
        return progress.with_finding(progress.finding.tapped(tally, visit))
    raise visit.unknown_tap()


def _moment(progress: Progress) -> str:
    return f"{progress.run and progress.run.code}.{progress.count}.{progress.screen}"


def _of_the_run(progress: Progress, run: Solitaire) -> dict[str, object]:
    deal, is_crib = divmod(progress.count, 2)
    values: dict[str, object] = {
        "deal": min(deal + 1, DEALS),
        "is_last": deal >= DEALS,
        "is_crib": is_crib,
    }
    if progress.screen == "discard":
        values["dealt"] = run.dealt(deal)
    elif progress.screen == "over":
        values["lost"] = sum(one.points for tally in run.tallies for one in tally.missed)
    elif deal < DEALS and not is_crib:
        values["heels"] = run.heels(deal)
        values["grade"] = _grade(tuple(run.dealt(deal)), run.laid_away[deal])
    return values


def view() -> Response:
    visit = Visit("practice")
    sheet, shared = request.args.get("screen"), _code(request.args.get("deal", ""))
    if not visit.scripted:  # only the script can send what is kept
        return visit.answer("opening.html", link("practice", {"deal": shared}), step=False)
    progress, damage = Progress(), None
    try:
        progress = Progress.opened(text) if (text := visit.stored("practice")) else progress
    except InputError as error:
        damage = str(error)
    if visit.tap[:1] == ["sheet"]:
        sheet, shared = visit.tap[-1], ""
    elif visit.tap:
        with visit.explaining():
            progress = _after_tap(progress, visit)
            visit.to_store["practice"] = progress.to_text()
            sheet, shared, damage = None, "", None
    run = progress.run
    under_way = run is not None and not run.is_over
    shared = "" if run and under_way and run.code == shared else shared
    sheet = sheet if sheet in _SHEETS else None
    screen = sheet or ("start" if shared else progress.screen)
    return visit.answer(
        f"practice/{screen}.html",
        link("practice", {"screen": sheet, "deal": shared}),
        step=visit.tap[:1] == ["sheet"] and sheet is not None,
        progress=progress,
        moment=_moment(progress),
        finding=progress.finding,
        tally=progress.tally,
        kinds=SHOW_KINDS,
        shared=shared,
        share_url=link("practice", {"deal": shared or (run and run.code)}),
        under_way=under_way,
        damage=damage,
        deals=DEALS,
        mark=TARGET,
        laid_away=LAID_AWAY,
        **(_of_the_run(progress, run) if run else {}),
    )
