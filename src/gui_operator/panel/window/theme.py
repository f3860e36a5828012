"""Colours, fonts and sizes. Every size is given at 100% scale."""

import re
import sys
import tkinter as tk
import unicodedata
from tkinter import font, ttk
from typing import Any

from gui_operator.panel.window.wording import is_chinese

TITLE = "gui-operator"
BACKGROUND, SURFACE, RAISED, BORDER = "#1b1e26", "#12141a", "#323846", "#4a5163"
TEXT, MUTED = "#f3f5f9", "#a3abbd"
BLUE, GREEN, AMBER, RED = "#2f6fed", "#3ecf8e", "#f5b83d", "#ff9b94"
_PIXELS_PER_POINT = 96 / 72
_WORD = re.compile(r"[!-~À-ɏЀ-ӿ]{1,24} ?|.[，。、；：？！）”]?")


class Theme:
    def __init__(self, root: tk.Tk, scale: float) -> None:
        self._scale = scale
        # On X11, Tk turns a font's pixels into points by this, and Xft turns them back by the desktop's scale.
        root.tk.call("tk", "scaling", scale * _PIXELS_PER_POINT)
        latin, chinese = ("Segoe UI", "Microsoft YaHei UI") if sys.platform == "win32" else ("sans", "Noto Sans CJK SC")
        family = chinese if is_chinese() else latin
        self.body = font.Font(root, family=family, size=-self.px(13))
        self.small = font.Font(root, family=family, size=-self.px(12))
        self.strong = font.Font(root, family=family, size=-self.px(13), weight="bold")
        self.heading = font.Font(root, family=family, size=-self.px(17), weight="bold")
        self._configure(ttk.Style(root))

    def px(self, size: float) -> int:
        return max(1, round(size * self._scale))

    def _configure(self, style: ttk.Style) -> None:
        style.theme_use("clam")
        style.configure(".", background=BACKGROUND, foreground=TEXT, font=self.body)
        style.configure("TLabel", padding=0, borderwidth=0)
        for name, colour in {"Muted": MUTED, "Problem": RED}.items():
            style.configure(f"{name}.TLabel", foreground=colour, font=self.small)
        style.configure("Hint.TLabel", foreground=MUTED, background=SURFACE)
        style.configure("Bar.TFrame", background=RAISED)
        style.configure("Filled.TFrame", background=GREEN)
        buttons = {"": (RAISED, BORDER, TEXT), "Main.": (BLUE, "#4c85f2", TEXT), "Stop.": (RAISED, BORDER, RED)}
        for name, (plain, lit, ink) in buttons.items():
            shape: dict[str, Any] = {
                "relief": "flat",
                "borderwidth": 0,
                "width": -1,
                "padding": (self.px(11), self.px(4)),
            }
            style.configure(f"{name}TButton", background=plain, foreground=ink, focuscolor=ink, **shape)
            style.map(f"{name}TButton", background=[("disabled", RAISED), ("active", lit)])
            style.map(f"{name}TButton", foreground=[("disabled", MUTED)])
        field = {"fieldbackground": SURFACE, "lightcolor": SURFACE, "darkcolor": SURFACE, "bordercolor": BORDER}
        style.configure("TEntry", insertcolor=TEXT, insertwidth=self.px(1), padding=self.px(5), **field)
        style.map("TEntry", bordercolor=[("focus", BLUE)], lightcolor=[("focus", BLUE)])
        # Tk's own file dialog, on X11.
        style.configure("TMenubutton", background=RAISED, arrowcolor=TEXT, relief="flat", borderwidth=0)
        style.map("TMenubutton", background=[("disabled", RAISED), ("active", BORDER)])
        style.configure("Treeview", background=SURFACE, rowheight=self.px(26), **field)
        style.map("Treeview", background=[("selected", RAISED)], foreground=[("selected", TEXT)])


def fitted(text: str, typeface: font.Font, width: int, most_lines: int) -> str:
    """Broken into lines, and cut with an ellipsis. Characters that could hide or reorder text are dropped."""
    plain = "".join(char for char in " ".join(text.split()) if unicodedata.category(char)[0] != "C")
    lines = [""]
    for word in _WORD.findall(plain):
        if lines[-1] and typeface.measure((lines[-1] + word).rstrip()) > width:
            if len(lines) == most_lines:
                while lines[-1] and typeface.measure(lines[-1] + "…") > width:
                    lines[-1] = lines[-1][:-1]
                lines[-1] = lines[-1].rstrip() + "…"
                break
            lines.append("")
        lines[-1] += word
    return "\n".join(line.strip() for line in lines)
