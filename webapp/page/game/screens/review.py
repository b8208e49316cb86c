"""What the review of a game shows."""

from dataclasses import dataclass, replace
from functools import lru_cache

from scorer.match import Match
from scorer.record import Record
from scorer.strategy.chances import has_chances
from scorer.strategy.review import Review, TurningPoint, replay_game, review_game
from webapp.page.card_entry.screens import BACK
from webapp.page.game import messages
from webapp.page.game.review_graph import draw_graph
from webapp.page.view import Button, View, only_if


@dataclass(frozen=True)
class Swing:
    """A swing is a turning point, told as the gain of the side that it favoured."""

    point: TurningPoint
    side: int
    before: str
    after: str


def is_reviewable(match: Match, game_number: int) -> bool:
    """Say whether a game can be reviewed. It must be over, so that no hint is given during it."""
    is_over = 0 < game_number <= match.number and match.results[game_number - 1].winner is not None
    return is_over and has_chances(match.record.rules, match.record.seats)


def review_button(match: Match, game_number: int, label: str = "Review") -> list[Button]:
    button = Button(messages.OpenReview(game_number), label)
    return only_if(is_reviewable(match, game_number), button)


@lru_cache(maxsize=4)
def _review(record: Record, game_number: int) -> Review:
    """Remember a review, which is slow to work out and is needed again with the next tap."""
    return review_game(replay_game(Match(record), game_number - 1))


def _swing(point: TurningPoint) -> Swing:
    if point.after > point.before:
        return Swing(point, 0, f"{point.before:.0%}", f"{point.after:.0%}")
    return Swing(point, 1, f"{1 - point.before:.0%}", f"{1 - point.after:.0%}")


def review_view(match: Match, game_number: int) -> View:
    review = _review(match.record, game_number)
    values = {
        "game_number": game_number,
        "names": match.record.seats.players,
        "scores": match.results[game_number - 1].scores,
        "review": review,
        "graph": draw_graph(review),
        "swings": [_swing(point) for point in review.turning_points],
    }
    buttons = {"back": [replace(BACK, style="back main")]}
    return View("game/review.html", (game_number,), buttons, values)
