"""This module lets ordinary synchronous code call the reading pipeline's coroutines."""

from collections.abc import Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")


def run_sync(work: Coroutine[Any, Any, Result]) -> Result:
    """Run a coroutine that never suspends, and return its result.

    The native networks never suspend, so no event loop is needed. Unlike `asyncio.run`, this also
    works when the caller is inside an event loop of its own.
    """
    try:
        work.send(None)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    raise RuntimeError("Only a browser's networks should have to wait.")
