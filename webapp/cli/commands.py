"""Each `cribsnap` command is one function here.

The card reader and Flask are slow to load, so only the commands that need them import them.
"""

import json
import os
import re
from argparse import Namespace
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

from scorer.cards import parse_any_card, parse_cards, parse_count
from scorer.match import Match, open_match
from scorer.muggins import Claim, parse_claim
from scorer.record import read_saved
from scorer.rules import GAMES, MIN_PLAYERS
from scorer.strategy.chances import dealer_chance
from scorer.strategy.lay import lays_json, weigh_lays
from scorer.strategy.review import match_json, review_match
from scorer.strategy.scores import parse_scores, read_score
from scorer.strategy.sight import Sight, parse_pile
from scorer.suits import Suits
from webapp.cli import advice_printing, printing
from webapp.counting.advice import AdviceOptions, advise
from webapp.counting.count import CountOptions, count_table, peg_json, typed_peg, typed_table
from webapp.counting.table import Table
from webapp.errors import InputError

# A slash or a file's extension, neither of which is ever part of a card.
_FILE_NAME_PATTERN = re.compile(r"[/\\]|\.[A-Za-z]\w{1,4}$")


class ExitStatus(IntEnum):
    """The statuses with which the process ends."""

    DONE = 0
    CANNOT_WRITE = 1
    BAD_INPUT = 2
    WRONG_NUMBER_OF_CARDS = 3
    INTERRUPTED = 130


def _print_result(args: Namespace, as_json: dict[str, object], as_text: str) -> None:
    print(json.dumps(as_json) if args.json else as_text, flush=True)


def _photo_among(inputs: Sequence[str]) -> str | None:
    """Return the photo's path if the inputs name a file, or None if they are typed cards."""
    first = inputs[0]
    # Path.is_file would raise for a long line of cards, which is too long to be a file's name.
    if not (os.path.isfile(first) or _FILE_NAME_PATTERN.search(first)):  # noqa: PTH113
        return None
    if len(inputs) > 1:
        raise InputError("Give one photo, or cards, but not both. --starter adds a fifth card.")
    return first


def _parse_claim_options(args: Namespace) -> Claim:
    claim = Claim(
        points=None if args.claim is None else parse_claim(args.claim),
        muggins=not args.no_muggins,
        literal=args.really_19,
        penalty=not args.without_penalty,
    )
    return claim.with_rules(GAMES[args.game])


def _run_count(args: Namespace) -> ExitStatus:
    """Count a hand or a crib, from a photo or from typed cards."""
    starter = None if args.starter is None else parse_any_card(args.starter)
    options = CountOptions(
        crib=args.crib,
        suits=Suits(args.suits) if args.suits else None,
        claim=_parse_claim_options(args),
        rules=GAMES[args.game],
    )
    if photo := _photo_among(args.inputs):
        from webapp.cli.photo_files import count_file

        count = count_file(photo, starter, options, args.annotate, args.models)
    elif args.annotate:
        raise InputError("--annotate marks the cards in a photo. Give a photo, or leave it out.")
    else:
        table = typed_table(parse_count(args.inputs, starter), starter, options)
        count = count_table(table, options)
    _print_result(args, count.to_json(), printing.format_count(count))
    return ExitStatus.DONE


def _run_read(args: Namespace) -> ExitStatus:
    """List the cards in each photo, going on past any file that cannot be read."""
    from webapp.cli.photo_files import read_files

    status = ExitStatus.DONE
    for as_json, as_text in read_files(args.inputs, args.models):
        _print_result(args, as_json, as_text)
        if "error" in as_json:
            status = ExitStatus.BAD_INPUT
    return status


def _run_peg(args: Namespace) -> ExitStatus:
    """Score the last card laid in the play."""
    peg = typed_peg(parse_cards(args.inputs), args.last, GAMES[args.game])
    claim = _parse_claim_options(args)
    _print_result(args, peg_json(peg, claim), printing.format_peg(peg, claim.judge(peg.total)))
    return ExitStatus.DONE


