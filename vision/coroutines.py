"""A synchronous face on the reader's coroutines."""

from collections.abc import Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")


def run_sync(work: Coroutine[Any, Any, Result]) -> Result:
    """Native networks never suspend, so no event loop is needed, and a caller's own is no bar."""
    try:
        work.send(None)
    except StopIteration as done:
        result: Result = done.value
        return result
    raise RuntimeError("Only a browser's networks should have to wait.")
