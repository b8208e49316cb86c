"""What the live camera has seen in one deal, saved with the game."""

from dataclasses import dataclass

from scorer import Card, parse_cards
from scorer.cards import codes
from scorer.json_fields import Fields


@dataclass(frozen=True)
class Camera:
    deal: str = ""  # the game's number and the deal's
    seen: tuple[Card, ...] = ()  # at the cut and in the play: not taken twice, even after an undo
    keyed: tuple[Card, ...] = ()  # those of them that had been keyed already, as a rank
    counted: tuple[Card, ...] = ()  # the last hand or crib

    @classmethod
    def from_json(cls, saved: Fields) -> "Camera":
        lists = (tuple(parse_cards(saved.get(name, []))) for name in ("seen", "keyed", "counted"))
        return cls(str(saved.get("deal", "")), *lists)

    def to_json(self) -> Fields:
        lists = {"seen": self.seen, "keyed": self.keyed, "counted": self.counted}
        return {"deal": self.deal} | {name: codes(cards) for name, cards in lists.items()}
