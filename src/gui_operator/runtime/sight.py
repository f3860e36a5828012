"""Everything that a run sees: observations, the wait after input, and the watch between rounds."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from gui_operator.clock import Clock
from gui_operator.desktop.protocol import Desktop
from gui_operator.errors import DesktopError
from gui_operator.geometry import Point, Rect
from gui_operator.records import Frame, Observation
from gui_operator.runtime.settling import LIMIT, Patience, Settled, Settling, Until
from gui_operator.runtime.timeline import Timeline
from gui_operator.runtime.watch import Watch
from gui_operator.vision.change import differences

__all__ = ["Patience", "Settled", "Sight"]

_POLL = 0.02
"""About one frame of the display."""
_STEADY = 0.14
"""Stillness that a plain look needs. It is no more than an action needs, so a look after one costs no wait."""
_FIRST_LOOK = 0.45
"""With no history, the time to learn what is moving."""
_HOVER_QUIET = 0.04
"""Two frames of the display: an application has begun its hover effect by then, and a fade has moved on."""
_HOVER_LIMIT = 0.5


class Sight:
    def __init__(self, desktop: Desktop, clock: Clock) -> None:
        self._clock = clock
        self._timeline = Timeline(desktop, clock)
        self._sampling = threading.RLock()
        self._watch: Watch | None = None

    def observe(self) -> Observation:
        """The monitor that holds the active window, as it is now."""
        return self._timeline.observe()

    def start_watch(self, known_moving: Sequence[Rect] = ()) -> None:
        """Sample in the background. `known_moving` is what an earlier process saw moving."""
        if self._watch is None:
            with self._sampling:
                self._timeline.motion.assume(known_moving, self._clock.now())
            self._watch = Watch(self.keep_watch)

    def stop_watch(self) -> None:
        watch, self._watch = self._watch, None
        if watch:
            watch.stop()
            self._lose_track()

    def keep_watch(self) -> None:
        """One sample of the watch, unless a look or an action is sampling already."""
        if not self._sampling.acquire(blocking=False):
            return
        try:
            self._timeline.advance(acting=False)
        except DesktopError:
            # A lock screen or a change of resolution. The next call that needs the screen reports it, if it lasts.
            self._lose_track()
        finally:
            self._sampling.release()

    def take_glimpses(self) -> list[Observation]:
        """What showed and went away since the last call, oldest first."""
        return self._timeline.glimpses.take()

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Holds the watch off, so that it doesn't learn our own effects as motion."""
        with self._sampling:
            self._timeline.glimpses.drop_departures()
            yield

    def steady(self, seconds: float = LIMIT) -> Settled:
        """A plain look: at once if the screen is known to be still, else as soon as it is."""
        timeline = self._timeline
        with self._sampling:
            started = self._clock.now()
            earliest = started + (0 if timeline.latest else _FIRST_LOOK)
            while True:
                now = timeline.advance(acting=False).observation
                still = now.time - timeline.still_since >= _STEADY
                if (still and now.time >= earliest) or now.time - started >= seconds:
                    timeline.glimpses.mark_shown()
                    return Settled(now, still)
                self._pace(now)

    def after_hover(self, start: Observation) -> Observation:
        """The baseline for a click: the screen once it has reacted to the pointer's arrival."""
        with self._sampling:
            self._timeline.latest = self._timeline.latest or start
            started = last_activity = self._clock.now()
            self._clock.sleep(_POLL)
            while True:
                sample = self._timeline.advance(acting=True)
                now = sample.observation
                if sample.active:
                    last_activity = now.time
                if now.time - last_activity >= _HOVER_QUIET or now.time - started >= _HOVER_LIMIT:
                    return now
                self._pace(now)

    def settle(
        self,
        before: Observation,
        *,
        near: Point | None = None,
        patience: Patience = "full",
        until: Until | None = None,
        answered: Callable[[], bool] | None = None,
        check: Callable[[], None],
    ) -> Settled:
        """Wait for the answer to input that was just sent.

        `near` is the click. `short` patience means that no late answer is expected, nor an application when a
        launcher closes. `until` is an expectation and may be slow; `answered` is a cheap sign of an effect that has
        no pixels; `check` raises when the run is stopped.
        """
        timeline = self._timeline
        with self._sampling:
            timeline.latest = timeline.latest or before
            wait = Settling(before, self._clock.now(), near=near, patience=patience, until=until)
            while True:
                check()
                sample = timeline.advance(acting=True)
                wait.note(sample)
                if wait.try_expectation(self._clock.now):
                    wait.note(timeline.advance(acting=True))
                if result := wait.outcome(answered=bool(answered and answered()), in_doubt=timeline.motion.in_doubt):
                    break
                self._pace(sample.observation)
            timeline.glimpses.mark_shown()
            if not result.settled:
                timeline.motion.adopt(wait.started_motion)
            return replace(result, observation=timeline.with_motion(result.observation))

    def changes(self, old: Frame, new: Observation, ignore: Sequence[Rect] = ()) -> list[Rect]:
        """Real change only: no carets, clocks, tooltips or known motion, and nothing in the host."""
        return differences(old, new.frame, (*ignore, *new.host_areas, *new.moving))

    def _pace(self, last: Observation) -> None:
        """Sleep out the poll. A slow capture still leaves the application some time to draw."""
        self._clock.sleep(max(_POLL - (self._clock.now() - last.time), _POLL / 4))

    def _lose_track(self) -> None:
        with self._sampling:
            self._timeline.latest = None
            self._timeline.glimpses.mark_shown()
