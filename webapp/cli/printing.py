"""This module formats results as text for a terminal."""

import codecs
import io
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from scorer import Combination, Peg, Verdict
from scorer.cards import labels
from scorer.match import Match
from webapp.counting.count import Count
from webapp.counting.doubts import Question

_SUIT_LETTERS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S"}
_HOW_TO_ANSWER = {
    "starter": "Answer with --starter.",
    "suits": "Type the suits, or answer with --suits.",
    "crib": "Answer with --hand or --crib.",
    "hidden": "If so, take another photo, or type the cards.",
    "card": "If a card is wrong, type the cards.",
}


def _replace_unencodable(error: UnicodeError) -> tuple[str, int]:
    """Handle an encoding error by writing a suit as its letter, and anything else as "?"."""
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end]
    return "".join(_SUIT_LETTERS.get(character, "?") for character in unencodable), error.end


def spell_suits_where_needed() -> None:
    """Print 5H from now on where the output's encoding has no 5♥, as in a pipe on Windows."""
    codecs.register_error("suit-letters", _replace_unencodable)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="suit-letters")


def mask_control_characters(text: str) -> str:
    """Replace what is not printable with "?", so that a name cannot send a terminal commands."""
    return "".join(character if character.isprintable() else "?" for character in text)


def print_to_stderr(message: str) -> None:
    """Print an error or a warning. If even that fails, there is nowhere left to say so."""
    with suppress(OSError):
        print(f"cribsnap: {message}", file=sys.stderr, flush=True)


def _combination_lines(combinations: Iterable[Combination]) -> list[str]:
    return [
        f"  {combination.name.capitalize():18} {labels(combination.cards):22} "
        f"{combination.points:2}"
        for combination in combinations
    ]


def question_lines(questions: Sequence[Question]) -> list[str]:
    return [f"? {question.text} {_HOW_TO_ANSWER[question.about]}" for question in questions]


def _format_verdict(verdict: Verdict) -> str:
    if verdict.nineteen:
        return f"Claimed 19, taken as nothing (--really-19 takes it as 19). {verdict.text}"
    return f"Claimed {verdict.claimed}. {verdict.text}"


def format_count(count: Count) -> str:
    """Return a count's cards, combinations, total and call, then any verdict and questions."""
    show = count.show
    kind = "Crib" if show.crib else "Hand"
    lines = [
        f"{kind} {labels(show.hand)}, starter {show.starter.label}",
        *_combination_lines(show.combinations),
        f"Total {show.total} (provisional)" if count.questions else f"Total {show.total}",
        show.call,
        *show.notes,
    ]
    if count.verdict:
        verdict = _format_verdict(count.verdict)
        lines.append(f"Provisional verdict: {verdict}" if count.questions else verdict)
    return "\n".join(lines + question_lines(count.questions))


def format_peg(peg: Peg, verdict: Verdict | None) -> str:
    """Return what a card in the play scores, and any verdict on its claim."""
    lines = [
        f"{peg.cards[-1].label} takes the count to {peg.count}",
        *_combination_lines(peg.combinations),
        f"Total {peg.total}",
    ]
    if verdict:
        lines.append(_format_verdict(verdict))
    return "\n".join(lines)


def format_match(match: Match) -> str:
    """Return a match's log, each side's score, and what comes next or who won."""
    game = match.game
    lines = match.log_with_head_starts
    for side, games in zip(game.board.sides, match.game_points, strict=True):
        noun = "game" if games == 1 else "games"
        lines.append(f"{side.name}: {side.front}, with {games} {noun}")
    if game.board.winner is None:
        dealer = game.seats.players[game.deal.dealer]
        state = f"{dealer} deals. Next is the {game.deal.step.name}."
    else:
        state = f"{game.board.sides[game.board.winner].name} won."
    if match.winners:
        winners = " and ".join(game.seats.sides[side] for side in match.winners)
        state += f" The match goes to {winners}."
    lines.append(f"Game {match.number}: {state}")
    lines += match.record.guesses
    return "\n".join(map(mask_control_characters, lines))
