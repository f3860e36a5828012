"""A private desktop with a taskbar, a Start menu, a browser and an editor."""

import shlex
from collections.abc import Sequence

from gui_operator.desktop.sandbox import shell
from gui_operator.desktop.sandbox.browser import LOOPBACK_ONLY, find_browser, prepare_browser
from gui_operator.desktop.sandbox.private_display import FULL_HD, PrivateDisplay
from gui_operator.desktop.x11.connection import Connection
from gui_operator.desktop.x11.helper_process import module_command
from gui_operator.desktop.x11.window_tree import SANDBOX_MARK
from gui_operator.geometry import Size

__all__ = ["LOOPBACK_ONLY", "Sandbox"]


class Sandbox(PrivateDisplay):
    """It keeps a run away from the user's windows, clipboard and browser profile. It confines no program."""

    programs = (*PrivateDisplay.programs, "tint2", "rofi", "mousepad")
    browser: list[str]
    """The browser's command, to `launch` with an address added."""

    def __init__(self, size: Size = FULL_HD, browser_flags: Sequence[str] = ()) -> None:
        super().__init__(size)
        self._browser_flags = tuple(browser_flags)

    def _missing(self) -> list[str]:
        return super()._missing() + ([] if find_browser() else ["chromium"])

    def _start_session(self, connection: Connection) -> None:
        self.browser = prepare_browser(self.home, self._browser_flags)
        (self.home / ".sandbox/browser.sh").write_text(f"exec {shlex.join(self.browser)} about:blank\n", "utf-8")
        for name in ("Documents", "Downloads"):
            (self.home / name).mkdir()
        start_key = self._start(module_command(shell.__name__))
        super()._start_session(connection)
        taskbar = self._start(["tint2", "-c", ".sandbox/tint2rc"])
        self._wait_for(start_key, connection, lambda: connection.text(connection.root, SANDBOX_MARK))
        self._wait_for(taskbar, connection, lambda: connection.numbers(connection.root, "_NET_CLIENT_LIST"))
