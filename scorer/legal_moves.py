"""This module says what players may do next: which cards, numbers, claims and corrections.

A correction can affect everything after it, so the only sure test of one is to replay the game
with it. `why_not` does that.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import cache

from scorer import moves
from scorer.cards import Rank, Suit
from scorer.errors import CallerNeededError, CribbageError, EventError, GameError, OtherCardsError
from scorer.events import Correction, Cut, Event, Go, Lay, Score, ShowCards, Skip
from scorer.game import Game
from scorer.log import LogEntry
from scorer.match import Match
from scorer.rules import HEELS_POINTS, NINETEEN, Rules

_COUNTS = ("hand", "crib")


class CorrectionKind(StrEnum):
    """Each kind is one way in which the players can dispute or put right an entry of the log."""

    CLAIM = "claim"  # They say what was claimed for a score that came from cards.
    TRUE_NUMBER = "true-number"  # They say what a plain number should have been.
    CHECK_HAND = "check-hand"  # They give its cards, to be counted as a hand.
    CHECK_CRIB = "check-crib"
    CHECK_PLAY = "check-play"
    NUMBER = "number"  # They put the number right, with no penalty.
    CARD = "card"  # They name another card for one that was cut or laid.
    # These need nothing more to be said: see `complete_correction`.
    MISSED_GO = "missed-go"
    NO_GO = "no-go"
    REALLY_NINETEEN = "really-19"
    REMOVE = "remove"


def playable_ranks(game: Game) -> list[Rank]:
    """Return the ranks of which the pack still has a card. One that does not fit implies a go."""
    face_up = Counter(laid.card.rank for laid in game.deal.play.laid)
    if game.deal.starter:
        face_up[game.deal.starter.rank] += 1
    return [rank for rank in Rank if face_up[rank] < len(Suit)]


def may_change_side(entry: LogEntry) -> bool:
    """Return whether the order of the deal leaves it open whose score this is."""
    return isinstance(entry.event, Score) and entry.reason in ("play", "direct")


def correction_kinds(entry: LogEntry) -> list[CorrectionKind]:
    """Return the corrections that make sense for an entry, whatever came after it."""
    if entry.void_reason:
        return []
    kinds: list[CorrectionKind] = []
    match entry.event:
        case Cut() | Skip() if entry.reason == "heels":
            kinds = [CorrectionKind.CARD]
        case Lay(goes_before=goes_before):
            kinds = [CorrectionKind.CLAIM, CorrectionKind.CARD]
            if entry.go_was_possible:
                kinds.append(CorrectionKind.MISSED_GO)
            if goes_before:
                kinds.append(CorrectionKind.NO_GO)
        case Go(implied=implied):
            kinds = [CorrectionKind.CLAIM] if entry.peg else []
            if not implied:  # An implied go comes off by itself, once the next card fits.
                kinds.append(CorrectionKind.REMOVE)
        case Skip() if entry.reason in _COUNTS:
            kinds = [*_checks(entry), CorrectionKind.NUMBER]
        case ShowCards():
            kinds = [CorrectionKind.CLAIM, *_checks(entry), CorrectionKind.NUMBER]
        case Score(reason="heels"):
            kinds = [CorrectionKind.NUMBER, CorrectionKind.REMOVE]
        case Score():
            dispute = CorrectionKind.CLAIM if entry.show else CorrectionKind.TRUE_NUMBER
            kinds = [dispute, *_checks(entry), CorrectionKind.NUMBER]
            if entry.reason not in _COUNTS:  # Without a count, the deal could not have moved on.
                kinds.append(CorrectionKind.REMOVE)
    if entry.verdict and entry.verdict.nineteen:
        kinds.append(CorrectionKind.REALLY_NINETEEN)
    return kinds


def _checks(entry: LogEntry) -> list[CorrectionKind]:
    """Return the ways to check a score against cards. One pegged by hand could be for anything."""
    checks = {
        "hand": CorrectionKind.CHECK_HAND,
        "crib": CorrectionKind.CHECK_CRIB,
        "play": CorrectionKind.CHECK_PLAY,
    }
    return [kind for reason, kind in checks.items() if entry.reason in (reason, "direct")]


def dispute_kind(entry: LogEntry) -> CorrectionKind | None:
    """Return the correction by which an opponent calls muggins on an entry, if there is one."""
    disputes = (CorrectionKind.CLAIM, CorrectionKind.TRUE_NUMBER)
    return next((kind for kind in correction_kinds(entry) if kind in disputes), None)


def complete_correction(game: Game, entry: LogEntry, kind: CorrectionKind) -> Correction | None:
    """Return the correction of this kind, or None if the players have more to say first."""
    match kind, entry.event:
        case CorrectionKind.MISSED_GO, Lay() as lay:
            return Correction(entry.number, replace(lay, goes_before=lay.goes_before + 1))
        case CorrectionKind.NO_GO, Lay() as lay:
            return Correction(entry.number, replace(lay, goes_before=0))
        case CorrectionKind.REALLY_NINETEEN, _:
            return Correction(entry.number, moves.with_claim(game, entry, NINETEEN, literal=True))
        case CorrectionKind.REMOVE, _:
            return Correction(entry.number, None)
    return None


def legal_corrections(match: Match, entry: LogEntry) -> list[CorrectionKind]:
    """Return an entry's corrections, without any that is already known not to fit."""
    legal = []
    for kind in correction_kinds(entry):
        correction = complete_correction(match.game, entry, kind)
        if correction is None or is_legal(match, correction):
            legal.append(kind)
    return legal


