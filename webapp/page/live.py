"""One frame of the live camera.

A screen's live view says what it watches for. The script sends that with each frame, and the looks
so far, since the host keeps nothing. What has settled goes to the tab as an ordinary tap, "seen".
"""

from collections.abc import Mapping

from flask import jsonify, render_template, request
from werkzeug.wrappers import Response

from scorer import parse_cards
from scorer.cards import parse_any_cards
from vision.pooling import FrameReading, recent_frames
from webapp import fields
from webapp.counting.live_status import LiveTarget, live_status
from webapp.errors import InputError
from webapp.page.reading_text import looks_text, parse_looks
from webapp.page.snap import expected_by
from webapp.page.visit import Visit

_LATEST = 10**11  # milliseconds since the page was opened


def _watch(form: Mapping[str, str]) -> LiveTarget:
    what, expected = form.get("watch", ""), expected_by(form)
    if what not in ("cut", "play") and not (what == "hand" and expected.sizes):
        raise InputError("This screen has no use for the camera.")
    before = [tuple(parse_any_cards(hand)) for hand in form.get("before", "").split("-") if hand]
    return LiveTarget(what, expected, tuple(parse_cards(form.get("ignore", ""))), tuple(before))


def view() -> Response:
    form = request.form
    watch, now = _watch(form), (fields.number(form, "time", 0, _LATEST) or 0) / 1000
    looks = recent_frames(
        [*parse_looks(form.get("looks", "")), FrameReading(now, Visit("live").reading())]
    )
    sight = live_status(looks, watch)
    return jsonify(
        html=render_template("live/sight.html", sight=sight, watch=watch),
        carry={"looks": looks_text(looks), "closely": int(sight.closely)},
        seen=looks_text([FrameReading(now, sight.reading)]) if sight.settled else None,
    )
