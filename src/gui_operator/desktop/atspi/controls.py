"""The `Controls` of an X11 desktop. It decides which window a question is about, and whether it may be asked."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

from gui_operator import timings
from gui_operator.controls import Control, Listing, Table
from gui_operator.desktop.patience import PATIENCE
from gui_operator.desktop.x11.buses import DisplayBuses
from gui_operator.desktop.x11.windows import X11Windows
from gui_operator.errors import DesktopError, NotKnown
from gui_operator.geometry import Point
from gui_operator.records import Window

if TYPE_CHECKING:
    from gui_operator.desktop.atspi.client import AtspiClient, Query

T = TypeVar("T")

_ID = re.compile(r"(\d{1,9}) (\S+) ((?:/\w+)+(?:#\w+)?)", re.ASCII)
_NO_BUS = (
    "This display has no accessibility bus: install at-spi2-core, run "
    "`gsettings set org.gnome.desktop.interface toolkit-accessibility true`, and log in again. "
    "Chromium also needs --force-renderer-accessibility."
)


class AtspiControls:
    """Without `buses` the tree is turned off, and every answer is None."""

    def __init__(self, windows: X11Windows, buses: DisplayBuses | None) -> None:
        self._windows, self._buses = windows, buses
        self._lock = threading.Lock()
        self._client: AtspiClient | None = None

    def focused_control(self) -> Control | None:
        return self._ask(self._windows.foreground, lambda window: _queries().focused_control(window))

    def control_at(self, point: Point) -> Control | None:
        return self._ask(lambda: self._windows.at(point), lambda window: _queries().control_at(window, point))

    def listing(self) -> Listing | None:
        return self._ask(self._windows.foreground, lambda window: _queries().listing(window), long=True)

    def current(self, control: Control) -> Control | None:
        if not (parts := _ID.fullmatch(control.id)):
            return None
        return self._ask(
            lambda: self._windows.find(int(parts[1])),
            lambda window: _queries().current(window, parts[2], parts[3]),
        )

    def default_button(self) -> Control | None:
        return self._ask(self._windows.foreground, lambda window: _queries().default_control(window))

    def table_at(self, point: Point) -> Table | None:
        return self._ask(lambda: self._windows.at(point), lambda window: _queries().table_at(window, point), long=True)

    def last_event(self) -> float | None:
        """The first call starts listening. The host's events are our own output, so they don't count."""
        with suppress(DesktopError):
            if client := self._connected():
                return client.bus.last_event(self._host_pids)
        return None

    def problem(self) -> str | None:
        if self._buses is None:
            return "The accessibility tree is turned off in the settings."
        try:
            return None if self._connected() else _NO_BUS
        except NotKnown:
            return "The accessibility bus does not answer: log in again to restart it."

    def without_tree(self) -> AtspiControls:
        return AtspiControls(self._windows, None)

    def close(self) -> None:
        with self._lock:
            client, self._client, self._buses = self._client, None, None
        if client:
            client.close()

    @cached_property
    def _host_pids(self) -> frozenset[int]:
        return self._windows.host_pids()

    def _connected(self) -> AtspiClient | None:
        with self._lock:
            if self._client is None and self._buses and (self._buses.accessibility() or self._buses.session()):
                from gui_operator.desktop.atspi.client import AtspiClient

                _queries()  # Here, so that loading them takes nothing from a question's deadline.
                self._client = AtspiClient(self._buses)
            client = self._client
        return client if client and client.connect() else None

    def _ask(self, find: Callable[[], Window | None], query: Query[T], *, long: bool = False) -> T | None:
        """A question about a popup goes to the window that it belongs to."""
        try:
            if (client := self._connected()) is None or (target := find()) is None or target.host:
                return None
            window = target if target.group == target.id else self._windows.find(target.group)
            if window is None or window.host or (pid := self._windows.pid(window)) is None:
                return None
            above = tuple(each for each in self._windows.above(window) if each.kind != "tooltip")
            seconds = timings.CONTROL_LISTING if long else timings.CONTROL_QUERY
            return client.ask(query, window, pid, above, seconds * PATIENCE.get())
        except NotKnown:
            raise
        except DesktopError:
            return None  # The X server has gone, which the next capture reports.


def _queries() -> ModuleType:
    """They load asyncio and D-Bus, which a `call` that asks nothing can do without."""
    from gui_operator.desktop.atspi import queries

    return queries
