"""An X11 desktop: the user's, or a sandbox."""

import os
import re
import socket
from contextlib import ExitStack, closing
from pathlib import Path

from Xlib.ext import xtest

from gui_operator.desktop.atspi.controls import AtspiControls
from gui_operator.desktop.x11.buses import DisplayBuses
from gui_operator.desktop.x11.clipboard import X11Clipboard
from gui_operator.desktop.x11.connection import Address, Connection
from gui_operator.desktop.x11.input import X11Input
from gui_operator.desktop.x11.input_method import InputMethod
from gui_operator.desktop.x11.person import X11Person
from gui_operator.desktop.x11.ping import Pinger
from gui_operator.desktop.x11.screen import X11Screen, randr_monitors
from gui_operator.desktop.x11.spare_keys import SpareKeys
from gui_operator.desktop.x11.window_tree import SANDBOX_MARK
from gui_operator.desktop.x11.windows import X11Windows
from gui_operator.errors import DesktopError, UsageError

_USE_SANDBOX = "pass --sandbox to use a private desktop (not for `record` or `panel`)"
_PLAIN = (
    "This is a Linux (X11) desktop, not Windows. Start applications from its panel, menu or icons; "
    "the Win key may open a launcher."
)
_SANDBOX = (
    "This is a Linux desktop that works like Windows: the Win key opens Start, where you type a name and press Enter. "
    "Start and the taskbar offer two applications: the Chromium browser (chrome) and a text editor (notepad)."
)


class X11Desktop:
    """The server at `display`, or else the one that the environment names."""

    def __init__(self, display: str | None = None, authority: Path | None = None) -> None:
        address = Address(_session_display() if display is None else display, authority)
        with ExitStack() as stack:
            self._x = stack.enter_context(closing(_connect(address)))
            _check_server(self._x)
            pinger = Pinger(stack.enter_context(closing(Connection(address))))
            self.screen = stack.enter_context(closing(X11Screen(self._x)))
            self.windows = X11Windows(self._x, pinger, _terminal_id() if display is None else None)
            buses = DisplayBuses(self._x, inherited=display is None)
            self.controls = stack.enter_context(closing(AtspiControls(self.windows, buses)))
            input_method = stack.enter_context(closing(InputMethod(self._x, buses, self.windows, pinger)))
            self.input = X11Input(self._x, SpareKeys(self._x, self.windows, pinger), input_method)
            self.clipboard = X11Clipboard(stack.enter_context(closing(Connection(address))))
            self.person = X11Person(self._x)
            stack.callback(self.person.stop_listening)
            self.description = _SANDBOX if self._root_text(SANDBOX_MARK) else _PLAIN
            self._opened = stack.pop_all()

    @property
    def name(self) -> str:
        """`:0`, `:0.1` and `unix:0` share one keyboard, so they are one desktop."""
        host, _, number = self._x.address.display.rpartition(":")
        machine = socket.gethostname() if re.fullmatch("(unix/?)?", host) else host
        return f"x11-{machine}-{number.partition('.')[0]}"

    def diagnostics(self) -> dict[str, str]:
        info = self._x.display.display.info
        layout = self._root_text("_XKB_RULES_NAMES").split("\0")[2:4]
        return {
            "backend": "x11",
            "display": self._x.address.display,
            "server": f"{info.vendor} {info.release_number}",
            "window manager": self._x.call("name the window manager", self._window_manager),
            "layout": " ".join(layout).strip() or "unknown",
            "caps lock": "on" if self.input.caps_lock() else "off",
            "ime": os.environ.get("XMODIFIERS", "").removeprefix("@im=") or "none",
        }

    def close(self) -> None:
        self._opened.close()

    def _root_text(self, name: str) -> str:
        return self._x.call("read the desktop's properties", lambda: self._x.text(self._x.root, name))

    def _window_manager(self) -> str:
        named = self._x.numbers(self._x.root, "_NET_SUPPORTING_WM_CHECK")
        return self._x.text(self._x.window(named[0]), "_NET_WM_NAME") if named else "none"


def _session_display() -> str:
    if display := os.environ.get("DISPLAY"):
        return display
    if os.environ.get("WAYLAND_DISPLAY"):
        raise _wayland_error()
    raise UsageError(f"There is no desktop to work, since DISPLAY is not set: {_USE_SANDBOX}, or run this in X11.")


def _wayland_error() -> UsageError:
    return UsageError(
        f"This is a Wayland session, which lets no program see or work other windows: {_USE_SANDBOX}, "
        "or log in to an X11 session."
    )


def _connect(address: Address) -> Connection:
    try:
        return Connection(address)
    except DesktopError as failure:
        raise UsageError(
            f"The X display {address.display!r} does not exist or refuses us: check DISPLAY and XAUTHORITY, "
            f"or {_USE_SANDBOX}."
        ) from failure


def _check_server(connection: Connection) -> None:
    """The server itself is asked, since an Xvfb started from a Wayland session inherits that session's variables."""
    extensions = connection.call("list the extensions", connection.display.list_extensions)
    outputs = connection.call("list the monitors", lambda: _monitor_names(connection))
    if any(name.startswith("XWAYLAND") for name in extensions + outputs):
        raise _wayland_error()
    if missing := {xtest.extname, "XKEYBOARD"}.difference(extensions):
        raise UsageError(
            f"The X server takes no input from us: enable its {min(missing)} extension, or {_USE_SANDBOX}."
        )


def _monitor_names(connection: Connection) -> list[str]:
    """Before it had an extension of that name, Xwayland showed only in these."""
    return [connection.display.get_atom_name(monitor.name) for monitor in randr_monitors(connection)]


def _terminal_id() -> int | None:
    """Terminals name their window here, which finds them even through tmux or ssh."""
    stated = os.environ.get("WINDOWID", "")
    return int(stated) if stated.isdecimal() else None
