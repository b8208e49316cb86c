"""The `cribsnap` command: runs one command, and turns any failure into a line and a status."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from scorer import CribbageError
from webapp.cli import printing
from webapp.cli.arguments import parse_arguments
from webapp.cli.commands import BAD_INPUT, COMMANDS
from webapp.errors import CardsInPhotoError, InputError, error_json

CANNOT_WRITE, WRONG_NUMBER_IN_PHOTO, INTERRUPTED = 1, 3, 130


def _complain(message: object) -> None:
    with suppress(OSError):
        print(f"cribsnap: {message}", file=sys.stderr, flush=True)


def _give_up_output() -> None:
    """Or Python would try again, and complain, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse(error: Exception, as_json: bool) -> int:
    _complain(error)
    if as_json:
        try:
            print(json.dumps(error_json(error)), flush=True)
        except OSError:
            _give_up_output()
    return WRONG_NUMBER_IN_PHOTO if isinstance(error, CardsInPhotoError) else BAD_INPUT


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    printing.spell_suits_where_needed()
    try:
        try:
            args = parse_arguments(argv or ["--help"])
        except SystemExit:
            print(end="", flush=True)  # --help and --version exit with their text unflushed
            raise
        return COMMANDS[args.command](args)
    except (CribbageError, InputError, CardsInPhotoError) as error:
        return _refuse(error, "--json" in argv)
    except BrokenPipeError:  # as after `| head`
        _give_up_output()
        return 0
    except OSError as error:  # each command explains its own files, so this is the output
        _give_up_output()
        _complain(f"The output cannot be written: {error.strerror}. Send it somewhere else.")
        return CANNOT_WRITE
    except KeyboardInterrupt:
        return INTERRUPTED
