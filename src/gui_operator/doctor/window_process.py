"""The doctor's window, in a process of its own like any application. It answers a JSON line for each that it reads."""

import json
import queue
import sys
import threading
import tkinter as tk
from collections.abc import Callable
from typing import Any

from gui_operator.doctor.window import TARGET_COLOUR, TITLE

_POLL_MS = 10
_TARGET_SIDE = 40


class _Window:
    def __init__(self) -> None:
        self.root = tk.Tk()
        self.root.title(TITLE)
        self.root.wm_attributes("-topmost", True)
        self.root.geometry("560x260")
        tk.Label(self.root, text="Checking. Please leave the mouse and keyboard alone.").place(x=20, y=15)
        target = tk.Frame(self.root, background=f"#{TARGET_COLOUR:06x}")
        target.place(x=20, y=70, width=_TARGET_SIDE, height=_TARGET_SIDE)
        target.bind("<Button-1>", self._clicked)
        self._holder = tk.Frame(self.root)
        self._holder.place(x=20, y=150, width=520, height=48)
        self.root.update()
        self._read_field = _add_field(self._holder)
        self._misses: list[tuple[int, int]] = []

    def answer(self, request: dict[str, int]) -> dict[str, Any]:
        if request:
            self.root.geometry(f"+{request['x']}+{request['y']}")
            self._misses.clear()
        self.root.update()
        field = (self._holder.winfo_rootx() + 500, self._holder.winfo_rooty() + 24)
        return {"misses": self._misses, "text": self._read_field(), "field": field}

    def _clicked(self, event: "tk.Event[tk.Frame]") -> None:
        self._misses.append((event.x - _TARGET_SIDE // 2, event.y - _TARGET_SIDE // 2))


def _add_field(holder: tk.Frame) -> Callable[[], str]:
    """On Windows a standard edit box, since the system can't read Tk's own."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import DWORD, HWND, INT, LPCWSTR, LPVOID, LPWSTR

        from gui_operator.desktop.win32.dll import load

        user32 = load(
            "user32",
            CreateWindowExW=(HWND, DWORD, LPCWSTR, LPCWSTR, DWORD, INT, INT, INT, INT, HWND, LPVOID, LPVOID, LPVOID),
            GetWindowTextW=(INT, HWND, LPWSTR, INT),
        )
        style = 0x40000000 | 0x10000000 | 0x00800000 | 0x80  # WS_CHILD, WS_VISIBLE, WS_BORDER, ES_AUTOHSCROLL
        edit = user32.CreateWindowExW(0, "EDIT", "", style, 0, 0, 520, 48, holder.winfo_id(), None, None, None)

        def read() -> str:
            text = ctypes.create_unicode_buffer(1000)
            user32.GetWindowTextW(edit, text, len(text))
            return text.value

        return read
    entry = tk.Entry(holder, font=("sans", -20))
    entry.pack(fill="both", expand=True)
    return entry.get


def main() -> None:
    if sys.platform == "win32":
        from gui_operator.desktop.win32.dpi import claim_process_awareness

        claim_process_awareness()
    window, lines = _Window(), queue.SimpleQueue[str]()

    def listen() -> None:
        for line in sys.stdin:
            lines.put(line)
        lines.put("")

    def poll() -> None:
        if not lines.empty():
            if not (line := lines.get()):
                return window.root.destroy()
            print(json.dumps(window.answer(json.loads(line))), flush=True)
        window.root.after(_POLL_MS, poll)
        return None

    threading.Thread(target=listen, daemon=True).start()
    poll()
    window.root.mainloop()


if __name__ == "__main__":
    main()