def preview(match: Match, event: Event) -> Match:
    """Return the match after an event, supposing that the players answer whatever it needs.

    It raises CribbageError if no answer would let the event happen.
    """
    try:
        return match.after(event)
    except EventError as error:
        if isinstance(error.cause, OtherCardsError):
            return preview(match, moves.with_cards_vouched_for(event))
        if isinstance(error.cause, CallerNeededError):
            return _preview_with_any_caller(match, event)
        if isinstance(event, Correction) and error.number != event.number:
            raise GameError("That does not fit what came after it. Undo back to it.") from error
        raise error.cause from error


def _preview_with_any_caller(match: Match, event: Event) -> Match:
    """Try the first two sides as the caller. One at most is the player's own, which cannot call."""
    try:
        return match.after(moves.with_caller(event, 0))
    except EventError:
        return match.after(moves.with_caller(event, 1))


def _require_possible_points(rules: Rules, event: Event) -> None:
    """Refuse a plain number that no cards could score."""
    score = moves.stated_event(event)
    if not isinstance(score, Score):
        return
    if score.reason in _COUNTS:
        rules.require_possible_show(score.points, score.reason == "crib")
    # A 0 says that his heels is on the board already.
    if score.reason == "heels" and score.points not in (0, HEELS_POINTS):
        raise GameError(f"His heels scores {HEELS_POINTS}, not {score.points}.")


def why_not(match: Match, event: Event) -> str:
    """Return a sentence on why an event cannot be added to the match, or "" if it can."""
    try:
        _require_possible_points(match.record.rules, event)
        preview(match, event)
    except CribbageError as error:
        return str(error)
    return ""


def is_legal(match: Match, event: Event) -> bool:
    return not why_not(match, event)


def number_check(match: Match, event_for: Callable[[int], Event]) -> Callable[[int], bool]:
    """Return a quick `is_legal` for events that differ only in a number, as a pad's keys do.

    A number changes what follows it only by moving the win. In a game that nobody has won, that
    can void later events and never bring any back, so one replay answers for every number.
    """

    @cache
    def is_zero_legal() -> bool:
        return is_legal(match, event_for(0))

    def is_number_legal(number: int) -> bool:
        event = event_for(number)
        if match.game.board.winner is not None:
            return is_legal(match, event)
        try:
            _require_possible_points(match.record.rules, event)
        except GameError:
            return False
        return is_zero_legal()

    return is_number_legal
