"""One count on the page, and its link."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorer.cards import AnyCard, cards_with_suits, codes, parse_any_cards
from scorer.count_exercise import CountExercise
from scorer.errors import quote
from scorer.muggins import Claim
from scorer.rules import STANDARD, Rules
from webapp import fields
from webapp.counting.count import Count, CountOptions, count_table
from webapp.errors import InputError
from webapp.page.digits import digits_from
from webapp.page.finding import Finding
from webapp.page.spread import Need, Spread
from webapp.page.spread_link import for_sharing, spread_fields, spread_from
from webapp.page.visit import link

LINK_VERSION = 1
MODES = ("count", "dispute", "learn")
_MAX_COMBINATIONS = 30


def _check_version(version: str) -> None:
    if version == str(LINK_VERSION):
        return
    if version.isascii() and version.isdecimal() and float(version) > LINK_VERSION:
        raise InputError(
            f"That link is from a newer cribsnap (format {quote(version)}). Update this one."
        )
    raise InputError(f"That link is damaged: {quote(version)} is no format. Ask for it again.")


@dataclass(frozen=True)
class CountState:
    spread: Spread = field(default_factory=lambda: Spread(Need(STANDARD.hand_size + 1)))
    choices: CountOptions = field(default_factory=CountOptions)
    mode: str = MODES[0]
    entering: bool = False  # the keys are up, though there may be no card yet
    disputing: bool = False  # a claim is being keyed against a count that was not hidden
    digits: str = ""
    finding: Finding = field(default_factory=Finding)  # when learning
    last_starter: AnyCard | None = None  # of the count before, to offer and never to assume
    unconfirmed: AnyCard | None = None  # a starter that the link's sender had still to confirm
    live: bool = False  # the live camera is up, or gave these cards
    before: tuple[AnyCard, ...] = ()  # the last count's cards, which it passes over

    @classmethod
    def from_link(cls, args: Mapping[str, str]) -> "CountState":
        _check_version(args.get("v", str(LINK_VERSION)))
        crib, rules = fields.flag(args, "crib"), fields.rules(args)
        choices = CountOptions(crib, fields.suits(args), fields.claim(args), rules)
        state = cls(
            spread=spread_from(args, Need(min(choices.sizes))),
            choices=choices,
            mode=args["mode"] if args.get("mode") in MODES else MODES[0],
            entering=bool(fields.flag(args, "entering")),
            disputing=bool(fields.flag(args, "disputing")),
            digits=digits_from(args.get("digits", "")),
            finding=Finding.from_fields(args),
            last_starter=fields.card(args, "last"),
            unconfirmed=fields.card(args, "remembered") if args.get("stale") else None,
            live=bool(fields.flag(args, "camera")),
            before=tuple(parse_any_cards(args.get("before", ""))),
        )
        if crib is None and len(state.spread.table.cards) > min(choices.sizes):
            state = state.sized_for(None, max(choices.sizes))
        return state._with_revealed(fields.number(args, "revealed", 0, _MAX_COMBINATIONS) or 0)

    def _with_revealed(self, revealed: int) -> "CountState":
        """A released link to Learn says how many combinations it had shown, after a guess."""
        count = (
            self.count() if self.mode == "learn" and self.choices.claim.points is not None else None
        )
        if count is None or self.finding != Finding():
            return self
        tally = CountExercise.of(count.show)
        while len(tally.finds) < revealed and (find := tally.next_find):
            tally = tally.with_finds([find])
        return replace(self, finding=Finding(tally.finds, done=not tally.missed))

    def sized_for(self, crib: bool | None, size: int) -> "CountState":
        spread = replace(self.spread, need=Need(size))
        return replace(self, spread=spread, choices=replace(self.choices, crib=crib))

    def in_game(self, rules: Rules) -> "CountState":
        """The same cards, with nothing else said of them."""
        choices = CountOptions(claim=self.no_claim, rules=rules)
        state = replace(self, choices=choices, finding=Finding(), disputing=False, digits="")
        is_larger = len(self.spread.table.cards) > min(choices.sizes)
        return state.sized_for(None, max(choices.sizes) if is_larger else min(choices.sizes))

    @property
    def url(self) -> str:
        claim = self.choices.claim
        return link("./", {
            "v": LINK_VERSION if self.spread.table.cards else None,
            **spread_fields(self.spread),
            "game": self.choices.rules.game if self.choices.rules != STANDARD else None,
            "crib": self.choices.crib,
            "suits": self.choices.suits,
            "mode": self.mode if self.mode != MODES[0] else None,
            "claim": claim.points,
            "really_19": claim.literal or None,
            "muggins": None if claim.muggins else False,
            "penalty": None if claim.penalty else False,
            "entering": self.entering or None,
            "disputing": self.disputing or None,
            "digits": self.digits,
            **self.finding.to_fields(),
            "last": self.last_starter,
            "remembered": self.unconfirmed,
            "stale": self.unconfirmed and "other",
            "camera": self.live or None,
            "before": " ".join(codes(self.before)),
        })  # fmt: skip

    @property
    def share_url(self) -> str:
        spread = for_sharing(self.spread)
        shared = replace(self, spread=spread, entering=False, digits="", last_starter=None)
        return replace(shared, live=False, before=()).url

    @property
    def screen(self) -> str:
        if self.entering or self.spread.table.cards:
            return self.spread.screen
        return "live" if self.live else "start"

    @property
    def awaits_claim(self) -> bool:
        return self.disputing or (self.mode == "dispute" and self.choices.claim.points is None)

    @property
    def starter_to_offer(self) -> AnyCard | None:
        spread, last = self.spread, self.last_starter
        wanted = spread.missing == 1 and spread.table.starter is None
        return (
            last if wanted and last and last not in cards_with_suits(spread.table.cards) else None
        )

    @property
    def no_claim(self) -> Claim:
        return replace(self.choices.claim, points=None, literal=False)

    def count(self) -> Count | None:
        return count_table(self.spread.table, self.choices) if self.screen == "whole" else None

    def with_claim(self, claim: Claim) -> "CountState":
        return replace(self, choices=replace(self.choices, claim=claim), disputing=False, digits="")

    def with_spread(self, spread: Spread) -> "CountState":
        """An answer about suits was for the cards as they were."""
        state = replace(self, spread=spread, entering=spread.missing == spread.need.size)
        if spread.table.starter_card != self.spread.table.starter_card:
            state = replace(state, unconfirmed=None)
        if spread.table == self.spread.table:
            return state
        return replace(state, choices=replace(self.choices, suits=None), finding=Finding())

    def next_count(self) -> "CountState":
        """Only the rules and the mode carry over, and the starter as something to offer."""
        table = self.spread.table
        sure = table.starter is not None and not table.is_doubtful(table.starter)
        choices = CountOptions(claim=self.no_claim, rules=self.choices.rules)
        return CountState(
            spread=Spread(Need(min(choices.sizes))),
            choices=choices,
            mode=self.mode,
            last_starter=table.starter_card if sure else self.last_starter,
        )
