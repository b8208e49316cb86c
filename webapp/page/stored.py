"""The texts that the browser keeps, as far as it has sent them.

A tap brings only the few texts that its tab always needs, so it costs the same however many
matches are stored. To read any other raises `TextsNeededError`. The reply then names what is
needed, and the script sends the same tap again with that added.

What is needed is a name, or a prefix that ends with a dot, for every text under that prefix. A
prefix with a star after it asks for their names alone.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace


class TextsNeededError(Exception):
    """The request cannot be answered until the browser has sent these."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(*names)
        self.names = names


@dataclass(frozen=True)
class StoredTexts:
    """These are the texts that were sent, with this tap's changes laid over them."""

    sent: Mapping[str, str] = field(default_factory=dict)
    changes: Mapping[str, str] = field(default_factory=dict)  # An empty text deletes its entry.

    def require(self, names: Iterable[str]) -> None:
        """Ask for several at once, where reading each in turn would take a request apiece."""
        if missing := [name for name in names if name not in self.sent]:
            raise TextsNeededError(missing)

    def text(self, name: str) -> str:
        """Return the text with this name, or "" if there is none."""
        if name in self.changes:
            return self.changes[name]
        self.require([name])
        return self.sent[name]

    def texts_under(self, prefix: str) -> dict[str, str]:
        self.require([prefix])
        texts = {**self.sent, **self.changes}
        texts.pop(f"{prefix}*", None)
        return {name: text for name, text in texts.items() if text and name.startswith(prefix)}

    def names_under(self, prefix: str) -> set[str]:
        names = set(self.text(f"{prefix}*").split())
        changed = {name for name in self.changes if name.startswith(prefix)}
        return (names - changed) | {name for name in changed if self.changes[name]}

    def with_changes(self, changes: Mapping[str, str]) -> "StoredTexts":
        return replace(self, changes={**self.changes, **changes})
