"""This package holds what a player touches: the command line, the JSON routes and the page."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from webapp.cli.video_files import watch_film
    from webapp.errors import InputError
    from webapp.server.app import create_app

__all__ = ["InputError", "create_app", "watch_film"]

_HOMES = {"InputError": "errors", "create_app": "server.app", "watch_film": "cli.video_files"}


def __getattr__(name: str) -> object:
    # Loaded on demand, so that the other commands never wait for Flask or the card reader.
    if name in _HOMES:
        return getattr(import_module(f"webapp.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'webapp' has no attribute {name!r}")
