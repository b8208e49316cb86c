"""Results as text for a terminal."""

import codecs
import io
import sys
from collections.abc import Iterable, Sequence
from textwrap import fill

from scorer import Combination, Peg, Verdict
from scorer.cards import labels
from scorer.match import Match
from webapp.counting.advice import Advice
from webapp.counting.count import Count
from webapp.counting.doubts import Question

_HOW_TO_ANSWER = {
    "starter": "Answer with --starter.",
    "suits": "Type the suits, or answer with --suits.",
    "crib": "Answer with --hand or --crib.",
    "card": "If a card is wrong, type the cards.",
}


def _suit_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = dict(zip("♣♦♥♠", "CDHS", strict=True))
    return "".join(letters.get(c, "?") for c in error.object[error.start : error.end]), error.end


def spell_suits_where_needed() -> None:
    """Print 5H where the output's encoding has no 5♥, as in a pipe on Windows."""
    codecs.register_error("suit-letters", _suit_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="suit-letters")


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)


def _breakdown(combinations: Iterable[Combination]) -> list[str]:
    return [f"  {c.name.capitalize():18} {labels(c.cards):22} {c.points:2}" for c in combinations]


def _verdict(verdict: Verdict | None, provisional: bool = False) -> list[str]:
    if verdict is None:
        return []
    taken = "19, taken as nothing (--really-19 takes it as 19)"
    claimed = f"Claimed {taken if verdict.nineteen else verdict.claimed}."
    return [f"{'Provisional verdict: ' * provisional}{claimed} {verdict.text}"]


def _questions(questions: Sequence[Question]) -> list[str]:
    return [f"? {question.text} {_HOW_TO_ANSWER[question.about]}" for question in questions]


def count_text(count: Count) -> str:
    show, provisional = count.show, bool(count.questions)
    return "\n".join([
        f"{'Crib' if show.crib else 'Hand'} {labels(show.hand)}, starter {show.starter.label}",
        *_breakdown(show.combinations),
        f"Total {show.total}{' (provisional)' * provisional}",
        show.call,
        *show.notes,
        *_verdict(count.verdict, provisional),
        *_questions(count.questions),
    ])  # fmt: skip


def peg_text(peg: Peg, verdict: Verdict | None) -> str:
    return "\n".join([
        f"{peg.cards[-1].label} takes the count to {peg.count}",
        *_breakdown(peg.combinations),
        f"Total {peg.total}",
        *_verdict(verdict),
    ])  # fmt: skip


def game_text(match: Match) -> str:
    game, names = match.game, match.record.seats.players
    standings = [
        f"{side.name}: {side.front}, with {games} game{'s' * (games != 1)}"
        for side, games in zip(game.board.sides, match.games_won, strict=True)
    ]
    if game.board.winner is None:
        state = f"{names[game.deal.dealer]} deals. Next is the {game.deal.step.name}."
    else:
        state = f"{game.board.sides[game.board.winner].name} won."
    if match.winners:
        state += f" The match goes to {' and '.join(game.seats.sides[n] for n in match.winners)}."
    return "\n".join(map(printable, [*match.log, *standings, f"Game {match.number}: {state}"]))


def advice_text(advice: Advice) -> str:
    rows = [
        f"{labels(o.discard):9}{labels(o.keep):17}{o.hand:6.2f}"
        f"{f'{o.lowest}-{o.highest}':>7}{o.crib:7.2f}"
        f"{'' if o.play is None else f'{o.play:7.2f}'}{o.net:7.2f}"
        for o in advice.options
    ]
    play = "" if advice.options[0].play is None else "   Play"
    whose = "our crib" if advice.dealer else "their crib"
    return "\n".join([
        f"Best first, for {whose}{' (provisional)' * bool(advice.questions)}",
        f"{'Discard':9}{'Keep':17}{'Hand':>6}{'Range':>7}{'Crib':>7}{play}{'Net':>7}",
        *rows,
        fill(advice.assumption, 80),
        *_questions(advice.questions),
    ])  # fmt: skip
