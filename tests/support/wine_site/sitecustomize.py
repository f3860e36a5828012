"""Loaded by Windows Python under Wine only. It mends one clash between Wine and Tk, in processes that import Tk.

Wine leaves a Unicode key's character in the message where Windows has none, and Tk posts that number again as a
virtual key: "hello" arrives as "hel.l.o/". So Tk is handed the character message alone.
"""

import sys

WH_GETMESSAGE, WM_KEYDOWN, WM_CHAR, VK_PACKET = 3, 0x100, 0x102, 0xE7


class TkImportWatch:
    def find_spec(self, name, *_):
        if name == "_tkinter":
            self.hook_this_thread()

    def hook_this_thread(self):
        import ctypes
        from ctypes import wintypes

        @ctypes.WINFUNCTYPE(wintypes.LPARAM, ctypes.c_int, wintypes.WPARAM, wintypes.LPMSG)
        def mend(_code, _removed, pointer):
            message = pointer.contents
            if (message.message, message.wParam) == (WM_KEYDOWN, VK_PACKET):
                message.message, message.wParam, message.lParam = WM_CHAR, message.lParam >> 16 & 0xFFFF, 1
            return 0

        self.callback = mend
        thread = ctypes.WinDLL("kernel32").GetCurrentThreadId()
        ctypes.WinDLL("user32").SetWindowsHookExW(WH_GETMESSAGE, mend, None, thread)


sys.meta_path.insert(0, TkImportWatch())
