"""Small questions about a window handle. A window can vanish at any time, so they answer with nothing, not an error."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import Array, byref, c_ssize_t, c_wchar, create_unicode_buffer, sizeof
from ctypes.wintypes import BYTE, DWORD, POINT, RECT

from gui_operator.desktop.win32.api import WNDENUMPROC, dwmapi, user32
from gui_operator.desktop.win32.dll import checked
from gui_operator.desktop.win32.screen import to_rect
from gui_operator.desktop.win32.structs import GUITHREADINFO
from gui_operator.geometry import Point, Rect

GWL_STYLE, GWL_EXSTYLE = -16, -20
GA_PARENT, GA_ROOT, GA_ROOTOWNER = 1, 2, 3
_HWND_MESSAGE = -3
_DWMWA_EXTENDED_FRAME_BOUNDS, _DWMWA_CLOAKED = 9, 14
_LWA_ALPHA = 0x2
_SMTO_ABORTIFHUNG = 0x2
_ANSWER_MILLISECONDS = 1000
_CLASS_LIMIT, _TITLE_LIMIT = 257, 1024
# The z-order can change during a walk and lead it in a circle.
_WALK_LIMIT = 200


def top_level() -> list[int]:
    """Those with the visible style, topmost first."""
    found: list[int] = []

    def collect(handle: int, _: int) -> bool:
        found.append(handle)
        return True

    user32.EnumWindows(WNDENUMPROC(collect), 0)
    return [handle for handle in found if user32.IsWindowVisible(handle)]


def of_class(window_class: str, parent: int = 0) -> Iterator[int]:
    handle = 0
    for _ in range(_WALK_LIMIT):
        if not (handle := user32.FindWindowExW(parent, handle, window_class, None)):
            return
        yield handle


def parents(handle: int) -> Iterator[int]:
    while handle := user32.GetAncestor(handle, GA_PARENT):
        yield handle


def at(point: Point) -> int:
    handle: int = user32.WindowFromPoint(POINT(*point))
    return handle


def class_name(handle: int) -> str:
    name = create_unicode_buffer(_CLASS_LIMIT)
    user32.GetClassNameW(handle, name, len(name))
    return text_of(name)


def title(handle: int) -> str:
    """Unlike GetWindowText this never sends a message, so it can't wait on a window of our own process."""
    text = create_unicode_buffer(_TITLE_LIMIT)
    user32.InternalGetWindowText(handle, text, len(text))
    return text_of(text)


def text_of(buffer: "Array[c_wchar]") -> str:
    """Half a surrogate pair, as a cut title can end in, is replaced: it could not be written as UTF-8."""
    return bytes(buffer).decode("utf-16-le", "replace").partition("\0")[0]


def thread_and_process(handle: int) -> tuple[int, int]:
    process = DWORD()
    thread = user32.GetWindowThreadProcessId(handle, byref(process))
    return thread, process.value


def thread_state(thread: int = 0) -> GUITHREADINFO:
    """Focus and menu state of a thread, by default the foreground one."""
    state = GUITHREADINFO(cbSize=sizeof(GUITHREADINFO))
    user32.GetGUIThreadInfo(thread, byref(state))
    return state


def area(handle: int) -> Rect:
    rect = RECT()
    user32.GetWindowRect(handle, byref(rect))
    return to_rect(rect)


def frame_area(handle: int) -> Rect:
    """Without the invisible resize border that GetWindowRect counts."""
    rect = RECT()
    failed = dwmapi.DwmGetWindowAttribute(handle, _DWMWA_EXTENDED_FRAME_BOUNDS, byref(rect), sizeof(rect))
    return area(handle) if failed else to_rect(rect)


def is_unseen(handle: int) -> bool:
    """Hidden, minimised, fully transparent, or cloaked: on another virtual desktop, or a suspended Store app."""
    cloaked, alpha, flags = DWORD(), BYTE(), DWORD()
    dwmapi.DwmGetWindowAttribute(handle, _DWMWA_CLOAKED, byref(cloaked), sizeof(cloaked))
    user32.GetLayeredWindowAttributes(handle, None, byref(alpha), byref(flags))
    transparent = flags.value & _LWA_ALPHA and not alpha.value
    return bool(cloaked.value or transparent or user32.IsIconic(handle) or not user32.IsWindowVisible(handle))


def ask(handle: int, message: int, number: int = 0, buffer: "Array[c_wchar] | None" = None) -> int | None:
    """The window's answer to a message; None if it gives none in time."""
    answer = c_ssize_t()
    sent = user32.SendMessageTimeoutW(
        handle, message, number, buffer, _SMTO_ABORTIFHUNG, _ANSWER_MILLISECONDS, byref(answer)
    )
    return answer.value if sent else None


@contextmanager
def message_window() -> Iterator[int]:
    """A window of this thread that is never shown or listed, and gets no broadcasts."""
    handle = user32.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, _HWND_MESSAGE, 0, 0, None)
    checked(handle, "CreateWindowExW")
    try:
        yield handle
    finally:
        user32.DestroyWindow(handle)
