"""The run's end of the panel: where it is, what the person did in it, and what it is told to show."""

import base64
import math
import queue
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from gui_operator import timings
from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import Entry, Intent, Step
from gui_operator.errors import DesktopError
from gui_operator.geometry import Point, Rect, Size
from gui_operator.panel import placement
from gui_operator.panel.footprint import Footprint
from gui_operator.panel.link import Link, Message
from gui_operator.panel.status import RunStatus
from gui_operator.questions import Question, SensitiveAction
from gui_operator.records import Window

_MARK_RADIUS = 18  # At 100% scale.
_REMEMBERED_PRESSES = 200


class Panel:
    """Raises `DesktopError` if it can't open. Once its process has ended, it does nothing and holds nothing up."""

    def __init__(self, desktop: Desktop) -> None:
        self.on_stop: Callable[[], None] = lambda: None
        self.stopped = False
        """By the Stop button, which may be pressed between two runs that share the panel."""
        self.paused = False
        """By the Pause button, or while a correction is being written."""
        self.resumed_at = -math.inf
        self.presses: deque[float] = deque(maxlen=_REMEMBERED_PRESSES)
        """When the person pressed a key or button in it."""
        self.corrections: deque[str] = deque()
        self.window_ids: tuple[int, ...] = ()
        self.in_captures = True
        """False where the system leaves it out of them."""
        self.failure: str | None = None
        """Why its process ended."""
        self._screen = desktop.screen
        self._scale = self._screen.capture(self._screen.monitors()[0].centre.around(1, 1)).scale or 1.0
        self._lock = threading.RLock()
        self._area: Rect | None = None
        self._shown = threading.Event()
        self._dragged = self._asking = False
        self._windows: Sequence[Window] = desktop.windows.visible()
        self._active: Rect | None = None
        self._targets: list[Rect] = []
        self._body, self._mark = Footprint(), Footprint()
        self._mark_timer: threading.Timer | None = None
        self._replies: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._status = self._status_shown = RunStatus()
        with self._lock:
            self._link = Link(self._scale, self._receive, self._ended)
        self._require_shown(desktop)

    def close(self) -> None:
        self._cancel_mark()
        self._link.close(timings.PANEL_ANSWER)

    def areas(self) -> list[Rect]:
        """Where it or its mark may show."""
        return self._body.areas() + self._mark.areas()

    def covers(self, point: Point) -> bool:
        return any(area.contains(point) for area in self._body.areas())

    def recall(self, entry: Entry) -> None:
        """Take in an entry from before the panel opened."""
        self._status = self._status.after(entry)

    def begin_row(self, number: int, position: int, total: int) -> None:
        """The next run is for a sheet's row `number`, the `position`th of the `total` that are to be entered."""
        self._status = RunStatus(row=number, row_position=position, row_total=total)

    def show(self, entry: Entry) -> None:
        self.recall(entry)
        self.show_status(self._status)
        if isinstance(entry, Intent) and entry.points and not self.in_captures:
            self._show_mark(entry.points[0])
        elif isinstance(entry, Step) and entry.points and entry.effect and self.in_captures and self._status.has_model:
            # Its mask would hide the click's effect, so it waits until the model thinks.
            self._cancel_mark()
            self._mark_timer = threading.Timer(timings.MARK_DELAY, self._show_mark, [entry.points[0]])
            self._mark_timer.start()

    def show_status(self, status: RunStatus) -> None:
        self._status = status
        if status != self._status_shown:
            self._status_shown = status
            self._link.send("status", **asdict(status))

    def clear_mark(self) -> None:
        """Before a look at the screen."""
        self._cancel_mark()
        if self.in_captures and self._mark.areas():
            self._link.send("unmark")
            self._wait_until(lambda: not self._mark.areas())

    def notice(self, windows: Sequence[Window], active: Window | None) -> None:
        """Move off a menu or dialog that has opened. It stays still while the person is meant to click in it."""
        area = active.area if active and active.kind == "normal" and not active.host else None
        with self._lock:
            if [each.area for each in windows] != [each.area for each in self._windows] or area != self._active:
                self._windows, self._active = windows, area
                if self._area and not (self._asking or self.paused):
                    self._settle_at(self._area)

    def move_off(self, points: Sequence[Point]) -> bool:
        """Returns once it is gone from there. False if it was not in the way."""
        with self._lock:
            self._targets = targets = placement.near_targets(points, self._scale)
            if self._area is None or not any(area.overlap(near) for area in self._body.areas() for near in targets):
                return False
            self._settle_at(self._area)
        self._wait_until_still()
        return True

    def approve(self, action: SensitiveAction) -> bool | None:
        """None if no answer came."""
        picture = base64.b64encode(action.picture()).decode()
        reply = self._ask("approve", action.waiting, text=action.restatement, found=action.found, picture=picture)
        return reply if isinstance(reply, bool) else None

    def answer(self, question: Question) -> str | None:
        fields = {"text": question.text, "choices": question.choices, "secret": question.secret}
        reply = self._ask("ask", question.waiting, **fields)
        return reply if isinstance(reply, str) else None

    def _ask(self, do: str, waiting: Callable[[], bool], **fields: Any) -> object:
        """The token keeps a late click from answering the next question."""
        token, self._asking = secrets.token_hex(8), True
        self._link.send(do, token=token, **fields)
        try:
            while waiting() and self.failure is None:
                with suppress(queue.Empty):
                    if (reply := self._replies.get(timeout=timings.SLOW_POLL))["token"] == token:
                        return reply["value"]
            return None
        finally:
            self._link.send("dismiss")
            self._wait_until(lambda: not self._asking)
            self._wait_until_still()

    def _receive(self, message: Message) -> None:
        with self._lock:
            match message:
                case {"event": "opened", "windows": ids, "in_captures": in_captures}:
                    self.window_ids, self.in_captures = tuple(ids), in_captures
                case {"event": "size", "size": size}:
                    self._resize(Size(*size))
                case {"event": "drag", "corner": [left, top]} if self._area:
                    self._dragged = True
                    self._place(Rect(left, top, *self._area.size))
                case {"event": "placed", "number": number}:
                    self._body.vacate(before=number)
                    self._shown.set()
                case {"event": "unmarked", "number": number}:
                    self._mark.vacate(before=number + 1)
                case {"event": "dismissed"}:
                    self._asking = False
                case _:
                    self._receive_from_person(message)

    def _receive_from_person(self, message: Message) -> None:
        match message:
            case {"event": "press", "time": moment}:
                self.presses.append(moment)
            case {"event": "paused", "value": paused}:
                self._set_paused(paused)
            case {"event": "correction", "text": text}:
                self.corrections.append(text)
            case {"event": "reply"}:
                self._replies.put(message)
            case {"event": "stop"}:
                self.stopped = True
                self.on_stop()

    def _set_paused(self, paused: bool) -> None:
        if self.paused and not paused:
            self.resumed_at = time.monotonic()
        self.paused = paused

    def _ended(self, last_words: str) -> None:
        with self._lock:
            self.failure, self._area = last_words or "Its process ended.", None
            self._set_paused(False)
            self._body.vacate(before=math.inf)
            self._mark.vacate(before=math.inf)
        self._shown.set()

    def _require_shown(self, desktop: Desktop) -> None:
        try:
            self._shown.wait(timings.PANEL_START)
            if not any(window.id in self.window_ids for window in desktop.windows.visible()):
                raise DesktopError(self.failure or "It did not show on the desktop that the run works on.")
        except BaseException:
            self._link.close(0)
            raise

    def _resize(self, size: Size) -> None:
        monitors, area = self._screen.monitors(), self._area
        if area is None:
            self._settle_at(placement.places(size, placement.work_area(monitors[0], self._windows), self._scale)[0])
        else:
            monitor = next((each for each in monitors if each.contains(area.centre)), monitors[0])
            self._settle_at(placement.resized(area, size, placement.work_area(monitor, self._windows)))

    def _settle_at(self, wanted: Rect) -> None:
        """There, unless a corner hides less. Where the person put it, only a target, menu or dialog moves it."""
        monitors = self._screen.monitors()
        corners = placement.places(wanted.size, placement.work_area(monitors[0], self._windows), self._scale)
        own = [wanted] if any(map(wanted.overlap, monitors)) else []
        area = placement.best([*own, *corners], self._targets, self._windows, None if self._dragged else self._active)
        if area != self._area:
            self._place(area)

    def _place(self, area: Rect) -> None:
        self._area = area
        self._link.send("place", area=area, number=self._body.add(area))

    def _show_mark(self, point: Point) -> None:
        radius = round(_MARK_RADIUS * self._scale)
        with self._lock:
            if self.failure is None:
                area = point.around(radius, radius)
                self._link.send("mark", area=area, number=self._mark.add(area))

    def _cancel_mark(self) -> None:
        timer, self._mark_timer = self._mark_timer, None
        if timer:
            timer.cancel()
            timer.join()

    def _wait_until_still(self) -> None:
        """Not for as long as the person drags it: only until the areas that it has left by now are clear."""
        left = set(self._body.areas()) - {self._area}
        self._wait_until(lambda: left.isdisjoint(set(self._body.areas()) - {self._area}))

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        """A panel that hangs is ended, which takes it off the screen."""
        deadline = time.monotonic() + timings.PANEL_ANSWER
        while not condition() and self.failure is None:
            if time.monotonic() > deadline:
                self._link.close(0)
                return
            time.sleep(timings.POLL / 2)
