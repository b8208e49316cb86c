"""This module judges what a player claimed against the true count.

Under muggins, an opponent takes the points that a player missed.
"""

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
    """A verdict compares a claim with the true count, and says who pegs what.

    `nineteen` says that a claim of 19 was taken to mean nothing, and `claimed` is then 0.

    >>> verdict = judge_claim(12, 8)
    >>> verdict.verdict, verdict.player_points, verdict.opponent_points
    ('over', 8, 4)
    """

    claimed: int
    true: int
    muggins: bool
    nineteen: bool
    penalty: bool = True  # An overclaim gives the excess to the opponent.

    @property
    def verdict(self) -> Literal["correct", "under", "over"]:
        if self.claimed == self.true:
            return "correct"
        return "under" if self.claimed < self.true else "over"

    @property
    def player_points(self) -> int:
        """Return the points that the player who claimed is left with."""
        return min(self.claimed, self.true)

    @property
    def opponent_points(self) -> int:
        """Return the points that an opponent takes for the error."""
        if self.verdict == "under":
            return self.true - self.claimed if self.muggins else 0
        return self.claimed - self.true if self.penalty else 0

    @property
    def text(self) -> str:
        """Return sentences that say who pegs what."""
        gap = abs(self.true - self.claimed)
        if self.verdict == "correct":
            return f"The claim is right. The player pegs {self.true}."
        if self.verdict == "over":
            excess = f"the opponent pegs {gap}" if self.penalty else "there is no penalty"
            return f"Over by {gap}. The player's peg goes back to {self.true}, and {excess}."
        if self.muggins:
            missed = "the opponent may call muggins and peg"
        else:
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
    """Read a claim from a number or from text, or raise ClaimError."""
    text = str(claim).strip()
    if text.isdecimal() and len(text) <= len(str(MAX_CLAIM)) and int(text) <= MAX_CLAIM:
        return int(text)
    raise ClaimError(
        f"{quote(claim)} is not a claim. "
        f"Give the points pegged as a whole number from 0 to {MAX_CLAIM}."
    )


def judge_claim(claim: int, true: int, *, muggins: bool = True, literal: bool = False) -> Verdict:
    """Compare a claim with the true count.

    A claim of 19 is taken as nothing, unless `literal` says that 19 was really pegged.

    >>> judge_claim(14, 17).opponent_points
    3
    """
    claim = parse_claim(claim)
    nineteen = claim == NINETEEN and not literal
    return Verdict(0 if nineteen else claim, true, muggins, nineteen)


@dataclass(frozen=True)
class Claim:
    """A claim holds what a player pegged, if anything, and the terms on which to judge it.

    `literal` takes 19 as 19, and not as nothing.
    """

    points: int | None = None
    muggins: bool = True
    literal: bool = False
    caller: int | None = None  # In a game, this player called the error.
    penalty: bool = True  # An overclaim gives the excess to the opponent.

    def with_rules(self, rules: Rules) -> "Claim":
        """Return the claim with the game's rules on 19 and on overclaims applied."""
        literal = self.literal or not rules.nineteen_is_nothing
        return replace(self, literal=literal, penalty=self.penalty and rules.overclaim_penalty)

    def judge(self, true: int) -> Verdict | None:
        """Return the verdict on the claim, or None if nothing was claimed."""
        if self.points is None:
            return None
        verdict = judge_claim(self.points, true, muggins=self.muggins, literal=self.literal)
        return replace(verdict, penalty=self.penalty)


NO_CLAIM = Claim()


def suggest_missed_combination(verdict: Verdict, combinations: Sequence[Combination]) -> str | None:
    """Name a combination that is worth just what was missed, if there is one.

    It is only a suggestion, because a total cannot show which combination was missed.
    """
    for combination in reversed(combinations):
        if combination.points == verdict.true - verdict.claimed:
            return f"Possibly missed: {combination.name}, {labels(combination.cards)}."
    return None
