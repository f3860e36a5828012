"""The desktop as a series of samples, each compared with the one before and sorted into noise and activity."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.desktop.protocol import Desktop
from gui_operator.geometry import Rect
from gui_operator.perception.capturing import FrameSource
from gui_operator.perception.transients import Transients
from gui_operator.records import Frame, Observation, Window
from gui_operator.vision.change import changed_areas, is_caret
from gui_operator.vision.images import crop
from gui_operator.vision.motion import Motion, uncovered

_CLOCK_LENGTH = 4
"""The taskbar's clock lies within this many taskbar thicknesses of its far end. It ticks too rarely to be learned."""
_SHADOW = 8
"""How far a tooltip's shadow reaches."""


@dataclass(frozen=True)
class Sample:
    observation: Observation
    elapsed: float = 0.0
    """Seconds since the sample before."""
    steps: tuple[Rect, ...] = ()
    """What changed since then, other than noise."""
    carets: tuple[Rect, ...] = ()
    windows_changed: bool = False

    @property
    def active(self) -> bool:
        return bool(self.steps) or self.windows_changed


class Sampler:
    """Only `observe` may be called from two threads at once."""

    def __init__(self, desktop: Desktop, clock: Clock) -> None:
        self._desktop = desktop
        self._clock = clock
        self.frames = FrameSource(desktop.screen)
        self.motion = Motion()
        self.transients = Transients()
        self.latest: Observation | None = None
        self.still_since = 0.0
        """The time of the last activity, or of the first sample."""
        self.caret: Rect | None = None
        """Where one was last seen, unless other change has come since."""
        self._listed_at = 0.0
        self._frame: Frame | None = None

    def observe(self) -> Observation:
        window, monitor = self._active()
        time = self._clock.now()
        glance = self._glance(self._desktop.screen.capture(monitor), window, time)
        return self._with_windows(glance, self._desktop.windows.visible())

    def with_motion(self, observation: Observation) -> Observation:
        return replace(observation, moving=(*self.motion.areas, *clocks_and_tooltips(observation.windows)))

    def advance(self, *, acting: bool, whole: bool = False) -> Sample:
        """Take the next sample. While `acting`, change may be our own effect, so no new motion is learned.

        With `whole`, repaint events are not relied on.
        """
        previous, (glance, differing) = self.latest, self._next_glance(acting=acting, whole=whole)
        if previous and previous.frame.area == glance.frame.area:
            differing = differing if previous.frame is self._frame else glance.frame.area
            sample = self._compare(previous, glance, differing, acting=acting)
        else:
            self.transients.mark_shown()
            sample = Sample(self._listed(glance), steps=(glance.frame.area,))
        self.latest, self._frame = sample.observation, glance.frame
        if sample.active:
            self.still_since = glance.time
        if sample.active or sample.carets:
            self.caret = sample.carets[0] if len(sample.carets) == 1 and not sample.active else None
        return sample

    def _next_glance(self, *, acting: bool, whole: bool) -> tuple[Observation, Rect | None]:
        """With the area in which it may differ from the last. Between rounds, a screen with no repaint is not asked."""
        time, latest = self._clock.now(), self.latest
        if latest and latest.frame is self._frame and not (acting or whole) and self.frames.is_current(time):
            self._listed_at = time
            return replace(latest, time=time), None
        window, monitor = self._active()
        time = self._clock.now()
        frame, differing = self.frames.next(monitor, time, whole=whole)
        return self._glance(frame, window, time), differing

    def _active(self) -> tuple[Window | None, Rect]:
        window = self._desktop.windows.foreground()
        return window, _monitor_of(window, self._desktop.screen.monitors())

    def _glance(self, frame: Frame, window: Window | None, time: float) -> Observation:
        """All but the list of windows, which may cost more than the pixels."""
        return Observation(frame=frame, window=window, windows=(), pointer=self._desktop.input.pointer(), time=time)

    def _listed(self, glance: Observation) -> Observation:
        self._listed_at = glance.time
        return self._with_windows(glance, self._desktop.windows.visible())

    def _with_windows(self, glance: Observation, stack: Sequence[Window]) -> Observation:
        host = [part for window in stack if window.host for part in _visible_parts(window.area, window, stack)]
        return self.with_motion(replace(glance, windows=tuple(stack), host_areas=(*host, *glance.frame.masked)))

    def _compare(self, previous: Observation, glance: Observation, differing: Rect | None, *, acting: bool) -> Sample:
        now = self._with_windows(glance, previous.windows)
        steps, carets = _steps_and_carets(previous, now, differing)
        if (
            _outside(steps, now.moving)
            or now.window != previous.window
            or (acting and self.frames.has_events)
            or now.time - self._listed_at > timings.WINDOW_LIST_LIFE
        ):
            now = self._listed(glance)
            if _unseen(now) != _unseen(previous):
                steps, carets = _steps_and_carets(previous, now, differing)
        elapsed = now.time - previous.time
        self.transients.note(previous, now, _outside(steps, now.moving))
        if _in_panel(now):  # The application only looks inactive for that time.
            self.transients.mark_shown()
        (self.motion.follow if acting else self.motion.learn)(steps, now.time, elapsed)
        now = self.with_motion(now)
        return Sample(now, elapsed, _outside(steps, now.moving), carets, arrangement(previous) != arrangement(now))


def _steps_and_carets(
    previous: Observation, now: Observation, within: Rect | None
) -> tuple[list[Rect], tuple[Rect, ...]]:
    if within is None:
        return [], ()
    old, new = crop(previous.frame, within), crop(now.frame, within)
    areas = changed_areas(old, new, _unseen(previous) + _unseen(now), faint=True)
    carets = tuple(area for area in areas if is_caret(previous.frame, now.frame, area))
    return [area for area in areas if area not in carets], carets


def _in_panel(observation: Observation) -> bool:
    """Whether the panel has the keyboard. It is the one host that is never listed."""
    active = observation.window
    return bool(active and active.host and all(window.id != active.id for window in observation.windows))


def _unseen(observation: Observation) -> list[Rect]:
    return [*observation.host_areas, *clocks_and_tooltips(observation.windows)]


def arrangement(observation: Observation) -> tuple[object, ...]:
    """Equal as long as no window opens, closes or takes the keyboard, and the active one keeps its title."""
    active = observation.window
    # The host's title shows our own progress.
    title = active.title if active and not active.host else None
    return active and active.id, title, {window.id for window in observation.windows if window.kind != "tooltip"}


def _outside(steps: Sequence[Rect], moving: Sequence[Rect]) -> tuple[Rect, ...]:
    return tuple(step for step in steps if uncovered(step, moving))


def _monitor_of(window: Window | None, monitors: Sequence[Rect]) -> Rect:
    """The one that shows most of the window; the primary if none does."""

    def share(monitor: Rect) -> int:
        cut = monitor.overlap(window.area) if window and window.kind != "desktop" else None
        return cut.width * cut.height if cut else 0

    return max(monitors, key=share)


def _visible_parts(area: Rect, window: Window, stack: Sequence[Window]) -> list[Rect]:
    return uncovered(area, (above.area for above in stack[: stack.index(window)]))


def clocks_and_tooltips(stack: Sequence[Window]) -> list[Rect]:
    areas = [window.area.grown(_SHADOW) for window in stack if window.kind == "tooltip"]
    for bar in (window for window in stack if window.kind == "taskbar"):
        length = _CLOCK_LENGTH * min(bar.area.size)
        if far_end := bar.area.overlap(Rect(bar.area.right - length, bar.area.bottom - length, length, length)):
            areas += _visible_parts(far_end, bar, stack)
    return areas
