"""What each event did, and the line that tells it."""

from dataclasses import dataclass, field
from typing import Literal

from scorer.board import PegMove
from scorer.cards import AnyCard, labels
from scorer.events import Correction, Cut, Event, Go, Lay, Misdeal, NextDeal, Score, Skip
from scorer.muggins import Verdict
from scorer.play import Peg
from scorer.rules import RENEGE_PENALTY
from scorer.seats import Seats
from scorer.show import Show
from scorer.suits import Suits

_FOR = {
    "heels": " for his heels",
    "play": " in the play",
    "hand": " for the hand",
    "crib": " for the crib",
    "direct": "",
}


@dataclass
class LogEntry:
    """`event` is as last corrected, and `player` the one whose score or step it is."""

    number: int
    event: Event
    deal: int
    dealer: int
    player: int
    reason: str = "direct"
    true_points: int | None = None  # None where there was nothing to score
    peg: Peg | None = None
    show: Show | None = None
    verdict: Verdict | None = None
    moves: list[PegMove] = field(default_factory=list)  # the player's own, and then a caller's
    starter: AnyCard | None = None  # as far as it was known before this event
    laid: tuple[AnyCard, ...] = ()  # those of this hand that the play gave
    suits: Suits | None = None  # the answer about suits, unless a correction has outdated it
    go_was_possible: bool = False  # in place of this card, passing the turn on
    reneged_at: int | None = None
    replaced: int | None = None  # the points that this took back
    question: Literal["suits", "caller"] | None = None  # until it is answered, the pegs may be off
    corrected: bool = False
    won: bool = False
    void_reason: str = ""  # why it no longer counts


def scorer_name(entry: LogEntry, seats: Seats) -> str:
    if entry.reason == "direct":
        return seats.sides[seats.side_of(entry.player)]
    return seats.players[entry.player]


def renege_text(entry: LogEntry, seats: Seats) -> str:
    if entry.reneged_at is None:
        return ""
    return (
        f"A renege: {seats.players[entry.player]} held this card back at {entry.reneged_at}. "
        f"You may peg a penalty of {RENEGE_PENALTY}."
    )


def pegged_text(entry: LogEntry, seats: Seats) -> str:
    """What a score put on the board, to follow the player's name: "pegs 8 for the hand"."""
    verdict = entry.verdict
    reason = " for the go" if isinstance(entry.event, Go) else _FOR[entry.reason]
    together = entry.reason == "direct" and not seats.is_single_player(seats.side_of(entry.player))
    points = verdict.player_points if verdict else entry.true_points
    text = f"{'peg' if together else 'pegs'} {points}{reason}"
    if verdict and verdict.verdict != "correct":
        text += f" (claimed {verdict.claimed}, true {verdict.true})"
        why = "muggins" if verdict.verdict == "under" else "the excess"
        for move in entry.moves[1:]:
            text += f"; {verdict.opponent_points} to {seats.sides[move.side]} for {why}"
    if entry.replaced is not None:
        text += f", replacing the {entry.replaced} pegged before"
    return text


def _what_happened(entry: LogEntry, seats: Seats) -> str:
    name, event = scorer_name(entry, seats), entry.event
    pegs = pegged_text(entry, seats)
    match event:
        case Cut():
            return f"The starter is {event.card.label}" + f". {name} {pegs}" * bool(
                entry.true_points
            )
        case Lay() if entry.peg:
            scored = f", and {pegs}" if entry.true_points or entry.verdict else ""
            return f"{name} lays {event.card.label} for a count of {entry.peg.count}{scored}"
        case Go() if entry.true_points is None:
            return f"{name} says go"
        case Skip() if entry.reason in ("hand", "crib"):
            return f"{name}'s {entry.reason} is skipped"
        case Skip():
            return "The starter is not named" if entry.reason == "heels" else "The play is over"
        case Score(reason="heels", points=0):
            return "His heels is on the board already"
        case Misdeal():
            off = "its points come off" if entry.replaced else "nothing was pegged in it"
            return f"A misdeal: {off}, and {seats.players[entry.player]} deals again"
        case NextDeal():
            return f"The deal passes to {seats.players[entry.player]}"
        case Correction():
            return (
                f"Event {event.number + 1} is {'corrected' if event.replacement else 'taken off'}"
            )
    cards = f": {labels(entry.show.hand)} with {entry.show.starter.label}" if entry.show else ""
    return f"{name} {pegs}{cards}"


def entry_text(entry: LogEntry, seats: Seats) -> str:
    if entry.void_reason and not entry.moves and entry.true_points is None:
        return f"Not counted: {entry.void_reason}."
    sentences = [f"{_what_happened(entry, seats)}.", renege_text(entry, seats)]
    if entry.question == "suits":
        sentences.append("Provisional: suits could add to it.")
    if entry.question == "caller":
        sentences.append("Provisional: nobody is named as calling the error.")
    if entry.void_reason:
        sentences.append(f"Not counted: {entry.void_reason}.")
    elif entry.won:
        sentences.append(f"Game to {seats.sides[entry.moves[-1].side]}.")
    return " ".join(filter(None, sentences))
