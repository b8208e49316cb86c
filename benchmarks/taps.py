"""What a tap costs early and late in a match: python -m benchmarks.taps

Both are the same tap at the same point of the same game, with every card tapped, through a real
server on loopback. Exits 1 if the twentieth game's costs over three times the first's.
"""

import json
import random
import sys
import time
from statistics import median
from urllib.request import Request, urlopen

from benchmarks.server import running
from scorer import moves
from scorer.cards import DECK
from scorer.events import Cut, Go, NextGame, ShowCards
from scorer.match import Match
from scorer.record import Record
from scorer.rules import STANDARD
from scorer.seats import Seats
from webapp.page.game.session import Session

_GAMES, _ROUNDS, _MOST = 20, 60, 3


def _after_a_deal(match: Match, rng: random.Random) -> Match:
    starter, *cards = rng.sample(DECK, 13)
    hands, crib = [cards[:4], cards[4:8]], tuple(cards[8:])
    match, deal = match.after(Cut(starter)), match.game.deal.number
    while match.game.board.winner is None and match.game.deal.number == deal:
        step, play = match.game.deal.step, match.game.deal.play
        if step.is_count:
            match = match.after(ShowCards(crib if step.name == "crib" else ()))
        elif card := next(filter(play.fits, hands[play.player()]), None):
            hands[play.player()].remove(card)
            match = match.after(*moves.events_for_card(match.game, card))
        else:
            match = match.after(Go())
    return match


def _saved(games_before: int) -> str:
    match, rng = Match(Record(Seats(("North", "South")), STANDARD)), random.Random(0)
    while len(match.finished) < games_before:
        won = match.game.board.winner is not None
        match = match.after(NextGame()) if won else _after_a_deal(match, rng)
    match = _after_a_deal(match, random.Random(1))
    return Session(match.after(Cut(DECK[0]))).to_text()


def main() -> int:
    texts = _saved(0), _saved(_GAMES - 1)
    seconds: tuple[list[float], list[float]] = [], []
    with running() as server:
        for _ in range(_ROUNDS):
            for times, text in zip(seconds, texts, strict=True):
                fields = {"do": "lay:5", "stored-game": text}
                body = "".join(
                    f'--edge\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
                    for name, value in fields.items()
                )
                headers = {"X-Fragment": "1", "Content-Type": "multipart/form-data; boundary=edge"}
                url = f"http://127.0.0.1:{server.port}/game"
                began = time.perf_counter()
                with urlopen(Request(url, f"{body}--edge--\r\n".encode(), headers)) as reply:
                    refused = json.load(reply)["refused"]
                times.append(time.perf_counter() - began)
                if refused:
                    sys.exit(refused)
    first, last = (1000 * median(times) for times in seconds)
    print(
        f"Game 1: {first:.1f} ms. Game {_GAMES}: {last:.1f} ms, {last / first:.2f} times as much."
    )
    print(
        f"The first tap after the server starts, in game {_GAMES}: {1000 * seconds[1][0]:.0f} ms."
    )
    print(f"That match holds {len(json.loads(texts[1])['events'])} events.")
    return int(last > _MOST * first)


if __name__ == "__main__":
    sys.exit(main())
