"""Bounded waits. A call into a frozen application can't be cancelled, only left behind."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

_POLL_SECONDS = 0.01


def becomes_true(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() >= deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True


def within(seconds: float, work: Callable[[], T]) -> T:
    """The result of `work`, or TimeoutError. On a thread of its own, a stuck call delays no later one, nor exit."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
            outcome.set_exception(error)

    threading.Thread(target=run, name="gui-operator query", daemon=True).start()
    return outcome.result(seconds)
