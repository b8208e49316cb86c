"""The screens about the matches that are kept: their list, one match, and the records."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorer import CribbageError
from scorer.rules import GAMES, STANDARD
from webapp.page.card_entry.screens import BACK
from webapp.page.game import messages
from webapp.page.game import model as screens
from webapp.page.game.dates import seconds_of
from webapp.page.game.matches import shelf
from webapp.page.game.matches.records import pair_records
from webapp.page.game.matches.summaries import Summary, summarize
from webapp.page.game.model import GameModel
from webapp.page.game.screens.review import is_reviewable, review_button, review_view
from webapp.page.game.screens.sheets import OPEN_FILE, game_lines, results_values
from webapp.page.messages import Back
from webapp.page.view import Button, Buttons, View, only_if

_LINES_ON_A_PAGE = 20
_DELETE_BUTTONS = {
    "back": [Button(Back(), "Keep it", "back main", key=BACK.key)],
    "delete": [Button(messages.DeleteMatch(), "Delete it for good")],
}


@dataclass(frozen=True)
class MatchLine:
    """One line of the list. The label of its button holds the names and the pegs."""

    button: Button
    details: str
    is_on_board: bool


def _sheet(model: GameModel, name: str, buttons: Buttons, values: Mapping[str, object]) -> View:
    return View(f"game/{name}.html", (model.screen,), {"back": [BACK], **buttons}, values)


def _scores_text(summary: Summary) -> str:
    sides = zip(summary.seats.sides, summary.scores, strict=True)
    return ", ".join(f"{name} {score}" for name, score in sides)


def _date_text(summary: Summary) -> str:
    time = summary.last_played
    return f"{time.day} {time:%b %Y, %H.%M}" if time else "No date"


def _details(summary: Summary) -> str:
    game = "Game" if summary.game == STANDARD.game else f"{GAMES[summary.game].title}, game"
    parts = [f"{game} {len(summary.games)}", _date_text(summary)]
    by_side = zip(*(game.tallies for game in summary.games), strict=True)
    wins = [sum(tally.wins for tally in tallies) for tallies in by_side]
    if any(wins):
        parts.insert(1, f"Games won: {' to '.join(map(str, wins))}")
    return " · ".join(parts)


def _summaries(model: GameModel) -> tuple[dict[str, Summary], int]:
    """Return the summaries by name, and how many matches have none that can be read.

    The oldest comes first, and the board's comes last.
    """
    stored = shelf.stored_summaries(model.stored)
    readable = {name: summary for name, summary in stored.items() if summary}
    summaries = dict(sorted(readable.items(), key=lambda item: seconds_of(item[1].last_played)))
    unread = len(stored) - len(summaries)
    if model.has_match:
        summaries[shelf.BOARD] = summarize(model)
    return summaries, unread


def _match_lines(summaries: Mapping[str, Summary]) -> list[MatchLine]:
    """List the board's match and then the others, newest first. No two lines read the same."""
    lines, seen = [], Counter[tuple[str, str]]()
    for name, summary in summaries.items():
        scores, details = _scores_text(summary), _details(summary)
        seen[scores, details] += 1
        if seen[scores, details] > 1 and name != shelf.BOARD:
            details += f" · No. {seen[scores, details]}"
        button = Button(messages.LookAtMatch(name), scores, "logged match")
        lines.append(MatchLine(button, details, name == shelf.BOARD))
    return lines[::-1]


def _page(wanted: int, line_count: int) -> tuple[slice, list[Button]]:
    """Return the lines that a page shows, and the buttons that turn it."""
    last = max(0, line_count - 1) // _LINES_ON_A_PAGE
    page = min(wanted, last)  # The last page goes when its only line is deleted.
    buttons = [
        *only_if(page > 0, Button(messages.TurnToPage(page - 1), "Newer")),
        *only_if(page < last, Button(messages.TurnToPage(page + 1), "Older")),
    ]
    return slice(page * _LINES_ON_A_PAGE, (page + 1) * _LINES_ON_A_PAGE), buttons


def matches_view(model: GameModel, page: int) -> View:
    summaries, unread = _summaries(model)
    shown, turns = _page(page, len(summaries))
    lines = _match_lines(summaries)[shown]
    damaged_count = len(model.stored.names_under(shelf.DAMAGED))
    buttons = {
        "matches": [line.button for line in lines],
        "pages": turns,
        "delete": only_if(
            damaged_count, Button(messages.AskToDelete(), "Delete what is set aside")
        ),
        "files": [replace(OPEN_FILE, label="Open a file")],
        "actions": only_if(summaries, Button(messages.OpenRecords(), "Records")),
    }
    values = {
        "lines": lines,
        "unread": unread,
        "damaged": damaged_count,
    }
    return _sheet(model, "matches", buttons, values)


def delete_damaged_view(model: GameModel) -> View:
    damaged_count = len(model.stored.names_under(shelf.DAMAGED))
    return _sheet(model, "delete_damaged", _DELETE_BUTTONS, {"damaged": damaged_count})


def records_view(model: GameModel, page: int) -> View:
    records = pair_records(_summaries(model)[0].values())
    shown, turns = _page(page, len(records))
    titles = {game: rules.title for game, rules in GAMES.items() if game != STANDARD.game}
    return _sheet(model, "records", {"pages": turns}, {"records": records[shown], "titles": titles})


def stored_match_view(model: GameModel, screen: screens.StoredMatchScreen) -> View:
    """Show a match that need not be the one on the board."""
    try:
        shown = shelf.match_named(model, screen.name)
    except CribbageError:  # It was damaged or removed while this screen was open.
        return _sheet(model, "match", {}, {})
    match, summary = shown.match, summarize(shown)
    if isinstance(screen, screens.ReviewScreen) and is_reviewable(match, screen.game_number):
        return review_view(match, screen.game_number)
    if isinstance(screen, screens.ReviewScreen):  # The game was undone while this screen was open.
        return _sheet(model, "match", {}, {})
    if isinstance(screen, screens.StoredLogScreen):
        game_number = min(screen.game_number, match.number)
        values = {"game_number": game_number, "finished": match.game_as_lines(game_number)}
        actions = {"actions": review_button(match, game_number)}
        return _sheet(model, "earlier_log", actions, {**values, "game": model.game})
    if isinstance(screen, screens.DeleteMatchScreen):
        described = {"scores": _scores_text(summary), "details": _details(summary)}
        return _sheet(model, "delete_match", _DELETE_BUTTONS, described)
    go_on = Button(messages.GoOnWithMatch(), "Go on with it", "main")
    last_won = sum(match.wins)
    buttons = {
        "review": review_button(match, last_won, f"Review game {last_won}"),
        "games": game_lines(match, messages.LookAtGame),
        "delete": [Button(messages.AskToDelete(), "Delete this match")],
        "actions": [replace(go_on, label="Show the board") if match.winners else go_on],
    }
    return _sheet(model, "match", buttons, {**results_values(match), "details": _details(summary)})
