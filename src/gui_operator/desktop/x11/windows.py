"""Which windows show, which has the keyboard, and whether input can reach it."""

import time
from contextlib import suppress

from Xlib import X
from Xlib.protocol.event import ClientMessage

from gui_operator import timings
from gui_operator.desktop.processes import ProcessTree
from gui_operator.desktop.x11.connection import Connection, XClient, request
from gui_operator.desktop.x11.ping import Pinger
from gui_operator.desktop.x11.window_tree import GONE, WindowTree
from gui_operator.geometry import Point
from gui_operator.records import Obstacle, Window

# A window manager that is going to agree does so at once; this allows for a loaded machine.
_ACTIVATE_SECONDS = 3.0
_POLL_SECONDS = 0.01
# Window managers refuse an application that asks for the focus, and obey a pager.
_FROM_PAGER = 2
# Keys sent to these would be tries at the user's password.
_LOCKERS = ("screensaver", "i3lock", "slock", "xlock", "xsecurelock", "kscreenlocker", "light-locker")


class X11Windows(XClient):
    def __init__(self, connection: Connection, pinger: Pinger, terminal_id: int | None = None) -> None:
        super().__init__(connection)
        self._pinger = pinger
        self._tree = connection.call("find the host window", lambda: WindowTree(connection, terminal_id))

    @request("read the active window")
    def foreground(self) -> Window | None:
        """A launcher grabs the keyboard without taking the focus, so it is looked for first."""
        self._x.sync()
        for frame, unmanaged in self._tree.shown_frames():
            with suppress(*GONE):
                if unmanaged and self._tree.is_launcher(frame):
                    return self._tree.describe(frame, frame)
        focus = self._x.display.get_input_focus().focus
        if focus == X.PointerRoot:
            focus = self._x.root.query_pointer().child
        if not focus or focus.id == self._x.root.id:
            return self._tree.desktop()
        with suppress(*GONE):
            return self._tree.holding(focus) or self._tree.desktop()
        return None

    @request("list the windows")
    def visible(self) -> list[Window]:
        self._x.sync()
        return self._tree.shown()

    @request("find the window at a point")
    def at(self, point: Point) -> Window | None:
        self._x.sync()
        if not self._tree.desktop().area.contains(point):
            return None
        frame = self._x.root.translate_coords(self._x.root, *point).child
        if not frame:
            return self._tree.desktop()
        with suppress(*GONE):
            return self._tree.describe(self._tree.clients_by_frame().get(frame.id, frame), frame)
        return None

    def activate(self, window: Window) -> bool:
        deadline = time.monotonic() + _ACTIVATE_SECONDS
        if not self._has_keyboard(window) and not self._ask_for_focus(window.group):
            return False
        while not self._has_keyboard(window):
            if time.monotonic() > deadline:
                return False
            time.sleep(_POLL_SECONDS)
        return True

    @request("describe a window")
    def find(self, window_id: int) -> Window | None:
        """None if it is no longer on screen."""
        self._x.sync()
        with suppress(*GONE):
            window = self._x.window(window_id)
            return self._tree.holding(window) if window.get_attributes().map_state == X.IsViewable else None
        return None

    @request("list the windows over another")
    def above(self, window: Window) -> tuple[Window, ...]:
        """Those that overlap it and the popups, topmost first."""
        self._x.sync()
        stack = self._tree.shown()
        higher = next((stack[:index] for index, each in enumerate(stack) if each.id == window.id), [])
        return tuple(each for each in higher if each.kind in ("popup", "tooltip") or each.area.overlap(window.area))

    @request("find a window's process")
    def pid(self, window: Window) -> int | None:
        with suppress(*GONE):
            return self._x.pid(self._x.window(window.id))
        return None

    @request("find the host's processes")
    def host_pids(self) -> frozenset[int]:
        return self._tree.host_pids()

    def is_busy(self, window: Window) -> bool:
        return self._pinger.answers(window.group, timings.BUSY) is False

    def processes(self, window: Window) -> ProcessTree | None:
        return ProcessTree(pid) if (pid := self.pid(window)) else None

    def obstacle(self, window: Window | None) -> Obstacle | None:
        for cover in self.visible():
            if cover.kind == "popup" and any(name in f"{cover.app} {cover.window_class}".lower() for name in _LOCKERS):
                return Obstacle("locked", cover.app)
        if window is not None and self._pinger.answers(window.group) is False:
            return Obstacle("hung", window.title)
        return None

    def _has_keyboard(self, window: Window) -> bool:
        active = self.foreground()
        return active is not None and active.group == window.group

    @request("activate the window")
    def _ask_for_focus(self, window_id: int) -> bool:
        """False if the window manager has no such window."""
        self._x.sync()
        window = self._x.window(window_id)
        if window not in self._tree.managed():
            return False
        data = (32, [_FROM_PAGER, X.CurrentTime, 0, 0, 0])
        message = ClientMessage(window=window, client_type=self._x.atom("_NET_ACTIVE_WINDOW"), data=data)
        self._x.root.send_event(message, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._x.sync()
        return True
