"""One request from the page, and its answer: a whole page, or a screen for the script."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import urlencode

from flask import jsonify, make_response, redirect, render_template, request
from werkzeug.wrappers import Response

from scorer import CribbageError
from scorer.errors import quote
from vision import PhotoError, Reading
from webapp.errors import InputError, status_of
from webapp.page.reading_text import parse_looks
from webapp.page.snap import SNAP, Snap


def wants_fragment() -> bool:
    return "X-Fragment" in request.headers


def as_text(values: Mapping[str, object]) -> dict[str, str]:
    """Those that are given, as a link holds them."""
    return {
        name: str(int(value) if isinstance(value, bool) else value)
        for name, value in values.items()
        if value is not None and value != ""
    }


def link(path: str, values: Mapping[str, object]) -> str:
    given = as_text(values)
    return f"{path}?{urlencode(given)}" if given else path


class Visit:
    """`tap` is the pressed button's value, split at its colons."""

    def __init__(self, tab: str) -> None:
        self.tab = tab
        self.form = request.form
        self.tap = self.form["do"].split(":") if self.form.get("do") else []
        self.scripted = wants_fragment()
        self.error: str | None = None
        self.field_in_error: str | None = None
        self.notice: str | None = None
        self.photo_copy: str | None = None
        self.to_store: dict[str, str] = {}  # by the browser, under these names
        self._status = 200

    def stored(self, name: str) -> str:
        """What the browser holds under that name."""
        return self.form.get(f"stored-{name}", "")

    def reading(self) -> Reading:
        """Of the photo that came with this tap, or of what the live camera has settled on."""
        if self.tap == ["seen"] and (looks := parse_looks(self.form.get("seen", ""))):
            return looks[-1].reading
        snap: Snap | Exception = request.environ.get(SNAP, self.unknown_tap())
        if isinstance(snap, Exception):
            raise snap
        self.photo_copy = snap.copy
        return snap.reading

    def unknown_tap(self) -> InputError:
        return InputError(f"{quote(':'.join(self.tap))} does nothing on this screen. Try again.")

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn bad input into a sentence on the screen, which otherwise stays as it was."""
        try:
            yield
        except (CribbageError, InputError, PhotoError) as error:
            self.error, self._status, self.photo_copy = str(error), status_of(error), None
            self.field_in_error = error.field if isinstance(error, InputError) else None

    def answer(self, template: str, url: str, *, step: bool, **shown: object) -> Response:
        """`step` says that Back should return to the screen before this one."""
        if request.method == "POST" and not (self.scripted or self.error or self.photo_copy):
            return redirect(url, 303)
        entered = self.form if self.error else {}
        screen = render_template(template, visit=self, entered=entered, url=url, **shown)
        if not self.scripted:
            page = render_template("page.html", visit=self, screen=screen)
            return make_response(page, self._status)
        return jsonify(
            html=screen,
            url=url,
            store=self.to_store,
            photo=self.photo_copy,
            step=step,
            refused=self.error,
        )
