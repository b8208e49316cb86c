"""What the Discard tab takes from the match on the board: what is dealt, and the score."""

from typing import NamedTuple

from scorer import CribbageError
from scorer.match import Match
from scorer.record import Record, load_saved
from scorer.rules import COUNTED_GAMES, GAMES, STANDARD
from scorer.strategy.chances import has_chances
from webapp.page.discard.model import STANDARD_DEAL, DealtCards


class Seat(NamedTuple):
    name: str
    needs: int  # holes


def deal_as_in_game(saved_game: str) -> DealtCards:
    """Deal as the match on the board does, or in the standard way where there is none."""
    try:
        record = Record.from_json(load_saved(saved_game))
    except CribbageError:
        return STANDARD_DEAL
    rules = GAMES[record.rules.game] if record.rules.game in COUNTED_GAMES else STANDARD
    return DealtCards.empty(rules, rules.dealt_to(len(record.seats.players)))


def seats_in_game(saved_game: str, dealer: bool) -> tuple[Seat, Seat] | None:
    """Return our seat and theirs, if a game of two-player six-card is waiting for its next cut."""
    try:
        game = Match(Record.from_json(load_saved(saved_game))).game
    except CribbageError:
        return None
    is_before_a_deal = game.board.winner is None and game.deal.step.name == "cut"
    if not (is_before_a_deal and has_chances(game.rules, game.seats)):
        return None
    seats = [Seat(side.name, side.points_to_win) for side in game.board.sides]
    ours = game.deal.dealer if dealer else 1 - game.deal.dealer
    return seats[ours], seats[1 - ours]


def score_to_121(seats: tuple[Seat, Seat]) -> tuple[int, int]:
    """Return the scores that leave the same holes to go in a full game, as advice takes them."""
    ours, theirs = seats
    return STANDARD.target - ours.needs, STANDARD.target - theirs.needs
