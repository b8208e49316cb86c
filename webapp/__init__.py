"""This package holds what a player touches: the command line, the JSON routes and the page."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from webapp.server.app import create_app

__all__ = ["create_app"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that the other commands never wait for Flask.
    if name == "create_app":
        from webapp.server.app import create_app

        return create_app
    raise AttributeError(f"module 'webapp' has no attribute {name!r}")
