"""Fill a timeline while the person works.

Their input is never held up, so what an action needs must have been read before it. Each kind of reading has a thread
of its own: a slow listing delays neither the pictures nor the control under the pointer.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from gui_operator import timings
from gui_operator.controls import Control, Listing
from gui_operator.desktop.input_events import ButtonEvent, InputEvent, KeyEvent, MoveEvent
from gui_operator.desktop.patience import PATIENCE
from gui_operator.desktop.protocol import Controls, Desktop
from gui_operator.errors import DesktopError, NotKnown
from gui_operator.geometry import Point
from gui_operator.metrics import ScreenMetrics
from gui_operator.perception.controls import is_same
from gui_operator.recorder.fields import is_paste
from gui_operator.recorder.timeline import Followed, Hit, Reading, Series, Stack, Timeline
from gui_operator.vision.change import differences

T = TypeVar("T")

_FOLLOWED_SECONDS = 2 * timings.TREE_DELAY_LIMIT  # After a control was left. It has told its last value by then.
_TYPING_PAUSE = 0.3  # Seconds. Between keys, a listing would only hold up the readings of the field.
_PATIENCE = 5  # A late answer still tells of the form, and a listing that is cut short seldom gets to its fields.
_THINNED_AFTER = 2.0  # Seconds. By then every press on a picture has been reported.


class DesktopWatch:
    """`on_panel` tells whether the panel covers a point."""

    def __init__(self, desktop: Desktop, controls: Controls, on_panel: Callable[[Point], bool]) -> None:
        self.timeline = Timeline(double_click_seconds=desktop.input.double_click_seconds())
        self.failure: Exception | None = None
        """What ended a kind of reading."""
        self._desktop, self._controls, self._on_panel = desktop, controls, on_panel
        self._pointer = desktop.input.pointer()
        self._pressed_at = self._changed_at = self._aimed_at = self._thinned_at = time.monotonic()
        self._listed_at = self._typed_at = -math.inf
        self._presses: list[float] = []
        self._clicked: deque[Point] = deque()
        self._used: dict[str, tuple[Control, float]] = {}
        """By id, with when each was last clicked or had the keyboard."""
        self._pasted = False
        self._ended = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        """Returns once everything has been read for a first time. A browser builds its tree when it is first asked."""
        looks = (self._read_windows, self._read_screen, self._read_listing, self._read_focus, self._read_hit)
        for look in looks:
            look()
        self._changed_at = time.monotonic()
        self._threads = [threading.Thread(target=self._repeat, args=(look,), daemon=True) for look in looks]
        for thread in self._threads:
            thread.start()
        self._wait_for_listing(timings.TREE_DELAY)

    def take(self, event: InputEvent) -> None:
        self.timeline.events.append(event)
        if isinstance(event, MoveEvent):
            self._pointer, self._aimed_at = event.point, time.monotonic()
            return
        self._pressed_at = time.monotonic()
        self._presses.append(event.time)
        if isinstance(event, KeyEvent):
            self._typed_at = self._pressed_at
            self._pasted |= event.down and is_paste(event.key, event.modifiers)
        elif self._on_panel(event.point):
            self.timeline.panel_presses.add(event.time)
        elif isinstance(event, ButtonEvent) and event.down:
            self._pointer = event.point
            self._clicked.append(event.point)

    def wait_for_answer(self) -> None:
        """Until the application has answered the last action, and its controls have been listed since."""
        self._wait_for_listing(timings.LAST_ANSWER)

    def stop(self) -> None:
        self._ended.set()
        for thread in self._threads:
            thread.join()
        self.timeline.end = time.monotonic()

    def _wait_for_listing(self, stillness: float) -> None:
        began, listings = time.monotonic(), self.timeline.listings
        while (now := time.monotonic()) < began + timings.AWAITED_LIMIT and self.failure is None:
            if listings and listings[-1].start > self._changed_at and now - max(self._changed_at, began) > stillness:
                return
            time.sleep(timings.SLOW_POLL)

    def _repeat(self, look: Callable[[], None]) -> None:
        PATIENCE.set(_PATIENCE)
        try:
            while not self._ended.wait(timings.POLL):
                look()
        except Exception as failure:  # noqa: BLE001 - it ends the recording, which is then saved
            self.failure = failure

    def _read_screen(self) -> None:
        """The monitors of the pointer and of the active window. A locked screen gives no picture for a while."""
        screens, screen, active = self.timeline.screens, self._desktop.screen, self.timeline.stacks[-1].value.active
        began, monitors = time.monotonic(), screen.monitors()
        places = (self._pointer, active.area.centre if active else self._pointer)
        for monitor in [each for each in monitors if any(map(each.contains, places))] or monitors[:1]:
            try:
                frame = screen.capture(monitor)
            except DesktopError:
                if not (screens.bytes and self._desktop.windows.obstacle(None)):
                    raise
                break
            previous = screens.add(frame, captured := time.monotonic())
            if previous and (changes := differences(previous, frame)):
                self._changed_at = captured
                reach = ScreenMetrics.of(frame).small_button
                if any(map(self._pointer.around(reach, reach // 4).overlap, changes)):
                    self._aimed_at = captured
        if began - self._thinned_at > 2 * _THINNED_AFTER:
            screens.thin(self._thinned_at, began - _THINNED_AFTER, self._presses)
            self._thinned_at = began - _THINNED_AFTER
        self._ended.wait(max(timings.POLL, min(time.monotonic() - began, timings.SLOW_POLL)))

    def _read_windows(self) -> None:
        windows = self._desktop.windows
        if _is_due(self.timeline.stacks, max(self._changed_at, self._pressed_at), timings.SLOW_POLL):
            _read(self.timeline.stacks, lambda: Stack(windows.foreground(), tuple(windows.visible())))
        if self._pasted:
            self._pasted = False
            with suppress(DesktopError):
                _read(self.timeline.pastes, self._desktop.clipboard.text)

    def _read_hit(self) -> None:
        """A point that was clicked comes first, though the pointer may have left it."""
        hits, clicked = self.timeline.hits, self._clicked.popleft() if self._clicked else None
        if clicked or _is_due(hits, self._aimed_at, timings.TREE_DELAY):
            point = clicked or self._desktop.input.pointer()
            known = hits[-1].value.control if hits and hits[-1].value.point == point else None
            hit = _read(hits, lambda: Hit(point, self._controls.control_at(point)))
            if clicked:
                self._use(known)
                self._use(hit and hit.control)

    def _read_focus(self) -> None:
        """Also the controls that were used last, whose values may come after the keyboard has left them."""
        since = max(self._pressed_at, min(self._changed_at, self._pressed_at + timings.ANSWER))
        if not _is_due(self.timeline.focuses, since, timings.TREE_DELAY_LIMIT):
            return
        self._use(self.timeline.focuses[-1].value if self.timeline.focuses else None)
        focused = _read(self.timeline.focuses, self._controls.focused_control)
        pressed_at = self._pressed_at
        for control, used_at in list(self._used.values()):
            if self._pressed_at == pressed_at and not (focused and is_same(control, focused)):
                self._follow(control, used_at)
        self._ended.wait(timings.POLL)

    def _read_listing(self) -> None:
        """When the screen has come to rest, and now and then on one that never does."""
        listings, now = self.timeline.listings, time.monotonic()
        since = max(self._changed_at, self._pressed_at)
        is_at_rest = now > max(since + timings.TREE_DELAY, self._typed_at + _TYPING_PAUSE)
        if not _is_due(listings, since, timings.TREE_DELAY):
            self._listed_at = now
        elif is_at_rest or now - self._listed_at > timings.LISTING_GAP:
            _read(listings, lambda: self._controls.listing() or Listing(()))
            self._listed_at = time.monotonic()

    def _use(self, control: Control | None) -> None:
        if control and control.id and control.role not in ("text", "document", "other"):
            self._used[control.id] = control, time.monotonic()

    def _follow(self, control: Control, used_at: float) -> None:
        is_last = time.monotonic() > used_at + _FOLLOWED_SECONDS
        followed = _read(self.timeline.followed, partial(self._followed, control))
        if is_last or (followed and followed.now is None):
            del self._used[control.id]

    def _followed(self, control: Control) -> Followed:
        return Followed(control, self._controls.current(control))


def _is_due(series: Series[T], since: float, delay: float) -> bool:
    """Until a reading has begun `delay` after that time: the tree trails the screen, as the screen does the input."""
    return not series or series[-1].start < since + delay


def _read(series: Series[T], ask: Callable[[], T]) -> T | None:
    """An answer that does not come in time is no reading."""
    start = time.monotonic()
    with suppress(NotKnown):
        value = ask()
        series.append(Reading(start, time.monotonic(), value))
        return value
    return None
