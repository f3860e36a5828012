"""Whether the active application is still computing its answer, from the processor time that it uses."""

from collections import deque
from typing import Literal

from gui_operator import timings
from gui_operator.desktop.protocol import Processes, Windows
from gui_operator.records import Window

Load = Literal["idle", "working", "unknown"]

_WORKING_SHARE = 0.3
"""Of a core. Systems count in ticks of 10 to 16 ms, and one tick in `timings.WORK_SPAN` stays below this."""


class Workload:
    """An application that was computing before the input, such as one that plays a video, is `unknown`."""

    def __init__(self, windows: Windows) -> None:
        self._windows = windows
        self._app: str | None = None
        self._processes: Processes | None = None
        self._found_at = 0.0
        self._readings: deque[tuple[float, float]] = deque()
        self._works_anyway = False

    def note(self, window: Window | None, time: float) -> Load:
        """Take a reading, and tell the load over the last `timings.WORK_SPAN`."""
        self._follow(window, time)
        if self._processes is None or not (seconds := self._processes.seconds()):
            return "unknown"
        readings = self._readings
        readings.append((time, seconds))
        while len(readings) > 2 and time - readings[1][0] >= timings.WORK_SPAN:
            readings.popleft()
        since, earlier = readings[0]
        if self._works_anyway or time - since < timings.WORK_SPAN:
            return "unknown"
        return "working" if seconds - earlier > _WORKING_SHARE * (time - since) else "idle"

    def note_look(self, window: Window | None, time: float) -> None:
        """Gives `note_input` a reading to start from, if no wait has."""
        if not self._readings or _app_of(window) != self._app:
            self.note(window, time)

    def note_input(self, time: float) -> None:
        """Just before input. What the application has used since the last wait, it uses without us."""
        if self._processes and self._readings:
            since, earlier = self._readings[-1]
            if time - since >= timings.LONG_QUIET:
                self._works_anyway = self._processes.seconds() - earlier > _WORKING_SHARE * (time - since)
        self._readings.clear()

    def give_up(self) -> None:
        """Work that outlasted one wait is not waited for again, until the application has been seen to rest."""
        self._works_anyway = True

    def is_runnable(self) -> bool:
        """On a loaded machine, an application with work to do may get too little time to show it."""
        return self._processes is not None and not self._works_anyway and self._processes.is_runnable()

    def _follow(self, window: Window | None, time: float) -> None:
        app = _app_of(window)
        outdated = not self._readings and time - self._found_at > timings.PROCESS_LIST_LIFE
        if app != self._app or outdated:
            self._works_anyway &= app == self._app
            self._app, self._found_at = app, time
            self._processes = self._windows.processes(window) if window and app else None
            self._readings.clear()


def _app_of(window: Window | None) -> str | None:
    return window.app if window and not window.host and window.kind not in ("taskbar", "desktop") else None
