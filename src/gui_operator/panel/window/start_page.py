"""One page of the start window: a heading with fields and buttons below it."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from gui_operator.panel.window.theme import BLUE, BORDER, SURFACE, TEXT, Theme, fitted
from gui_operator.panel.window.wording import say

PAGE_WIDTH = 480
_MESSAGE_LINES = 8


class StartPage(ttk.Frame):
    """Captions and buttons are given in English, and shown in the panel's language."""

    def __init__(self, root: tk.Tk, theme: Theme, heading: str) -> None:
        super().__init__(root, padding=theme.px(20))
        self._theme = theme
        self._message = ttk.Label(self, style="Muted.TLabel")
        self.pack()
        ttk.Frame(self, width=theme.px(PAGE_WIDTH), height=1).pack()
        ttk.Label(self, text=fitted(heading, theme.heading, theme.px(PAGE_WIDTH), 2), font=theme.heading).pack(fill="x")

    def tell(self, text: str, style: str = "Muted") -> None:
        width = self._theme.px(PAGE_WIDTH)
        shown = "\n".join(fitted(line, self._theme.small, width, _MESSAGE_LINES) for line in text.splitlines())
        lines = shown.splitlines()
        cut = lines if len(lines) <= _MESSAGE_LINES else [*lines[: _MESSAGE_LINES - 1], "…"]
        self._message.configure(text="\n".join(cut), style=f"{style}.TLabel")

    def add(self, widget: tk.Widget, gap: int = 10) -> None:
        widget.pack(fill="x", pady=(self._theme.px(gap), 0))

    def add_row(self, gap: int = 10) -> ttk.Frame:
        self.add(row := ttk.Frame(self), gap)
        return row

    def add_message(self) -> None:
        """Where `tell` writes."""
        self.add(self._message)

    def add_caption(self, caption: str) -> None:
        self.add(ttk.Label(self, text=say(caption), style="Muted.TLabel"))

    def add_button(self, row: ttk.Frame, text: str, command: Callable[[], None], style: str = "") -> ttk.Button:
        """From the right."""
        gap = self._theme.px(8) if row.pack_slaves() else 0
        button = ttk.Button(row, text=say(text), command=command, style=f"{style}TButton")
        button.pack(side="right", fill="y", padx=(0, gap))
        return button

    def add_field(self, caption: str, value: str, show: str = "", choose: Callable[[], str] | None = None) -> ttk.Entry:
        """`choose` asks for a file, and gives nothing if the person cancels."""

        def fill() -> None:
            if choose and (chosen := choose()):
                entry.delete(0, "end")
                entry.insert(0, chosen)
                entry.xview_moveto(1)

        self.add_caption(caption)
        row = self.add_row(3)
        entry = ttk.Entry(row, font=self._theme.body, show=show, exportselection=False)
        if choose:
            self.add_button(row, "Choose…", fill).pack(padx=(self._theme.px(8), 0))
        entry.pack(fill="x")
        entry.insert(0, value)
        return entry

    def add_text(self, value: str, lines: int = 4, gap: int = 10) -> tk.Text:
        pad = self._theme.px(8)
        colours = {"background": SURFACE, "foreground": TEXT, "insertbackground": TEXT}
        border = {
            "relief": "flat",
            "highlightthickness": self._theme.px(1),
            "highlightbackground": BORDER,
            "highlightcolor": BLUE,
        }
        text = tk.Text(self, colours | border, font=self._theme.body, width=1, height=lines, padx=pad, pady=pad)
        text.configure(wrap="word")
        self.add(text, gap)
        text.insert("1.0", value)
        return text
