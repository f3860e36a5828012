"""Time as a value that is passed in, so that waiting logic is tested without sleeping."""

import time
from collections.abc import Callable


class Clock:
    def now(self) -> float:
        """Seconds on the `time.monotonic` scale."""
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def deadline(self, seconds: float) -> Callable[[], bool]:
        """Tells whether that many seconds have passed since."""
        end = self.now() + seconds
        return lambda: self.now() > end
