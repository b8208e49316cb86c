"""Answering one frame of the camera that referees a game.

The script sends a small grey thumbnail of each frame, with the watcher's state, since the host
keeps nothing. Most frames need no more. For one that is worth reading, the answer names a region,
and the script sends the same request again with a picture of that region. Any news then goes to
the Game tab as an ordinary message, `CameraNews`.
"""

import base64
import json
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from jinja2 import Environment

from vision import Reading, SeenCard
from vision.image.affine import Array
from vision.tracking.motion import THUMBNAIL_SIDE, MotionDetector
from vision.tracking.track import Track
from vision.tracking.watcher import TableWatcher
from webapp.errors import InputError
from webapp.page.dataclass_json import DAMAGE, from_json, to_json
from webapp.page.photo_labels import place_labels
from webapp.page.request import Request

_OVERLAY_SIDE = 1000  # The overlay's long side, in its own units.
_SMALL_INDEX = 0.014  # An index that is this share of the frame's long side is hard to read.


def _parse_image(text: str, width: int, kind: type[np.generic]) -> Array:
    image = np.frombuffer(base64.b64decode(text), kind).reshape(-1, width)
    if max(image.shape) != THUMBNAIL_SIDE or min(image.shape) < THUMBNAIL_SIDE // 4:
        raise ValueError("It is not the size of a thumbnail.")
    return image


def _watcher_text(watcher: TableWatcher) -> str:
    detector = watcher.detector
    assert detector is not None
    images = [
        base64.b64encode(image.tobytes()).decode()
        for image in (detector.previous, detector.reference)
    ]
    saved = {
        "watcher": to_json(replace(watcher, detector=None)),
        "images": images,
        "width": detector.previous.shape[1],
        "times": [detector.changed_since, detector.at_rest_since],
    }
    return json.dumps(saved)


def _parse_watcher(text: str) -> TableWatcher:
    if not text:
        return TableWatcher()
    saved = json.loads(text)
    previous, reference = (_parse_image(each, saved["width"], np.int8) for each in saved["images"])
    changed_since, at_rest_since = from_json(list[float | None], saved["times"])
    watcher: TableWatcher = from_json(TableWatcher, saved["watcher"])
    watcher.detector = MotionDetector(previous, reference, changed_since, at_rest_since)
    return watcher


def _parse(form: Mapping[str, str]) -> tuple[TableWatcher, Array, float]:
    try:
        thumbnail = _parse_image(form["thumbnail"], int(form["thumbnail_width"]), np.uint8)
        return _parse_watcher(form.get("watcher", "")), thumbnail, int(form["time"]) / 1000
    except DAMAGE as error:
        raise InputError("What the camera saw was damaged on its way. Try again.") from error


def _as_seen(track: Track) -> SeenCard:
    left, top, right, bottom = (round(edge * _OVERLAY_SIDE) for edge in track.index_box.edges)
    return SeenCard(track.card, 1, (left, top, right, bottom), rivals=track.rivals)


def _hint(tracks: list[Track], reading: Reading) -> str:
    """Say what would let the camera see better, if anything."""
    if "dark" in reading.problems:
        return "More light"
    if any(track.index_size < _SMALL_INDEX for track in tracks):
        return "Move the phone closer"
    return ""


def _overlay(watcher: TableWatcher, reading: Reading, templates: Environment) -> str:
    tracks = [t for t in watcher.tracker.tracks if t.reported and t.missing_since is None]
    width, height = (round(side * _OVERLAY_SIDE) for side in watcher.frame.edges[2:])
    labels = place_labels([_as_seen(track) for track in tracks], width, height)
    template = templates.get_template("live/overlay.html")
    return template.render(width=width, height=height, labels=labels, hint=_hint(tracks, reading))


def respond_to_referee_frame(request: Request, templates: Environment) -> dict[str, object]:
    """Give the region to send, or else the state for the next frame with any overlay and news."""
    if request.photo_error:
        raise InputError(request.photo_error)
    watcher, thumbnail, seconds = _parse(request.form)
    plan = watcher.plan(thumbnail, seconds)
    if plan is None:
        is_still = not watcher.has_unsettled_change and not watcher.tracker.missing
        return {"watcher": _watcher_text(watcher), "still": is_still}
    if request.reading is None:
        return {"region": plan.region.edges, "closely": int(plan.thorough)}
    news = watcher.update(plan, request.reading)
    return {
        "watcher": _watcher_text(watcher),
        "html": _overlay(watcher, request.reading, templates),
        "news": json.dumps(to_json(news)) if news else None,
    }
