"""The thread that samples the screen between rounds, at a pace that keeps it cheap on any screen size."""

import threading
import time
from collections.abc import Callable

from gui_operator import timings

_SHARE_OF_CORE = 0.035
"""While something changes. It is a third of what is promised, since other threads work for each sample too."""
_SHARE_WHILE_STILL = 0.01


class Watcher:
    """`is_alert` is asked between samples, and must be cheap. It tells whether the screen is likely to change."""

    def __init__(self, sample: Callable[[], None], is_alert: Callable[[], bool]) -> None:
        self._sample = sample
        self._is_alert = is_alert
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watch", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        shortest, longest = timings.WATCH_INTERVALS
        cost = 0.0
        while not self._stopping.wait(interval := min(max(cost / _SHARE_OF_CORE, shortest), longest)):
            self._wait_while_still(min(cost / _SHARE_WHILE_STILL, timings.STILL_WATCH_INTERVAL) - interval)
            started = time.thread_time()
            self._sample()
            # Averaged, since Windows counts a thread's time in steps of 16 ms.
            cost += (time.thread_time() - started - cost) / 3

    def _wait_while_still(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and not self._is_alert():
            if self._stopping.wait(min(left, timings.WATCH_INTERVALS[0])):
                return
