"""Where a demo works: on a private desktop on Linux, and on the user's own on Windows."""

import sys
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from gui_operator.desktop.opening import open_desktop
from gui_operator.desktop.protocol import Desktop
from gui_operator.geometry import Size
from gui_operator.settings.values import Settings

Tell = Callable[[str], None]

_SANDBOX_SCREEN = Size(1366, 768)  # Shown to a model unscaled, and quick to read on a small machine.
_COUNTDOWN_SECONDS = 5


class DemoDesktop(NamedTuple):
    desktop: Desktop
    open_page: Callable[[str], object]
    """Starts the desktop's browser on an address."""


@contextmanager
def demo_desktop(settings: Settings, tell: Tell) -> Iterator[DemoDesktop]:
    if sys.platform == "linux":
        from gui_operator.desktop.sandbox.sandbox import LOOPBACK_ONLY, Sandbox

        tell("The demo works on a private desktop that you won't see; its report has every screenshot.")
        with Sandbox(_SANDBOX_SCREEN, LOOPBACK_ONLY) as sandbox, closing(sandbox.connect()) as desktop:
            yield DemoDesktop(desktop, lambda address: sandbox.launch([*sandbox.browser, address]))
    else:
        with open_desktop(sandbox=settings.sandbox) as desktop:
            tell("The demo works on your own desktop. Let go of the mouse and keyboard, or press Ctrl+C to cancel.")
            for left in range(_COUNTDOWN_SECONDS, 0, -1):
                tell(f"Starting in {left}")
                time.sleep(1)
            yield DemoDesktop(desktop, webbrowser.open)
