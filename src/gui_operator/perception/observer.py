"""Everything that a run sees: observations, the wait after input, and the watch between rounds."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.desktop.protocol import Desktop
from gui_operator.errors import DesktopError
from gui_operator.geometry import Point, Rect
from gui_operator.perception.late_painting import LatePainting
from gui_operator.perception.sampling import Sampler
from gui_operator.perception.settling import Circumstances, Patience, Promise, Settled, Settling
from gui_operator.perception.transients import Glimpse
from gui_operator.perception.watcher import Watcher
from gui_operator.perception.workload import Load, Workload
from gui_operator.records import Frame, Observation
from gui_operator.vision.change import differences
from gui_operator.vision.motion import TICK

Until = Callable[[Observation, Sequence[Rect]], bool | None]


class ScreenObserver:
    """`last_event` tells when an application last announced a change to its controls."""

    def __init__(self, desktop: Desktop, clock: Clock, last_event: Callable[[], float | None] = lambda: None) -> None:
        self._clock = clock
        self._windows = desktop.windows
        self._sampler = Sampler(desktop, clock)
        self._workload = Workload(desktop.windows)
        self._late = LatePainting()
        self._last_event = last_event
        self._sampling = threading.RLock()
        self._watch: Watcher | None = None
        self._first_look = timings.FIRST_LOOK_OF_RUN
        self._standing_in = threading.Lock()
        self._busy_wait: Settling | None = None

    def observe(self) -> Observation:
        """The monitor that holds the active window, as it is now."""
        return self._sampler.observe()

    def start_watch(self, known_moving: Sequence[Rect] = ()) -> None:
        """Sample in the background. `known_moving` is what an earlier process saw moving."""
        if self._watch is None:
            with self._sampling:
                self._sampler.motion.assume(known_moving, self._clock.now())
            if known_moving:
                self._first_look = timings.FIRST_LOOK
            self._watch = Watcher(self.keep_watch, self._is_alert)

    def stop_watch(self) -> None:
        watch, self._watch = self._watch, None
        if watch:
            watch.stop()
            with self._sampling:
                self._sampler.latest = None
                self._sampler.transients.mark_shown()

    def keep_watch(self) -> None:
        """One sample of the watch, unless a look or an action is sampling already."""
        # A lock screen or a change of resolution: the next call that needs the screen reports it, if it lasts.
        with suppress(DesktopError):
            with self._standing_in:
                if self._busy_wait:
                    self._busy_wait.note(self._sampler.advance(acting=True))
            if self._sampling.acquire(blocking=False):
                try:
                    self._late.note_watched(self._sampler.advance(acting=False))
                finally:
                    self._sampling.release()

    def take_transients(self) -> list[Glimpse]:
        """What showed and went away since the last call, oldest first."""
        return self._sampler.transients.take()

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Holds the watch off, so that it doesn't learn our own effects as motion."""
        with self._sampling:
            self._sampler.transients.drop_departures()
            self._late.note_input()
            self._workload.note_input(self._clock.now())
            yield

    def steady(self, seconds: float = timings.SETTLE_LIMIT) -> Settled:
        """A plain look: at once if the screen is known to be still, else as soon as it is.

        A spinner or a busy application is not waited for again, but the screen is not settled while they last.
        """
        sampler = self._sampler
        with self._sampling:
            started = self._clock.now()
            earliest = started + (0 if sampler.latest else self._first_look)
            self._first_look = timings.FIRST_LOOK
            whole = True
            while True:
                now = sampler.advance(acting=False, whole=whole).observation
                self._workload.note_look(now.window, now.time)
                still = now.time - sampler.still_since >= timings.QUIET
                over = (still and now.time >= earliest) or now.time - started >= seconds
                if over and (whole or not sampler.frames.has_events):
                    sampler.transients.mark_shown()
                    return Settled(now, still and not sampler.motion.is_unfinished(now.time) and not self._is_busy(now))
                if not (whole := over):
                    self._pace(now, timings.SLOW_POLL)

    def after_hover(self, start: Observation) -> Observation:
        """The baseline for a click: the screen once it has reacted to the pointer's arrival."""
        with self._sampling:
            self._sampler.latest = self._sampler.latest or start
            started = last_activity = self._clock.now()
            quiet_samples = 0
            while True:
                sample = self._sampler.advance(acting=True)
                now = sample.observation
                if now.pointer == start.pointer and not sample.active:
                    return now
                last_activity, quiet_samples = (now.time, 0) if sample.active else (last_activity, quiet_samples + 1)
                # Where samples are slow the application is too, so one is never enough.
                over = quiet_samples > 1 and now.time - last_activity >= timings.HOVER_QUIET
                if over or now.time - started >= timings.HOVER_LIMIT:
                    return now
                self._pace(now)

    def settle(
        self,
        before: Observation,
        *,
        near: Point | None = None,
        left: Point | None = None,
        patience: Patience = "full",
        whole_answer: bool = True,
        promise: Promise | None = None,
        until: Until | None = None,
        answered: Callable[[], bool] = lambda: False,
        proved: Callable[[], bool] = lambda: False,
        on_still: Callable[[Observation], None] = lambda _: None,
        check: Callable[[], None],
    ) -> Settled:
        """Wait for the answer to input that was just sent.

        `near` is the click, and `left` is where the pointer was before it. `short` patience means that no late answer
        is expected, nor an application when a launcher closes. `until` is an expectation and may be slow; `answered`
        is a sign of an effect that has no pixels, and `proved` that the clicked control's new look is all of the
        answer; `on_still` is given each sample that may prove to be the last; `check` raises when the run is stopped.
        `whole_answer` is False between the parts of an action, where a late toolbar doesn't matter.
        """
        sampler = self._sampler
        with self._sampling:
            started = self._clock.now()
            known = sampler.latest is not None and started - sampler.still_since > TICK[1]
            given = Circumstances(
                near=near,
                left=left,
                patience=patience,
                expecting=bool(until),
                clocks_known=known,
                promise=promise,
                caret=sampler.caret,
                paints_late=whole_answer and self._late.is_expected(before),
            )
            wait = Settling(before, started, given)
            sampler.latest = sampler.latest or before
            sampler.motion.expect_effect()
            while True:
                check()
                sample = sampler.advance(acting=True)
                wait.note(sample)
                sampler.motion.adopt(wait.started_motion.clocks)
                load = self._load(sample.observation)
                if wait.may_be_final and load != "working":
                    on_still(sample.observation)
                if until:
                    self._try_expectation(wait, until)
                result = wait.outcome(answered=answered, proved=proved, in_doubt=sampler.motion.in_doubt, load=load)
                if result and (result := self._confirmed(wait, result, load)):
                    return self._conclude(wait, result)
                slow = sample.observation.time - max(started, sampler.still_since) > timings.SLOW_POLL_AFTER
                self._pace(sample.observation, timings.SLOW_POLL if slow else timings.POLL)
                self._wait_for(sampler.still_since + timings.QUIET, sample.observation)

    def once(self, holds: Callable[[], bool], before: Observation, *, check: Callable[[], None]) -> Settled | None:
        """The screen as soon as `holds`, although a fade may still run. None if that does not come in time."""
        time_is_up = self._clock.deadline(timings.TREE_DELAY_LIMIT)
        while True:
            check()
            self._clock.sleep(timings.POLL)
            late = time_is_up()
            if holds():
                break
            if late:
                return None
        with self._sampling:
            self._sampler.transients.mark_shown()
            now = self._sampler.advance(acting=True).observation
            self._sampler.transients.mark_shown()
        return Settled(now, True, tuple(self.changes(before.frame, now)))

    def forgo_first_look(self) -> None:
        """For a decider that asks about controls, and so need not know which pixels move by themselves."""
        self._first_look = 0.0

    def changes(self, old: Frame, new: Observation, ignore: Sequence[Rect] = ()) -> list[Rect]:
        """Real change only: no carets, clocks, tooltips or known motion, and nothing in the host."""
        return differences(old, new.frame, (*ignore, *new.host_areas, *new.moving))

    def _is_alert(self) -> bool:
        """With repaint events, a sample of a still screen is too cheap to be spaced out."""
        if self._sampler.frames.has_events or self._sampler.motion.areas:
            return True
        return self._clock.now() - max(self._sampler.still_since, self._last_event() or 0) < timings.WATCH_ALERT

    def _load(self, now: Observation) -> Load:
        """An application that has just announced a change may have yet to paint it."""
        load = self._workload.note(now.window, now.time)
        announced = load == "idle" and now.time - (self._last_event() or 0) < timings.HOVER_QUIET
        return "unknown" if announced else load

    def _confirmed(self, wait: Settling, result: Settled, load: Load) -> Settled | None:
        """The result if the application agrees that it has finished, or if the time is up. None if the wait goes on."""
        if not result.settled:
            return result
        if wait.is_overdue:
            if load == "working":
                self._workload.give_up()
            return replace(result, settled=load != "working" and not self._is_busy(result.observation))
        if load == "working" or self._workload.is_runnable():
            return None
        if self._is_busy(result.observation):
            wait.note_busy(self._clock.now())
            return None
        if not self._sampler.frames.has_events:
            return result
        return None if wait.note(self._sampler.advance(acting=True, whole=True)) else result

    def _is_busy(self, seen: Observation) -> bool:
        return seen.window is not None and not seen.window.host and self._windows.is_busy(seen.window)

    def _try_expectation(self, wait: Settling, until: Until) -> None:
        """OCR may take a second. The watch stands in meanwhile, or a short message would come and go unseen."""
        if question := wait.take_question():
            self._busy_wait = wait
            try:
                met = until(*question)
            finally:
                with self._standing_in:
                    self._busy_wait = None
            wait.note_reply(met=met, time=self._clock.now())
            wait.note(self._sampler.advance(acting=True))

    def _conclude(self, wait: Settling, result: Settled) -> Settled:
        self._sampler.transients.mark_shown()
        if result.settled:
            self._late.note_answer(result.observation, paused=wait.has_paused)
        else:
            self._sampler.motion.adopt(wait.started_motion, unfinished=True)
        return replace(result, observation=self._sampler.with_motion(result.observation))

    def _pace(self, last: Observation, poll: float = timings.POLL) -> None:
        """Sleep out the poll. A slow capture still leaves the application some time to draw."""
        self._clock.sleep(max(poll - (self._clock.now() - last.time), poll / 4))

    def _wait_for(self, decisive: float, last: Observation) -> None:
        """A sample that began just before the `decisive` time would only delay the one that can end the wait."""
        now = self._clock.now()
        if 0 < decisive - now < now - last.time:
            self._clock.sleep(decisive - now)
