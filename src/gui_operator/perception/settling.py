"""Waiting after input: no longer than the application needs, and long enough that a late answer isn't missed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from gui_operator import timings
from gui_operator.geometry import Point, Rect
from gui_operator.perception import response
from gui_operator.perception.sampling import Sample, arrangement, clocks_and_tooltips
from gui_operator.perception.workload import Load
from gui_operator.records import Observation
from gui_operator.vision.change import changed_areas, is_caret
from gui_operator.vision.motion import TICK, Motion, may_be_digits

Patience = Literal["short", "full"]
Promise = Literal["dialog opens", "dialog closes"]
"""What the input does by convention, and is waited for although something else may show first."""


@dataclass(frozen=True)
class Settled:
    observation: Observation
    settled: bool
    changes: tuple[Rect, ...] = ()
    """Against the observation before the input, in screen pixels."""
    met: bool = False
    """Whether `until` came true."""
    caret_moved: bool = False


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    near: Point | None
    """The click."""
    left: Point | None
    """Where the pointer was before it."""
    patience: Patience
    expecting: bool
    promise: Promise | None
    caret: Rect | None
    """Where one was last seen."""
    paints_late: bool
    """Whether the application is known to paint part of an answer after a pause."""
    clocks_known: bool
    """Whether the screen had been still for so long that it can hold no clock but those that are known."""


class Settling:
    """One wait. It is given each sample, and says when the wait is over."""

    def __init__(self, before: Observation, started: float, given: Circumstances) -> None:
        self._before, self._started, self._given = before, started, given
        self._now = self._last_active = before
        self._last_activity = started
        self._last_steps: Sequence[Rect] = ()
        self._pause = 0.0
        self._touched: set[Rect] = set()
        self._prompt = False
        self._carets: set[Rect] = set()
        self._changes: tuple[Rect, ...] | None = None
        self._deadline = started + timings.SETTLE_LIMIT
        self._opened_at: float | None = None
        self._tried_at = started
        self._untried = True
        self._met = False
        self._painted_late = False
        self.has_paused = False
        """Whether an application that paints late has done so."""
        self.started_motion = Motion()
        """What began to move after the input."""

    def note(self, sample: Sample) -> bool:
        """Whether the sample showed activity."""
        now = sample.observation
        if sample.active or sample.carets or now.moving != self._now.moving:
            self._changes = None
        if self._given.near and response.is_fading_out(self._last_active, now, sample.steps, self._given.near):
            sample = replace(sample, steps=())
        if sample.active and self._given.paints_late and self._touched:
            pause = now.time - sample.elapsed - self._last_activity
            self.has_paused |= pause >= timings.IDLE_QUIET
            self._painted_late = (self._painted_late or pause >= timings.LATE_PAINT) and not sample.windows_changed
        self._untried |= sample.active or len(now.moving) < len(self._now.moving)
        self._now = now
        self._carets.update(sample.carets)
        self._touched.update(sample.steps)
        self.started_motion.learn(sample.steps, now.time, sample.elapsed)
        if sample.active:
            self._prompt |= now.time - sample.elapsed - self._started < timings.PROMPT_ANSWER
            # Change after change in one place is an animation, unless it is the clicked control going down and up.
            click = self._given.near
            others = [step for step in sample.steps if not (click and step.contains(click))]
            again = any(step.overlap(last) for step in others for last in self._last_steps)
            self._pause = max(now.time - self._last_activity if again else 0.0, self._pause / 2)
            self._last_activity, self._last_steps, self._last_active = now.time, sample.steps, now
        if self._opened_at is None and response.opened_window(self._before, now):
            self._opened_at = now.time
            if self._before.window and self._before.window.kind in response.LAUNCHERS:
                self._deadline = now.time + timings.SETTLE_LIMIT
        return sample.active

    def take_question(self) -> tuple[Observation, Sequence[Rect]] | None:
        """What to try the expectation on, if there is something new for it to see."""
        if not self._given.expecting or self._met or not self._untried:
            return None
        overdue = self._now.time - self._tried_at >= timings.READ_INTERVAL
        if self._still_for < timings.QUIET_TO_READ and not overdue:
            return None
        self._untried = False
        return self._now, self.changes

    def note_reply(self, *, met: bool | None, time: float) -> None:
        """None means that the reading is not finished, so the question is put again."""
        self._met, self._tried_at = bool(met), time
        self._untried |= met is None
        if met:
            self._deadline = max(self._deadline, min(time + timings.LONG_QUIET, self._started + timings.AWAITED_LIMIT))

    def note_busy(self, time: float) -> None:
        """A screen that is still only because its application is at work has not settled."""
        self._last_activity = time

    @property
    def is_overdue(self) -> bool:
        return self._now.time >= self._deadline

    @property
    def may_be_final(self) -> bool:
        return bool(self._touched) and self._still_for > 1.5 * self._pause

    def outcome(
        self, *, answered: Callable[[], bool], proved: Callable[[], bool], in_doubt: bool, load: Load
    ) -> Settled | None:
        """None while the wait goes on. `answered`: there was an effect without pixels. `in_doubt`: see `Motion`."""
        waited = self._now.time - self._started
        quiet = self._is_quiet(load) and not self._shows_closed_window()
        if self._is_awaiting():
            over = waited >= timings.AWAITED_LIMIT
        elif self.is_overdue:
            over = True
        else:
            patience = timings.ANSWER if self._given.patience == "full" else timings.SHORT_ANSWER
            given_up = waited >= patience and not in_doubt
            ready = quiet and not self._is_painting()
            over = ready and (self._met or given_up or (self._is_promise_kept() and self._has_answer(answered, proved)))
        return Settled(self._now, quiet, self.changes, self._met, self._caret_moved) if over else None

    @property
    def _caret_moved(self) -> bool:
        was = self._given.caret
        return was is not None and any(not caret.overlap(was) for caret in self._carets)

    @property
    def changes(self) -> tuple[Rect, ...]:
        if self._changes is None:
            before, now = self._before, self._now
            # Motion that has stopped is not masked: the result may stand where the spinner was.
            ignore = (*before.host_areas, *now.host_areas, *now.moving, *clocks_and_tooltips(before.windows))
            areas = changed_areas(before.frame, now.frame, ignore)
            self._changes = tuple(area for area in areas if not self._is_noise(area))
        return self._changes

    def _is_noise(self, area: Rect) -> bool:
        left = self._given.left
        return self._is_caret(area) or (
            left is not None and response.is_lost_hover(self._before, self._now, area, left)
        )

    def _is_caret(self, area: Rect) -> bool:
        """A crisp "l" looks like one, but it never blinks, and it came in one step with the caret beside it."""
        typed = area not in self._carets and any(area.overlap(step) for step in self._touched)
        return not typed and is_caret(self._before.frame, self._now.frame, area)

    @property
    def _still_for(self) -> float:
        return self._now.time - self._last_activity

    def _is_quiet(self, load: Load) -> bool:
        if self._given.paints_late and response.is_in_document(self._now):
            return self._still_for >= self._late_quiet
        if self._still_for >= timings.LONG_QUIET:
            return True
        new_page = self._opened_at is not None or response.is_retitled(self._before, self._now)
        quiet = timings.IDLE_QUIET if load == "idle" else timings.QUIET
        if self._still_for < max(quiet, 2.5 * self._pause) or new_page:
            return False
        return self._given.patience == "short" or self._met or not response.may_be_spinner(self._now, self.changes)

    @property
    def _late_quiet(self) -> float:
        if self._before.window and self._now.window and self._before.window.id == self._now.window.id:
            return timings.LONG_QUIET if self._painted_late else timings.LATE_QUIET
        return timings.LATE_QUIET if self._painted_late else timings.LATE_QUIET_AFTER_DIALOG

    def _is_awaiting(self) -> bool:
        if self._given.expecting:
            return not self._met
        return self._given.patience == "full" and response.is_launching(self._before, self._now, self._given.near)

    def _shows_closed_window(self) -> bool:
        return response.is_still_drawn(self._before, self._now, self.changes)

    def _is_painting(self) -> bool:
        if self._opened_at is None or self._now.time - self._opened_at >= timings.FIRST_PAINT:
            return False
        window = response.opened_window(self._before, self._now)
        return window is not None and response.is_unpainted(window, self._now, self.changes)

    def _is_promise_kept(self) -> bool:
        if self._given.promise == "dialog opens":
            return self._opened_at is not None
        return self._given.promise is None or response.has_left_dialog(self._before, self._now, self.changes)

    def _has_answer(self, answered: Callable[[], bool], proved: Callable[[], bool]) -> bool:
        """The tree may tell a control's new state before it is painted."""
        return self._shows_answer() or answered() or (bool(self.changes or self._carets) and proved())

    def _shows_answer(self) -> bool:
        if self._given.near and self._given.patience == "full" and response.only_woke_shell(self._before, self._now):
            return False
        if arrangement(self._before) != arrangement(self._now):
            return True
        if self._may_be_clock():
            return False
        click = self._given.near
        if click is None or self._given.patience == "short":
            return bool(self.changes) or self._caret_moved
        return not response.is_only_feedback(self._before, self._now, self.changes, click, list(self._carets))

    def _may_be_clock(self) -> bool:
        """Whether only a digit or two changed, late, and the time for their next tick has not passed."""
        unexplained = not (self._given.clocks_known or self._prompt) and self._still_for <= TICK[1]
        return unexplained and len(self.changes) == 1 and may_be_digits(self.changes[0])
