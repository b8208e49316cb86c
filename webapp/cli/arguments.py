"""The command line's arguments."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from scorer.errors import quote
from scorer.rules import COUNTED_GAMES, STANDARD
from scorer.suits import Suits
from webapp.errors import InputError
from webapp.project import version

DEFAULT_PORT = 8121  # macOS takes Flask's usual 5000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def _add_claim(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--claim", metavar="N", help="judge the points that the player pegged")
    parser.add_argument("--no-muggins", action="store_true", help="muggins is not in force")
    parser.add_argument(
        "--without-penalty", action="store_true", help="an overclaim only goes back"
    )
    parser.add_argument("--really-19", action="store_true", help="take a claim of 19 as 19, not 0")


def _add_either(
    parser: argparse.ArgumentParser, yes: tuple[str, str], no: tuple[str, str], required: bool
) -> None:
    group = parser.add_mutually_exclusive_group(required=required)
    for (name, text), value in ((yes, True), (no, False)):
        group.add_argument(f"--{name}", dest=yes[0], action="store_const", const=value, help=text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser("cribsnap", description="Count cribbage from a photo, or from typed cards.")
    parser.add_argument("--version", action="version", version=f"cribsnap {version()}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, inputs: str, inputs_help: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        added.add_argument("inputs", nargs="+", metavar=inputs, help=inputs_help)
        added.add_argument("--json", action="store_true", help="print JSON")
        return added

    serve = commands.add_parser("serve", help="serve the page", description="Serve the page.")
    serve.add_argument("--lan", action="store_true", help="open it to phones on the home network")
    serve.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")

    five = "a photo, or five cards or ranks such as 5H 10d J♣, the last being the starter"
    count = command("count", "count a hand or a crib", "PHOTO|CARD", five)
    count.add_argument("--starter", metavar="CARD", help="one of the five, or a fifth to add")
    count.add_argument("--s", dest="starter", help=argparse.SUPPRESS)  # a released abbreviation
    _add_either(count, ("crib", "count as the crib"), ("hand", "count as a hand"), required=False)
    count.add_argument("--suits", choices=list(map(str, Suits)), help="for ranks alone")
    _add_claim(count)
    count.add_argument("--annotate", metavar="OUT.jpg", help="write the photo, its cards marked")

    command("read", "list the cards in photos", "PHOTO", "JPEG, HEIC, PNG, WebP or AVIF")

    peg = command("peg", "score a card in the play", "CARD", "those laid since the count was 0")
    peg.add_argument("--last", action="store_true", help="it took the go or was the last card")
    _add_claim(peg)

    discard = command("discard", "rank every discard", "PHOTO|CARD", "the six or five cards dealt")
    _add_either(discard, ("dealer", "our crib"), ("pone", "their crib"), required=True)
    discard.add_argument("--skilled", action="store_true", help="assume a good opponent")
    for counting in (count, peg, discard):
        counting.add_argument("--game", choices=COUNTED_GAMES, default=STANDARD.game)

    command("game", "replay a saved game", "FILE", "as the Game tab saves it, of any version")
    return parser


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    for word in rest:  # cards and photos may also follow an option
        if word.startswith("-") or "inputs" not in args:
            parser.error(f"{quote(word)} is not an option of {args.command}")
        args.inputs.append(word)
    return args
