"""The pegging tab."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from flask import Blueprint, request
from werkzeug.wrappers import Response

from scorer import Card, Peg, Verdict
from scorer.game import Game
from scorer.play import Play
from webapp import fields
from webapp.counting import Claim
from webapp.page import saved_game
from webapp.page.claims import CLAIM_TAPS, claim_after_tap, claim_link, under_setting
from webapp.page.deal import board_deal
from webapp.page.saved_game import Offer
from webapp.page.visit import Visit, link, new_ref, ref_in

blueprint = Blueprint("pegging", __name__)

GO = "go"


@dataclass(frozen=True)
class PlayState:
    moves: tuple[str, ...] = ()  # cards and goes
    players: int = 2
    first: int = 0
    ref: str = ""
    board: str = ""  # the board's deal that this play belongs to
    claim: Claim = field(default_factory=Claim)  # for the last card laid

    @classmethod
    def from_link(cls, args: Mapping[str, str]) -> "PlayState":
        players = fields.number(args, "players", 2, 4) or 2
        return cls(
            moves=tuple(move for move in args.get("moves", "").split("-") if move),
            players=players,
            first=fields.number(args, "first", 0, players - 1) or 0,
            ref=ref_in(args),
            board=args.get("board", ""),
            claim=fields.claim(args),
        )

    @property
    def url(self) -> str:
        return link("pegging", {
            "moves": "-".join(self.moves),
            "players": self.players if self.players != 2 else None,
            "first": self.first or None,
            "ref": self.ref,
            "board": self.board,
            **claim_link(self.claim),
        })  # fmt: skip

    def play(self) -> Play:
        play = Play(self.players, self.first)
        for move in self.moves:
            if move == GO:
                play.go()
            else:
                play.lay(Card.parse(move))
        return play

    def seated(self, game: Game | None) -> "PlayState":
        """Until a card is laid, the board says who plays and who leads."""
        if self.moves or not game:
            return self
        players, first = len(game.record.players), game.counting_order[0][0]
        return replace(self, players=players, first=first, board=board_deal(game))

    def belongs_to(self, game: Game) -> bool:
        return self.board == board_deal(game) and self.players == len(game.record.players)

    def tapped(self, visit: Visit) -> "PlayState":
        unclaimed = replace(self, claim=Claim(muggins=self.claim.muggins))
        match visit.tap:
            case ["lay", card]:
                moves = (*self.moves, str(Card.parse(card)))
                return replace(unclaimed, moves=moves, ref=self.ref or new_ref())
            case ["go"]:
                return replace(self, moves=(*self.moves, GO))
            case ["undo"]:
                return replace(unclaimed, moves=self.moves[:-1])
            case ["again"]:
                return PlayState(players=self.players, claim=unclaimed.claim)
            case ["players", ("2" | "3" | "4") as players]:
                return PlayState(players=int(players), claim=unclaimed.claim)
            case [tap, *_] if tap in CLAIM_TAPS:
                return replace(self, claim=claim_after_tap(self.claim, visit))
        raise visit.unknown_tap()


@dataclass(frozen=True)
class Line:
    """A turn as the screen shows it."""

    name: str
    peg: Peg | None
    verdict: Verdict | None = None
    offers: tuple[Offer, ...] = ()
    on_board: bool = False


def _names(state: PlayState, game: Game | None) -> tuple[str, ...]:
    if game:
        return game.record.players
    if state.players == 2:
        return ("Pone", "Dealer") if state.first == 0 else ("Dealer", "Pone")
    return tuple(f"Player {n + 1}" for n in range(state.players))


def _lines(state: PlayState, game: Game | None) -> list[Line]:
    """The newest first."""
    lines: list[Line] = []
    for turn in reversed(state.play().turns):
        line = Line(_names(state, game)[turn.player], turn.peg)
        if turn.peg and not any(later.peg for later in lines):
            line = replace(line, verdict=state.claim.judged(turn.peg.total))
        if game and turn.peg and (turn.peg.total or line.verdict):
            ref = f"{state.ref}-{turn.peg.cards[-1]}"
            score = saved_game.score_of(turn.player, "play", turn.peg.total, ref, line.verdict)
            standing = game.standing(ref)
            # A verdict stays pegged after the next card has cleared its claim from the screen.
            if standing and standing.points == score.points and not line.verdict:
                line = replace(line, on_board=True)
            else:
                offers = tuple(saved_game.offers_for(game, score, line.verdict))
                line = replace(line, offers=offers, on_board=bool(standing) and not offers)
        lines.append(line)
    return lines


@blueprint.route("/pegging", methods=["GET", "POST"])
def page() -> Response:
    visit = Visit()
    kept = saved_game.kept_game(visit)
    state = PlayState.from_link(request.args).seated(kept)
    state = replace(state, claim=under_setting(state.claim, visit))
    with visit.explaining():
        if visit.tap[:1] == ["peg"]:
            lines = _lines(state, kept) if kept and state.belongs_to(kept) else []
            kept = saved_game.take_offer(visit, kept, [o for line in lines for o in line.offers])
        elif visit.tap:
            after = state.tapped(visit).seated(kept)
            after.play()
            state = after
    game = kept if kept and state.belongs_to(kept) else None
    return visit.answer(
        "pegging.html",
        state.url,
        step=visit.tap == ["again"],
        state=state,
        play=state.play(),
        names=_names(state, game),
        lines=_lines(state, game),
        game=game,
        earlier_deal=kept and not game,
    )
