"""These helpers write saved games briefly. Player 0 deals, so player 1 is pone."""

import json

from scorer.match import Match
from scorer.record import Record, load_saved

NEXT_GAME = {"type": "next_game"}


def open_saved(saved):
    return Match(Record.from_json(load_saved(json.dumps(saved))))


def write_game(*events, players="AB", **setup):
    """Return a saved game. A string such as "K 9 go" stands for cards laid and goes."""
    saved_events = []
    for event in events:
        if isinstance(event, str):
            saved_events += [go() if word == "go" else lay(word) for word in event.split()]
        else:
            saved_events.append(event)
    head = {"format": "cribsnap-game", "version": 2, "players": list(players), "first_dealer": 0}
    return head | setup | {"events": saved_events}


def replay(*events, **setup):
    """Return the match that `write_game` describes."""
    return open_saved(write_game(*events, **setup))


def cut(card):
    return {"type": "cut", "card": card}


def lay(card, **fields):
    return {"type": "lay", "card": card, **fields}


def go(**fields):
    return {"type": "go", **fields}


def show(cards=None, **fields):
    return {"type": "show", "cards": cards.split() if cards else None, **fields}


def score(player, points, reason="direct", **fields):
    return {"type": "score", "player": player, "reason": reason, "points": points, **fields}


def correct(number, to):
    return {"type": "correct", "event": number, "to": to}


def front_pegs(match):
    return [side.front for side in match.game.board.sides]
