"""How the sandbox starts Chromium: quietly, on a profile of its own."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

LOOPBACK_ONLY = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--no-proxy-server")
"""Browser flags under which no page but this machine's own loads."""

_NAMES = ("chromium", "google-chrome", "chromium-browser")
_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-search-engine-choice-screen",
    "--hide-crash-restore-bubble",
    "--test-type",  # Hides the warning bar about flags.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    # Drawn as a web page, the address bar's list opens seconds late on a busy machine, after the screen has settled.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "Translate,MediaRouter,OptimizationHints,AutofillServerCommunication",
    "--password-store=basic",
    "--ozone-platform=x11",
    "--disable-gpu",
    "--disable-smooth-scrolling",
    "--start-maximized",
)
# Each of these would put a bubble or a bar over the page.
_PREFERENCES = {
    "bookmark_bar": {"show_on_all_tabs": False},
    "credentials_enable_service": False,
    "autofill": {"profile_enabled": False, "credit_card_enabled": False},
    "search": {"suggest_enabled": False},
    "signin": {"allowed": False, "allowed_on_next_startup": False},
    "translate": {"enabled": False},
}


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def prepare_browser(home: Path, flags: Sequence[str]) -> list[str]:
    """Make the profile, and give the command that uses it."""
    profile = home / ".sandbox" / "browser"
    (profile / "Default").mkdir(parents=True)
    (profile / "Default" / "Preferences").write_text(json.dumps(_PREFERENCES))
    (profile / "First Run").touch()
    # Chromium refuses to run as root inside its own process sandbox.
    as_root = ["--no-sandbox"] if sys.platform == "linux" and os.geteuid() == 0 else []
    return [find_browser() or _NAMES[0], f"--user-data-dir={profile}", *_FLAGS, *as_root, *flags]
