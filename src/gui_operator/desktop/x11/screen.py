"""Monitors through RandR, pixels through mss, repaints through DAMAGE."""

import re
import threading
from contextlib import suppress
from typing import Any

import mss
import numpy as np
from mss.exception import ScreenShotError
from Xlib.ext import damage

from gui_operator.desktop.x11.connection import Connection, XClient, request
from gui_operator.desktop.x11.damage import Damage
from gui_operator.errors import DesktopError
from gui_operator.geometry import Rect
from gui_operator.records import Frame, Repaint

_FONT_DPI = re.compile(r"^Xft\.dpi:\s*([1-9][0-9]{1,2}(?:\.[0-9]+)?)\s*$", re.MULTILINE)
_UNSCALED_DPI = 96


def randr_monitors(connection: Connection) -> list[Any]:
    """Empty on a server without RandR 1.5."""
    root = connection.root
    return list(root.xrandr_get_monitors().monitors) if hasattr(root, "xrandr_get_monitors") else []


class X11Screen(XClient):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._lock = threading.Lock()
        self._grabber: mss.MSS | None = None
        self._damage: Damage | None = None

    @request("list the monitors")
    def monitors(self) -> list[Rect]:
        primary_first = sorted(randr_monitors(self._x), key=lambda monitor: not monitor.primary)
        areas = [Rect(each.x, each.y, each.width_in_pixels, each.height_in_pixels) for each in primary_first]
        whole = self._x.root.get_geometry()
        return list(dict.fromkeys(areas)) or [Rect(0, 0, whole.width, whole.height)]

    def capture(self, area: Rect) -> Frame:
        with self._lock:
            try:
                if self._grabber is None:
                    with self._x.address.authorised():
                        self._grabber = mss.MSS(display=self._x.address.display)
                shot = self._grabber.grab(area._asdict())
            # mss asserts that there is a reply, which a server that has gone does not send.
            except (ScreenShotError, AssertionError) as failure:
                raise DesktopError(f"Could not capture the screen: {failure or 'the X server has gone'}.") from failure
        return Frame(np.frombuffer(shot.raw, np.uint32).reshape(area.height, area.width), area, self._scale())

    @request("ask what was repainted")
    def repainted(self, mark: int | None) -> Repaint | None:
        if self._damage is None and self._x.display.has_extension(damage.extname):
            self._damage = Damage(self._x)
        return self._damage.since(mark) if self._damage else None

    @request("read the screen's scale")
    def _scale(self) -> float | None:
        """X11 has one for all monitors, which desktops publish as the resolution for fonts."""
        stated = _FONT_DPI.search(self._x.text(self._x.root, "RESOURCE_MANAGER"))
        return float(stated[1]) / _UNSCALED_DPI if stated else None

    def close(self) -> None:
        with self._lock:
            grabber, self._grabber = self._grabber, None
            if grabber is not None:
                with suppress(ScreenShotError):  # The server went first.
                    grabber.close()
