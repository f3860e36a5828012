"""Run a query against one window's application, with a deadline."""

import threading
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from gui_operator import timings
from gui_operator.desktop.atspi.bus import AccessibilityBus
from gui_operator.desktop.atspi.windows import AccessibleWindow, find_frame
from gui_operator.desktop.unresponsive import UnresponsiveApplications
from gui_operator.desktop.x11.buses import DisplayBuses
from gui_operator.desktop.x11.dbus_client import CallFailed, DBusClient
from gui_operator.errors import NotKnown
from gui_operator.records import Window

T = TypeVar("T")
Query = Callable[[AccessibleWindow], Awaitable[T | None]]

_READING_SHARE = 0.9  # Of a query's time. The rest is for putting together what was read.
_LAUNCHER = ("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus")


class AtspiClient:
    def __init__(self, buses: DisplayBuses) -> None:
        self._buses = buses
        self._dbus = DBusClient()
        self._unresponsive = UnresponsiveApplications()
        self.bus = AccessibilityBus(self._dbus, self._unresponsive.answered)
        self._connecting = threading.Lock()
        self._retry_at = 0.0

    def connect(self) -> bool:
        """False if the display has no accessibility bus. After a failure, it is not tried again at once."""
        with self._connecting:
            if not self.bus.connected and time.monotonic() >= self._retry_at:
                try:
                    if address := self._buses.accessibility() or self._address_on_session_bus():
                        self._dbus.run(self.bus.connect(address), timings.CONTROL_LISTING)
                except CallFailed:
                    self._retry_at = time.monotonic() + timings.CONTROL_LISTING
            return self.bus.connected

    def ask(self, query: Query[T], window: Window, pid: int, above: tuple[Window, ...], seconds: float) -> T | None:
        deadline = time.monotonic() + _READING_SHARE * seconds

        async def run() -> T | None:
            for application in await self.bus.applications(pid):
                if frame := await find_frame(application, window):
                    history = self.bus.histories[application.bus_name]
                    return await query(AccessibleWindow(window, frame, history, above, deadline))
            return None

        try:
            with self._unresponsive.asking(pid):
                return self._dbus.run(run(), seconds)
        except CallFailed:
            return None
        except NotKnown:
            self._dbus.start(self.bus.await_answer(pid))
            raise

    def close(self) -> None:
        self._dbus.close()

    def _address_on_session_bus(self) -> str:
        if not (session := self._buses.session()):
            return ""

        async def ask() -> str:
            await self._dbus.connect(session)
            return str((await self._dbus.call(*_LAUNCHER, "GetAddress"))[0])

        return self._dbus.run(ask(), timings.CONTROL_QUERY)
