"""Which browser the demo opens from Start."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from gui_operator.errors import UsageError


class Browser(NamedTuple):
    name: str
    """What finds it in Start."""
    app: str
    """How its process name begins."""


IN_SANDBOX = Browser("chrome", "chrom")  # Chromium or Chrome.
_ON_WINDOWS = (Browser("chrome", "chrome"), Browser("edge", "msedge"), Browser("firefox", "firefox"))
_APP_PATHS = r"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths"


def _is_registered(program: str) -> bool:
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with suppress(OSError), winreg.OpenKey(hive, rf"{_APP_PATHS}\{program}"):
                return True
    return False


def installed_browser(is_registered: Callable[[str], bool] = _is_registered) -> Browser:
    for browser in _ON_WINDOWS:
        if is_registered(f"{browser.app}.exe"):
            return browser
    raise UsageError("The demo needs Chrome, Edge or Firefox, and found none: install one of them.")
