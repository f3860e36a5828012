"""Keeps what showed and went away, such as a "Saved" message that no screenshot would have caught."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, fields

from gui_operator import timings
from gui_operator.geometry import Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.records import Observation
from gui_operator.vision.change import Pixels, detail, is_blank, is_outline, is_shade, look_alike, pixels_in
from gui_operator.vision.images import crop

_KEPT = 4
"""More than the caller is given, since some turn out to be icons once they are read."""
_FOLLOWED = 6
"""Each holds a frame, 33 MB at 4K."""
_NEW_PER_SAMPLE = 3


@dataclass(frozen=True, kw_only=True, eq=False)
class Glimpse(Observation):
    """The desktop while something showed that has gone since."""

    areas: list[Rect]
    """Where it stood. The rest of the frame may be in the middle of a repaint."""


@dataclass(eq=False)
class _Arrival:
    """Something new on screen that may yet go away."""

    area: Rect
    beneath: Pixels
    arrived: float
    best: Observation
    """Its longest-lasting look, so not a frame of its fade."""
    still_since: float
    home: int | None
    """The window that it came into, unless it came with that window."""
    best_seconds: float = 0.0

    def note_change(self, previous: Observation, now: Observation) -> None:
        if (lasted := now.time - self.still_since) > self.best_seconds:
            self.best, self.best_seconds = previous, lasted
        self.still_since = now.time

    @property
    def shown(self) -> Pixels:
        return pixels_in(self.best.frame, self.area)

    def is_gone(self, now: Observation, steps: Sequence[Rect]) -> bool:
        """Back to what was beneath, or wiped. A new page or window that happens to be empty here wipes nothing."""
        pixels = pixels_in(now.frame, self.area)
        alone = all(_extent(step) <= 2 * _extent(self.area) for step in steps if step.overlap(self.area))
        return look_alike(pixels, self.beneath) or (alone and detail(pixels) == 0)


class Transients:
    def __init__(self) -> None:
        self._arrivals: deque[_Arrival] = deque(maxlen=_FOLLOWED)
        self._kept: deque[Glimpse] = deque(maxlen=_KEPT)
        self._vacated: deque[Rect] = deque(maxlen=_FOLLOWED)
        """Where a window has closed, and nothing has been painted since."""

    def note(self, previous: Observation, now: Observation, steps: Sequence[Rect]) -> None:
        """Take in the `steps` by which `now` differs from `previous`, a frame of the same monitor."""
        fresh = [step for step in steps if not any(_is_most_of(step, known.area) for known in self._arrivals)]
        for arrival in list(self._arrivals):
            self._follow(arrival, previous, now, steps)
        staying = {window.id for window in now.windows}
        self._vacated.extend(window.area for window in previous.windows if window.id not in staying)
        fresh = [step for step in fresh if not any(map(step.overlap, self._vacated))]
        for repainted in [area for area in self._vacated if any(map(area.overlap, steps))]:
            self._vacated.remove(repainted)
        messages = [step for step in fresh if _may_be_message(previous, now, step)]
        for step in sorted(messages, key=_extent)[-_NEW_PER_SAMPLE:]:
            beneath, home = pixels_in(previous.frame, step).copy(), _home(previous, now, step)
            self._arrivals.append(_Arrival(step, beneath, now.time, now, now.time, home))

    def mark_shown(self) -> None:
        """What is on screen now reaches the caller in a screenshot, so it needs no glimpse."""
        self._arrivals.clear()
        self._vacated.clear()

    def drop_departures(self) -> None:
        """Before input: if it brings back a message that had gone, the time without it is no glimpse."""
        for arrival in list(self._arrivals):
            if detail(arrival.shown) < detail(arrival.beneath):
                self._arrivals.remove(arrival)

    def take(self) -> list[Glimpse]:
        return [self._kept.popleft() for _ in range(len(self._kept))]

    def _follow(self, arrival: _Arrival, previous: Observation, now: Observation, steps: Sequence[Rect]) -> None:
        if arrival.home is not None and all(window.id != arrival.home for window in now.windows):
            self._arrivals.remove(arrival)  # A part of a menu or dialog that is closing.
            return
        touched = sum(_extent(cut) for step in steps if (cut := step.overlap(arrival.area)))
        # A countdown bar inside a message doesn't make it another message.
        if touched > _extent(arrival.area) / 4:
            arrival.note_change(previous, now)
            if arrival.is_gone(now, steps):
                self._arrivals.remove(arrival)
                self._keep(arrival)
        elif now.time - arrival.arrived > timings.TRANSIENT_LONGEST:
            self._arrivals.remove(arrival)

    def _keep(self, arrival: _Arrival) -> None:
        if arrival.best_seconds < timings.TRANSIENT_SHORTEST or detail(arrival.shown) == 0:
            return
        if is_shade(arrival.shown, arrival.beneath):
            return
        for kept in self._kept:
            same_screen = kept.frame.area == arrival.best.frame.area
            if same_screen and look_alike(pixels_in(kept.frame, arrival.area), arrival.shown):
                kept.areas.append(arrival.area)
                return
        facts = {field.name: getattr(arrival.best, field.name) for field in fields(Observation)}
        self._kept.append(Glimpse(**facts, areas=[arrival.area]))


def _home(previous: Observation, now: Observation, step: Rect) -> int | None:
    """A window that only serves to show a message is no home, though it may be painted after it has opened."""
    was, window = (
        next((each for each in seen.windows if each.area.contains(step.centre)), None) for seen in (previous, now)
    )
    if was is None or window is None or was.id != window.id or not window.area.overlap(previous.frame.area):
        return None
    was_painted = not is_blank(crop(previous.frame, window.area))
    return window.id if was_painted and not _is_most_of(step, window.area) else None


def _may_be_message(previous: Observation, now: Observation, step: Rect) -> bool:
    """At least a short word; not a spinner, a focus ring or a hover effect."""
    wordlike = step.height >= 8 and step.width >= max(16, min(1.3 * step.height, 100))
    tallest = ScreenMetrics.of(now.frame).largest_control.height
    hover = step.height <= tallest and any(step.contains(seen.pointer) for seen in (previous, now))
    return wordlike and not hover and not is_outline(previous.frame, now.frame, step)


def _is_most_of(step: Rect, area: Rect) -> bool:
    cut = step.overlap(area)
    return cut is not None and 2 * _extent(cut) > max(_extent(step), _extent(area))


def _extent(area: Rect) -> int:
    return area.width * area.height
