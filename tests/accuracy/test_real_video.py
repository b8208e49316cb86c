"""This test watches a real clip of one card, which a shadow crosses as the light turns dim."""

import cv2
import pytest

from tests.support import shared
from vision import CardReader
from vision.native.video import Video, watch_frames

VARIANTS = {
    "as filmed": lambda pictures: pictures,
    "backwards": lambda pictures: pictures[::-1],
    "turned": lambda pictures: [cv2.rotate(each, cv2.ROTATE_90_CLOCKWISE) for each in pictures],
    "smaller": lambda pictures: [cv2.resize(each, (360, 480)) for each in pictures],
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_still_card_under_a_moving_shadow_stays_one_card(variant):
    times, pictures = zip(*Video(shared("videos/still-4c.mp4")).frames(), strict=True)
    frames = zip(times, VARIANTS[variant](pictures), strict=True)
    cards = [card for _, table in watch_frames(frames, CardReader()) for card in table or ()]
    assert {(card.track_id, card.left) for card in cards} == {(cards[0].track_id, None)}
    assert str(cards[0].card) == str(cards[-1].card) == "4C"
