"""The panel's window. It asks the run where to be, so that the run always knows what to mask."""

import time
import tkinter as tk
from collections.abc import Callable, Iterator
from functools import partial
from tkinter import ttk
from typing import Any

from gui_operator.geometry import Point, Rect
from gui_operator.panel.status import RunStatus
from gui_operator.panel.window.native import native_for
from gui_operator.panel.window.pages import ApprovalPage, ProgressPage, QuestionPage, button
from gui_operator.panel.window.recording_page import RecordingPage
from gui_operator.panel.window.theme import AMBER, BACKGROUND, BLUE, BORDER, GREEN, MUTED, TITLE, Theme
from gui_operator.panel.window.wording import say

_MARK_MS = 450
_MARK_COLOUR = "#ff5a36"
_COLOURS = {"Working": GREEN, "Paused": AMBER, "Stopping": MUTED, "Needs your approval": AMBER, "Needs your help": BLUE}
_COLOURS |= {"Getting ready": MUTED, "Recording": _MARK_COLOUR}


class PanelView:
    """Each `do_` method serves the run's message of that name, and `emit(event, **fields)` sends one back."""

    def __init__(self, root: tk.Tk, scale: float, emit: Callable[..., None]) -> None:
        self._theme, self._emit = Theme(root, scale), emit
        self._window, self._mark = _bare_window(root, TITLE, BORDER), _bare_window(root, f"{TITLE} mark", _MARK_COLOUR)
        self._status = RunStatus()
        self._paused = self._writing = self._stopping = False
        self._request: ApprovalPage | QuestionPage | None = None
        self._recording: RecordingPage | None = None
        self._area, self._size = Rect(0, 0, 0, 0), (0, 0)
        self._grip = Point(0, 0)
        self._mark_number = 0
        self._heading: object = None
        self._build()
        self._native = native_for(self._window, self._mark)
        emit("opened", windows=self._native.window_ids, in_captures=self._native.in_captures)
        self._refresh()

    def tend(self) -> None:
        """Called every few milliseconds."""
        for point in self._native.intercepted():
            self._note_press()
            if hit := next((each for each in _buttons(self._window) if _area_of(each).contains(point)), None):
                hit.invoke()
        if self._writing and not self._native.has_keyboard():
            self._stop_writing()

    def close(self) -> None:
        self._native.give_keyboard_back()

    def do_status(self, **fields: Any) -> None:
        status = RunStatus(**fields)
        if status.step != self._status.step and not self._writing:
            self._progress.show_hint("Correct it…")
        self._status = status
        self._progress.show(status)
        if status.recording and not self._recording:
            self._progress.pack_forget()
            self._recording = RecordingPage(self._inside, self._theme, status.task)
            self._recording.pack()
        self._refresh()

    def do_place(self, area: list[int], number: int) -> None:
        self._area = Rect(*area)
        _show_at(self._window, self._area)
        self._native.intercept_clicks(self._area if isinstance(self._request, ApprovalPage) else None)
        self._emit("placed", number=number)

    def do_mark(self, area: list[int], number: int) -> None:
        self._mark_number, radius = number, area[2] // 2
        self._native.make_ring(radius, radius - self._theme.px(4))
        _show_at(self._mark, Rect(*area))
        self._mark.after(_MARK_MS, lambda: self.do_unmark() if number == self._mark_number else None)

    def do_unmark(self) -> None:
        self._mark.withdraw()
        _flush(self._mark)
        self._emit("unmarked", number=self._mark_number)

    def do_approve(self, token: str, **fields: Any) -> None:
        self._show_request(ApprovalPage(self._inside, self._theme, partial(self._reply, token), **fields))
        self._native.intercept_clicks(self._area)

    def do_ask(self, token: str, **fields: Any) -> None:
        self._show_request(page := QuestionPage(self._inside, self._theme, partial(self._reply, token), **fields))
        page.entry.bind("<Button-1>", lambda _: self._put_caret_in(page.entry))
        self._put_caret_in(page.entry)

    def do_dismiss(self) -> None:
        request, self._request = self._request, None
        if request:
            request.destroy()
        self._native.intercept_clicks(None)
        self._native.give_keyboard_back()
        self._progress.pack()
        self._refresh()
        self._emit("dismissed")

    def _build(self) -> None:
        theme, px = self._theme, self._theme.px
        self._inside = ttk.Frame(self._window, padding=(px(12), px(10), px(12), px(12)))
        self._inside.pack(fill="both", expand=True, padx=px(1), pady=px(1))
        heading = ttk.Frame(self._inside, cursor="fleur")
        heading.pack(fill="x", pady=(0, px(8)))
        self._dot = ttk.Label(heading, text="●", font=theme.small, background=BACKGROUND)
        self._dot.pack(side="left", padx=(0, px(6)))
        button(heading, say("Stop"), self._stop, "Stop.").pack(side="right")
        self._pause = button(heading, "", self._toggle_pause)
        self._state, self._step = ttk.Label(heading, font=theme.strong), ttk.Label(heading, style="Muted.TLabel")
        self._state.pack(side="left")
        self._step.pack(side="left", padx=(px(8), 0))
        for handle in (heading, self._dot, self._state, self._step):
            handle.bind("<Button-1>", self._start_drag)
            handle.bind("<B1-Motion>", self._drag)
        self._progress = ProgressPage(self._inside, theme, self._send_correction)
        self._progress.pack()
        for box in (self._progress.entry, self._progress.hint):
            box.bind("<Button-1>", lambda _: self._start_writing())
        self._progress.entry.bind("<Escape>", lambda _: self._stop_writing())
        for press in ("<ButtonPress>", "<KeyPress>", "<MouseWheel>"):
            self._window.bind(press, lambda _: self._note_press())

    def _refresh(self) -> None:
        if (heading := (self._state_name(), self._paused, self._request)) != self._heading:
            self._heading = heading
            self._show_state(self._state_name())
        self._step.configure(text=self._place_in_job())
        self._window.update_idletasks()
        if (size := (self._window.winfo_reqwidth(), self._window.winfo_reqheight())) != self._size:
            self._size = size
            self._emit("size", size=size)

    def _show_state(self, state: str) -> None:
        """This repaints the whole window."""
        self._dot.configure(foreground=_COLOURS[state])
        self._state.configure(text=say(state))
        self._window.configure(background=BORDER if state == "Working" else _COLOURS[state])
        self._pause.configure(text=say("Resume" if self._paused else "Pause"))
        self._pause.configure(style="Main.TButton" if self._paused else "TButton")
        if self._request or self._recording or self._stopping:
            self._pause.pack_forget()
        else:
            self._pause.pack(side="right", padx=self._theme.px(6), before=self._state)

    def _place_in_job(self) -> str:
        status = self._status
        if status.row:
            return say("Row {}").format(status.row)
        return say("Step {}").format(status.step) if status.step and not self._request else ""

    def _state_name(self) -> str:
        if self._stopping:
            return "Stopping"
        if self._request:
            return "Needs your approval" if isinstance(self._request, ApprovalPage) else "Needs your help"
        return self._status.recording or ("Paused" if self._paused or self._writing else "Working")

    def _show_request(self, page: ApprovalPage | QuestionPage) -> None:
        self._stop_writing()
        self._request = page
        self._progress.pack_forget()
        page.pack()
        self._refresh()

    def _reply(self, token: str, value: object) -> None:
        self._emit("reply", token=token, value=value)

    def _toggle_pause(self) -> None:
        self._paused = not self._paused
        self._tell_pause()

    def _stop(self) -> None:
        self._stopping = True
        self._emit("stop")
        self._refresh()

    def _start_writing(self) -> None:
        """The run pauses first, so that none of its keys can reach the box."""
        self._writing = True
        self._tell_pause()
        self._progress.show_hint("")
        self._put_caret_in(self._progress.entry)

    def _stop_writing(self, hint: str = "Correct it…") -> None:
        self._native.give_keyboard_back()
        self._writing = False
        self._progress.show_hint(hint)
        self._tell_pause()

    def _send_correction(self) -> None:
        if text := self._progress.entry.get().strip():
            self._emit("correction", text=text)
        self._progress.entry.delete(0, "end")
        self._stop_writing("Sent for the next step" if text else "Correct it…")

    def _tell_pause(self) -> None:
        self._emit("paused", value=self._paused or self._writing)
        self._refresh()

    def _put_caret_in(self, entry: ttk.Entry) -> None:
        self._native.take_keyboard()
        entry.focus_set()

    def _note_press(self) -> None:
        self._emit("press", time=time.monotonic())

    def _start_drag(self, event: "tk.Event[Any]") -> None:
        self._grip = Point(event.x_root - self._area.left, event.y_root - self._area.top)

    def _drag(self, event: "tk.Event[Any]") -> None:
        self._emit("drag", corner=(event.x_root - self._grip.x, event.y_root - self._grip.y))


def _bare_window(root: tk.Tk, title: str, colour: str) -> tk.Toplevel:
    window = tk.Toplevel(root, background=colour, class_=TITLE)
    window.withdraw()
    window.title(title)
    window.overrideredirect(True)
    window.wm_attributes("-topmost", True)
    return window


def _show_at(window: tk.Toplevel, area: Rect) -> None:
    window.geometry(f"{area.width}x{area.height}+{area.left}+{area.top}")
    window.update_idletasks()
    if window.state() == "withdrawn":
        window.deiconify()
    _flush(window)


def _flush(window: tk.Toplevel) -> None:
    """Returns once the system has done what was asked."""
    window.update_idletasks()
    window.winfo_pointerxy()


def _buttons(parent: tk.Misc) -> Iterator[ttk.Button]:
    for child in parent.winfo_children():
        if child.winfo_viewable():
            yield from [child] if isinstance(child, ttk.Button) else _buttons(child)


def _area_of(widget: tk.Misc) -> Rect:
    return Rect(widget.winfo_rootx(), widget.winfo_rooty(), widget.winfo_width(), widget.winfo_height())
