"""This benchmark times one tap early in a match, and the same tap late in a match.

Both are at the same point of the same game, with every card tapped, and go through a real server
on loopback. Run it as `python -m benchmarks.taps`. It exits with 1 if the late tap is much slower.
"""

import json
import random
import sys
import time
from statistics import median

from benchmarks.server import Server, running
from scorer import moves
from scorer.cards import DECK
from scorer.events import Cut, Go, NextGame, ShowCards
from scorer.match import Match
from scorer.record import Record
from scorer.rules import STANDARD
from scorer.seats import Seats

_LATE_GAME_NUMBER = 20
_TIMED_TAPS = 60
_MAX_SLOWDOWN = 3  # The late tap may take this many times as long as the early one.
_CARDS_IN_A_DEAL = 13


def _play_deal(match: Match, rng: random.Random) -> Match:
    """Return the match after a random deal, in which each player lays the first card that fits."""
    starter, *cards = rng.sample(DECK, _CARDS_IN_A_DEAL)
    hands, crib = [cards[:4], cards[4:8]], tuple(cards[8:])
    deal_number = match.game.deal.number
    match = match.after(Cut(starter))
    while match.game.board.winner is None and match.game.deal.number == deal_number:
        step, play = match.game.deal.step, match.game.deal.play
        if step.is_count:
            match = match.after(ShowCards(crib if step.name == "crib" else ()))
        elif card := next(filter(play.fits, hands[play.player()]), None):
            hands[play.player()].remove(card)
            match = match.after(*moves.events_for_card(match.game, card))
        else:
            match = match.after(Go())
    return match


def make_saved_match(game_number: int) -> str:
    """Return the text of a match that has reached the play of that game's second deal."""
    match = Match(Record(Seats(("North", "South")), STANDARD))
    rng = random.Random(0)
    while match.number < game_number:
        is_won = match.game.board.winner is not None
        match = match.after(NextGame()) if is_won else _play_deal(match, rng)
    match = _play_deal(match, random.Random(1))
    return match.after(Cut(DECK[0])).record.to_text()


def _time_tap(server: Server, saved_match: str) -> float:
    """Lay a five in a saved match, and return the milliseconds until the server has answered."""
    fields = {"do": "lay:5", "stored": json.dumps({"game": saved_match})}
    started = time.perf_counter()
    reply = server.tap("/game", fields)
    milliseconds = 1000 * (time.perf_counter() - started)
    if reply["refused"]:
        sys.exit(reply["refused"])
    return milliseconds


def main() -> int:
    early_match, late_match = make_saved_match(1), make_saved_match(_LATE_GAME_NUMBER)
    early_times, late_times = [], []
    with running() as server:
        for _ in range(_TIMED_TAPS):
            early_times.append(_time_tap(server, early_match))
            late_times.append(_time_tap(server, late_match))
    early_ms, late_ms = median(early_times), median(late_times)
    slowdown = late_ms / early_ms
    print(f"Game 1: {early_ms:.1f} ms.")
    print(f"Game {_LATE_GAME_NUMBER}: {late_ms:.1f} ms, {slowdown:.2f} times as much.")
    print(f"Its first tap after the server starts: {late_times[0]:.0f} ms.")
    print(f"That match holds {len(json.loads(late_match)['events'])} events.")
    return 1 if slowdown > _MAX_SLOWDOWN else 0


if __name__ == "__main__":
    sys.exit(main())
