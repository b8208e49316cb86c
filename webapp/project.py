"""This module finds the project's own top-level files, in a checkout or an installed wheel."""

import tomllib
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the top-level files inside this package.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent
SAMPLE = PACKAGE / "static" / "sample.jpg"


def version() -> str:
    """Return cribsnap's version, whose one home is pyproject.toml."""
    with (PROJECT / "pyproject.toml").open("rb") as file:
        return str(tomllib.load(file)["project"]["version"])
