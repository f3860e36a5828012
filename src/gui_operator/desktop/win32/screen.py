"""Monitors and capture."""

from ctypes import byref, sizeof
from ctypes.wintypes import POINT, RECT, UINT

import mss
import numpy as np
from mss.windows import gdi

from gui_operator.desktop.win32.api import MONITORENUMPROC, shcore, user32
from gui_operator.desktop.win32.dll import checked
from gui_operator.desktop.win32.dpi import physical_pixels
from gui_operator.desktop.win32.structs import MONITORINFO
from gui_operator.errors import DesktopError
from gui_operator.geometry import Point, Rect
from gui_operator.records import Frame

_VIRTUAL_SCREEN_METRICS = (76, 77, 78, 79)  # SM_XVIRTUALSCREEN, then y, width and height
_MONITOR_DEFAULTTONEAREST, _MDT_EFFECTIVE_DPI = 2, 0
_UNSCALED_DPI = 96

# This flag makes the pointer flicker at each capture, and since Windows 8 layered windows are captured without it.
gdi.CAPTUREBLT = 0


def to_rect(rect: RECT) -> Rect:
    return Rect.from_edges(rect.left, rect.top, rect.right, rect.bottom)


def virtual_screen() -> Rect:
    """The bounds of all monitors."""
    return Rect(*map(user32.GetSystemMetrics, _VIRTUAL_SCREEN_METRICS))


class Win32Screen:
    @physical_pixels()
    def monitors(self) -> list[Rect]:
        areas: list[Rect] = []

        def collect(monitor: int, *_: object) -> bool:
            info = MONITORINFO(cbSize=sizeof(MONITORINFO))
            if user32.GetMonitorInfoW(monitor, byref(info)):  # It fails for one that was just unplugged.
                areas.append(to_rect(info.rcMonitor))
            return True

        checked(user32.EnumDisplayMonitors(0, None, MONITORENUMPROC(collect), 0), "EnumDisplayMonitors")
        if not areas:
            raise DesktopError("Windows reports no monitor: connect one, or keep the remote session open.")
        return sorted(areas, key=lambda area: not area.contains(Point(0, 0)))  # The primary holds the origin.

    @physical_pixels()
    def capture(self, area: Rect) -> Frame:
        # A new grabber each time: a device context belongs to one thread, and goes stale when the display changes.
        try:
            with mss.MSS() as grabber:
                shot = grabber.grab(area._asdict())
        except mss.ScreenShotError as error:
            raise DesktopError(
                f"The screen can't be captured ({error}): unlock it, answer any UAC prompt, "
                "and keep a remote session open and not minimised."
            ) from error
        return Frame(np.frombuffer(shot.raw, np.uint32).reshape(area.height, area.width), area, _scale_at(area.centre))

    def repainted(self, mark: int | None) -> None:
        """Windows announces windows and controls, but not what is drawn in them."""


def _scale_at(point: Point) -> float | None:
    monitor = user32.MonitorFromPoint(POINT(*point), _MONITOR_DEFAULTTONEAREST)
    across, down = UINT(), UINT()
    failed = shcore.GetDpiForMonitor(monitor, _MDT_EFFECTIVE_DPI, byref(across), byref(down))
    return None if failed else across.value / _UNSCALED_DPI
