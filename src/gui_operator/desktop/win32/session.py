"""The state of the logon session, and of the process behind a window."""

import os
from ctypes import POINTER, byref, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD

from gui_operator.desktop.win32 import handles
from gui_operator.desktop.win32.api import kernel32, user32, wtsapi32
from gui_operator.desktop.win32.decisions.obstacles import SessionFacts, TargetFacts
from gui_operator.desktop.win32.dll import checked
from gui_operator.desktop.win32.processes import integrity_level
from gui_operator.desktop.win32.structs import WTSINFOEXW
from gui_operator.errors import DesktopError
from gui_operator.records import Window

_WTS_CURRENT_SESSION, _WTS_SESSION_INFO_EX = -1, 25
_DESKTOP_READOBJECTS = 0x1
_UOI_NAME = 2
_NAME_LIMIT = 260


def desktop_name() -> str:
    return f"win32-{_session_id()}-{_object_name(user32.GetProcessWindowStation())}-{_our_desktop()}"


def session_facts(foreground_app: str) -> SessionFacts:
    connection, lock = _connection_and_lock()
    return SessionFacts(
        session_id=_session_id(),
        connection=connection,
        lock=lock,
        our_desktop=_our_desktop(),
        input_desktop=_input_desktop(),
        foreground_app=foreground_app,
    )


def target_facts(window: Window) -> TargetFacts | None:
    """None if the window is gone."""
    _, pid = handles.thread_and_process(window.id)
    try:
        ours, theirs = integrity_level(os.getpid()), _integrity_unless_denied(pid)
    except OSError as error:
        if not handles.class_name(window.id):
            return None
        raise DesktopError(f"The integrity level of process {pid} can't be read: {error.strerror}.") from error
    hung = bool(user32.IsHungAppWindow(window.id))
    return TargetFacts(
        app=window.app, window_class=window.window_class, hung=hung, our_integrity=ours, integrity=theirs
    )


def _integrity_unless_denied(pid: int) -> int | None:
    try:
        return integrity_level(pid)
    except PermissionError:
        return None


def _session_id() -> int:
    session = DWORD()
    checked(kernel32.ProcessIdToSessionId(os.getpid(), byref(session)), "ProcessIdToSessionId")
    return session.value


def _connection_and_lock() -> tuple[int | None, int | None]:
    info, size = POINTER(WTSINFOEXW)(), DWORD()
    if not wtsapi32.WTSQuerySessionInformationW(
        0, _WTS_CURRENT_SESSION, _WTS_SESSION_INFO_EX, byref(info), byref(size)
    ):
        return None, None
    try:
        session = info.contents.Data.WTSInfoExLevel1
        return session.SessionState, session.SessionFlags
    finally:
        wtsapi32.WTSFreeMemory(info)


def _our_desktop() -> str:
    return _object_name(user32.GetThreadDesktop(kernel32.GetCurrentThreadId()))


def _input_desktop() -> str | None:
    if not (desktop := user32.OpenInputDesktop(0, False, _DESKTOP_READOBJECTS)):
        return None
    try:
        return _object_name(desktop)
    finally:
        user32.CloseDesktop(desktop)


def _object_name(handle: int) -> str:
    name = create_unicode_buffer(_NAME_LIMIT)
    checked(user32.GetUserObjectInformationW(handle, _UOI_NAME, name, sizeof(name), None), "GetUserObjectInformationW")
    return handles.text_of(name)