def _run_discard(args: Namespace) -> ExitStatus:
    """Rank the discards, from a photo or from typed cards."""
    score, dealer = read_score(args.score, args.dealer)
    if dealer is None:
        raise InputError("Say whose crib it is, with --dealer for ours or --pone for theirs.")
    wanted = AdviceOptions(dealer, GAMES[args.game], args.skilled, score)
    if photo := _photo_among(args.inputs):
        from webapp.cli.photo_files import advise_file

        advice = advise_file(photo, wanted, args.models)
    else:
        advice = advise(Table.of(parse_cards(args.inputs)), wanted)
    _print_result(args, advice.to_json(), advice_printing.format_advice(advice))
    return ExitStatus.DONE


def _run_lay(args: Namespace) -> ExitStatus:
    """Rank the cards that may be laid in the play."""
    held, seen = parse_cards(args.inputs), parse_cards(args.seen)
    sight = Sight.from_pile(held, parse_pile(args.pile), seen)
    options = weigh_lays(sight, *read_score(args.score, args.dealer))
    _print_result(args, lays_json(sight, options), advice_printing.format_lays(sight, options))
    return ExitStatus.DONE


def _run_chances(args: Namespace) -> ExitStatus:
    """Give the chance that the dealer wins from a score."""
    scores = parse_scores(" ".join(args.inputs)).dealer_first
    chance = dealer_chance(*scores)
    _print_result(args, {"dealer": chance}, advice_printing.format_chance(scores, chance))
    return ExitStatus.DONE


def _run_serve(args: Namespace) -> ExitStatus:
    """Serve the page until the process is stopped."""
    from webapp.cli.photo_files import load_reader
    from webapp.server.serve import serve

    serve(load_reader(args.models), args.host, args.port, args.lan)
    return ExitStatus.DONE


def _open_saved_game(args: Namespace) -> tuple[Match, list[str]]:
    if len(args.inputs) > 1:
        raise InputError("Give one saved game.")
    try:
        text = read_saved(Path(args.inputs[0]))
    except OSError as error:
        name = printing.mask_control_characters(args.inputs[0])
        raise InputError(f"{name} cannot be opened: {error.strerror}. Check its name.") from error
    return open_match(text)


def _print_with_warnings(
    args: Namespace, as_json: dict[str, object], as_text: str, warnings: list[str]
) -> None:
    _print_result(args, as_json | ({"warnings": warnings} if warnings else {}), as_text)
    for warning in warnings:  # These come last, or a long log would push them off the screen.
        printing.print_to_stderr(printing.mask_control_characters(warning))


def _run_game(args: Namespace) -> ExitStatus:
    """Replay a saved game, and print its log and where it stands."""
    match, warnings = _open_saved_game(args)
    _print_with_warnings(args, match.to_json(), printing.format_match(match), warnings)
    return ExitStatus.DONE


def _run_review(args: Namespace) -> ExitStatus:
    """Review each game of a saved match."""
    match, warnings = _open_saved_game(args)
    reviews = review_match(match)
    as_text = advice_printing.format_reviews(reviews, match.record.seats.players)
    _print_with_warnings(args, match_json(reviews), as_text, warnings)
    return ExitStatus.DONE


def _run_watch(args: Namespace) -> ExitStatus:
    """Referee a film, or list its cards. If it is cut short or stopped, print what it showed."""
    from webapp.cli import video_files

    if len(args.inputs) > 1:
        raise InputError("Give one video.")
    if args.cards and (args.save or args.players):
        raise InputError("--cards follows no game. Leave out --save and --players, or --cards.")
    if args.cards:
        result = video_files.list_cards(args.inputs[0], args.models)
    else:
        result = video_files.referee_game(
            args.inputs[0], args.players or MIN_PLAYERS, args.save, args.force, args.models
        )
    _print_result(args, result.to_json(), result.as_text)
    if result.error:
        printing.print_to_stderr(result.error)
    if result.was_interrupted:
        return ExitStatus.INTERRUPTED
    return ExitStatus.BAD_INPUT if result.error else ExitStatus.DONE


COMMANDS = {
    "count": _run_count,
    "read": _run_read,
    "peg": _run_peg,
    "discard": _run_discard,
    "lay": _run_lay,
    "chances": _run_chances,
    "game": _run_game,
    "review": _run_review,
    "watch": _run_watch,
    "serve": _run_serve,
}
