"""What each command does. Vision and Flask are imported only by those that need them."""

import json
import os
import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from scorer import parse_cards
from scorer.cards import parse_any_card, parse_any_cards
from scorer.match import Match
from scorer.muggins import Claim, parse_claim
from scorer.record import MAX_BYTES, Record, load_saved
from scorer.rules import GAMES
from scorer.suits import Suits
from webapp.cli import printing
from webapp.counting.advice import advise
from webapp.counting.count import CountOptions, count_table, peg_json, typed_peg, typed_table
from webapp.counting.table import Table
from webapp.errors import InputError

BAD_INPUT = 2
_FILE_NAME = re.compile(r"[/\\]|\.[A-Za-z]\w{1,4}$")


def _print(args: Namespace, result: dict[str, object], text: str) -> None:
    print(json.dumps(result) if args.json else text, flush=True)


def _names_a_photo(inputs: Sequence[str]) -> bool:
    """One argument that is a file, or that looks more like a file's name than like cards."""
    if not (os.path.isfile(inputs[0]) or _FILE_NAME.search(inputs[0])):  # noqa: PTH113
        return False
    if len(inputs) > 1:
        raise InputError("Give one photo, or cards, but not both. --starter adds a fifth card.")
    return True


def _claim(args: Namespace) -> Claim:
    points = None if args.claim is None else parse_claim(args.claim)
    claim = Claim(points, not args.no_muggins, args.really_19, penalty=not args.without_penalty)
    return claim.with_rules(GAMES[args.game])


def _count(args: Namespace) -> int:
    starter = None if args.starter is None else parse_any_card(args.starter)
    choices = CountOptions(
        args.crib, args.suits and Suits(args.suits), _claim(args), GAMES[args.game]
    )
    if _names_a_photo(args.inputs):
        from webapp.cli.photo_files import count_file

        count = count_file(args.inputs[0], starter, choices, args.annotate)
    elif args.annotate:
        raise InputError("--annotate marks the cards in a photo. Give a photo, or leave it out.")
    else:
        count = count_table(typed_table(parse_any_cards(args.inputs), starter, choices), choices)
    _print(args, count.to_json(), printing.count_text(count))
    return 0


def _read(args: Namespace) -> int:
    from webapp.cli.photo_files import read_files

    status = 0
    for result, text in read_files(args.inputs):
        _print(args, result, text)
        status = BAD_INPUT if "error" in result else status
    return status


def _peg(args: Namespace) -> int:
    peg, claim = typed_peg(parse_any_cards(args.inputs), args.last, GAMES[args.game]), _claim(args)
    _print(args, peg_json(peg, claim), printing.peg_text(peg, claim.judge(peg.total)))
    return 0


def _discard(args: Namespace) -> int:
    if _names_a_photo(args.inputs):
        from webapp.cli.photo_files import advise_file

        advice = advise_file(args.inputs[0], args.dealer, GAMES[args.game], args.skilled)
    else:
        advice = advise(
            Table.of(parse_cards(args.inputs)), args.dealer, GAMES[args.game], args.skilled
        )
    _print(args, advice.to_json(), printing.advice_text(advice))
    return 0


def _serve(args: Namespace) -> int:
    from webapp.cli.photo_files import load_reader
    from webapp.server.serve import serve

    serve(load_reader(), args.host, args.port, args.lan)
    return 0


def _game(args: Namespace) -> int:
    if len(args.inputs) > 1:
        raise InputError("Give one saved game.")
    try:
        with Path(args.inputs[0]).open("rb") as file:
            text = file.read(MAX_BYTES + 1)
    except OSError as error:
        name = printing.printable(args.inputs[0])
        raise InputError(f"{name} cannot be opened: {error.strerror}. Check its name.") from error
    match = Match(Record.from_json(load_saved(text)))
    _print(args, match.to_json(), printing.game_text(match))
    return 0


COMMANDS = {
    "count": _count,
    "read": _read,
    "peg": _peg,
    "discard": _discard,
    "game": _game,
    "serve": _serve,
}
