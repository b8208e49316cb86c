"""These tests give the tracker staged detections, so that they need no pixels."""

from dataclasses import replace

import pytest

from tests.support import seen
from vision.tracking.association import Look
from vision.tracking.track import Detection
from vision.tracking.tracker import GONE_SECONDS, LAID_SECONDS, MAX_LOOKS, Tracker

HEIGHT = 0.1
LEFT, RIGHT = 0.2 + 0.4j, 0.7 + 0.4j
TO_INDEX = -0.028 - 0.04j


def card_at(code, centre, **doubts):
    return Detection(seen(code, **doubts), centre, HEIGHT, centre + TO_INDEX, index_size=0.02)


class Table:
    """This feeds a tracker whole frames, and says in words how the table's state has changed."""

    def __init__(self, tracker=None):
        self.tracker, self.seconds = tracker or Tracker(), 0

    def look(self, *detections, changed=True, at_rest=True, free=True, after=0.4):
        self.seconds += after
        look = Look(
            self.seconds,
            detections,
            shows=lambda _: True,
            has_changed=lambda _: changed,
            is_at_rest=lambda _: at_rest,
            lie_free=lambda _: free,
            is_whole_frame=True,
        )
        before = {card.track_id: card for card in self.tracker.table}
        self.tracker.update(look)
        changes = (card for card in self.tracker.table if card != before.get(card.track_id))
        return [describe(card, is_new=card.track_id not in before) for card in changes]

    def stare(self, *detections, **how):
        """Look as often as the tracker may want to, at a picture that changes only at first."""
        looks = [self.look(*detections, changed=n == 0, **how) for n in range(MAX_LOOKS)]
        return [word for words in looks for word in words]


def describe(card, is_new):
    name = f"{card.card}?" if card.doubtful else str(card.card)
    if card.left is not None:
        return f"{name} left"
    return name if is_new else f"now {name}"


@pytest.fixture
def table():
    """Give a table on which the 4♣ lies."""
    table = Table()
    table.look(card_at("4C", LEFT))
    return table


def test_a_sure_card_at_rest_is_reported_at_once():
    assert Table().look(card_at("4C", LEFT)) == ["4C"]


def test_a_card_is_reported_once(table):
    assert table.stare(card_at("4C", LEFT)) == []


def test_a_card_on_its_way_is_reported_where_it_stops():
    table = Table()
    assert table.look(card_at("9H", LEFT), at_rest=False) == []
    assert table.look(card_at("9H", RIGHT), at_rest=False) == []
    assert table.look(card_at("9H", RIGHT)) == ["9H"]
    assert table.tracker.table[-1].place == RIGHT


def test_a_nudged_card_is_the_same_card(table):
    assert table.stare(card_at("4C", LEFT + 0.04)) == []


def test_a_card_stays_through_a_passing_arm(table):
    assert table.look() == []
    assert table.look(card_at("4C", LEFT), after=GONE_SECONDS / 2) == []


def test_a_bump_of_the_phone_leaves_places_as_they_were(table):
    bump = 0.08 + 0.02j
    table.look(card_at("4C", LEFT), card_at("9H", RIGHT))
    moved = [card_at("4C", LEFT + bump), card_at("9H", RIGHT + bump)]
    assert table.look(*moved, card_at("KD", 0.45 + 0.4j + bump)) == ["KD"]
    assert table.tracker.table[-1].place == pytest.approx(0.45 + 0.4j)


@pytest.mark.parametrize("misreading", [{"code": "4S"}, {"code": "4D", "rivals": "4S 4C"}])
def test_another_suit_in_the_same_place_is_never_a_new_card(table, misreading):
    news = table.stare(card_at(centre=LEFT, **misreading))
    assert [word for word in news if not word.startswith("now")] == []


def test_a_sure_new_reading_in_an_unchanged_place_is_a_doubt(table):
    assert table.look(card_at("AC", LEFT), changed=False) == []
    looks = [table.look(card_at(code, LEFT), changed=False) for code in ("4C", "AC", "4C")]
    assert looks[-1] == ["now 4C?"]


def test_a_doubtful_corner_on_a_cards_own_face_is_not_a_card(table):
    assert table.stare(card_at("4D", LEFT + 0.05, rivals="4S")) == []


def test_a_doubtful_corner_of_a_long_card_with_four_indices_is_not_a_card():
    def corner(code, to_index, **doubts):
        return Detection(seen(code, **doubts), LEFT, HEIGHT, LEFT + to_index, index_size=0.02)

    table = Table()
    table.look(corner("4C", -0.032 - 0.065j))
    assert table.stare(corner("4S", 0.032 - 0.065j, rivals="4C")) == []


