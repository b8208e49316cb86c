"""The log records what each event did, and puts that into words."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from scorer.board import PegMove
from scorer.cards import AnyCard, labels
from scorer.events import Correction, Cut, Event, Go, Lay, Misdeal, NextDeal, Score, Skip
from scorer.muggins import Verdict
from scorer.play import Peg
from scorer.rules import RENEGE_PENALTY
from scorer.seats import Seats
from scorer.show import Show
from scorer.suits import Suits

if TYPE_CHECKING:
    from scorer.game import Game

_REASON_PHRASES = {
    "heels": " for his heels",
    "play": " in the play",
    "hand": " for the hand",
    "crib": " for the crib",
    "direct": "",
}


@dataclass
class LogEntry:
    """An entry records what one event did. `Game` fills it in as it replays the event.

    `event` is as last corrected, and `player` is the one whose score or step it is.
    """

    number: int
    event: Event
    deal: int
    dealer: int
    player: int
    reason: str = "direct"
    true_points: int | None = None  # This is None where there was nothing to score.
    peg: Peg | None = None
    show: Show | None = None
    verdict: Verdict | None = None
    moves: list[PegMove] = field(default_factory=list)  # The player's is first, a caller's second.
    starter: AnyCard | None = None  # This is what was known of the starter before this event.
    laid: tuple[AnyCard, ...] = ()  # These cards of the hand were laid in the play.
    suits: Suits | None = None  # An answer about suits is dropped once a correction outdates it.
    second_nobs: bool = False  # The answer gave it nobs, which an earlier count of the deal has.
    go: "LogEntry | None" = None  # A correction implies this go, which has no event of its own.
    go_was_possible: bool = False  # A go in place of this card would have passed the turn on.
    reneged_at: int | None = None  # The player said go at this count, though this card fitted.
    replaced: int | None = None  # This event took back so many points.
    kept: int = 0  # This misdeal left so many points that were pegged by hand.
    question: Literal["suits", "caller"] | None = None  # The pegs may be off until it is answered.
    corrected: bool = False
    won: bool = False
    void_reason: str = ""  # This says why the event no longer counts, if it does not.


def scorer_name(entry: LogEntry, seats: Seats) -> str:
    """Return the name of whoever scored, which may be a whole side."""
    if is_for_whole_side(entry, seats):
        return seats.sides[seats.side_of(entry.player)]
    return seats.players[entry.player]


def is_for_whole_side(entry: LogEntry, seats: Seats) -> bool:
    """Return whether a score is a side's, with no word of which partner made it.

    That is so of points pegged by hand, and of a plain number in the play that is recorded under
    the side's first player.
    """
    if isinstance(entry.event, Score) and entry.reason == "play":
        return entry.player == seats.side_of(entry.player)
    return entry.reason == "direct"


def head_start_text(game: "Game") -> str:
    """Return a sentence on the points pegged before the first deal, or "" if there are none."""
    if not game.rules.head_start:
        return ""
    return f"{game.seats.players[game.first_pone]} pegs {game.rules.head_start} for last."


def renege_text(entry: LogEntry, seats: Seats) -> str:
    """Return a notice if the card shows that its player said go wrongly, or else ""."""
    if entry.reneged_at is None:
        return ""
    return (
        f"A renege: {seats.players[entry.player]} held this card back at {entry.reneged_at}. "
        f"You may peg a penalty of {RENEGE_PENALTY}."
    )


def pegged_text(entry: LogEntry, seats: Seats, *, with_reason: bool = True) -> str:
    """Return what a score put on the board, to follow a name, such as "pegs 8 for the hand".

    Without `with_reason` it does not say which step of the deal the points were for. It still
    names a go, since no card shows what that point was for.
    """
    verdict = entry.verdict
    has_partner = not seats.is_single_player(seats.side_of(entry.player))
    verb = "peg" if has_partner and is_for_whole_side(entry, seats) else "pegs"
    points = verdict.player_points if verdict else entry.true_points
    text = f"{verb} {points}"
    if isinstance(entry.event, Go):
        text += " for the go"
    elif with_reason:
        text += _REASON_PHRASES[entry.reason]
    if verdict and verdict.verdict != "correct":
        text += f" (claimed {verdict.claimed}, true {verdict.true})"
        cause = "muggins" if verdict.verdict == "under" else "the excess"
        for move in entry.moves[1:]:
            text += f"; {verdict.opponent_points} to {seats.sides[move.side]} for {cause}"
    if entry.replaced is not None:
        text += f", replacing the {entry.replaced} pegged before"
    return text


def is_worth_a_line(entry: LogEntry) -> bool:
    """Return False for a correction, which shows in what it corrects, and for an empty step."""
    match entry.event:
        case Correction():
            return False
        case Go(implied=True):
            return entry.peg is not None
        case Skip():
            return entry.reason != "play"
    return True


def entry_text(entry: LogEntry, seats: Seats) -> str:
    """Return an entry's line in the log, in whole sentences."""
    if entry.void_reason and isinstance(entry.event, Go) and not entry.moves:
        return f"A go is not counted: {entry.void_reason}."
    if entry.void_reason and not entry.moves and entry.true_points is None:
        return f"{_describe_unplayed(entry, seats)}Not counted: {entry.void_reason}."
    sentences = [f"{_describe_event(entry, seats)}."]
    if entry.reneged_at is not None:
        sentences.append(renege_text(entry, seats))
    if entry.go:
        sentences.append(entry_text(entry.go, seats))
    if entry.second_nobs:
        sentences.append("His nobs is not counted: another hand of this deal has it.")
    if entry.question == "suits":
        sentences.append("The suits could still add to it.")
    if entry.question == "caller":
        sentences.append("Who called the error has still to be said.")
    if entry.void_reason:
        sentences.append(f"Not counted: {entry.void_reason}.")
    elif entry.won:
        sentences.append(f"Game to {seats.sides[entry.moves[-1].side]}.")
    return " ".join(sentences)


