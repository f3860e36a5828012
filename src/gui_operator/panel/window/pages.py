"""What the panel shows below its heading: the run's progress, a request for approval, or a question."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from gui_operator.panel.status import RunStatus
from gui_operator.panel.window.reasons import observation_in_words, reason_in_words, task_in_words
from gui_operator.panel.window.theme import BORDER, Theme, fitted
from gui_operator.panel.window.wording import say, verb

WIDTH = 336
_CAPTION_WIDTH = 40
_MOST_LINES = 14
_LONGEST_ANSWER = 2000
# Allow may appear under a pointer that was about to click something else.
_ALLOW_DELAY_MS = 600


def button(parent: tk.Misc, text: str, command: Callable[[], object], style: str = "") -> ttk.Button:
    return ttk.Button(parent, text=text, command=command, style=f"{style}TButton", takefocus=False)


def _entry(parent: tk.Misc, theme: Theme, on_enter: Callable[[], None]) -> ttk.Entry:
    entry = ttk.Entry(parent, font=theme.body, width=1, exportselection=False, validate="key")
    entry.configure(validatecommand=(entry.register(lambda text: len(text) <= _LONGEST_ANSWER), "%P"))
    for key in ("<Return>", "<KP_Enter>"):
        entry.bind(key, lambda _: on_enter())
    return entry


class ProgressPage(ttk.Frame):
    """Its height doesn't follow its text, so the panel keeps its place from step to step."""

    def __init__(self, parent: tk.Misc, theme: Theme, on_correction: Callable[[], None]) -> None:
        super().__init__(parent)
        self._theme = theme
        line, gap = theme.body.metrics("linespace"), theme.px(6)
        self._task, self._saw, self._action = ttk.Label(self, font=theme.strong), ttk.Label(self), ttk.Label(self)
        self._when = ttk.Label(self, style="Muted.TLabel", font=theme.body)
        saw = ttk.Label(self, text=say("Saw"), style="Muted.TLabel", font=theme.body)
        self._task.place(x=0, y=0)
        for top, caption, label in ((line + gap, saw, self._saw), (3 * line + gap, self._when, self._action)):
            caption.place(x=0, y=top)
            label.place(x=theme.px(_CAPTION_WIDTH), y=top)
        ttk.Frame(self, width=theme.px(WIDTH), height=4 * line + gap).pack()
        self.winfo_children()[-1].lower()
        self._sheet = ttk.Frame(self)
        self._count, self._bar = (
            ttk.Label(self._sheet, style="Muted.TLabel"),
            ttk.Frame(self._sheet, style="Bar.TFrame"),
        )
        self._count.pack(side="right", padx=(theme.px(10), 0))
        self._bar.configure(height=theme.px(4))
        self._bar.pack(fill="x", expand=True)
        self._filled = ttk.Frame(self._bar, style="Filled.TFrame")
        self._row = ttk.Frame(self)
        self.entry = _entry(self._row, theme, on_correction)
        button(self._row, say("Send"), on_correction).pack(side="right", fill="y", padx=(gap, 0))
        self.entry.pack(fill="x")
        self.hint = ttk.Label(self.entry, style="Hint.TLabel", cursor="xterm")
        self.show_hint("Correct it…")
        self.show(RunStatus())

    def show(self, status: RunStatus) -> None:
        theme = self._theme
        width, rest = theme.px(WIDTH), theme.px(WIDTH - _CAPTION_WIDTH)
        self._task.configure(text=fitted(task_in_words(status.task), theme.strong, width, 1))
        saw = observation_in_words(status.saw) or ("–" if status.step else say("Looking at the screen…"))
        self._saw.configure(text=fitted(saw, theme.body, rest, 2))
        self._when.configure(text=say("Did" if status.outcome not in ("", "refused") else "Next"))
        outcome = "" if status.outcome in ("", "ok") else f" · {say(status.outcome)}"
        action = f"{verb(status.tool)} {status.subject}" if status.tool else "–"
        self._action.configure(text=fitted(action, theme.body, rest - theme.body.measure(outcome), 1) + outcome)
        if status.row_total:
            self._count.configure(text=say("{} of {}").format(status.row_position, status.row_total))
            self._filled.place(relheight=1, relwidth=status.row_position / status.row_total)
            self._sheet.pack(fill="x", pady=(theme.px(6), 0))
        else:
            self._sheet.pack_forget()
        if status.has_model:
            self._row.pack(fill="x", pady=(theme.px(8), 0))

    def show_hint(self, english: str) -> None:
        """Over the box for a correction, while that is empty and not in use."""
        if english and not self.entry.get():
            self.hint.configure(text=say(english))
            self.hint.place(x=self._theme.px(7), rely=0.5, anchor="w")
        else:
            self.hint.place_forget()


