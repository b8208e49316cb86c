"""This module writes a command's file whole or not at all, and never over another unasked."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from webapp.cli.printing import mask_control_characters
from webapp.errors import InputError


@contextmanager
def _unfinished_copy(path: str, may_replace: bool) -> Iterator[Path]:
    """Give a new file on the same disk as `path`. Any failure is raised as an `InputError`."""
    name, target = mask_control_characters(path), Path(os.path.realpath(path))
    try:
        if path.endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
            raise InputError(f"{name or 'That'} is not a file. Name one, such as game.json.")
        if target.exists() and not may_replace:
            raise InputError(f"{name} exists already. Name another file, or add --force.")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            unfinished = Path(folder, target.name)
            unfinished.touch()
            yield unfinished
    except OSError as error:
        raise InputError(f"Cannot write {name}: {error.strerror}. Name another file.") from error


def check_writable(path: str, may_replace: bool) -> None:
    """Raise the `InputError` that `write_whole` would, so that no long work is done in vain."""
    with _unfinished_copy(path, may_replace):
        pass


def write_whole(path: str, text: str, may_replace: bool) -> None:
    """Write a text file. If that fails, whatever was at the path is left as it was."""
    with _unfinished_copy(path, may_replace) as unfinished:
        with unfinished.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        target = Path(path).resolve()
        if target.exists():
            shutil.copymode(target, unfinished)
        unfinished.replace(target)
