"""Readings as text, which the script carries from one frame to the next and then to a tab."""

import json
import math
from collections.abc import Sequence
from typing import Any

from scorer import Card, parse_cards
from vision import Reading, SeenCard
from vision.pooling import MAX_FRAMES, FrameReading
from vision.reading import Pose
from webapp.counting.photos import PROBLEM_TEXT
from webapp.errors import InputError

_LONGEST = 200_000


def _seen_json(seen: SeenCard) -> dict[str, object]:
    points = seen.pose.centre, seen.pose.rectified_centre, seen.pose.axis
    return seen.to_json() | {"pose": [[round(p.real, 1), round(p.imag, 1)] for p in points]}


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError("not a number")
    return float(value)


def _seen(saved: dict[str, Any]) -> SeenCard:
    x0, y0, x1, y1 = map(int, saved["box"])
    at, middle, length = (complex(_number(x), _number(y)) for x, y in saved["pose"])
    return SeenCard(
        card=Card.parse(saved["card"]),
        confidence=_number(saved["confidence"]),
        box=(x0, y0, x1, y1),
        runners_up=tuple(parse_cards(saved["runners_up"])),
        rivals=tuple(parse_cards(saved["rivals"])),
        faint=bool(saved["faint"]),
        rank_hidden=bool(saved["rank_hidden"]),
        pose=Pose(at, middle, length or 1j),
    )


def _look(saved: dict[str, Any]) -> FrameReading:
    reading = Reading(
        cards=tuple(map(_seen, saved["cards"])),
        maybe=tuple(map(_seen, saved["maybe"])),
        starter=Card.parse(saved["starter"]) if saved["starter"] else None,
        sure=bool(saved["sure"]),
        width=max(1, int(saved["width"])),
        height=max(1, int(saved["height"])),
        problems=tuple(problem for problem in saved["problems"] if problem in PROBLEM_TEXT),
    )
    return FrameReading(_number(saved["time"]), reading)


def looks_text(looks: Sequence[FrameReading]) -> str:
    return json.dumps([
        look.reading.to_json() | {
            "time": look.time,
            "cards": [_seen_json(seen) for seen in look.reading.cards],
            "maybe": [_seen_json(seen) for seen in look.reading.maybe],
        }
        for look in looks
    ])  # fmt: skip


def parse_looks(text: str) -> list[FrameReading]:
    try:
        return [_look(saved) for saved in json.loads(text[:_LONGEST] or "[]")[-MAX_FRAMES:]]
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise InputError("What the camera saw was damaged on its way. Try again.") from error
