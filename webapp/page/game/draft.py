"""What the players are keying. It is saved with the game, and is not yet a fact."""

from dataclasses import asdict, dataclass, field

from scorer.json_fields import Fields
from webapp.page.digits import digits_from

# What is being done, beside or instead of the deal's own step.
TASKS = (
    "ways",  # choosing another way to take this step
    "sides",  # pegging the play as plain numbers
    "cards",  # giving the cards of a hand
    "crib",  # or of a plain number, to count as a crib
    "pile",  # or those of a score in the play
    "card",  # naming another card for one that was cut or laid
    "which",  # saying which of the camera's new cards was laid
    "number",  # keying a plain number
    "peg",  # keying points for a side
    "claim",  # keying what a player claimed
    "true",  # keying what a plain number should have been
    "result",  # looking at a count just made
    "score",  # looking at a score from the log
)


@dataclass(frozen=True)
class Draft:
    task: str = ""
    fact: int | None = None  # the event that the task is about, if not the deal's next
    digits: str = ""
    side: int | None = None
    ranks: str = ""  # the starter's, before its suit, or those of a pile
    cards: dict[str, str] | None = None  # a spread, as the fields of a link
    pending: Fields = field(default_factory=dict)  # an event that waits for an answer

    @classmethod
    def from_json(cls, saved: Fields) -> "Draft":
        """Raises TypeError for one that the page did not write."""
        draft = cls(**saved)
        texts = [draft.task, draft.digits, draft.ranks, *dict(draft.cards or {}).values()]
        if (
            not all(isinstance(text, str) for text in texts)
            or not all(isinstance(number, int | None) for number in (draft.fact, draft.side))
            or draft.task not in ("", *TASKS)
            or draft.digits != digits_from(draft.digits)
        ):
            raise TypeError("not a draft")
        return draft

    def to_json(self) -> Fields:
        blank = asdict(Draft())
        return {name: value for name, value in asdict(self).items() if value != blank[name]}
