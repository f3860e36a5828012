"""Physical pixels. To a thread that is not DPI aware, Windows scales every coordinate, and clicks miss."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes.wintypes import BOOL

from gui_operator.desktop.win32.api import user32
from gui_operator.desktop.win32.dll import failure, load
from gui_operator.desktop.win32.structs import HANDLE

# DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, then the first version for systems that lack it.
_PER_MONITOR_CONTEXTS = (-4, -3)
_AWARENESS_NAMES = {0: "unaware", 1: "system", 2: "per-monitor"}


def claim_process_awareness() -> None:
    """Works once in a process, and mss would claim a weaker mode. If another was first, `physical_pixels` makes up."""
    try:
        newer = load("user32", SetProcessDpiAwarenessContext=(BOOL, HANDLE))
    except AttributeError:
        return  # Before Windows 10 1703 only threads can be set.
    any(newer.SetProcessDpiAwarenessContext(context) for context in _PER_MONITOR_CONTEXTS)


@contextmanager
def physical_pixels() -> Iterator[None]:
    """Makes this thread per-monitor aware for a block or a function, then leaves it as its owner had it."""
    previous = next(filter(None, map(user32.SetThreadDpiAwarenessContext, _PER_MONITOR_CONTEXTS)), None)
    if previous is None:
        raise failure("SetThreadDpiAwarenessContext")
    try:
        yield
    finally:
        user32.SetThreadDpiAwarenessContext(previous)


def thread_awareness() -> str:
    awareness = user32.GetAwarenessFromDpiAwarenessContext(user32.GetThreadDpiAwarenessContext())
    return _AWARENESS_NAMES.get(awareness, "unknown")
