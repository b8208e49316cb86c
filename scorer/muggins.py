"""Judging a claim against the true count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scorer.cards import labels
from scorer.combinations import Combination
from scorer.errors import ClaimError, quote
from scorer.rules import NINETEEN, Rules

MAX_CLAIM = 121


@dataclass(frozen=True)
class Verdict:
    """`claimed` is the claim as it was taken, so 0 where `nineteen` is set."""

    claimed: int
    true: int
    muggins: bool
    nineteen: bool
    penalty: bool = True  # for an overclaim

    @property
    def verdict(self) -> Literal["correct", "under", "over"]:
        if self.claimed == self.true:
            return "correct"
        return "under" if self.claimed < self.true else "over"

    @property
    def player_points(self) -> int:
        """What the player who claimed is left with."""
        return min(self.claimed, self.true)

    @property
    def opponent_points(self) -> int:
        if not (self.muggins if self.verdict == "under" else self.penalty):
            return 0
        return abs(self.true - self.claimed)

    @property
    def text(self) -> str:
        """Who pegs what."""
        gap = abs(self.true - self.claimed)
        if self.verdict == "correct":
            return f"The claim is right. The player pegs {self.true}."
        if self.verdict == "over":
            excess = f"the opponent pegs {gap}" if self.penalty else "there is no penalty"
            return f"Over by {gap}. The player's peg goes back to {self.true}, and {excess}."
        missed = "the opponent may call muggins and peg"
        if not self.muggins:
            missed = "with muggins off nobody pegs the other"
        return f"Under by {gap}. The player keeps {self.claimed}, and {missed} {gap}."

    def to_json(self) -> dict[str, object]:
        return {
            "claimed": self.claimed,
            "verdict": self.verdict,
            "opponent_points": self.opponent_points,
            "player_points": self.player_points,
            "nineteen": self.nineteen,
            "text": self.text,
        }


def parse_claim(claim: object) -> int:
    """A claim as a number, from a number or from text."""
    text = str(claim).strip()
    if text.isdecimal() and len(text) <= 3 and int(text) <= MAX_CLAIM:
        return int(text)
    raise ClaimError(
        f"{quote(claim)} is not a claim. "
        f"Give the points pegged as a whole number from 0 to {MAX_CLAIM}."
    )


def judge_claim(claim: int, true: int, *, muggins: bool = True, literal: bool = False) -> Verdict:
    """A claim of 19 is taken as nothing unless `literal` says that 19 was really pegged."""
    claim = parse_claim(claim)
    nineteen = claim == NINETEEN and not literal
    return Verdict(0 if nineteen else claim, true, muggins, nineteen)


@dataclass(frozen=True)
class Claim:
    """What a player pegged, if anything. `literal` takes 19 as 19 and not as nothing."""

    points: int | None = None
    muggins: bool = True
    literal: bool = False
    caller: int | None = None  # in a game, the player who called the error
    penalty: bool = True  # for an overclaim

    def with_rules(self, rules: Rules) -> "Claim":
        literal = self.literal or not rules.nineteen_is_nothing
        return replace(self, literal=literal, penalty=self.penalty and rules.overclaim_penalty)

    def judge(self, true: int) -> Verdict | None:
        if self.points is None:
            return None
        verdict = judge_claim(self.points, true, muggins=self.muggins, literal=self.literal)
        return replace(verdict, penalty=self.penalty)


NO_CLAIM = Claim()


def suggest_missed_combination(verdict: Verdict, combinations: Sequence[Combination]) -> str | None:
    """A combination worth just what was missed. A total cannot show that it was that one."""
    for combination in reversed(combinations):
        if combination.points == verdict.true - verdict.claimed:
            return f"Possibly missed: {combination.name}, {labels(combination.cards)}."
    return None
