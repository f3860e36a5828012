"""The desktop as a run with a panel gets it: the panel is in no capture or list, and takes none of our input."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from gui_operator import timings
from gui_operator.desktop.input_events import InputEvent
from gui_operator.desktop.protocol import Desktop, Input, Person, Processes, Screen, Windows
from gui_operator.errors import DesktopError
from gui_operator.geometry import Point, Rect
from gui_operator.panel.control import Panel
from gui_operator.records import Button, Direction, Frame, Obstacle, Repaint, Window
from gui_operator.vision.change import pixels_in

MASK_COLOUR = 0x808080
_MASK_NOTE = " A plain grey rectangle at the screen's edge is not part of it; move the mouse there to see behind it."
_REMEMBERED_PRESSES = 200


class ShieldedDesktop:
    def __init__(self, desktop: Desktop, panel: Panel) -> None:
        self.panel = panel
        self.name = desktop.name
        self.description = desktop.description + (_MASK_NOTE if panel.in_captures else "")
        self.screen: Screen = _MaskedScreen(desktop.screen, panel) if panel.in_captures else desktop.screen
        self.windows: Windows = _OtherWindows(desktop.windows, panel)
        self.controls = desktop.controls
        self.input: Input = _GuardedInput(desktop.input, panel)
        self.clipboard = desktop.clipboard
        self.person: Person = _PersonOutsidePanel(desktop.person, desktop.input, panel)
        self._desktop = desktop

    def diagnostics(self) -> dict[str, str]:
        return self._desktop.diagnostics()

    def close(self) -> None:
        self._desktop.close()


class _MaskedScreen:
    def __init__(self, screen: Screen, panel: Panel) -> None:
        self._screen = screen
        self._panel = panel
        self._masked = panel.areas()

    def monitors(self) -> list[Rect]:
        return self._screen.monitors()

    def capture(self, area: Rect) -> Frame:
        before, frame = self._panel.areas(), self._screen.capture(area)
        masked = tuple(dict.fromkeys(filter(None, map(area.overlap, before + self._panel.areas()))))
        for part in masked:
            pixels_in(frame, part)[:] = MASK_COLOUR
        return replace(frame, masked=masked)

    def repainted(self, mark: int | None) -> Repaint | None:
        """The mask moves with no repaint, and the panel's own drawing stays under it."""
        before, self._masked = self._masked, self._panel.areas()
        if before != self._masked:
            return self._screen.repainted(None)
        repaint = self._screen.repainted(mark)
        hidden = repaint and repaint.area and any(not repaint.area.without(area) for area in before)
        return replace(repaint, area=None) if repaint and hidden else repaint


class _OtherWindows:
    """While the panel has the keyboard it counts as a host, for which the rules refuse all keys."""

    def __init__(self, windows: Windows, panel: Panel) -> None:
        self._windows = windows
        self._panel = panel
        self._active: Window | None = None

    def foreground(self) -> Window | None:
        window = self._windows.foreground()
        if window and window.id in self._panel.window_ids:
            return replace(window, host=True)
        self._active = window
        return window

    def visible(self) -> list[Window]:
        others = [window for window in self._windows.visible() if window.id not in self._panel.window_ids]
        self._panel.notice(others, self._active)
        return others

    def at(self, point: Point) -> Window | None:
        """The one behind the panel, which is moved before any click."""
        window = self._windows.at(point)
        if window and window.id in self._panel.window_ids:
            return next((each for each in self.visible() if each.area.contains(point)), None)
        return window

    def activate(self, window: Window) -> bool:
        return self._windows.activate(window)

    def is_busy(self, window: Window) -> bool:
        return self._windows.is_busy(window)

    def processes(self, window: Window) -> Processes | None:
        return self._windows.processes(window)

    def obstacle(self, window: Window | None) -> Obstacle | None:
        return self._windows.obstacle(window)


class _GuardedInput:
    """The last check before the backend. What is down may always come up."""

    def __init__(self, device: Input, panel: Panel) -> None:
        self._device = device
        self._panel = panel

    def pointer(self) -> Point:
        return self._device.pointer()

    def move(self, point: Point) -> None:
        self._require_running()
        self._device.move(point)

    def button(self, button: Button, *, down: bool) -> None:
        if down:
            self._require_pointer_outside()
        self._device.button(button, down=down)

    def mistypes(self, text: str) -> bool:
        return self._device.mistypes(text)

    def double_click_seconds(self) -> float:
        return self._device.double_click_seconds()

    def wheel(self, direction: Direction) -> None:
        self._require_pointer_outside()
        self._device.wheel(direction)

    def key(self, name: str, *, down: bool) -> None:
        if down:
            self._require_running()
        self._device.key(name, down=down)

    @contextmanager
    def typing(self) -> Iterator[Callable[[str], None]]:
        with self._device.typing() as type_character:

            def guarded(character: str) -> None:
                self._require_running()
                type_character(character)

            yield guarded

    def _require_running(self) -> None:
        if self._panel.paused:
            raise DesktopError("The person paused the run.")

    def _require_pointer_outside(self) -> None:
        self._require_running()
        if self._panel.covers(self._device.pointer()):
            raise DesktopError("The pointer is on the person's panel, which takes no input.")


class _PersonOutsidePanel:
    """A backend keeps only the latest press, so they are collected here, and each of the panel's cancels one."""

    def __init__(self, person: Person, device: Input, panel: Panel) -> None:
        self._person = person
        self._device = device
        self._panel = panel
        self._presses: deque[float] = deque(maxlen=_REMEMBERED_PRESSES)
        self._lock = threading.Lock()
        self._ended = threading.Event()

    def listen(self, on_stop: Callable[[], None], on_input: Callable[[InputEvent], None] | None = None) -> None:
        self.stop_listening()
        self._person.listen(on_stop, on_input)
        self._ended = threading.Event()
        threading.Thread(target=self._keep_collecting, args=(self._ended,), name="presses", daemon=True).start()

    def last_input(self) -> float | None:
        return self._person.last_input()

    def last_press(self) -> float | None:
        presses, reported = self._collect(), list(self._panel.presses)
        fresh = presses and time.monotonic() - presses[-1] < timings.PANEL_PRESS
        if fresh and not _nearest(reported, presses[-1]) and self._panel.covers(self._device.pointer()):
            reported.append(presses[-1])  # The panel's own word may be on its way.
        for moment in reported:
            if same := _nearest(presses, moment):
                presses.remove(same)
        return presses[-1] if presses else None

    def stop_listening(self) -> None:
        self._ended.set()
        self._person.stop_listening()

    def _keep_collecting(self, ended: threading.Event) -> None:
        while not ended.wait(timings.SLOW_POLL):
            self._collect()

    def _collect(self) -> list[float]:
        with self._lock:
            if (latest := self._person.last_press()) is not None and latest not in self._presses:
                self._presses.append(latest)
            return list(self._presses)


def _nearest(moments: list[float], moment: float) -> float | None:
    close = (each for each in moments if abs(each - moment) < timings.PANEL_PRESS)
    return min(close, key=lambda each: abs(each - moment), default=None)
