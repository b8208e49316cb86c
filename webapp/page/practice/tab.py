"""The Practice tab's loop."""

import re

from webapp.errors import InputError
from webapp.page.address import build_url
from webapp.page.loop import Outcome, Tab
from webapp.page.practice.model import SHEETS, PracticeModel, Progress, Screen
from webapp.page.practice.screens import view
from webapp.page.practice.storage import parse_progress, progress_text
from webapp.page.practice.update import update
from webapp.page.request import Request

_MAX_CODE_LENGTH = 32


def _load(request: Request) -> Outcome[PracticeModel]:
    names = request.query.get("screen", "").split("-")[: len(SHEETS)]
    sheets = tuple(Screen(name) for name in names if name in SHEETS)
    code = re.sub("[^0-9a-z]", "", request.query.get("deal", "").lower())[:_MAX_CODE_LENGTH]
    text = request.stored.get("practice", "")
    try:
        progress = parse_progress(text) if text else Progress()
    except InputError as error:
        problem = f"The practice in this browser cannot be opened. {error} A new run sets it aside."
        return Outcome(PracticeModel(Progress(), sheets, code, text), problem=problem)
    if progress.run and progress.is_under_way and progress.run.code == code:
        code = ""  # the link's run is the one in hand
    return Outcome(PracticeModel(progress, sheets, code))


def _save(before: PracticeModel, after: PracticeModel) -> dict[str, str]:
    if after.progress == before.progress:
        return {}
    set_aside = {"damaged-practice": before.damaged_text} if before.damaged_text else {}
    return set_aside | {"practice": progress_text(after.progress)}


def _url(model: PracticeModel) -> str:
    return build_url("practice", {"screen": "-".join(model.sheets), "deal": model.linked_deal})


PRACTICE = Tab("practice", _load, update, view, _url, _save)
