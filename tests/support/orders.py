"""The test's end of orders_window.py, on a private display of any size."""

import json
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from gui_operator.geometry import Point
from tests.support.needs import need
from tests.support.waiting import eventually

SCRIPT = Path(__file__).with_name("orders_window.py")


class Orders:
    def __init__(self, desktop, environment, log):
        self.desktop, self.environment, self._log = desktop, environment, log
        _, *self._corner = eventually(self._events)[0]
        eventually(lambda: (window := desktop.windows.foreground()) and window.title == "Orders")

    def point(self, x, y):
        """A place in the window, on the screen."""
        return Point(self._corner[0] + x, self._corner[1] + y)

    @property
    def done(self):
        """What the application did, in order."""
        return [" ".join(event) for event in self._events() if event[0] not in ("shown", "press")]

    @property
    def presses(self):
        return sum(event[0] == "press" for event in self._events())

    def _events(self):
        return [json.loads(line) for line in self._log.read_text().split("\n")[:-1]] if self._log.exists() else []


@contextmanager
def orders_on(size, corner, without=()):
    need("Xvfb", "openbox")
    from gui_operator.desktop.sandbox.private_display import PrivateDisplay

    with PrivateDisplay(size) as display, closing(display.connect()) as desktop:
        log = display.home / "orders.jsonl"
        display.launch([sys.executable, *map(str, (SCRIPT, log, *corner, *without))])
        yield Orders(desktop, display.environment, log)
