"""Moving the matches that releases 0.1.0 and 0.2.0 kept in localStorage into the database.

The script sends those texts with "old." before their names, and deletes them only once the
database has taken this reply. If it is stopped in between, moving them again changes nothing.
"""

from dataclasses import replace

from scorer import CribbageError
from webapp.page.game.matches import shelf
from webapp.page.game.model import GameModel
from webapp.page.game.storage import open_game
from webapp.page.loop import Outcome

_GAME, _EARLIER_GAME, _MUGGINS = "old.game", "old.earlier-game", "old.muggins"
_SET_ASIDE = "A match that an earlier cribsnap kept cannot be opened, and is set aside."


def has_old_matches(model: GameModel) -> bool:
    return any(model.stored.sent.get(name) for name in (_GAME, _EARLIER_GAME))


def move_old_matches(model: GameModel) -> Outcome[GameModel]:
    """Put the old game on the board, and the earlier one among the stored matches."""
    sent, problems = model.stored.sent, list[str]()
    for name in (_EARLIER_GAME, _GAME):
        if not (text := sent.get(name)):
            continue
        try:
            old, warnings = open_game(text, muggins_of_version_1=sent.get(_MUGGINS) != "0")
        except CribbageError as error:
            model = replace(model, stored=shelf.with_set_aside(model.stored, text))
            problems.append(f"{_SET_ASIDE} {error}")
            continue
        if shelf.is_known(model, old):
            continue
        problems += warnings
        if name == _GAME:
            model = shelf.put_on_board(model, old)
        else:
            model = replace(model, stored=shelf.with_kept(model.stored, old))
    stored = model.stored.with_changes(dict.fromkeys((_GAME, _EARLIER_GAME, _MUGGINS), ""))
    return Outcome(replace(model, stored=stored), problem=" ".join(problems))
