"""The board's tab. Its state is the game that the browser keeps; its link only names a screen."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from scorer import Card
from scorer.errors import GameError, quote
from scorer.game import Game
from scorer.muggins import HIGHEST_CLAIM
from scorer.record import FORMAT, LONGEST_NAME, VERSION, NextDeal, NextGame, Record, Score
from webapp import fields
from webapp.errors import InputError
from webapp.page import saved_game
from webapp.page.deal import Deal, board_deal
from webapp.page.drawing import Track
from webapp.page.saved_game import keep_game, play_event
from webapp.page.visit import Visit, link

blueprint = Blueprint("board", __name__)

_SCREENS = ("setup", "cut")
_MOST_SAVE_BYTES = 4_000_000


def _new_game(visit: Visit) -> Game:
    seats = visit.form.get("seats", "")
    players = {"2": 2, "3": 3}.get(seats, 4)
    names = [visit.form.get(f"name{n}", "").strip() or f"Player {n + 1}" for n in range(players)]
    dealer = fields.number(visit.form, "dealer", 0, 3) or 0
    if dealer >= players:
        raise InputError(f"There are only {players} players. Choose which of them deals first.")
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "players": names,
        "partners": seats == "partners",
        "target": fields.number(visit.form, "target", 1, HIGHEST_CLAIM),
        "first_dealer": dealer,
        "events": [],
    }
    return Game(Record.from_json(saved))


def _opened() -> Game:
    file = request.files.get("saved")
    text = file.stream.read(_MOST_SAVE_BYTES + 1) if file else b""
    if len(text) > _MOST_SAVE_BYTES:
        raise GameError("That file is too large to be a game. Choose one that the board saved.")
    return saved_game.parse_game(text)


def _direct(visit: Visit, game: Game, side: str, points: str) -> Score:
    player = fields.number({"side": side}, "side", 0, len(game.sides) - 1) or 0
    points = points or visit.form.get(f"points{side}", "").strip()
    if not (points.isdecimal() and len(points) <= 3 and 1 <= int(points) <= HIGHEST_CLAIM):
        raise InputError(f"{quote(points)} cannot be pegged. Give 1 to {HIGHEST_CLAIM} points.")
    return Score(player, "direct", int(points))


def _after_tap(visit: Visit, game: Game | None, deal: Deal) -> tuple[Game | None, Deal]:
    match visit.tap:
        case ["begin" | "open" as tap]:
            game = keep_game(visit, _new_game(visit) if tap == "begin" else _opened())
            deal = Deal.fresh(visit, game).kept(visit)
        case ["direct", side, points] if game:
            game = play_event(visit, game, _direct(visit, game, side, points))
        case ["next-deal" | "next-game" as tap]:
            game = play_event(visit, game, NextDeal() if tap == "next-deal" else NextGame())
            deal = Deal.fresh(visit, game).kept(visit)
        case ["undo"] if game and game.log:
            visit.notice = f"Undone: {game.log[-1]}"
            game = keep_game(visit, game.undone())
        case ["cut", card]:
            deal = Deal.fresh(visit, game, Card.parse(card)).kept(visit)
        case ["heels"]:
            game = saved_game.peg_heels(visit, game, deal)
        case _:
            raise visit.unknown_tap()
    return game, deal


@blueprint.route("/board", methods=["GET", "POST"])
def page() -> Response:
    visit, game, damage = Visit(), None, None
    screen, deal = request.args.get("screen"), Deal.recalled(visit)
    if text := visit.kept("game"):
        try:
            game = saved_game.parse_game(text)
        except GameError as error:
            damage = str(error)
    with visit.explaining():
        if visit.tap[:1] == ["screen"]:
            screen = visit.tap[-1]
        elif visit.tap:
            game, deal = _after_tap(visit, game, deal)
            screen = damage = None
    screen = screen if screen in _SCREENS else None
    return visit.answer(
        "board.html",
        link("board", {"screen": screen}),
        step=screen is not None,
        screen=screen,
        game=game,
        damage=damage,
        track=game and Track(game.record.target, len(game.sides)),
        starter=deal.starter if deal.board == board_deal(game) else None,
        heels=saved_game.heels_due(game, deal),
        longest_name=LONGEST_NAME,
    )
