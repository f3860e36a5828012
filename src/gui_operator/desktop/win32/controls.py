"""The controls of the windows on a Windows desktop: standard ones by window messages, the rest by UI Automation."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import TypeVar

from gui_operator import timings
from gui_operator.controls import Control, Listing, Table
from gui_operator.desktop.labelling import listed
from gui_operator.desktop.patience import PATIENCE
from gui_operator.desktop.unresponsive import UnresponsiveApplications
from gui_operator.desktop.win32 import automation, handles, menus, standard_controls
from gui_operator.desktop.win32.automation import Automation, IsLate
from gui_operator.desktop.win32.control_events import ControlEvents
from gui_operator.desktop.win32.deadline import within
from gui_operator.desktop.win32.decisions.controls import StandardControl, merged
from gui_operator.desktop.win32.decisions.tree import NODE_LIMIT, TreeListing, unless_gone
from gui_operator.desktop.win32.dpi import physical_pixels
from gui_operator.desktop.win32.windows import Win32Windows
from gui_operator.errors import NotKnown
from gui_operator.geometry import Point
from gui_operator.records import Window

T = TypeVar("T")

_GUI_INMENUMODE = 0x4
_READING_SHARE = 0.8
"""Of a deadline. A long reading stops there, so that it has time to finish its last call and return what it has."""


@dataclass
class _WindowListing:
    window: Window
    standard: list[StandardControl] = field(default_factory=list)
    tree: TreeListing = field(default_factory=TreeListing)


class Win32Controls:
    def __init__(self, windows: Win32Windows, connect: Callable[[], Automation] | None = automation.connect) -> None:
        self._windows, self._connect = windows, connect
        self._unresponsive = UnresponsiveApplications()
        self._events = ControlEvents()
        self._lock = threading.Lock()
        self._automation: Automation | None = None
        self._problem: str | None = None

    def focused_control(self) -> Control | None:
        if not (windows := self._active_windows()):
            return None
        state, active = handles.thread_state(), windows[-1]
        if not state.flags & _GUI_INMENUMODE:
            return self._either(
                active,
                lambda: standard_controls.focused(state.hwndFocus),
                lambda tree, late: tree.focused(windows, late),
            )
        # Keys go to the menu, while the focus stays where it was.
        item = self._either(active, lambda: _highlighted(windows), lambda tree, late: tree.focused(windows, late))
        return item if item and item.role == "menuitem" else None

    def control_at(self, point: Point) -> Control | None:
        if (window := _unless_host(self._windows.at(point))) is None:
            return None

        def standard() -> StandardControl | None:
            items = (each for each in menus.items(window.id) if each.control.area and each.control.area.contains(point))
            return next(items, None) or standard_controls.at(point)

        return self._either(window, standard, lambda tree, late: tree.at(window, point, late))

    def listing(self) -> Listing | None:
        if not (parts := [_WindowListing(window) for window in self._active_windows()]):
            return None
        tree = self._tree()
        try:
            cut = self._ask(parts[-1].window, timings.CONTROL_LISTING, lambda late: _read(parts, tree, late))
        except NotKnown:
            if not any(part.standard or part.tree.found() for part in parts):
                raise
            cut = True
        controls: list[Control] = []
        for part in parts:
            found = part.tree.found()
            if tree:
                tree.remember(found, part.window)
            controls += listed(merged(list(part.standard), [control for control, _ in found]))
        once = {control.id or index: control for index, control in enumerate(controls)}
        return Listing(tuple(once.values()), cut is not False) if once else None

    def current(self, control: Control) -> Control | None:
        source, *numbers = control.id.split() or [""]
        tree = None if numbers else self._automation
        handle = tree.window_of(control) if tree else int(numbers[0]) if numbers else None
        if (window := _unless_host(self._windows.around(handle) if handle else None)) is None:
            return None

        def read(_: IsLate) -> Control | None:
            if tree:
                return tree.current(control, window)
            if source == menus.ID_PREFIX:
                return next((each.control for each in menus.items(window.id) if each.control.id == control.id), None)
            return standard_controls.current(*map(int, numbers))

        return None if handles.is_unseen(window.id) else self._ask(window, timings.CONTROL_QUERY, read)

    def default_button(self) -> Control | None:
        window, state = _unless_host(self._windows.foreground()), handles.thread_state()
        if window is None or state.flags & _GUI_INMENUMODE or standard_controls.keeps_enter(state.hwndFocus):
            return None
        return self._either(
            window,
            lambda: standard_controls.default_button(window.id, state.hwndFocus),
            lambda tree, late: tree.default_button(window, late),
        )

    def table_at(self, point: Point) -> Table | None:
        if (window := _unless_host(self._windows.at(point))) is None:
            return None
        table = self._ask(window, timings.CONTROL_LISTING, lambda _: standard_controls.list_at(point))
        if table or (tree := self._tree()) is None:
            return table
        return self._ask(window, timings.CONTROL_LISTING, lambda late: tree.table_at(window, point, late))

    def last_event(self) -> float | None:
        self._events.start()
        return self._events.latest

    def problem(self) -> str | None:
        self._tree()
        return self._problem

    def without_tree(self) -> "Win32Controls":
        controls = Win32Controls(self._windows, connect=None)
        controls._events = self._events
        return controls

    def close(self) -> None:
        self._events.stop()

    def _tree(self) -> Automation | None:
        with self._lock:
            if self._connect and not (self._automation or self._problem):
                try:
                    self._automation = self._connect()
                except OSError as error:
                    self._problem = (
                        f"UI Automation did not start ({str(error) or 'it took too long'}), so only standard controls "
                        "are known. It is part of Windows and has no switch: `sfc /scannow` repairs it."
                    )
            return self._automation

    def _active_windows(self) -> list[Window]:
        """The active window's open menus and popups, topmost first, and then itself."""
        if (active := _unless_host(self._windows.foreground())) is None:
            return []
        popups = (each for each in self._windows.visible() if each.kind == "popup" and each.group == active.group)
        return [*(each for each in popups if each.id != active.id and not each.host), active]

    def _either(
        self,
        window: Window,
        by_message: Callable[[], StandardControl | None],
        by_tree: Callable[[Automation, IsLate], Control | None],
    ) -> Control | None:
        standard = self._ask(window, timings.CONTROL_QUERY, lambda _: by_message())
        tree = None if standard and standard.is_exact else self._tree()
        found = self._ask(window, timings.CONTROL_QUERY, lambda late: by_tree(tree, late)) if tree else None
        return found or (standard.control if standard else None)

    def _ask(self, window: Window, seconds: float, read: Callable[[IsLate], T]) -> T | None:
        """None if the window or the element is gone or out of reach."""
        seconds *= PATIENCE.get()
        stop_at = time.monotonic() + _READING_SHARE * seconds
        with self._unresponsive.asking(window.group):
            try:
                return within(seconds, physical_pixels()(lambda: read(lambda: time.monotonic() > stop_at)))
            except TimeoutError:
                raise NotKnown(f"{window.app or 'The application'} did not tell its controls in time.") from None
            except OSError:
                return None


def _unless_host(window: Window | None) -> Window | None:
    return None if window is None or window.host else window


def _highlighted(windows: list[Window]) -> StandardControl | None:
    items = chain.from_iterable(menus.items(window.id) for window in windows)
    return next((each for each in items if "focused" in each.control.states), None)


def _read(parts: list[_WindowListing], tree: Automation | None, is_late: IsLate) -> bool:
    """True if something was left unread."""
    cut = False
    for part in parts:
        with unless_gone():
            for found in chain(menus.items(part.window.id), standard_controls.in_window(part.window.id)):
                part.standard.append(found)
                if is_late() or len(part.standard) >= NODE_LIMIT:
                    return True
        with unless_gone():
            cut |= tree is not None and tree.read(part.window, part.tree, is_late)
    return cut
