"""Frames' readings as JSON text, which the script carries from one frame to the next."""

import json
import math
from collections.abc import Sequence
from typing import Any

from scorer import Card, parse_cards
from vision import Reading, SeenCard
from vision.reading import Pose
from vision.tracking.pooling import MAX_FRAMES, FrameReading
from webapp.counting.photos import PROBLEM_TEXT
from webapp.errors import InputError

_MAX_TEXT_LENGTH = 200_000


def _card_json(seen: SeenCard) -> dict[str, object]:
    points = seen.pose.centre, seen.pose.rectified_centre, seen.pose.axis
    pose = [[round(point.real, 1), round(point.imag, 1)] for point in points]
    return seen.to_json() | {"pose": pose}


def _frame_json(frame: FrameReading) -> dict[str, object]:
    return frame.reading.to_json() | {
        "time": frame.time,
        "cards": [_card_json(seen) for seen in frame.reading.cards],
        "maybe": [_card_json(seen) for seen in frame.reading.maybe],
    }


def frames_text(frames: Sequence[FrameReading]) -> str:
    return json.dumps([_frame_json(frame) for frame in frames])


def _finite(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError("not a number")
    return float(value)


def _parse_card(saved: dict[str, Any]) -> SeenCard:
    left, top, right, bottom = map(int, saved["box"])
    centre, rectified_centre, axis = (complex(_finite(x), _finite(y)) for x, y in saved["pose"])
    return SeenCard(
        card=Card.parse(saved["card"]),
        confidence=_finite(saved["confidence"]),
        box=(left, top, right, bottom),
        runners_up=tuple(parse_cards(saved["runners_up"])),
        rivals=tuple(parse_cards(saved["rivals"])),
        faint=bool(saved["faint"]),
        rank_hidden=bool(saved["rank_hidden"]),
        pose=Pose(centre, rectified_centre, axis or 1j),
    )


def _parse_frame(saved: dict[str, Any]) -> FrameReading:
    reading = Reading(
        cards=tuple(map(_parse_card, saved["cards"])),
        maybe=tuple(map(_parse_card, saved["maybe"])),
        starter=Card.parse(saved["starter"]) if saved["starter"] else None,
        sure=bool(saved["sure"]),
        width=max(1, int(saved["width"])),
        height=max(1, int(saved["height"])),
        problems=tuple(problem for problem in saved["problems"] if problem in PROBLEM_TEXT),
    )
    return FrameReading(_finite(saved["time"]), reading)


def parse_frames(text: str) -> list[FrameReading]:
    try:
        frames = json.loads(text[:_MAX_TEXT_LENGTH] or "[]")
        return [_parse_frame(saved) for saved in frames[-MAX_FRAMES:]]
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise InputError("What the camera saw was damaged on its way. Try again.") from error
