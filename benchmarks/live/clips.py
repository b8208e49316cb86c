"""These trials show the live camera real photos, as simulated hand-held clips.

The clips are made by tools/film.py, which is in the folder of outside data.
"""

import runpy
from collections import Counter
from pathlib import Path

from PIL import Image, ImageOps

from benchmarks.labelled import Labelled
from benchmarks.live.viewer import FRAME_SECONDS, Viewer
from vision.image.affine import Array

_CLIP_SECONDS = 6
_FIRST_SHARP_FRAME = round(1.2 / FRAME_SECONDS)  # A clip starts with the camera swinging in.
_FRAMES_BETWEEN_PHOTOS = 3
_LANDSCAPE, _PORTRAIT = (1280, 960), (960, 1280)


def _open_upright(photo: Path) -> Image.Image:
    return ImageOps.exif_transpose(Image.open(photo)).convert("RGB")


def _frame_size(photo: Path) -> tuple[int, int]:
    picture = _open_upright(photo)
    return _LANDSCAPE if picture.width >= picture.height else _PORTRAIT


def _film(shared: Path, photo: Path, size: tuple[int, int]) -> list[Array]:
    """Return those frames of a photo's clip that the page would have time to read."""
    make_frames = runpy.run_path(str(shared / "tools" / "film.py"))["frames"]
    make_frames.__globals__["FRAMES_A_SECOND"] = 1 / FRAME_SECONDS
    return list(make_frames(_open_upright(photo), size, _CLIP_SECONDS))


def try_one_hand(shared: Path, hand: Labelled) -> Counter[str]:
    """Grade the live camera's count of a hand, and to compare, some frames sent as photos."""
    frames = _film(shared, hand.photo, _frame_size(hand.photo))
    viewer = Viewer("/?camera=1")
    for frame in frames:
        if viewer.send_frame(frame):
            break
    asked = viewer.asks_about_cards
    right = set(viewer.counted_cards) == hand.cards
    certain_cards = set(viewer.counted_cards) - viewer.doubtful_cards
    tally = Counter(
        clips=1,
        right=right and not asked,
        asked=asked,
        silent=not asked and not certain_cards <= hand.cards,
        wrong_unasked=not (right or asked),
        doubted=bool(viewer.doubtful_cards),
    )
    for frame in frames[_FIRST_SHARP_FRAME::_FRAMES_BETWEEN_PHOTOS]:
        single = Viewer("/")
        single.send_photo(frame)
        tally.update(
            frames=1,
            frames_asked=single.asks_about_cards,
            frames_doubted=bool(single.doubtful_cards),
        )
    return tally


def _restart_camera(viewer: Viewer) -> None:
    if not viewer.offers("open-camera"):  # The count has a question, which is left unanswered.
        viewer.tap("back")
    viewer.tap("open-camera")


def try_two_hands(shared: Path, first: Labelled, second: Labelled) -> Counter[str]:
    """Grade the counts of two hands in turn, and say whether any count mixed their cards.

    The camera is started again as soon as a hand is counted, so it sees the swing between them.
    """
    viewer, size = Viewer("/?camera=1"), _frame_size(first.photo)
    counts = []
    for hand in (first, second):
        for frame in _film(shared, hand.photo, size):
            if viewer.send_frame(frame):
                counts.append(set(viewer.counted_cards))
                _restart_camera(viewer)
                if hand is second and counts[-1] == second.cards:
                    break
    only_first, only_second = first.cards - second.cards, second.cards - first.cards
    mixed = any(cards & only_first and cards & only_second for cards in counts)
    return Counter(clips=1, mixed=mixed, both=counts == [first.cards, second.cards])
