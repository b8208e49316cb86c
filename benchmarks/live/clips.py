"""Hand-held clips of the real photos, as tools/film.py makes them."""

import runpy
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from PIL import Image, ImageOps

from benchmarks.labelled import Labelled
from benchmarks.live.viewer import FRAME_SECONDS, Viewer
from vision.affine import Array

_SECONDS, _SHARP_FROM = 6, 1.2
_SINGLE_FRAMES_APART = 3


def _frames(shared: Path, photo: Path, like: Path | None = None) -> Iterator[Array]:
    """Only those that would be read. A clip has the shape of its first photo, which is `like`."""
    film = runpy.run_path(str(shared / "tools" / "film.py"))["frames"]
    film.__globals__["FRAMES_A_SECOND"] = 1 / FRAME_SECONDS
    still, first = (ImageOps.exif_transpose(Image.open(path)) for path in (photo, like or photo))
    size = (1280, 960) if first.width >= first.height else (960, 1280)
    yield from film(still.convert("RGB"), size, _SECONDS)


def one_hand(shared: Path, hand: Labelled) -> Counter[str]:
    frames, viewer = list(_frames(shared, hand.photo)), Viewer("/?camera=1")
    any(map(viewer.look, frames))
    asked, right = viewer.asks_about_cards, set(viewer.cards) == hand.cards
    silent = not asked and not set(viewer.cards) - viewer.doubted <= hand.cards
    tally = Counter(clips=1, right=right and not asked, asked=asked, silent=silent)
    tally.update(wrong_unasked=not (right or asked), doubted=bool(viewer.doubted))
    for frame in islice(frames, round(_SHARP_FROM / FRAME_SECONDS), None, _SINGLE_FRAMES_APART):
        single = Viewer("/")
        single.snap(frame)
        tally.update(frames=1, frames_asked=single.asks_about_cards)
        tally.update(frames_doubted=bool(single.doubted))
    return tally


def two_hands(shared: Path, first: Labelled, second: Labelled) -> Counter[str]:
    """The camera is started again as soon as a hand is counted, and so sees the swing between."""
    viewer, counts = Viewer("/?camera=1"), []
    for hand in (first, second):
        for frame in _frames(shared, hand.photo, first.photo):
            if viewer.look(frame):
                counts.append(set(viewer.cards))
                viewer.tap("live")
                if hand is second and counts[-1] == second.cards:
                    break
    only_first, only_second = first.cards - second.cards, second.cards - first.cards
    mixed = any(cards & only_first and cards & only_second for cards in counts)
    return Counter(clips=1, mixed=mixed, both=counts == [first.cards, second.cards])
