"""When the active application last announced a change to its windows or controls.

These are WinEvents, which Windows queues for us. A UI Automation focus handler would query every window that gets the
focus, the host included.
"""

import threading
import time
from contextlib import suppress
from ctypes import byref
from ctypes.wintypes import MSG

from gui_operator.desktop.win32 import handles
from gui_operator.desktop.win32.api import WINEVENTPROC, user32
from gui_operator.errors import DesktopError

# EVENT_OBJECT_SHOW to STATECHANGE, with hiding, focus and selection between them; then NAMECHANGE to VALUECHANGE.
_EVENT_RANGES = ((0x8002, 0x800A), (0x800C, 0x800E))
_WINEVENT_OUTOFCONTEXT = 0
_POINTER_AND_CARET = (-9, -8)  # OBJID_CURSOR, OBJID_CARET
_WM_CLOSE = 0x10


class ControlEvents:
    def __init__(self) -> None:
        self.latest: float | None = None
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._listening = threading.Event()
        self._window = 0

    def start(self) -> None:
        with self._lock:
            if self._thread is None:
                self._listening.clear()
                self._thread = threading.Thread(target=self._listen, name="gui-operator events", daemon=True)
                self._thread.start()
                self._listening.wait()

    def stop(self) -> None:
        with self._lock:
            if self._thread and self._window and user32.PostMessageW(self._window, _WM_CLOSE, 0, 0):
                self._thread.join()
            self._thread = None

    def _listen(self) -> None:
        callback, message = WINEVENTPROC(self._note), MSG()
        hooks = [user32.SetWinEventHook(*events, 0, callback, 0, 0, _WINEVENT_OUTOFCONTEXT) for events in _EVENT_RANGES]
        try:
            with suppress(DesktopError), handles.message_window() as self._window:
                self._listening.set()
                while user32.GetMessageW(byref(message), 0, 0, 0) > 0 and message.message != _WM_CLOSE:
                    user32.DispatchMessageW(byref(message))
        finally:
            self._window = 0
            self._listening.set()
            for hook in hooks:
                user32.UnhookWinEvent(hook)

    def _note(self, _hook: int, _event: int, window: int, part: int, *_: int) -> None:
        front, root = user32.GetForegroundWindow(), user32.GetAncestor(window, handles.GA_ROOT)
        is_active = root and handles.thread_and_process(root)[1] == handles.thread_and_process(front)[1]
        if is_active and part not in _POINTER_AND_CARET:
            self.latest = time.monotonic()
