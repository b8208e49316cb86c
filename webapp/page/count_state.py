"""One count on the page: its state, its link, and what each tap does to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorer import Card, parse_cards
from scorer.errors import quote
from scorer.show import HAND_SIZE, SHOW_SIZE
from webapp import fields
from webapp.counting import Choices, Claim, Count, count_slots
from webapp.errors import InputError
from webapp.page.claims import CLAIM_TAPS, claim_after_tap, claim_link
from webapp.page.deal import STALE_TEXT
from webapp.page.table import Table
from webapp.page.visit import Visit, link, new_ref

LINK_VERSION = 1
MODES = ("count", "dispute", "learn")
_MOST_COMBINATIONS = 30


def _five_typed(visit: Visit) -> bool:
    return len(parse_cards(visit.form.get("typed", ""))) == SHOW_SIZE


@dataclass(frozen=True)
class CountState:
    table: Table = field(default_factory=Table)
    starter: Card | None = None
    crib: bool | None = None
    mode: str = MODES[0]
    claim: Claim = field(default_factory=Claim)  # the guess, when learning
    revealed: int = 0
    remembered: Card | None = None  # the deal's starter, until the player has confirmed it
    stale: str = ""  # why it needs confirming, as a key of STALE_TEXT

    @classmethod
    def from_link(cls, args: Mapping[str, str]) -> "CountState":
        if (version := args.get("v", str(LINK_VERSION))) != str(LINK_VERSION):
            raise InputError(
                f"That link is from a newer cribsnap (format {quote(version)}). Update this one."
            )
        table, starter = Table.from_link(args), fields.card(args, "starter")
        remembered = fields.card(args, "remembered")
        return cls(
            table=table.adding(starter) if starter and starter not in table.cards else table,
            starter=starter,
            crib=fields.flag(args, "crib"),
            mode=args["mode"] if args.get("mode") in MODES else MODES[0],
            claim=fields.claim(args),
            revealed=fields.number(args, "revealed", 0, _MOST_COMBINATIONS) or 0,
            remembered=remembered,
            stale=args["stale"] if remembered and args.get("stale") in STALE_TEXT else "",
        )

    @property
    def url(self) -> str:
        return link("./", {
            "v": LINK_VERSION if self.table.slots else None,
            **self.table.to_link(),
            "starter": self.starter,
            "crib": self.crib,
            "mode": self.mode if self.mode != MODES[0] else None,
            **claim_link(self.claim),
            "revealed": self.revealed or None,
            "remembered": self.remembered,
            "stale": self.stale,
        })  # fmt: skip

    @property
    def share_url(self) -> str:
        remembered = self.remembered if self.stale else None
        return replace(self, table=self.table.for_sharing(), remembered=remembered).url

    @property
    def screen(self) -> str:
        return self.table.screen(SHOW_SIZE)

    @property
    def next_is_starter(self) -> bool:
        return self.starter is None and len(self.table.slots) == HAND_SIZE

    def count(self) -> Count | None:
        if len(self.table.slots) != SHOW_SIZE:
            return None
        choices = Choices(self.starter, self.crib, self.claim)
        return count_slots(self.table.slots, choices, self.table.extras)

    def next_count(self) -> "CountState":
        """Hand or crib, and a claim, carry over only from a count that never got its cards."""
        if len(self.table.slots) == SHOW_SIZE:
            return CountState(mode=self.mode, claim=Claim(muggins=self.claim.muggins))
        return CountState(crib=self.crib, mode=self.mode, claim=self.claim)

    def with_starter(self, starter: Card | None) -> "CountState":
        """A starter that the player has named, so that the remembered one no longer matters."""
        table = replace(self.table, changing=None)
        if starter and starter not in table.cards:
            table = table.adding(starter)
        return replace(self, table=table, starter=starter, remembered=None, stale="")

    def tapped(self, visit: Visit) -> "CountState":
        match visit.tap:
            case ["start"]:
                return replace(self.next_count(), crib=None)
            case ["enter"]:
                return replace(self.next_count(), table=Table(ref=new_ref()))
            case ["mode", mode] if mode in MODES:
                return replace(self, mode=mode, claim=Claim(muggins=self.claim.muggins), revealed=0)
            case ["crib", ("0" | "1") as crib]:
                return replace(self, crib=crib == "1")
            case ["starter", card]:
                return self.with_starter(Card.parse(card))
            case ["type"] if self.table.cards == [self.remembered] and _five_typed(visit):
                blank = replace(self, table=self.table.without(self.remembered)).with_starter(None)
                return blank.tapped(visit)  # five cards bring their own starter
            case ["reveal"]:
                return replace(self, revealed=min(self.revealed + 1, _MOST_COMBINATIONS))
            case ["reveal", "all"]:
                return replace(self, revealed=_MOST_COMBINATIONS)
            case [tap, *_] if tap in CLAIM_TAPS:
                return replace(self, claim=claim_after_tap(self.claim, visit))
        return self._with_table(self.table.tapped(visit), visit.tap)

    def _with_table(self, table: Table, tap: list[str]) -> "CountState":
        state = replace(self, table=table)
        entered = tap[0] in ("add", "type") and len(self.table.slots) < len(table.slots)
        if entered and len(table.slots) == SHOW_SIZE and self.starter is None:
            return state.with_starter(table.cards[-1])
        if tap[0] == "set" and Card.parse(tap[1]) == self.starter:
            return state.with_starter(Card.parse(tap[2]))
        return state if self.starter in (*table.cards, None) else state.with_starter(None)
