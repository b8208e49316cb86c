"""The values that the Game tab's templates show, worked out from the session."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup, escape

from scorer import moves
from scorer.call import play_call
from scorer.cards import Rank, RankOnly, parse_any_cards
from scorer.events import Correction, Go, Lay, Skip
from scorer.game import Game
from scorer.log import LogEntry, entry_text, pegged_text, renege_text, scorer_name
from scorer.muggins import suggest_missed_combination
from scorer.play import LaidCard
from scorer.rules import Rules
from scorer.seats import Seats
from webapp.page.game.asking import question_about
from webapp.page.game.following import unlaid
from webapp.page.game.score_taps import choices_for
from webapp.page.game.session import Session
from webapp.page.game.taps import can_undo
from webapp.page.game.track import Track

_SIDE_KEYS = 12  # shared between the sides, each one's last being for any other number


def name_isolator(seats: Seats) -> Callable[[object], Markup]:
    """Escapes a text, and keeps a name in another script from reordering the words round it."""
    names = sorted((name for name in seats.players if not name.isascii()), key=len, reverse=True)
    pattern = re.compile(f"({'|'.join(map(re.escape, names)) or '(?!)'})")

    def isolated(text: object) -> Markup:
        pieces = enumerate(pattern.split(str(text)))
        return Markup().join(
            Markup("<bdi>{}</bdi>").format(p) if n % 2 else escape(p) for n, p in pieces
        )

    return isolated


@dataclass(frozen=True)
class News:
    """What the last tap did. `claimable` is the event in the play that a claim would be about."""

    call: str = ""
    text: str = ""
    renege: str = ""
    claimable: int | None = None
    claim_button: str = ""
    is_correction: bool = False


def _news(game: Game) -> News:
    entries = list(game.entries.values())
    if not entries:
        pone, points = game.seats.players[game.first_pone], game.rules.head_start
        return News(text=f"{pone} pegs {points} for last." if points else "")
    last = entries[-1]
    if isinstance(last.event, Correction):
        last = game.entries[last.event.number]
    if not isinstance(last.event, Lay | Go) or last.void_reason:
        return News(text=entry_text(last, game.seats))
    told = [last]
    before = game.entries.get(last.number - 1)
    if before and isinstance(before.event, Go) and before.event.implied and before.peg:
        told.insert(0, before)
    scored = [entry for entry in told if entry.true_points or entry.verdict]
    text = " ".join(f"{scorer_name(e, game.seats)} {pegged_text(e, game.seats)}." for e in scored)
    text = text.replace(" in the play", "")
    laid = last.peg if isinstance(last.event, Lay) else None
    return News(
        call=play_call(laid.count, laid.combinations) if laid else "",
        text=text or ("" if laid else entry_text(last, game.seats)),
        renege=renege_text(last, game.seats),
        claimable=last.number,
        claim_button=f"Claim on the {laid.cards[-1].label if laid else 'go'}",
        is_correction=isinstance(entries[-1].event, Correction),
    )


def _pile(game: Game) -> list[LaidCard]:
    """The cards of this count or, until the next is led, those of the one before."""
    play = game.deal.play
    pegs = [entry.peg for entry in game.entries_this_deal if entry.peg]
    return play.pile or (play.laid[-len(pegs[-1].cards) :] if pegs else [])


def _captions(session: Session) -> list[str]:
    """What stands under each side's name."""
    game, captions = session.game, []
    unit = "game" if game.rules.worth[0] == 1 else "point"
    lead = min(side.points_to_win for side in game.board.sides)
    dealer = game.deal.dealer if session.draft.fact is None else session.entry.dealer
    for number, (side, games) in enumerate(
        zip(game.board.sides, session.match.games_won, strict=True)
    ):
        if game.board.winner is not None:
            caption = ""
        elif game.rules.captains_target and game.seats.is_single_player(number):
            caption = (
                "Deals, " * (number == game.seats.side_of(dealer)) + f"{side.points_to_win} to go"
            )
        elif number == game.seats.side_of(dealer):
            caption = (
                "Dealer"
                if game.seats.is_single_player(number)
                else f"{game.seats.players[dealer]} deals"
            )
        elif game.rules.captains_target:
            caption = f"{side.points_to_win} to go"
        else:
            caption = (
                f"{side.points_to_win - lead} behind"
                if side.points_to_win > lead and not games
                else ""
            )
        won = f"{games} {unit}{'s' * (games != 1)}" if games else ""
        captions.append(" · ".join(filter(None, (caption, won))))
    return captions


