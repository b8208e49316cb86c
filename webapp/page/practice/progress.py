"""What the browser keeps of a player's practice. docs/formats.md has the format."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from scorer import parse_cards
from scorer.cards import codes
from scorer.count_exercise import SHOW_KINDS, CountExercise
from scorer.errors import quote
from scorer.solitaire import Solitaire
from webapp.errors import InputError
from webapp.page.finding import Finding, finds_text, parse_finds
from webapp.page.visit import as_text

FORMAT, VERSION = "cribsnap-practice", 1


@dataclass(frozen=True)
class Progress:
    """A count that is `done` is in the run already, and is on the screen to be looked over."""

    run: Solitaire | None = None
    finding: Finding = field(default_factory=Finding)
    best: int | None = None
    missed: Counter[str] = field(default_factory=Counter)  # combinations, by kind

    @classmethod
    def opened(cls, text: str) -> "Progress":
        try:
            saved = json.loads(text)
            version = int(saved["version"])
            if version <= VERSION:
                return cls._from_json(saved)
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            OverflowError,
            RecursionError,
        ) as error:
            raise InputError("It is damaged.") from error
        raise InputError(f"It was saved by a newer cribsnap (format {quote(version)}).")

    @classmethod
    def _from_json(cls, saved: dict[str, Any]) -> "Progress":
        run = saved["run"] and Solitaire(
            str(saved["run"]["deal"]),
            tuple(tuple(parse_cards(cards)) for cards in saved["run"]["laid_away"]),
            tuple(map(parse_finds, saved["run"]["counts"])),
        )
        missed = Counter({kind: int(saved["missed"].get(kind, 0)) for kind in map(str, SHOW_KINDS)})
        best = None if saved["best"] is None else int(saved["best"])
        progress = cls(run or None, Finding.from_fields(saved["counting"]), best, +missed)
        _ = progress.score  # which replays every find, and raises for a wrong one
        return progress

    def to_text(self) -> str:
        run = self.run and {
            "deal": self.run.code,
            "laid_away": [codes(cards) for cards in self.run.laid_away],
            "counts": [finds_text(finds) for finds in self.run.counts],
        }
        counting = as_text(self.finding.to_fields())
        saved = {"run": run, "counting": counting, "best": self.best, "missed": self.missed}
        return json.dumps({"format": FORMAT, "version": VERSION, **saved})

    @property
    def screen(self) -> str:
        if self.run is None:
            return "start"
        if self.finding.done:
            return "review"
        if self.run.is_over:
            return "over"
        return "discard" if self.run.must_lay_away else "count"

    @property
    def count(self) -> int:
        """The number of the count on the screen, or of the next."""
        return len(self.run.counts) - self.finding.done if self.run else 0

    @property
    def tally(self) -> CountExercise | None:
        counting = self.run and self.screen in ("count", "review")
        return self.run.tally(self.count, self.finding.finds) if self.run and counting else None

    @property
    def score(self) -> int:
        tally = self.tally
        under_way = tally.points if tally and not self.finding.done else 0
        return self.run.score + under_way if self.run else 0

    def with_finding(self, finding: Finding) -> "Progress":
        """A finished count goes into the run and the records at once, so that none is retried."""
        after = replace(self, finding=replace(finding, done=False))
        if not (finding.done and self.run and (tally := after.tally)):
            return after
        run = replace(self.run, counts=(*self.run.counts, finding.finds))
        best = max(self.best or 0, run.score) if run.is_over else self.best
        missed = self.missed + Counter(str(one.kind) for one in tally.missed)
        return Progress(run, finding, best, missed)
