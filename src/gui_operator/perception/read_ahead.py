"""OCR between rounds. What it has read is remembered, so the caller's next search finds it done."""

import threading
from collections.abc import Callable
from contextlib import suppress

from gui_operator import timings
from gui_operator.errors import DesktopError, NotKnown
from gui_operator.perception.text import ScreenText
from gui_operator.records import Observation
from gui_operator.vision.ocr.deadline import require_time, until


class ReadAhead:
    """Of a full page it takes only the outlines of the words: a search reads just a few places there."""

    def __init__(self, observe: Callable[[], Observation]) -> None:
        self._observe = observe
        self._interrupted = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, *, whole: bool) -> None:
        """Without `whole`, only outlines are taken of any screen, which is all that an expectation needs."""
        self.stop()
        self._interrupted.clear()
        # Not a daemon: onnxruntime aborts the process if Python exits while a network runs.
        self._thread = threading.Thread(target=self._read, args=(whole,), name="ocr-read-ahead")
        self._thread.start()

    def interrupt(self) -> None:
        """Returns at once. The line that is being read is the last."""
        self._interrupted.set()

    def stop(self) -> None:
        self.interrupt()
        if self._thread:
            self._thread.join()

    def _read(self, whole: bool) -> None:
        if self._interrupted.wait(timings.READ_AHEAD_DELAY):
            return
        # The next call that needs the screen reports a fault, if it lasts.
        with suppress(DesktopError, NotKnown), until(self._interrupted.is_set):
            screen = ScreenText.of(self._observe())
            for _word in screen.ink.words():
                require_time()
            if whole and screen.is_quick_to_read():
                _ = screen.lines
