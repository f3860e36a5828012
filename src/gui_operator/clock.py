"""Time as a value that is passed in, so that waiting logic is tested without sleeping."""

import time


class Clock:
    def now(self) -> float:
        """Seconds on the `time.monotonic` scale."""
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
