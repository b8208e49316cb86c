"""The cards that newer ones have replaced, the latest first. Any of them can be brought back."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from typing import TypeVar
from urllib.parse import parse_qsl

from webapp.errors import InputError
from webapp.page.address import build_query
from webapp.page.card_entry import messages
from webapp.page.card_entry.model import CardEntry
from webapp.page.messages import Message

MAX_KEPT = 20
_MAX_TEXT_BYTES = 200_000

Cards = TypeVar("Cards")  # an entry, with whatever its tab knows of it


def put_aside(history: tuple[Cards, ...], cards: Cards | None) -> tuple[Cards, ...]:
    """Add cards that are being replaced, if there are any."""
    if cards is None:
        return history
    return (cards, *(each for each in history if each != cards))[:MAX_KEPT]


def after_going_back(
    history: tuple[Cards, ...], number: int, left: Cards | None
) -> tuple[Cards, ...]:
    """Take out the cards that came back. Those `left` go last, so the next tap goes further."""
    others = [each for place, each in enumerate(history) if place != number and each != left]
    return tuple(others) if left is None else (*others, left)


def replaces_cards(before: CardEntry, message: Message, after: CardEntry) -> bool:
    """Say whether a message put new cards in place of the old, and did not only change some."""
    cards = before.table.cards
    is_whole_hand = isinstance(message, messages.TypeCards | messages.UseShownCards)
    return is_whole_hand and after.table.cards[: len(cards)] != cards


def history_text(history: Sequence[Mapping[str, object]]) -> str:
    """Write the fields of each as one field of an address. Hosts refuse one that is very long."""
    text = " ".join(map(build_query, history))
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode() if history else ""


def parse_history(text: str) -> list[dict[str, str]]:
    try:
        packed = base64.urlsafe_b64decode(text)
        queries = zlib.decompressobj().decompress(packed, _MAX_TEXT_BYTES).decode().split()
    except (ValueError, zlib.error) as error:
        raise InputError("That link is damaged. Ask for it again.") from error
    return [dict(parse_qsl(query)) for query in queries[:MAX_KEPT]]
