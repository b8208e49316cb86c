"""These functions do for Python what the commands `lay`, `chances`, `game` and `review` do."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from scorer.cards import CardsLike, parse_cards
from scorer.errors import GameError
from scorer.match import Match, open_match
from scorer.record import read_saved
from scorer.strategy import chances
from scorer.strategy.lay import LayOption as LayOption
from scorer.strategy.lay import weigh_lays
from scorer.strategy.review import match_json, review_match
from scorer.strategy.scores import ScoresLike, parse_scores, read_score
from scorer.strategy.sight import Sight, parse_pile

SavedGame = Path | str | bytes | Mapping[str, object]


def rank_lays(
    held: CardsLike,
    pile: CardsLike = (),
    *,
    seen: CardsLike = (),
    score: ScoresLike | None = None,
    dealer: bool | None = None,
) -> list[LayOption]:
    """Return each card that may be laid, best first. There is none if the player must say go.

    `pile` has the cards laid since the count was 0, and `seen` any others that are known. `score`
    is ours and theirs in a game to 121, and ranks by the chance of winning.

    >>> best = rank_lays("3 4 7 K", pile="K", score=(119, 118))[0]
    >>> str(best.card), best.points, best.win
    ('K', 2, 1.0)
    """
    sight = Sight.from_pile(parse_cards(held), parse_pile(pile), parse_cards(seen))
    return weigh_lays(sight, *read_score(score, dealer))


def dealer_chance(dealer_score: int, pone_score: int) -> float:
    """Return the chance that the dealer wins a game to 121 from this score, before the deal.

    >>> round(dealer_chance(100, 100), 2)
    0.77
    """
    return chances.dealer_chance(*parse_scores((dealer_score, pone_score)).pair)


def replay(saved: SavedGame) -> dict[str, Any]:
    """Replay a saved game, and return what `cribsnap game --json` prints.

    Give a `Path` to its file, its text, or its JSON as a dictionary.

    >>> events = [{"type": "cut", "card": "J"}]
    >>> head = {"format": "cribsnap-game", "version": 2, "first_dealer": 0}
    >>> replay(head | {"players": ["North", "South"], "events": events})["log"]
    ['The starter is J. North pegs 2 for his heels.']
    """
    match, warnings = _open(saved)
    return match.to_json() | warnings


def review(saved: SavedGame) -> dict[str, Any]:
    """Review a saved game, given as for `replay`, and return what `cribsnap review --json` prints.

    >>> events = [{"type": "lay", "card": card} for card in "5A4A9AK3"]
    >>> head = {"format": "cribsnap-game", "version": 2, "first_dealer": 0}
    >>> mistakes = review(head | {"players": ["North", "South"], "events": events})["mistakes"]
    >>> [mistake["why"] for mistake in mistakes if mistake["event"] == 0]
    ['A five lets any ten make fifteen.']
    """
    match, warnings = _open(saved)
    return match_json(review_match(match)) | warnings


def _open(saved: SavedGame) -> tuple[Match, dict[str, list[str]]]:
    if isinstance(saved, Path):
        saved = read_saved(saved)
    elif isinstance(saved, Mapping):
        saved = json.dumps(dict(saved), default=str)
    if not isinstance(saved, str | bytes) or (isinstance(saved, str) and "{" not in saved):
        raise GameError("That is not a saved game. Give its text, or a pathlib.Path to its file.")
    match, warnings = open_match(saved)
    return match, {"warnings": warnings} if warnings else {}
