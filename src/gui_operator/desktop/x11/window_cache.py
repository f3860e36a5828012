"""The server's answers about windows, each kept until an event says that it has changed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from Xlib import X

from gui_operator.desktop.host import app_name
from gui_operator.desktop.x11.connection import Connection, XEvent, XWindow

T = TypeVar("T")

_STRUCTURE_EVENTS = (X.ConfigureNotify, X.MapNotify, X.UnmapNotify, X.ReparentNotify, X.CirculateNotify)
_STRUCTURE = ("geometry", "attributes", "parent")


class WindowCache:
    """It is as fresh as the connection's last `sync`. Everything here runs inside the connection's `call`."""

    def __init__(self, connection: Connection) -> None:
        self._x = connection
        self._answers: dict[int, dict[int | str, Any]] = {}
        self.version = 0
        """Grows whenever an answer may have changed."""
        connection.listeners.append(self._note)

    def numbers(self, window: XWindow, name: str) -> list[int]:
        return self._kept(window, self._x.atom(name), lambda: self._x.numbers(window, name))

    def text(self, window: XWindow, name: str) -> str:
        return self._kept(window, self._x.atom(name), lambda: self._x.text(window, name))

    def process(self, window: XWindow) -> tuple[int | None, str]:
        """Its id and name."""

        def ask() -> tuple[int | None, str]:
            pid = self._x.pid(window)
            return pid, app_name(pid) if pid else ""

        return self._kept(window, self._x.atom("_NET_WM_PID"), ask)

    def geometry(self, window: XWindow) -> Any:
        return self._kept(window, "geometry", window.get_geometry)

    def attributes(self, window: XWindow) -> Any:
        """`map_state` holds only for a child of the root, since no event tells of an ancestor's."""
        return self._kept(window, "attributes", window.get_attributes)

    def parent(self, window: XWindow) -> XWindow:
        return self._kept(window, "parent", lambda: window.query_tree().parent)

    def top_level(self) -> list[XWindow]:
        """The children of the root, topmost first."""
        return self._kept(self._x.root, "children", lambda: list(self._x.root.query_tree().children[::-1]))

    def _kept(self, window: XWindow, key: int | str, ask: Callable[[], T]) -> T:
        if (answers := self._answers.get(window.id)) is None:
            children = X.SubstructureNotifyMask if window.id == self._x.root.id else 0
            window.change_attributes(event_mask=X.PropertyChangeMask | X.StructureNotifyMask | children)
            answers = {}
        if key not in answers:
            answers[key] = ask()
            self._answers[window.id] = answers
        return cast("T", answers[key])

    def _note(self, event: XEvent) -> None:
        if event.type == X.PropertyNotify:
            self._forget(event.window, event.atom)
        elif event.type == X.DestroyNotify or event.type in _STRUCTURE_EVENTS:
            self._forget(event.window, *_STRUCTURE)
            self._forget(self._x.root, "children")
            if event.type == X.DestroyNotify:
                self._answers.pop(event.window.id, None)

    def _forget(self, window: XWindow, *keys: int | str) -> None:
        answers = self._answers.get(window.id, {})
        for key in answers.keys() & keys:
            del answers[key]
            self.version += 1