class _Request(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, text: str) -> None:
        super().__init__(parent)
        self._theme = theme
        ttk.Frame(self, width=theme.px(WIDTH), height=1).pack()
        ttk.Label(self, text=fitted(text, theme.strong, theme.px(WIDTH), _MOST_LINES), font=theme.strong).pack(fill="x")

    def _add(self, widget: tk.Widget, gap: int = 8) -> None:
        widget.pack(fill="x", pady=(self._theme.px(gap), 0))

    def _add_remark(self, text: str) -> None:
        lines = fitted(text, self._theme.small, self._theme.px(WIDTH), 3)
        self._add(ttk.Label(self, text=lines, style="Muted.TLabel"), 4)

    def _add_buttons(self, no: str, yes: str, on_no: Callable[[], None], on_yes: Callable[[], None]) -> ttk.Button:
        self._add(row := ttk.Frame(self), 10)
        row.columnconfigure((0, 2), weight=1, uniform="buttons")
        row.columnconfigure(1, minsize=self._theme.px(8))
        button(row, say(no), on_no).grid(row=0, column=0, sticky="ew")
        main = button(row, say(yes), on_yes, "Main.")
        main.grid(row=0, column=2, sticky="ew")
        return main


class ApprovalPage(_Request):
    def __init__(
        self, parent: tk.Misc, theme: Theme, reply: Callable[[object], None], text: str, found: str, picture: str
    ) -> None:
        super().__init__(parent, theme, text)
        self._add_remark(reason_in_words(found))
        self._picture = tk.PhotoImage(master=self, data=picture)
        size = {"width": theme.px(WIDTH) - 2, "height": self._picture.height()}
        canvas = tk.Canvas(self, size, highlightthickness=1, highlightbackground=BORDER, background=BORDER)
        canvas.create_image(theme.px(WIDTH) // 2, 1, image=self._picture, anchor="n")
        self._add(canvas)
        allow = self._add_buttons("Decline", "Allow", partial(reply, False), partial(reply, True))
        allow.state(["disabled"])
        parent.after(_ALLOW_DELAY_MS, lambda: allow.winfo_exists() and allow.state(["!disabled"]))


class QuestionPage(_Request):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        reply: Callable[[object], None],
        text: str,
        choices: Sequence[str],
        secret: bool,
    ) -> None:
        super().__init__(parent, theme, text)
        self._reply, self._may_be_empty = reply, not (secret or choices)
        for choice in choices:
            self._add(button(self, fitted(choice, theme.body, theme.px(WIDTH - 30), 2), partial(reply, choice)), 6)
        self.entry = _entry(self, theme, self._send)
        self.entry.configure(show="•" if secret else "")
        self._add(self.entry)
        if secret:
            self._add_remark(say("Hidden from the model and from all records."))
        elif choices:
            self._add_remark(say("Choose one, or write another answer."))
        else:
            self._add_remark(say("Answer here, or do it yourself and press Done."))
        self._add_buttons("Skip", "Done" if self._may_be_empty else "Send", partial(reply, None), self._send)

    def _send(self) -> None:
        if (text := self.entry.get().strip()) or self._may_be_empty:
            self._reply(text)
