"""Successive frames of a monitor. Where the system tells what was repainted, only that is captured."""

from dataclasses import replace

import numpy as np

from gui_operator import timings
from gui_operator.desktop.protocol import Screen
from gui_operator.geometry import Rect
from gui_operator.records import Frame
from gui_operator.vision.change import pixels_in


class FrameSource:
    """While no pixel changes it gives the same `Frame` object, so what was worked out from that frame still holds.

    Some compositors draw without a repaint event. So the whole monitor is captured now and then, and once that shows
    a change that no event told of, events are no longer relied on.
    """

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._frame: Frame | None = None
        self._mark: int | None = None
        self._repainted: Rect | None = None
        self._whole_at = 0.0
        self._events_miss = False

    @property
    def has_events(self) -> bool:
        return self._mark is not None

    def is_current(self, time: float) -> bool:
        """Whether the last frame is known to be what the screen shows, which takes no capture."""
        return self._frame is not None and not self._is_check_due(time) and not self._may_differ()

    def next(self, monitor: Rect, time: float, *, whole: bool) -> tuple[Frame, Rect | None]:
        """The frame, and the area that holds all its differences from the one before."""
        old = self._frame if self._frame and self._frame.area == monitor else None
        unreported = not self._may_differ()
        area = (self._repainted and self._repainted.overlap(monitor)) if self.has_events else monitor
        if old is None or area == monitor or whole or self._is_check_due(time):
            new, area, self._whole_at = self._screen.capture(monitor), monitor, time
            new = old if old and _is_same(old, new) else new
        else:
            new = _patched(old, self._screen.capture(area)) if area else old
        self._frame, self._repainted = new, None
        if old and new is not old and unreported and old.masked == new.masked:
            self._events_miss = not self._may_differ()
        return new, None if new is old else area

    def _is_check_due(self, time: float) -> bool:
        return time - self._whole_at > timings.REPAINT_CHECK

    def _may_differ(self) -> bool:
        """Collects the events since the last frame."""
        repaint = None if self._events_miss else self._screen.repainted(self._mark)
        self._mark = repaint.mark if repaint else None
        if repaint and repaint.area:
            self._repainted = repaint.area.union(self._repainted or repaint.area)
        return repaint is None or self._repainted is not None


def _is_same(old: Frame, new: Frame) -> bool:
    return (old.scale, old.masked) == (new.scale, new.masked) and np.array_equal(old.pixels, new.pixels)


def _patched(old: Frame, patch: Frame) -> Frame:
    if np.array_equal(pixels_in(old, patch.area), patch.pixels):
        return old
    masked = [part for part in patch.masked if all(part.without(known) for known in old.masked)]
    new = replace(old, pixels=old.pixels.copy(), scale=patch.scale, masked=(*old.masked, *masked))
    pixels_in(new, patch.area)[:] = patch.pixels
    return new
