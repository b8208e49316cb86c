"""This module defines and parses the arguments of each `cribsnap` command."""

import argparse
import re
from collections.abc import Sequence
from typing import NoReturn

from scorer.errors import quote
from scorer.rules import COUNTED_GAMES, MAX_PLAYERS, MIN_PLAYERS, STANDARD
from scorer.suits import Suits
from webapp.errors import InputError
from webapp.project import version

DEFAULT_PORT = 8121  # macOS takes Flask's usual 5000.
_HALF_A_SCORE = re.compile(r"\*?\d+\*?,?( to| -)?")


class _Parser(argparse.ArgumentParser):
    """A parser that raises InputError, so that a bad argument is reported like any bad input."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def _add_inputs(parser: argparse.ArgumentParser, metavar: str, description: str) -> None:
    """Add the positional arguments and --json, which every command but `serve` takes."""
    parser.add_argument("inputs", nargs="+", metavar=metavar, help=description)
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_models_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--models", metavar="DIR", help="read pictures with these, not the shipped")


def _add_game_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=COUNTED_GAMES, default=STANDARD.game)


def _add_claim_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--claim", metavar="N", help="judge the points that the player pegged")
    parser.add_argument("--no-muggins", action="store_true", help="muggins is not in force")
    parser.add_argument(
        "--without-penalty", action="store_true", help="an overclaim only goes back"
    )
    parser.add_argument("--really-19", action="store_true", help="take a claim of 19 as 19, not 0")


def _add_serve_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lan", action="store_true", help="open it to phones, with HTTPS on the next port"
    )
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")


def _add_count_arguments(parser: argparse.ArgumentParser) -> None:
    inputs = "a photo, or five cards or ranks such as 5H 10d J♣, the last being the starter"
    _add_inputs(parser, "PHOTO|CARD", inputs)
    parser.add_argument("--starter", metavar="CARD", help="one of the five, or a fifth to add")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--crib", action="store_const", const=True, help="count as the crib")
    kind.add_argument(
        "--hand", dest="crib", action="store_const", const=False, help="count as a hand"
    )
    parser.add_argument("--suits", choices=list(map(str, Suits)), help="for ranks alone")
    _add_claim_options(parser)
    parser.add_argument("--annotate", metavar="OUT.jpg", help="write the photo, its cards marked")
    _add_game_option(parser)


def _add_peg_arguments(parser: argparse.ArgumentParser) -> None:
    _add_inputs(parser, "CARD", "those laid since the count was 0")
    parser.add_argument("--last", action="store_true", help="it took the go or was the last card")
    _add_claim_options(parser)
    _add_game_option(parser)


def _add_score_options(parser: argparse.ArgumentParser) -> None:
    seat = parser.add_mutually_exclusive_group()
    seat.add_argument("--dealer", action="store_const", const=True, help="our crib")
    seat.add_argument("--pone", dest="dealer", action="store_const", const=False, help="their crib")
    parser.add_argument("--score", metavar="MINE-THEIRS", help="rank by the chance of winning")


def _add_discard_arguments(parser: argparse.ArgumentParser) -> None:
    _add_inputs(parser, "PHOTO|CARD", "a photo, or the cards or ranks that were dealt")
    _add_score_options(parser)
    parser.add_argument("--skilled", action="store_true", help="assume a good opponent")
    _add_game_option(parser)


def _add_lay_arguments(parser: argparse.ArgumentParser) -> None:
    _add_inputs(parser, "HELD", "the cards or ranks that are still in the hand")
    for option, description in (
        ("--pile", "those laid since the count was 0, in order"),
        ("--seen", "any others seen: the starter, your discards, an earlier count"),
    ):
        parser.add_argument(
            option, metavar="CARD", nargs="*", action="extend", default=[], help=description
        )
    _add_score_options(parser)


def _add_watch_arguments(parser: argparse.ArgumentParser) -> None:
    _add_inputs(parser, "VIDEO", "a film of the table, as MP4 or MOV")
    players = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    parser.add_argument("--players", type=int, choices=players, help=f"default: {MIN_PLAYERS}")
    parser.add_argument("--save", metavar="GAME.json", help="write the game, for the Game tab")
    parser.add_argument("--force", action="store_true", help="let --save replace a file")
    parser.add_argument("--cards", action="store_true", help="only list the cards that were laid")


def _build_parser() -> argparse.ArgumentParser:
    parser = _Parser("cribsnap", description="Count cribbage from a photo, or from typed cards.")
    parser.add_argument("--version", action="version", version=f"cribsnap {version()}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add_command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")

    _add_serve_arguments(add_command("serve", "serve the page"))
    _add_count_arguments(add_command("count", "count a hand or a crib"))
    read = add_command("read", "list the cards in photos")
    _add_inputs(read, "PHOTO", "JPEG, HEIC, PNG, WebP or AVIF")
    _add_peg_arguments(add_command("peg", "score a card in the play"))
    _add_discard_arguments(add_command("discard", "rank every discard"))
    _add_lay_arguments(add_command("lay", "rank the cards to lay in the play"))
    chances = add_command("chances", "give the dealer's chance of winning")
    _add_inputs(chances, "DEALER-PONE", "the two scores before the deal, as in 95-102")
    game = add_command("game", "replay a saved game")
    _add_inputs(game, "FILE", "as the Game tab saves it, of any version")
    review = add_command("review", "show where a saved game was won and lost")
    _add_inputs(review, "FILE", "a saved game of two-player six-card")
    _add_watch_arguments(add_command("watch", "referee a game from a film"))
    for name in ("serve", "count", "read", "discard", "watch"):
        _add_models_option(commands.choices[name])
    return parser


def _join_scores(argv: Sequence[str]) -> list[str]:
    """Make one word of `--score 95 102` or `--score 95 to 102`, whose end would pass for cards."""
    words: list[str] = []
    for word in argv:
        if words[-2:-1] == ["--score"] and _HALF_A_SCORE.fullmatch(words[-1]) and word[:2] != "--":
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Parse a command line, in which cards and photos may come after options as well as before."""
    parser = _build_parser()
    args, leftovers = parser.parse_known_args(_join_scores(argv))
    for word in leftovers:
        if word.startswith("-") or "inputs" not in args:
            parser.error(f"{quote(word)} is not an option of {args.command}")
        args.inputs.append(word)
    return args
