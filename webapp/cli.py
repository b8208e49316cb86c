"""The `cribsnap` command. Vision and Flask are imported only by the commands that need them."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence

from scorer import Card, CribbageError, parse_cards, score_play
from scorer.muggins import parse_claim
from webapp import printing
from webapp.advice import advise
from webapp.arguments import parse_arguments
from webapp.counting import Choices, Claim, count_typed, peg_json
from webapp.doubts import Slot
from webapp.errors import CardsInPhotoError, InputError, error_json

BAD_INPUT, WRONG_NUMBER_IN_PHOTO, INTERRUPTED = 2, 3, 130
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
    return Claim(points, muggins=not args.no_muggins, literal=args.really_19)


def _count(args: Namespace) -> int:
    starter = None if args.starter is None else Card.parse(args.starter)
    choices = Choices(starter, args.crib, _claim(args))
    if _names_a_photo(args.inputs):
        from webapp.photo_files import count_file

        count = count_file(args.inputs[0], choices, args.annotate)
    elif args.annotate:
        raise InputError("--annotate marks the cards in a photo. Give a photo, or leave it out.")
    else:
        count = count_typed(parse_cards(args.inputs), choices)
    _print(args, count.to_json(), printing.count_text(count))
    return 0


def _read(args: Namespace) -> int:
    from webapp.photo_files import read_files

    status = 0
    for result, text in read_files(args.inputs):
        _print(args, result, text)
        status = BAD_INPUT if "error" in result else status
    return status


def _peg(args: Namespace) -> int:
    peg, claim = score_play(parse_cards(args.inputs), last=args.last), _claim(args)
    _print(args, peg_json(peg, claim), printing.peg_text(peg, claim.judged(peg.total)))
    return 0


def _discard(args: Namespace) -> int:
    if _names_a_photo(args.inputs):
        from webapp.photo_files import advise_file

        advice = advise_file(args.inputs[0], args.dealer)
    else:
        advice = advise([Slot(card) for card in parse_cards(args.inputs)], args.dealer)
    _print(args, advice.to_json(), printing.advice_text(advice))
    return 0


def _serve(args: Namespace) -> int:
    from webapp.serve import serve

    serve(args.host, args.port, args.lan)
    return 0


_COMMANDS = {"count": _count, "read": _read, "peg": _peg, "discard": _discard, "serve": _serve}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    printing.spell_suits_where_needed()
    try:
        args = parse_arguments(argv or ["--help"])
        return _COMMANDS[args.command](args)
    except (CribbageError, InputError, CardsInPhotoError) as error:
        if "--json" in argv:
            print(json.dumps(error_json(error)))
        print(f"cribsnap: {error}", file=sys.stderr)
        return WRONG_NUMBER_IN_PHOTO if isinstance(error, CardsInPhotoError) else BAD_INPUT
    except BrokenPipeError:  # as after `| head`; Python would complain again as it flushes
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
