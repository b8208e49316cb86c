"""The starter as the browser remembers it for a deal, and when that can no longer be trusted."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorer import Card, parse_cards
from scorer.game import Game
from webapp import fields
from webapp.page.table import joined
from webapp.page.visit import Visit, new_ref

LONG_PAUSE_SECONDS = 180  # a deal's counts follow each other faster, and a new deal takes longer
SAMPLE_DEAL = "sample"
_COUNTS_FOR_TWO = 3

STALE_TEXT = {
    "over": "That deal has had its last count.",
    "pause": "It has been a while since the last count.",
    "twice": "One of these cards was already counted in this deal.",
    "sample": "That starter came from the sample picture.",
    "other": "This photo seems to show another starter.",
}


def board_deal(game: Game | None) -> str:
    return f"{game.number}.{game.deal}" if game else ""


def _now(visit: Visit) -> int:
    return fields.number(visit.form, "now", 0, 10**11) or 0


@dataclass(frozen=True)
class Deal:
    starters: tuple[Card, ...] = ()  # more than one where it was never settled which
    counts: dict[str, list[Card]] = field(default_factory=dict)  # the cards of each, by its ref
    crib: str = ""  # the ref of the count that was the crib
    newest: str = ""  # counts older than this ref belong to earlier deals
    at: int = 0  # by the browser's clock, in seconds
    board: str = ""  # which of the board's deals this is

    @classmethod
    def recalled(cls, visit: Visit) -> "Deal":
        """Anything unreadable is as good as forgotten: the starter is then asked for."""
        try:
            kept = json.loads(visit.kept("deal") or "")
            counts = {str(ref): parse_cards(str(cards)) for ref, cards in kept["counts"].items()}
            starters = tuple(parse_cards(str(kept["starters"])))
            crib, newest, board = (str(kept[name]) for name in ("crib", "newest", "board"))
            return cls(starters, counts, crib, newest, int(kept["at"]), board)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            return cls()

    @classmethod
    def fresh(cls, visit: Visit, game: Game | None, starter: Card | None = None) -> "Deal":
        starters = (starter,) if starter else ()
        return cls(starters, newest=new_ref(), at=_now(visit), board=board_deal(game))

    def kept(self, visit: Visit) -> "Deal":
        counts = {ref: joined(cards) for ref, cards in self.counts.items()}
        values = {**vars(self), "starters": joined(self.starters), "counts": counts}
        visit.keep("deal", json.dumps(values))
        return self

    @property
    def starter(self) -> Card | None:
        return self.starters[0] if len(self.starters) == 1 else None

    def staleness(self, visit: Visit, game: Game | None, ref: str, cards: Sequence[Card]) -> str:
        """Why this count may belong to a later deal, as a key of STALE_TEXT, or "" if it cannot."""
        if ref not in self.counts:
            if self.board == SAMPLE_DEAL:
                return "sample"
            counts_in_a_deal = len(game.counting_order) if game else _COUNTS_FOR_TWO
            if self.crib or len(self.counts) >= counts_in_a_deal or self.board != board_deal(game):
                return "over"
            if abs(_now(visit) - self.at) > LONG_PAUSE_SECONDS:
                return "pause"
        counted = {card for other, held in self.counts.items() if other != ref for card in held}
        return "twice" if counted.intersection(cards) - {self.starter} else ""

    def with_count(
        self,
        visit: Visit,
        game: Game | None,
        ref: str,
        cards: Sequence[Card],
        starters: Sequence[Card],
        crib: bool,
    ) -> "Deal":
        deal = self
        if ref not in self.counts:
            if ref <= self.newest:
                return self
            same_deal = len(starters) == 1 and starters[0] in self.starters
            deal = replace(self if same_deal else Deal(), newest=ref)
            deal = replace(deal, at=_now(visit), board=board_deal(game))
        elif len(self.counts) > 1 and len(starters) > 1:
            starters = self.starters
        return replace(
            deal,
            starters=tuple(starters),
            counts=deal.counts | {ref: list(cards)},
            crib=ref if crib else deal.crib * (deal.crib != ref),
        )
