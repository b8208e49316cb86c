"""The review of a game, and discards by the score, fit a narrow phone."""

from dataclasses import replace

from benchmarks.games import HASTY, play_game
from scorer.events import Score
from scorer.seats import Seats

NARROW_PHONE = {"width": 320, "height": 568}
_, WHOLE_GAME = play_game([HASTY, HASTY], seed=1)


def open_record(open_phone, record):
    phone = open_phone("game", viewport=NARROW_PHONE)
    return phone.choose_file(record.to_text().encode(), "Open a saved game").settle()


def test_a_finished_game_is_reviewed(open_phone):
    phone = open_record(open_phone, replace(WHOLE_GAME, seats=Seats(("W" * 24, "Wilhelmina"))))
    phone.tap("Review").sees("Where it turned", "was better than").has_in_view(".chances")
    phone.check("review", may_scroll=True)
    phone.back().sees("wins!")


def test_discards_are_ranked_by_the_score(open_phone):
    near_the_end = replace(WHOLE_GAME, events=(Score(0, "direct", 112), Score(1, "direct", 111)))
    phone = open_record(open_phone, near_the_end).visit("discard?cards=5C-5D-AH-2S-3H-3D&dealer=0")
    phone.tap("At our score").sees("wins more often").check("discard-by-score", may_scroll=True)
