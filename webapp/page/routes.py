"""Which tab answers at which address, relative to the page's root."""

from importlib import import_module
from typing import Any

from webapp.page.loop import Tab

TAB_NAMES = {
    "": "count",
    "game": "game",
    "discard": "discard",
    "practice": "practice",
    # Game has taken the place of these two tabs, and their addresses still work.
    "board": "game",
    "pegging": "game",
}
FRAME_ROUTE = "frame"  # The live camera's frames go here, from every tab.


def tab_at(route: str) -> Tab[Any]:
    """Return a route's tab. It is imported only now, which shortens a phone's start."""
    name = TAB_NAMES[route]
    tab: Tab[Any] = getattr(import_module(f"webapp.page.{name}.tab"), name.upper())
    return tab
