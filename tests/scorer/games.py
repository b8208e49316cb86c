"""Saved games, written briefly. Player 0 deals, so player 1 is pone."""

import json

from scorer.match import Match
from scorer.record import Record, load_saved


def opened(saved):
    return Match(Record.from_json(load_saved(json.dumps(saved))))


def replayed(*events, players="AB", **setup):
    """A text stands for the cards laid and the goes."""
    listed = []
    for event in events:
        moves = event.split() if isinstance(event, str) else []
        listed += [{"type": "go"} if m == "go" else {"type": "lay", "card": m} for m in moves]
        listed += [event] if isinstance(event, dict) else []
    head = {"format": "cribsnap-game", "version": 2, "players": list(players), "first_dealer": 0}
    return opened(head | setup | {"events": listed})


def cut(card):
    return {"type": "cut", "card": card}


def show(cards=None, **more):
    return {"type": "show", "cards": cards and cards.split(), **more}


def score(player, points, reason="direct", **more):
    return {"type": "score", "player": player, "reason": reason, "points": points, **more}


def correct(number, to):
    return {"type": "correct", "event": number, "to": to}


def fronts(match):
    return [side.front for side in match.game.board.sides]
