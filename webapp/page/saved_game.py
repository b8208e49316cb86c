"""The game that the browser keeps, and putting a tab's points onto its board."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer import Rank, Verdict
from scorer.errors import GameError
from scorer.game import HEELS_POINTS, Game
from scorer.record import Event, Record, Score
from webapp.page.deal import Deal, board_deal
from webapp.page.visit import Visit


def parse_game(text: str | bytes) -> Game:
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise GameError(
            "That is not a cribsnap game, or it is damaged or cut short. Open another copy of it."
        ) from error
    return Game(Record.from_json(saved))


def kept_game(visit: Visit) -> Game | None:
    """None also for a game that cannot be replayed, which the board's tab explains."""
    try:
        return parse_game(visit.kept("game") or "")
    except GameError:
        return None


def keep_game(visit: Visit, game: Game) -> Game:
    saved = game.record.to_json()
    Record.from_json(saved)  # never store what would not open again
    visit.keep("game", json.dumps(saved, separators=(",", ":")))
    return game


def play_event(visit: Visit, game: Game | None, event: Event) -> Game:
    if game is None:
        raise GameError("No game is on the board. Start one on the Board tab.")
    game = keep_game(visit, game.with_event(event))
    visit.notice = game.log[-1]
    return game


def heels_due(game: Game | None, deal: Deal) -> Score | None:
    if not game or game.winner or not deal.starter or deal.board != board_deal(game):
        return None
    due = deal.starter.rank == Rank.JACK and not game.has_pegged(game.dealer, "heels")
    return Score(game.dealer, "heels", HEELS_POINTS) if due else None


def peg_heels(visit: Visit, game: Game | None, deal: Deal) -> Game | None:
    heels = heels_due(game, deal)
    return play_event(visit, game, heels) if heels else game


def score_of(player: int, reason: str, points: int, ref: str, verdict: Verdict | None) -> Score:
    score = Score(player, reason, points, ref=ref or None)
    return replace(score, claimed=verdict.claimed, muggins=verdict.muggins) if verdict else score


@dataclass(frozen=True)
class Offer:
    """A button that pegs a score. `outcome` is the line that it would add to the log."""

    score: Score
    outcome: str
    caller: str | None = None  # named where more than one opponent could have called

    @property
    def tap(self) -> str:
        score = self.score
        return f"peg:{score.ref}:{score.player}:{score.reason}:{score.caller}:{score.replaces}"


def is_on_board(game: Game, score: Score) -> bool:
    standing = game.standing(score.ref) if score.ref else None
    return standing is not None and replace(standing, caller=None, replaces=None) == score


def offers_for(game: Game, score: Score, verdict: Verdict | None) -> list[Offer]:
    """The ways to peg a score: by who called the error, and by whether the claim is pegged."""
    if is_on_board(game, score):
        return []
    callers: Sequence[int | None] = game.callers(score.player)
    if len(callers) == 1 or not (verdict and verdict.opponent_points):
        callers = [None]
    certain, possible = game.pegged_before(score), game.claim_pegged(score)
    replacing = [certain] if certain is not None or possible is None else [possible, None]
    offers = []
    for replaces in replacing:
        for caller in callers:
            event = replace(score, caller=caller, replaces=replaces)
            name = None if caller is None else game.sides[caller].name
            try:
                offers.append(Offer(event, game.with_event(event).log[-1], name))
            except GameError:  # the game is over, and this does not correct the winning peg
                continue
    return offers


def take_offer(visit: Visit, game: Game | None, offers: Sequence[Offer]) -> Game:
    for offer in offers:
        if offer.tap == ":".join(visit.tap):
            return play_event(visit, game, offer.score)
    raise GameError("The board has changed since that was offered. Look at it, and peg again.")
