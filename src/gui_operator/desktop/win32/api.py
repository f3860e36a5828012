"""Every Win32 function that the backend calls, with its signature. All exist since Windows 10 1607."""

from ctypes import POINTER, c_int, c_size_t, c_ssize_t
from ctypes.wintypes import (
    BOOL,
    BYTE,
    DWORD,
    LONG,
    LPARAM,
    LPCWSTR,
    LPDWORD,
    LPMSG,
    LPPOINT,
    LPRECT,
    LPVOID,
    LPWSTR,
    POINT,
    SHORT,
    UINT,
    WCHAR,
    WPARAM,
)

from gui_operator.desktop.win32.dll import load, prototype
from gui_operator.desktop.win32.structs import GUITHREADINFO, HANDLE, INPUT, MENUITEMINFOW, MONITORINFO, RAWINPUTDEVICE

WNDENUMPROC = prototype(BOOL, HANDLE, LPARAM)
MONITORENUMPROC = prototype(BOOL, HANDLE, HANDLE, LPRECT, LPARAM)
WINEVENTPROC = prototype(None, HANDLE, DWORD, HANDLE, LONG, LONG, DWORD, DWORD)

user32 = load(
    "user32",
    # Monitors and DPI
    EnumDisplayMonitors=(BOOL, HANDLE, LPRECT, MONITORENUMPROC, LPARAM),
    GetAwarenessFromDpiAwarenessContext=(c_int, HANDLE),
    GetMonitorInfoW=(BOOL, HANDLE, POINTER(MONITORINFO)),
    GetSystemMetrics=(c_int, c_int),
    GetThreadDpiAwarenessContext=(HANDLE,),
    MonitorFromPoint=(HANDLE, POINT, DWORD),
    SetThreadDpiAwarenessContext=(HANDLE, HANDLE),
    # Windows
    ClientToScreen=(BOOL, HANDLE, LPPOINT),
    CreateWindowExW=(HANDLE, DWORD, LPCWSTR, LPCWSTR, DWORD, *[c_int] * 4, HANDLE, HANDLE, HANDLE, LPVOID),
    DestroyWindow=(BOOL, HANDLE),
    EnumChildWindows=(BOOL, HANDLE, WNDENUMPROC, LPARAM),
    EnumWindows=(BOOL, WNDENUMPROC, LPARAM),
    FindWindowExW=(HANDLE, HANDLE, HANDLE, LPCWSTR, LPCWSTR),
    GetAncestor=(HANDLE, HANDLE, UINT),
    GetClassNameW=(c_int, HANDLE, LPWSTR, c_int),
    GetClientRect=(BOOL, HANDLE, LPRECT),
    GetDlgItem=(HANDLE, HANDLE, c_int),
    GetForegroundWindow=(HANDLE,),
    GetGUIThreadInfo=(BOOL, DWORD, POINTER(GUITHREADINFO)),
    GetLayeredWindowAttributes=(BOOL, HANDLE, LPDWORD, POINTER(BYTE), LPDWORD),
    GetWindow=(HANDLE, HANDLE, UINT),
    GetWindowLongW=(DWORD, HANDLE, c_int),
    GetWindowRect=(BOOL, HANDLE, LPRECT),
    GetWindowThreadProcessId=(DWORD, HANDLE, LPDWORD),
    InternalGetWindowText=(c_int, HANDLE, LPWSTR, c_int),
    IsHungAppWindow=(BOOL, HANDLE),
    IsIconic=(BOOL, HANDLE),
    IsWindowEnabled=(BOOL, HANDLE),
    IsWindowVisible=(BOOL, HANDLE),
    SetForegroundWindow=(BOOL, HANDLE),
    ShowWindowAsync=(BOOL, HANDLE, c_int),
    WindowFromPoint=(HANDLE, POINT),
    # Menus
    GetMenu=(HANDLE, HANDLE),
    GetMenuItemCount=(c_int, HANDLE),
    GetMenuItemInfoW=(BOOL, HANDLE, UINT, BOOL, POINTER(MENUITEMINFOW)),
    GetMenuItemRect=(BOOL, HANDLE, HANDLE, UINT, LPRECT),
    # Messages
    DispatchMessageW=(c_ssize_t, LPMSG),
    GetMessageW=(c_int, LPMSG, HANDLE, UINT, UINT),
    PostMessageW=(BOOL, HANDLE, UINT, WPARAM, LPARAM),
    SendMessageTimeoutW=(c_ssize_t, HANDLE, UINT, WPARAM, LPVOID, UINT, UINT, POINTER(c_ssize_t)),
    SetWinEventHook=(HANDLE, DWORD, DWORD, HANDLE, WINEVENTPROC, DWORD, DWORD, DWORD),
    UnhookWinEvent=(BOOL, HANDLE),
    # Input
    GetAsyncKeyState=(SHORT, c_int),
    GetCursorPos=(BOOL, LPPOINT),
    GetDoubleClickTime=(UINT,),
    GetKeyState=(SHORT, c_int),
    GetKeyboardLayout=(HANDLE, DWORD),
    GetRawInputData=(c_int, HANDLE, UINT, LPVOID, POINTER(UINT), UINT),
    MapVirtualKeyExW=(UINT, UINT, UINT, HANDLE),
    RegisterHotKey=(BOOL, HANDLE, c_int, UINT, UINT),
    RegisterRawInputDevices=(BOOL, POINTER(RAWINPUTDEVICE), UINT, UINT),
    SendInput=(UINT, UINT, POINTER(INPUT), c_int),
    SetCursorPos=(BOOL, c_int, c_int),
    ToUnicodeEx=(c_int, UINT, UINT, LPVOID, LPWSTR, c_int, UINT, HANDLE),
    UnregisterHotKey=(BOOL, HANDLE, c_int),
    VkKeyScanExW=(SHORT, WCHAR, HANDLE),
    # Clipboard
    CloseClipboard=(BOOL,),
    EmptyClipboard=(BOOL,),
    EnumClipboardFormats=(UINT, UINT),
    GetClipboardData=(HANDLE, UINT),
    GetClipboardSequenceNumber=(DWORD,),
    GetOpenClipboardWindow=(HANDLE,),
    OpenClipboard=(BOOL, HANDLE),
    RegisterClipboardFormatW=(UINT, LPCWSTR),
    SetClipboardData=(HANDLE, UINT, HANDLE),
    # Desktops
    CloseDesktop=(BOOL, HANDLE),
    GetProcessWindowStation=(HANDLE,),
    GetThreadDesktop=(HANDLE, DWORD),
    GetUserObjectInformationW=(BOOL, HANDLE, c_int, LPVOID, DWORD, LPDWORD),
    OpenInputDesktop=(HANDLE, DWORD, BOOL, DWORD),
)
kernel32 = load(
    "kernel32",
    CloseHandle=(BOOL, HANDLE),
    GetConsoleWindow=(HANDLE,),
    GetCurrentThreadId=(DWORD,),
    GlobalAlloc=(HANDLE, UINT, c_size_t),
    GlobalFree=(HANDLE, HANDLE),
    GlobalLock=(LPVOID, HANDLE),
    GlobalSize=(c_size_t, HANDLE),
    GlobalUnlock=(BOOL, HANDLE),
    LocalFree=(LPVOID, LPVOID),
    OpenProcess=(HANDLE, DWORD, BOOL, DWORD),
    ProcessIdToSessionId=(BOOL, DWORD, LPDWORD),
    QueryFullProcessImageNameW=(BOOL, HANDLE, DWORD, LPWSTR, LPDWORD),
)
advapi32 = load(
    "advapi32",
    ConvertSidToStringSidW=(BOOL, LPVOID, POINTER(LPWSTR)),
    ConvertStringSecurityDescriptorToSecurityDescriptorW=(BOOL, LPCWSTR, DWORD, POINTER(LPVOID), LPDWORD),
    GetSecurityDescriptorDacl=(BOOL, LPVOID, POINTER(BOOL), POINTER(LPVOID), POINTER(BOOL)),
    GetTokenInformation=(BOOL, HANDLE, c_int, LPVOID, DWORD, LPDWORD),
    OpenProcessToken=(BOOL, HANDLE, DWORD, POINTER(HANDLE)),
    SetNamedSecurityInfoW=(DWORD, LPCWSTR, c_int, DWORD, LPVOID, LPVOID, LPVOID, LPVOID),
)
gdi32 = load(
    "gdi32",
    DeleteEnhMetaFile=(BOOL, HANDLE),
    GetEnhMetaFileBits=(UINT, HANDLE, UINT, LPVOID),
    SetEnhMetaFileBits=(HANDLE, UINT, LPVOID),
)
dwmapi = load("dwmapi", DwmGetWindowAttribute=(LONG, HANDLE, DWORD, LPVOID, DWORD))
imm32 = load("imm32", ImmGetDefaultIMEWnd=(HANDLE, HANDLE))
ole32 = load("ole32", CoIncrementMTAUsage=(LONG, POINTER(HANDLE)))
shcore = load("shcore", GetDpiForMonitor=(LONG, HANDLE, c_int, POINTER(UINT), POINTER(UINT)))
wtsapi32 = load(
    "wtsapi32",
    WTSFreeMemory=(None, LPVOID),
    WTSQuerySessionInformationW=(BOOL, HANDLE, c_int, c_int, LPVOID, LPDWORD),
)
