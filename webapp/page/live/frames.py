"""Answering one frame of the live camera, on Count or Discard.

A screen's live view says what it is waiting for. The script sends that with each frame, and the
recent frames' readings too, since the host keeps nothing. Once they agree, the script sends the
result to the tab as an ordinary message, `CameraSettled`.
"""

from collections.abc import Mapping

from jinja2 import Environment

from scorer.cards import parse_any_cards
from vision.tracking.pooling import FrameReading, recent_frames
from webapp import fields
from webapp.counting.live_status import LiveTarget, live_status
from webapp.errors import InputError
from webapp.page.live.frame_json import frames_text, parse_frames
from webapp.page.photo_labels import place_labels
from webapp.page.photo_request import expected_cards
from webapp.page.request import Request

_MAX_MILLISECONDS = 10**11  # since the page was opened


def _parse_target(form: Mapping[str, str]) -> LiveTarget:
    expected = expected_cards(form)
    if not expected.sizes:
        raise InputError("This screen has no use for the camera.")
    return LiveTarget(expected, tuple(parse_any_cards(form.get("last_hand", ""))))


def respond_to_frame(request: Request, templates: Environment) -> dict[str, object]:
    """Give the overlay to draw, the fields to send with the next frame, and any result."""
    if request.reading is None:
        raise InputError(request.photo_error or "No frame came from the camera.")
    target = _parse_target(request.form)
    seconds = (fields.number(request.form, "time", 0, _MAX_MILLISECONDS) or 0) / 1000
    earlier = parse_frames(request.form.get("frames", ""))
    frames = recent_frames([*earlier, FrameReading(seconds, request.reading)])
    status = live_status(frames, target)
    reading = status.reading
    labels = place_labels(reading.cards, reading.width, reading.height)
    html = templates.get_template("live/overlay.html").render(
        width=reading.width,
        height=reading.height,
        labels=labels,
        hint=status.hint,
        found=reading.cards,
        size=max(target.expected.sizes),
    )
    return {
        "html": html,
        "carry": {"frames": frames_text(frames), "closely": int(status.closely)},
        "seen": frames_text([FrameReading(seconds, reading)]) if status.settled else None,
    }
