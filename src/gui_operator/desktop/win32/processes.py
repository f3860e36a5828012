"""A process's name, user and integrity level, with the least access that Windows grants across elevation."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, create_string_buffer, create_unicode_buffer
from ctypes.wintypes import DWORD, LPVOID, LPWSTR
from pathlib import PureWindowsPath

from gui_operator.desktop.win32.api import advapi32, kernel32
from gui_operator.desktop.win32.dll import last_error, os_error
from gui_operator.desktop.win32.structs import HANDLE

_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_TOKEN_QUERY = 0x8
_TOKEN_USER, _TOKEN_INTEGRITY_LEVEL = 1, 25
_TOKEN_ANSWER_BYTES = 256  # a pointer, flags and a SID, which takes 68 at most
_PATH_LIMIT = 32768


def require(result: int) -> int:
    """The result of a call that answers zero on failure; an OSError lets the caller tell the causes apart."""
    if not result:
        raise os_error(last_error())
    return result


def app_name(pid: int) -> str:
    """As `Window.app` has it. psutil's `name` rests on a call that Wine lacks."""
    path, length = create_unicode_buffer(_PATH_LIMIT), DWORD(_PATH_LIMIT)
    try:
        with _process(pid) as process:
            require(kernel32.QueryFullProcessImageNameW(process, 0, path, byref(length)))
    except OSError:
        return ""
    return PureWindowsPath(path.value).name.lower().removesuffix(".exe")


def user_sid(pid: int) -> str:
    return _token_sid(pid, _TOKEN_USER)


def integrity_level(pid: int) -> int:
    """0x2000 for an ordinary process, 0x3000 for an elevated one."""
    return int(_token_sid(pid, _TOKEN_INTEGRITY_LEVEL).rpartition("-")[2])


def _token_sid(pid: int, information_class: int) -> str:
    token, answer, text = HANDLE(), create_string_buffer(_TOKEN_ANSWER_BYTES), LPWSTR()
    with _process(pid) as process:
        require(advapi32.OpenProcessToken(process, _TOKEN_QUERY, byref(token)))
    with _closing(token.value):
        require(advapi32.GetTokenInformation(token, information_class, answer, len(answer), byref(DWORD())))
    require(advapi32.ConvertSidToStringSidW(LPVOID.from_buffer(answer), byref(text)))  # Both start with a PSID.
    sid = str(text.value)
    kernel32.LocalFree(text)
    return sid


@contextmanager
def _process(pid: int) -> Iterator[int]:
    with _closing(require(kernel32.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, pid))) as handle:
        yield handle


@contextmanager
def _closing(handle: int) -> Iterator[int]:
    try:
        yield handle
    finally:
        kernel32.CloseHandle(handle)
