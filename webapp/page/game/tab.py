"""The Game tab. Its state is the saved game; its address names a sheet, and the camera."""

from flask import request
from werkzeug.wrappers import Response

from scorer import CribbageError
from scorer.errors import quote
from webapp import fields
from webapp.errors import InputError
from webapp.page.game import setup
from webapp.page.game.following import watch_for
from webapp.page.game.session import Session
from webapp.page.game.shown import log_lines, shown
from webapp.page.game.taps import after_tap
from webapp.page.visit import Visit, link

_SHEETS = ("menu", "log", "results", "setup")
_SETTINGS = ("muggins", "board-only", "speak")


def _stored_session(visit: Visit) -> tuple[Session | None, str | None]:
    """The game that the browser holds, or why it cannot be opened."""
    if not (text := visit.stored("game")):
        return None, None
    try:
        return Session.opened(text, visit.stored("muggins") != "0"), None
    except CribbageError as error:
        return None, str(error)


def _after_tap(session: Session | None, visit: Visit) -> Session:
    if visit.tap in (["begin"], ["file"], ["earlier"]):
        return setup.another_match(session, visit)
    if session is None:
        raise InputError("No game is on the board. Start one.")
    return after_tap(session, visit)


def view() -> Response:
    visit = Visit("game")
    camera = bool(fields.flag(request.args, "camera"))
    if not visit.scripted:  # only the script can send the game
        return visit.answer("opening.html", "game", step=False)
    session, damage = _stored_session(visit)
    sheet = request.args.get("screen")
    if visit.tap[:1] == ["sheet"]:
        sheet = visit.tap[-1]
    elif visit.tap[:1] == ["camera"]:
        camera, sheet = visit.tap[-1] == "1", None
    elif visit.tap:
        with visit.explaining():
            session = _after_tap(session, visit)
            visit.to_store["game"] = session.to_text()
            visit.to_store["mid-deal"] = "1" * session.is_mid_deal
            sheet, damage = sheet if visit.tap[0] in _SETTINGS else None, None
    if moves := request.args.get("moves"):  # an address of the Pegging tab
        visit.notice = f"The link's play, {quote(moves)}, is not on the board. Key it in to peg it."
    sheet = sheet if sheet in _SHEETS else None
    camera = camera and session is not None and not session.board_only
    url = link("game", {"screen": sheet, "camera": camera or None})
    step = visit.tap[:1] == ["sheet"] and sheet is not None
    if session is None or sheet == "setup":
        return visit.answer(
            "game/setup.html",
            url,
            step=step,
            session=session,
            damage=damage,
            values=setup.form_values(session)
            | (visit.form.to_dict() if visit.tap == ["begin"] else {}),
            house_rules=setup.has_house_rules(session),
            **setup.FORM,
        )
    lines = log_lines(session.game) if sheet == "log" else []
    template = f"game/{sheet or session.screen}.html"
    watch = watch_for(session) if camera and not sheet else None
    return visit.answer(
        template, url, step=step, lines=lines, camera=camera, watch=watch, **shown(session)
    )
