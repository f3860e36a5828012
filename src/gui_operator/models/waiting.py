"""Waiting that the stop chord, Ctrl+C and the time budget can end. On Windows nothing interrupts a socket's read."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

from gui_operator.clock import Clock

T = TypeVar("T")
# Short enough that a stop feels immediate.
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Patience:
    clock: Clock
    check: Callable[[], None]
    deadline: float | None

    def sleep(self, seconds: float) -> None:
        end = self.clock.now() + seconds
        while self.clock.now() < end:
            self._go_on()
            self.clock.sleep(_POLL_SECONDS)

    def result_of(self, work: Callable[[], T]) -> T:
        """Runs `work` in a daemon thread, which is left behind if the wait ends first. A pool's would delay exit."""
        self._go_on()
        future: Future[T] = Future()
        thread = threading.Thread(target=_fulfil, args=(future, work), name="model-request", daemon=True)
        thread.start()
        while thread.is_alive():
            thread.join(_POLL_SECONDS)
            self._go_on()
        return future.result()

    def _go_on(self) -> None:
        self.check()
        if self.deadline is not None and self.clock.now() >= self.deadline:
            raise TimeoutError("The time budget ended before the model answered.")


def _fulfil(future: Future[T], work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except BaseException as error:  # noqa: BLE001 (it is raised again in the waiting thread)
        future.set_exception(error)
