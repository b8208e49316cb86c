"""One request from the page, and its answer: a whole page, or a fragment for the script."""

import re
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import urlencode

from flask import jsonify, make_response, redirect, render_template, request
from werkzeug.wrappers import Response

from scorer import CribbageError
from scorer.errors import quote
from vision import PhotoError
from webapp.errors import InputError
from webapp.uploads import status_of


def wants_fragment() -> bool:
    return "X-Fragment" in request.headers


def new_ref() -> str:
    """A name for a count or a play. Later ones sort later."""
    return f"{time.time_ns() // 1_000_000:011x}{secrets.token_hex(2)}"


def ref_in(args: Mapping[str, str]) -> str:
    return re.sub("[^0-9a-f]", "", args.get("ref", ""))[:20]


def link(path: str, values: Mapping[str, object]) -> str:
    given = {
        name: int(value) if isinstance(value, bool) else value
        for name, value in values.items()
        if value is not None and value != ""
    }
    return f"{path}?{urlencode(given)}" if given else path


class Visit:
    """`tap` is the pressed button's value, split at its colons."""

    def __init__(self) -> None:
        self.form = request.form
        self.tap = self.form["do"].split(":") if self.form.get("do") else []
        self.scripted = wants_fragment()
        self.error: str | None = None
        self.notice: str | None = None
        self.thumbnail: str | None = None
        self._status = 200
        self._keep: dict[str, str] = {}

    def kept(self, name: str) -> str | None:
        """What the browser holds under that name."""
        return self.form.get(f"kept-{name}")

    def keep(self, name: str, value: str) -> None:
        self._keep[name] = value

    @property
    def muggins(self) -> bool:
        return self._keep.get("muggins", self.kept("muggins")) != "0"

    def unknown_tap(self) -> InputError:
        return InputError(f"{quote(':'.join(self.tap))} does nothing on this screen. Try again.")

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn bad input into a sentence on the screen, which otherwise stays as it was."""
        try:
            yield
        except (CribbageError, InputError, PhotoError) as error:
            self.error, self._status = str(error), status_of(error)

    def answer(self, template: str, url: str, *, step: bool = True, **shown: object) -> Response:
        """`step` says that Back should return to the screen before this one."""
        if request.method == "POST" and not (self.scripted or self.error or self.thumbnail):
            return redirect(url, 303)
        html = render_template(
            template,
            layout="fragment.html" if self.scripted else "page.html",
            visit=self,
            entered=self.form if self.error else {},
            url=url,
            **shown,
        )
        if not self.scripted:
            return make_response(html, self._status)
        return jsonify(html=html, url=url, keep=self._keep, photo=self.thumbnail, step=step)