def _match_ends(rules: Rules) -> str:
    if rules.match_points:
        return f"to {rules.match_points} points"
    return f"of {rules.match_games} games" if rules.match_games else ""


def log_lines(game: Game) -> list[tuple[LogEntry, str, bool]]:
    """The newest first, each with its line and whether a tap opens it."""
    told = [
        entry
        for entry in reversed(game.entries.values())
        if not isinstance(entry.event, Correction)
        and not (isinstance(entry.event, Go) and entry.event.implied and not entry.peg)
        and not (isinstance(entry.event, Skip) and entry.reason == "play")
    ]
    return [(entry, entry_text(entry, game.seats), bool(choices_for(entry))) for entry in told]


def _claim_for(entry: LogEntry) -> str:
    if isinstance(entry.event, Lay) and entry.peg:
        return f"for the {entry.event.card.label} that made {entry.peg.count}"
    return "for the go" if isinstance(entry.event, Go) else "for these cards"


def _onward(following: Session) -> str:
    if following.game.board.winner is not None:
        return "The result"
    return {"hand": "Next hand", "crib": "The crib"}.get(following.game.deal.step.name, "Next deal")


def _of_the_score(session: Session) -> dict[str, object]:
    game, entry = session.game, session.entry
    counted, verdict = entry.show or entry.peg, entry.verdict
    following = session.doing()
    latest = entry is game.valid_entries[-1] if game.valid_entries else False
    is_next_known = following.screen == "claim" and latest
    return {
        "entry": entry,
        "owner": scorer_name(entry, game.seats),
        "line": entry_text(entry, game.seats),
        "choices": choices_for(entry),
        "oversight": counted
        and verdict
        and suggest_missed_combination(verdict, counted.combinations),
        "claim_for": _claim_for(entry),
        "onward": _onward(following) if latest else "Back to the game",
        "step_shown": {"heels": "cut"}.get(entry.reason, entry.reason),
        "starter_shown": entry.show.starter if entry.show else entry.starter,
        # Players who made no claim on one hand seldom want to on the next.
        "counts_next": is_next_known and not (game.rules.muggins and verdict),
    }


@cache
def _tracks(target: int, lanes: int) -> tuple[Track, Track]:
    return Track.compact(target, lanes), Track.large(target, lanes)


def shown(session: Session) -> dict[str, object]:
    game, screen = session.game, session.screen
    sides = len(game.seats.sides)
    values: dict[str, object] = {
        "session": session,
        "game": game,
        "deal": game.deal,
        "draft": session.draft,
        "names": game.seats.players,
        "named": name_isolator(game.seats),
        "captions": _captions(session),
        "tracks": _tracks(game.rules.target, sides),
        "step_shown": game.deal.step.name,
        "starter_shown": game.deal.starter,
        "past_the_limit": [r for r in map(RankOnly, Rank) if not game.deal.play.fits(r)],
        "match_ends": _match_ends(game.rules),
        "news": _news(game),
        "pile": _pile(game),
        "keyed": parse_any_cards(session.draft.ranks),
        "can_undo": can_undo(session),
        "heels": moves.heels(game),
        "side_points": range(1, _SIDE_KEYS // sides),
        "unsettled": next((entry for entry in game.valid_entries if entry.question), None),
    }
    if session.draft.fact is not None:
        values |= _of_the_score(session)
    if screen == "ask":
        values["ask"] = ask = question_about(session.match, session.pending)
        values["asked_cards"] = (
            ask and ask.about == "cards" and session.count and session.count.show
        )
    if screen in ("cards", "claim"):
        values["spread"] = session.spread
        values["expected"] = session.expected
    if screen == "which":
        values["unlaid"] = unlaid(session).table
    return values
