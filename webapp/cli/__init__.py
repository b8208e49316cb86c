"""This package is the `cribsnap` command.

`main` runs one subcommand, and turns any failure into one line of text and an exit status.
"""

import errno
import json
import os
import sys
import warnings
from collections.abc import Sequence

from scorer import CribbageError
from webapp.cli import printing
from webapp.cli.arguments import parse_arguments
from webapp.cli.commands import COMMANDS, ExitStatus
from webapp.errors import CardsInPhotoError, InputError, error_json

# The reader has all that it wants, as after `| head`. Windows gives the second.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)


def _discard_stdout() -> None:
    """Send what could not be written to nowhere, or Python would try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _report_bad_input(error: Exception, as_json: bool) -> None:
    """Explain the error on standard error, and on standard output too if JSON was asked for."""
    printing.print_to_stderr(str(error))
    if as_json:
        try:
            print(json.dumps(error_json(error)), flush=True)
        except OSError:
            _discard_stdout()


def _run_command(argv: Sequence[str]) -> ExitStatus:
    try:
        args = parse_arguments(argv or ["--help"])
    except SystemExit:
        # --help and --version exit with their text unflushed, so a failure to write it shows here.
        print(end="", flush=True)
        raise
    return COMMANDS[args.command](args)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or else the process's own, and return its status."""
    if argv is None:
        argv = sys.argv[1:]
    printing.spell_suits_where_needed()
    warnings.filterwarnings("ignore", module=r"PIL\.")  # Damaged metadata does not hinder reading.
    try:
        status = _run_command(argv)
    except CardsInPhotoError as error:
        _report_bad_input(error, as_json="--json" in argv)
        status = ExitStatus.WRONG_NUMBER_OF_CARDS
    except (CribbageError, InputError) as error:
        _report_bad_input(error, as_json="--json" in argv)
        status = ExitStatus.BAD_INPUT
    except OSError as error:  # Each command explains its own files, so this is the output.
        _discard_stdout()
        status = ExitStatus.DONE
        if error.errno not in _CLOSED_PIPE:
            printing.print_to_stderr(
                f"The output cannot be written: {error.strerror}. Send it somewhere else."
            )
            status = ExitStatus.CANNOT_WRITE
    except KeyboardInterrupt:
        status = ExitStatus.INTERRUPTED
    return status.value