@pytest.mark.parametrize(("confidence", "news"), [(0.5, []), (0.9, ["4D?"])])
def test_a_card_of_the_same_rank_close_by_must_be_read_fairly_well(table, confidence, news):
    detection = card_at("4D", LEFT + 0.12, rivals="4S")
    detection = replace(detection, seen=replace(detection.seen, confidence=confidence))
    assert table.stare(card_at("4C", LEFT), detection) == news


def test_a_card_laid_squarely_on_another_is_a_new_card(table):
    assert table.stare(card_at("9H", LEFT)) == ["9H"]


@pytest.mark.parametrize("offset", [0, 0.03])
def test_a_card_that_is_covered_before_its_second_look_is_still_laid(table, offset):
    assert table.look(card_at("9H", LEFT)) == []
    assert table.stare(card_at("KD", LEFT + offset)) == ["9H", "KD"]


def test_a_card_that_is_first_seen_under_a_finger_on_a_pile_is_a_new_card(table):
    table.look(card_at("2H", LEFT, rivals="4H 9H"))
    table.look(card_at("9H", LEFT), changed=False)
    assert "9H" in table.look(card_at("9H", LEFT), changed=False)


def test_a_card_that_is_glimpsed_on_its_way_and_taken_back_is_not_laid(table):
    table.look(card_at("4C", LEFT), card_at("9H", RIGHT), at_rest=False)
    assert table.stare(card_at("4C", LEFT)) == []


def test_a_covered_card_is_not_laid_again_when_it_is_uncovered(table):
    table.stare(card_at("9H", LEFT))
    table.look(card_at("9H", LEFT), after=2 * GONE_SECONDS)
    assert table.look(card_at("4C", LEFT), card_at("9H", RIGHT)) == []


def test_evidence_settles_a_doubt_before_the_card_is_reported():
    table = Table()
    assert table.look(card_at("6H", LEFT, rivals="9H")) == []
    assert table.look(card_at("9H", LEFT), changed=False) == ["9H"]


def test_a_doubt_that_lasts_is_reported_as_one():
    assert Table().stare(card_at("6H", LEFT, rivals="9H")) == ["6H?"]


def test_a_sure_card_does_not_overtake_one_in_doubt():
    table, doubtful = Table(), card_at("6H", LEFT, rivals="9H")
    table.look(doubtful)
    assert table.stare(doubtful, card_at("KD", RIGHT)) == ["6H?", "KD"]


def test_a_faint_mark_that_is_seen_once_is_not_a_card():
    table = Table()
    table.look(card_at("6H", LEFT, faint=True))
    assert table.stare() == []


def test_a_card_has_left_when_its_place_is_seen_empty(table):
    assert table.stare() == ["4C left"]
    assert table.look(card_at("4C", LEFT)) == ["4C"]


def test_a_card_under_a_hand_leaves_only_after_a_long_time(table):
    assert table.stare(free=False) == []
    assert table.look(free=False, after=GONE_SECONDS) == ["4C left"]


def test_a_card_that_has_left_is_reported_before_one_that_comes_soon_after(table):
    table.look()
    assert table.stare(card_at("KD", RIGHT)) == ["4C left", "KD"]


def test_a_card_that_is_taken_back_is_not_thought_to_be_under_the_next_one(table):
    table.look()
    assert table.stare(card_at("9H", LEFT + 0.03)) == ["4C left", "9H"]


def test_a_card_is_not_gone_because_the_one_laid_on_it_was_unread_at_first(table):
    table.look()
    assert table.look(card_at("9H", LEFT + 0.03), changed=False) == ["9H"]


def test_a_card_that_is_moved_starts_another_stay(table):
    assert table.stare(card_at("4C", RIGHT)) == ["4C left", "4C"]


def test_a_card_that_is_held_still_for_a_second_is_not_laid(table):
    for _ in range(3):
        assert table.look(card_at("4C", LEFT), card_at("9H", RIGHT), free=False) == []
    assert table.stare(card_at("4C", LEFT)) == []


def test_a_card_with_a_finger_on_it_is_laid_in_the_end():
    table = Table()
    table.look(card_at("9H", RIGHT), free=False)
    assert table.look(card_at("9H", RIGHT), free=False, after=LAID_SECONDS + 0.1) == ["9H"]


def test_a_new_tracker_catches_up_from_the_table_that_the_last_one_gave(table):
    table.look(card_at("4C", LEFT), card_at("9H", RIGHT))
    resumed = Table(Tracker.resuming(table.tracker.table))
    resumed.seconds = 60
    assert resumed.stare(card_at("9H", RIGHT), card_at("KD", 0.45 + 0.4j)) == ["4C left", "KD"]


def test_the_last_starter_is_not_thought_to_be_under_the_next_if_the_gathering_was_unseen(table):
    table.look(card_at("4C", LEFT), card_at("9H", RIGHT))
    resumed = Table(Tracker.resuming(table.tracker.table))
    resumed.seconds = 60
    assert set(resumed.stare(card_at("KD", LEFT + 0.01))) == {"4C left", "9H left", "KD"}
