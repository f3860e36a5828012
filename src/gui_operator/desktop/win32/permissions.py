"""Closes a file or folder to other users. On Windows, chmod only sets the read-only flag."""

import os
from ctypes import byref
from ctypes.wintypes import BOOL, LPVOID
from pathlib import Path

from gui_operator.desktop.win32.api import advapi32, kernel32
from gui_operator.desktop.win32.dll import os_error
from gui_operator.desktop.win32.processes import require, user_sid

_SDDL_REVISION = 1
_SE_FILE_OBJECT = 1
_PROTECTED_DACL = 0x80000004  # DACL_SECURITY_INFORMATION, with nothing inherited from the parent
# ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED: FAT, exFAT and some shares have no access lists.
_NO_ACCESS_LISTS = (1, 50)


def restrict_to_current_user(path: Path) -> None:
    """What is later created in a folder inherits this. Raises OSError."""
    inheritance = "OICI" if path.is_dir() else ""
    rule = f"D:P(A;{inheritance};FA;;;{user_sid(os.getpid())})"
    descriptor, access_list = LPVOID(), LPVOID()
    require(
        advapi32.ConvertStringSecurityDescriptorToSecurityDescriptorW(rule, _SDDL_REVISION, byref(descriptor), None)
    )
    try:
        require(advapi32.GetSecurityDescriptorDacl(descriptor, byref(BOOL()), byref(access_list), byref(BOOL())))
        code = advapi32.SetNamedSecurityInfoW(
            str(path), _SE_FILE_OBJECT, _PROTECTED_DACL, None, None, access_list, None
        )
    finally:
        kernel32.LocalFree(descriptor)
    if code and code not in _NO_ACCESS_LISTS:
        raise os_error(code)
