"""The Practice tab's loop."""

import re

from webapp.errors import InputError
from webapp.page.address import build_url
from webapp.page.exercise import attempt_fields, parse_attempt
from webapp.page.loop import Outcome, Tab
from webapp.page.practice.model import SHEETS, OneHand, PracticeModel, Progress, Screen
from webapp.page.practice.screens import view
from webapp.page.practice.storage import parse_progress, progress_text
from webapp.page.practice.update import update
from webapp.page.request import Request

_MAX_CODE_LENGTH = 32


def _deal_code(text: str) -> str:
    return re.sub("[^0-9a-z]", "", text.lower())[:_MAX_CODE_LENGTH]


def _load(request: Request) -> Outcome[PracticeModel]:
    names = request.query.get("screen", "").split("-")[: len(SHEETS)]
    sheets = tuple(Screen(name) for name in names if name in SHEETS)
    code, hand_code = (_deal_code(request.query.get(name, "")) for name in ("deal", "hand"))
    one_hand = OneHand(hand_code, parse_attempt(request.query)) if hand_code else None
    text = request.stored.get("practice", "")
    try:
        progress = parse_progress(text) if text else Progress()
    except InputError as error:
        problem = f"The practice in this browser cannot be opened. {error} A new run sets it aside."
        return Outcome(PracticeModel(Progress(), sheets, code, text, one_hand), problem=problem)
    if progress.run and progress.is_under_way and progress.run.code == code:
        code = ""  # the link's run is the one in hand
    return Outcome(PracticeModel(progress, sheets, code, one_hand=one_hand))


def _save(before: PracticeModel, after: PracticeModel) -> dict[str, str]:
    if after.progress == before.progress:
        return {}
    set_aside = {"damaged-practice": before.damaged_text} if before.damaged_text else {}
    return set_aside | {"practice": progress_text(after.progress)}


def _url(model: PracticeModel) -> str:
    values: dict[str, object] = {"screen": "-".join(model.sheets), "deal": model.linked_deal}
    if model.one_hand:
        values |= {"hand": model.one_hand.code, **attempt_fields(model.one_hand.attempt)}
    return build_url("practice", values)


PRACTICE = Tab("practice", _load, update, view, _url, _save)
