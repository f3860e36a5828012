"""Enter what the layout lacks by lending an unused key code to it.

An application looks a key up when it handles the event, not when it was sent. If the key has been given another
meaning by then, a busy application gets the wrong character. So the map changes only once it has caught up.
"""

import time
from contextlib import suppress

import psutil
from Xlib import X, Xatom

from gui_operator.desktop.x11.connection import Connection, XClient, request
from gui_operator.desktop.x11.keysyms import read_keymap
from gui_operator.desktop.x11.ping import Pinger
from gui_operator.desktop.x11.windows import X11Windows
from gui_operator.errors import DesktopError

# A window that takes no pings (a launcher, xterm) can't say that it has caught up. It gets this long to handle
# a key before that key's meaning changes,
_HANDLING_SECONDS = 0.5
# and this long to read one change of the map before the next, which Xlib loses if it comes in the middle.
_READING_SECONDS = 0.03
# A program that draws all the time is never idle, so we wait for that no longer than this.
_BUSY_SECONDS = 2.0
# On the root window: the codes on loan, so that those of a killed process are taken back by the next.
_LEDGER = "_GUI_OPERATOR_LENT_KEYS"


class SpareKeys(XClient):
    def __init__(self, connection: Connection, windows: X11Windows, pinger: Pinger) -> None:
        super().__init__(connection)
        self._windows = windows
        self._pinger = pinger
        self._last_use: dict[int, float] = {}
        self._reader: int | None = None

    def lend(self, keysym: int) -> int:
        """A key code that now means `keysym`."""
        code = min(self._spare_codes(), key=lambda code: self._last_use.get(code, 0.0), default=None)
        if code is None:
            raise DesktopError("The keyboard map has no unused key to type this character with: use paste_text.")
        if not self._caught_up(self._last_use.get(code, 0.0)):
            raise DesktopError("The window stopped responding in the middle of the typing.")
        self._last_use[code] = time.monotonic()
        self._assign(code, keysym)
        return code

    def note_use(self, code: int) -> None:
        """Call just before any key is pressed."""
        if code in self._last_use:
            self._last_use[code] = time.monotonic()
            window = self._windows.foreground()
            self._reader = window.group if window else None

    def take_back(self) -> None:
        if self._last_use:
            self._caught_up(max(self._last_use.values()))
            self._clear()
            self._last_use.clear()
            self._reader = None

    def _caught_up(self, last_use: float) -> bool:
        if self._reader is None:
            return True
        answer = self._pinger.answers(self._reader)
        if answer is None:
            time.sleep(max(_READING_SECONDS, last_use + _HANDLING_SECONDS - time.monotonic()))
            if last_use:
                self._wait_until_idle(self._reader)
        return answer is not False

    def _wait_until_idle(self, window_id: int) -> None:
        """On a loaded machine a process may not have had its turn yet. One that waits for events has handled ours."""
        deadline = time.monotonic() + _BUSY_SECONDS
        with suppress(psutil.Error, DesktopError):  # The window has closed, so nothing is left to wait for.
            pid = self._x.call("find the window's process", lambda: self._x.pid(self._x.window(window_id)))
            while pid and psutil.Process(pid).status() != psutil.STATUS_SLEEPING and time.monotonic() < deadline:
                time.sleep(_READING_SECONDS)

    @request("read the keyboard map")
    def _spare_codes(self) -> list[int]:
        lent = self._x.numbers(self._x.root, _LEDGER)
        keymap = read_keymap(self._x)
        del keymap[min(keymap)]  # X11Input uses the lowest code as a key that does nothing.
        # A lent key whose levels differ has been given a meaning by someone else since.
        return [code for code, row in keymap.items() if not any(row) or (code in lent and row[0] == row[1])]

    @request("change the keyboard map")
    def _assign(self, code: int, keysym: int) -> None:
        lent = {code, *self._x.numbers(self._x.root, _LEDGER)}
        self._x.root.change_property(self._x.atom(_LEDGER), Xatom.CARDINAL, 32, sorted(lent))
        self._x.display.change_keyboard_mapping(code, [(keysym, keysym)])
        self._x.sync()

    @request("restore the keyboard map")
    def _clear(self) -> None:
        for code in set(self._x.numbers(self._x.root, _LEDGER)) & set(self._spare_codes()):
            self._x.display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])
        self._x.root.delete_property(self._x.atom(_LEDGER))
        self._x.sync()
