"""What the panel shows below its heading while the person records."""

import tkinter as tk
from tkinter import ttk

from gui_operator.keys import STOP_CHORD, chord_name
from gui_operator.panel.window.pages import WIDTH
from gui_operator.panel.window.theme import Theme, fitted
from gui_operator.panel.window.wording import say


class RecordingPage(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, task: str) -> None:
        super().__init__(parent)
        width = theme.px(WIDTH)
        ttk.Frame(self, width=width, height=1).pack()
        if task:
            ttk.Label(self, text=fitted(task, theme.strong, width, 1), font=theme.strong).pack(
                fill="x", pady=(0, theme.px(6))
            )
        advice = say("Do the job once, then press {}.").format(chord_name(STOP_CHORD))
        ttk.Label(self, text=fitted(advice, theme.body, width, 2)).pack(fill="x")
        promise = fitted(say("Nothing is sent anywhere, and no password is stored."), theme.small, width, 2)
        ttk.Label(self, text=promise, style="Muted.TLabel").pack(fill="x", pady=(theme.px(4), 0))
