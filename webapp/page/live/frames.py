"""Answering one frame of the live camera, whether it is held over a hand or referees a game.

The script sends a small grey thumbnail of each frame, with the watcher's state. Most frames need
no more. For one that is worth reading, the answer names a region, and the script sends the same
request again with a picture of that region. The answer to that may hold an ordinary message for
the tab: `CameraSettled` with a hand, or `CameraTable` with the table's state.
"""

import base64
from collections.abc import Mapping

import numpy as np
from jinja2 import Environment

from scorer.cards import parse_cards
from vision import Reading, SeenCard
from vision.image.affine import Array
from vision.tracking.motion import THUMBNAIL_SIDE
from vision.tracking.table import Table
from vision.tracking.track import Track
from vision.tracking.tracker import Tracker
from vision.tracking.watcher import HandWatcher, Plan, TableWatcher
from webapp.counting.live_status import LiveTarget, live_status
from webapp.errors import InputError
from webapp.page.dataclass_json import DAMAGE
from webapp.page.live.sent import DAMAGED, parse_sent, sent_text
from webapp.page.photo_labels import place_labels
from webapp.page.photo_request import expected_cards
from webapp.page.request import Request

_OVERLAY_SIDE = 1000  # The referee's overlay has this long side, in its own units.
_SMALL_INDEX = 0.014  # An index that is this share of the frame's long side is hard to read.

_Fields = dict[str, object]


def _parse_frame(form: Mapping[str, str]) -> tuple[Array, float]:
    try:
        pixels = np.frombuffer(base64.b64decode(form["thumbnail"]), np.uint8)
        thumbnail, seconds = (
            pixels.reshape(-1, int(form["thumbnail_width"])),
            int(form["time"]) / 1000,
        )
    except DAMAGE as error:
        raise InputError(DAMAGED) from error
    if max(thumbnail.shape) != THUMBNAIL_SIDE or min(thumbnail.shape) < THUMBNAIL_SIDE // 4:
        raise InputError(DAMAGED)
    return thumbnail, seconds


def _parse_watcher(form: Mapping[str, str]) -> HandWatcher | TableWatcher:
    """Take up the watcher, or start one. The referee's starts from the table that the game has."""
    watcher: HandWatcher | TableWatcher = HandWatcher()
    if text := form.get("watcher"):
        watcher = parse_sent(HandWatcher | TableWatcher, text)
    elif "table" in form:
        watcher = TableWatcher(tracker=Tracker.resuming(parse_sent(Table, form["table"])))
    return watcher


def _follow_hand(
    watcher: HandWatcher, plan: Plan, reading: Reading, form: Mapping[str, str]
) -> tuple[_Fields, _Fields | None]:
    """Return the overlay's values, and the tab's message if the frames agree."""
    expected = expected_cards(form)
    if not expected.sizes:
        raise InputError("This screen has no use for the camera.")
    target = LiveTarget(expected, tuple(parse_cards(form.get("last_hand", ""))))
    status = live_status(watcher.update(plan, reading), target)
    watcher.looks_closely, hand = status.closely, status.reading
    overlay = _overlay(hand.cards, hand.width, hand.height, status.hint)
    overlay |= {"found": hand.cards, "size": max(expected.sizes)}
    return overlay, {"do": "camera-settled", "seen": sent_text(hand)} if status.settled else None


def _follow_table(
    watcher: TableWatcher, plan: Plan, reading: Reading
) -> tuple[_Fields, _Fields | None]:
    """Return the overlay's values, and the tab's message if the table has changed."""
    table = watcher.update(plan, reading)
    tracks = [t for t in watcher.tracker.tracks if t.reported and t.missing_since is None]
    width, height = (round(side * _OVERLAY_SIDE) for side in watcher.frame.edges[2:])
    overlay = _overlay(tuple(map(_as_seen, tracks)), width, height, _table_hint(tracks, reading))
    return overlay, None if table is None else {"do": "camera-table", "seen": sent_text(table)}


def _overlay(cards: tuple[SeenCard, ...], width: int, height: int, hint: str) -> _Fields:
    labels = place_labels(cards, width, height)
    return {"width": width, "height": height, "labels": labels, "hint": hint}


def _as_seen(track: Track) -> SeenCard:
    left, top, right, bottom = (round(edge * _OVERLAY_SIDE) for edge in track.index_box.edges)
    return SeenCard(track.card, 1, (left, top, right, bottom), rivals=track.rivals)


def _table_hint(tracks: list[Track], reading: Reading) -> str:
    """Say what would let the camera see better, if anything."""
    if "dark" in reading.problems:
        return "More light"
    if any(track.index_size < _SMALL_INDEX for track in tracks):
        return "Move the phone closer"
    return ""


def respond_to_frame(request: Request, templates: Environment) -> _Fields:
    """Give the region to send, or else the state for the next frame with any overlay and tap."""
    if request.photo_error:
        raise InputError(request.photo_error)
    watcher = _parse_watcher(request.form)
    plan = watcher.plan(*_parse_frame(request.form))
    if plan is None:
        return {"watcher": sent_text(watcher), "still": watcher.is_still}
    if request.reading is None:
        return {"region": plan.region.edges, "closely": int(plan.thorough)}
    if isinstance(watcher, HandWatcher):
        overlay, tap = _follow_hand(watcher, plan, request.reading, request.form)
    else:
        overlay, tap = _follow_table(watcher, plan, request.reading)
    html = templates.get_template("live/overlay.html").render(overlay)
    return {"watcher": sent_text(watcher), "html": html, "tap": tap}
