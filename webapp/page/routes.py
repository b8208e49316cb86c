"""Which tab answers at which address, relative to the page's root."""

from typing import Any

from webapp.page.count.tab import COUNT
from webapp.page.discard.tab import DISCARD
from webapp.page.game.tab import GAME
from webapp.page.loop import Tab
from webapp.page.practice.tab import PRACTICE

TABS: dict[str, Tab[Any]] = {
    "": COUNT,
    "game": GAME,
    "discard": DISCARD,
    "practice": PRACTICE,
    # Game has taken the place of these two tabs, and their addresses still work.
    "board": GAME,
    "pegging": GAME,
}
# The live camera's frames go to the first on Count and Discard, and to the second in a game.
FRAME_ROUTE = "frame"
REFEREE_ROUTE = "referee"
