"""Read top-level windows from the server's tree. Everything here runs inside a connection's `call`."""

from collections.abc import Iterator
from contextlib import suppress

from Xlib import X, error

from gui_operator.desktop.host import ancestors
from gui_operator.desktop.x11.connection import Connection, XWindow
from gui_operator.desktop.x11.window_cache import WindowCache
from gui_operator.geometry import Rect
from gui_operator.records import Window, WindowKind

# A window may close between any two requests about it.
GONE = (error.BadWindow, error.BadDrawable)

# A property of the root window, set once a sandbox is ready.
SANDBOX_MARK = "_GUI_OPERATOR_SANDBOX"

_LAUNCHERS = frozenset({"rofi", "dmenu"})
_KINDS: dict[str, WindowKind] = {
    "DESKTOP": "desktop",
    "DOCK": "taskbar",
    "DIALOG": "dialog",
    "TOOLTIP": "tooltip",
    "MENU": "popup",
    "DROPDOWN_MENU": "popup",
    "POPUP_MENU": "popup",
    "COMBO": "popup",
}


class WindowTree:
    """A *client* is an application's window; its *frame* is the child of the root that holds it, or itself.

    Answers are as fresh as the connection's last `sync`.
    """

    def __init__(self, connection: Connection, terminal_id: int | None) -> None:
        self._x = connection
        self._cache = WindowCache(connection)
        self._shown: tuple[int | None, list[Window]] = None, []
        self._terminal_id = terminal_id
        self._host_pid = self._find_host()

    def managed(self) -> list[XWindow]:
        """The window manager's clients, topmost first."""
        stacking = self._cache.numbers(self._x.root, "_NET_CLIENT_LIST_STACKING")
        return [self._x.window(each) for each in reversed(stacking)]

    def shown_frames(self) -> Iterator[tuple[XWindow, bool]]:
        """Topmost first, each with whether it bypasses the window manager."""
        for child in self._cache.top_level():
            with suppress(*GONE):
                attributes = self._cache.attributes(child)
                if attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput:
                    yield child, bool(attributes.override_redirect)

    def shown(self) -> list[Window]:
        """Topmost first."""
        if self._shown[0] != self._cache.version:
            clients, found = self.clients_by_frame(), []
            for frame, _ in self.shown_frames():
                with suppress(*GONE):
                    found.append(self.describe(clients.get(frame.id, frame), frame))
            self._shown = self._cache.version, [window for window in found if window]
        return list(self._shown[1])

    def clients_by_frame(self) -> dict[int, XWindow]:
        clients = {}
        for client in self.managed():
            with suppress(*GONE):
                clients[self.lineage(client)[-1].id] = client
        return clients

    def lineage(self, window: XWindow) -> list[XWindow]:
        """The window, its parent and so on, up to its frame."""
        chain = [window]
        while (parent := self._cache.parent(chain[-1])) and parent.id != self._x.root.id:
            chain.append(parent)
        return chain

    def holding(self, window: XWindow) -> Window | None:
        """The top-level window that `window` is a part of."""
        chain = self.lineage(window)
        client = next((each for each in chain if self._cache.numbers(each, "WM_STATE")), chain[-1])
        return self.describe(client, chain[-1])

    def is_launcher(self, window: XWindow) -> bool:
        return self._class_of(window).lower() in _LAUNCHERS

    def describe(self, client: XWindow, frame: XWindow) -> Window | None:
        """None for the specks and off-screen windows that toolkits and window managers keep for themselves."""
        area = self._area(client, frame)
        if area.width <= 1 or area.height <= 1 or not area.overlap(self._area(self._x.root, self._x.root)):
            return None
        kind, (pid, app) = self._kind(client), self._cache.process(client)
        group = self._owner(client) if kind in ("popup", "tooltip") else client.id
        title = self._cache.text(client, "_NET_WM_NAME") or self._cache.text(client, "WM_NAME")
        return Window(
            id=client.id,
            group=group,
            title="Start" if kind == "launcher" else title,
            app=app,
            window_class=self._class_of(client),
            kind=kind,
            area=area,
            host=group == self._terminal_id or (pid is not None and pid == self._host_pid),
        )

    def desktop(self) -> Window:
        root = self._x.root
        return Window(id=root.id, group=root.id, title="", app="", kind="desktop", area=self._area(root, root))

    def host_pids(self) -> frozenset[int]:
        pids = {self._host_pid}
        with suppress(*GONE):
            pids.add(self._x.pid(self._x.window(self._terminal_id)) if self._terminal_id else None)
        return frozenset(pid for pid in pids if pid)

    def _class_of(self, window: XWindow) -> str:
        return self._cache.text(window, "WM_CLASS").rstrip("\0").rpartition("\0")[2]

    def _area(self, client: XWindow, frame: XWindow) -> Rect:
        """With the title bar, and without a shadow that the application draws itself."""
        box = self._cache.geometry(frame)
        shadow = self._cache.numbers(client, "_GTK_FRAME_EXTENTS")
        left, right, top, bottom = shadow if len(shadow) == 4 else (0, 0, 0, 0)
        width, height = box.width + 2 * box.border_width, box.height + 2 * box.border_width
        return Rect(box.x + left, box.y + top, width - left - right, height - top - bottom)

    def _kind(self, client: XWindow) -> WindowKind:
        if self.is_launcher(client):
            return "launcher"
        stated = self._cache.numbers(client, "_NET_WM_WINDOW_TYPE")
        for name, kind in _KINDS.items():
            if self._x.atom(f"_NET_WM_WINDOW_TYPE_{name}") in stated:
                return kind
        if self._cache.attributes(client).override_redirect:
            return "popup"
        return "dialog" if self._cache.numbers(client, "WM_TRANSIENT_FOR") else "normal"

    def _owner(self, popup: XWindow) -> int:
        """The window that a menu names, else the active or else the topmost window of the same program."""
        siblings = [each.id for each in self.managed() if self._x.same_program(each.id, popup.id) and each != popup]
        active = self._cache.numbers(self._x.root, "_NET_ACTIVE_WINDOW")
        likely = self._cache.numbers(popup, "WM_TRANSIENT_FOR") + active
        return int(next((each for each in likely + siblings if each in siblings), popup.id))

    def _find_host(self) -> int | None:
        """The nearest ancestor with a window. A panel or desktop that started us is the shell, and no host."""
        kinds: dict[int | None, set[WindowKind]] = {}
        for client in self.managed():
            with suppress(*GONE):
                kinds.setdefault(self._x.pid(client), set()).add(self._kind(client))
        with_windows = (ancestor.pid for ancestor in ancestors() if ancestor.pid in kinds)
        return next((pid for pid in with_windows if not kinds[pid] & {"taskbar", "desktop"}), None)
