"""Choose and open the backend for this machine."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from gui_operator.desktop.protocol import Desktop
from gui_operator.errors import UsageError


@contextmanager
def open_desktop(*, sandbox: bool = False) -> Iterator[Desktop]:
    """The user's desktop, or a private one that ends with the block."""
    if sys.platform == "win32":
        if sandbox:
            raise UsageError("--sandbox makes a Linux desktop, so it needs Linux: drop the flag, or use WSL or a VM.")
        from gui_operator.desktop.win32.desktop import Win32Desktop

        with closing(Win32Desktop()) as desktop:
            yield desktop
    elif sys.platform == "linux":
        from gui_operator.desktop.x11.desktop import X11Desktop

        if sandbox:
            from gui_operator.desktop.sandbox.sandbox import Sandbox

            with Sandbox() as private, closing(private.connect()) as desktop:
                yield desktop
        else:
            with closing(X11Desktop()) as desktop:
                yield desktop
    else:
        raise UsageError(f"{sys.platform} desktops are not supported: run this on Windows, or on Linux with X11.")
