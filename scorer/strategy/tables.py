"""This module reads the tables that self-play of two-player six-card gave.

`python -m benchmarks.selfplay` writes them, and docs/strategy.md says what each one holds.
"""

import json
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from typing import Any

from scorer.cards import Rank

FILE_NAME = "tables.json"

Ranks = tuple[Rank, ...]


@cache
def _load_tables() -> dict[str, Any]:
    tables: dict[str, Any] = json.loads(files(__package__).joinpath(FILE_NAME).read_bytes())
    return tables


def table(name: str) -> Any:
    return _load_tables()[name]


@cache
def table_by_ranks(name: str, size: int) -> dict[Ranks, Any]:
    """Read a table that has an entry for every sorted set of ranks, from all aces to all kings."""
    return dict(zip(combinations_with_replacement(Rank, size), table(name), strict=True))


def role_name(dealer: bool) -> str:
    """Return the word that starts the names of the dealer's tables, or of pone's."""
    return "dealer" if dealer else "pone"
