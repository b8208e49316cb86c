"""This test watches a real film, in which one card lies still under a moving shadow."""

from tests.support import shared
from vision import CardReader
from vision.native.video import Video, watch_frames
from vision.tracking.news import Laid


def test_a_still_card_under_a_moving_shadow_stays_one_card():
    frames = Video(shared("videos/still-4c.mp4")).frames()
    news = [item for _, items in watch_frames(frames, CardReader()) for item in items]
    assert [str(item.card.card) for item in news if isinstance(item, Laid)] == ["4C"]
