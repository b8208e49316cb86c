"""What a player can do on the Practice tab, besides counting."""

import secrets
from dataclasses import dataclass, field

from webapp.page.messages import Message
from webapp.page.practice.model import Screen
from webapp.page.request import Request


@dataclass(frozen=True)
class Deal(Message):
    """Start a run. The code decides its cards, and an empty one is replaced by a random one."""

    deal_code: str = ""

    def completed_from(self, request: Request) -> Message:
        return Deal(self.deal_code or secrets.token_hex(3))


@dataclass(frozen=True)
class DealOneHand(Message):
    """Deal a single hand to count. It leaves any run, and the records, as they are."""

    deal_code: str = field(default="", compare=False)

    def completed_from(self, request: Request) -> Message:
        return DealOneHand(secrets.token_hex(3))


@dataclass(frozen=True)
class LayAway(Message):
    """Put the selected cards in the crib."""


@dataclass(frozen=True)
class Continue(Message):
    """Go on from the review of a count."""


@dataclass(frozen=True)
class OpenSheet(Message):
    sheet: Screen