def _describe_unplayed(entry: LogEntry, seats: Seats) -> str:
    """Say what was entered for an event that was never carried out, with a space to follow."""
    match entry.event:
        case Score(player=player, points=points, reason=reason):
            return f"{seats.players[player]} had {points}{_REASON_PHRASES[reason]}. "
        case Lay(card=card) | Cut(card=card):
            return f"The card was {card.label}. "
    return ""


def _describe_event(entry: LogEntry, seats: Seats) -> str:
    """Say what happened, without the closing full stop."""
    event = entry.event
    name = scorer_name(entry, seats)
    pegged = pegged_text(entry, seats)
    match event:
        case Cut() if entry.true_points:
            return f"The starter is {event.card.label}. {name} {pegged}"
        case Cut():
            return f"The starter is {event.card.label}"
        case Lay() if entry.peg:
            laid = f"{name} lays {event.card.label} for a count of {entry.peg.count}"
            return f"{laid}, and {pegged}" if entry.true_points or entry.verdict else laid
        case Go() if entry.true_points is None:
            return f"{name} says go"
        case Skip() if entry.reason in ("hand", "crib"):
            return f"{name}'s {entry.reason} is skipped"
        case Skip():
            return "The starter is not named" if entry.reason == "heels" else "The play is over"
        case Score(reason="heels", points=0):
            return "His heels is on the board already"
        case Misdeal():
            effect = _describe_misdeal(entry)
            return f"A misdeal: {effect}, and {seats.players[entry.player]} deals again"
        case NextDeal():
            return f"The deal passes to {seats.players[entry.player]}"
        case Correction():
            effect = "corrected" if event.replacement else "taken off"
            return f"Event {event.number + 1} is {effect}"
    if entry.show:
        return f"{name} {pegged}: {labels(entry.show.hand)} with {entry.show.starter.label}"
    return f"{name} {pegged}"


def _describe_misdeal(entry: LogEntry) -> str:
    """Say what a misdeal did to the points of its deal."""
    if entry.replaced and entry.kept:
        return "its points come off, except those pegged by hand"
    if entry.kept:
        return "the points pegged by hand stay"
    return "its points come off" if entry.replaced else "nothing was pegged in it"
