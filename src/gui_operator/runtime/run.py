"""The one door to the desktop. Every entry point calls `Run.perform`, so no rule can be skipped."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.controls import Control
from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import End, Entry, Note, Step
from gui_operator.errors import BadArgumentsError, DesktopError, EvidenceError, UsageError
from gui_operator.evidence import history
from gui_operator.geometry import Point
from gui_operator.records import Obstacle, Outcome, Refusal, Result, Status, Window
from gui_operator.rules.unavailable import refusal_for
from gui_operator.runtime.actions.intent import Unverified
from gui_operator.runtime.actions.values import ActionOptions
from gui_operator.runtime.finish import Judge
from gui_operator.runtime.handlers import Handlers
from gui_operator.runtime.log import RunLog
from gui_operator.runtime.refusal import CallRefused
from gui_operator.runtime.results import result_of
from gui_operator.runtime.session.desktop_session import DesktopSession
from gui_operator.runtime.session.idle import IdleTimer
from gui_operator.runtime.session.person import Ask
from gui_operator.secrets.masking import Secrets
from gui_operator.settings.values import Settings
from gui_operator.tools.base import Tool
from gui_operator.tools.calls import parse_call
from gui_operator.tools.catalogue import ClickText, FindText, Finish, ListControls, SaveDesktopScreenshot

_LONGEST_REJECTED_VALUE = 500
_ROUNDS_READ_AHEAD = 4  # A caller that has not searched for longer works by position.


class Run:
    def __init__(
        self, desktop: Desktop, settings: Settings, session: DesktopSession, log: RunLog, secrets: Secrets, clock: Clock
    ) -> None:
        self.desktop = desktop
        self.settings = settings
        self.clock = clock
        self.person = session.person
        self.idle = IdleTimer(clock, self.release)
        self.outcome: Outcome | None = None
        """Set once the run has ended."""
        self._session = session
        self._log = log
        self._secrets = secrets
        self._handlers = Handlers(desktop, settings, session, log, secrets, clock)
        self.perception = self._handlers.perception
        """For a decider's own questions about the screen. It sends no input."""
        self._turn = threading.RLock()

    @property
    def path(self) -> Path:
        return self._log.folder.path

    @property
    def entries(self) -> Sequence[Entry]:
        return self._log.folder.entries

    @property
    def steps(self) -> Sequence[Step]:
        return self._log.steps

    @property
    def screenshot_id(self) -> str | None:
        """That of the latest screenshot."""
        shot = self._log.latest_shot
        return shot.id if shot else None

    def perform(
        self,
        tool: str,
        arguments: Mapping[str, Any],
        *,
        ask: Ask | None = None,
        judge: Judge | None = None,
        points: tuple[Point | Control, ...] = (),
        proof: Callable[[], bool] | None = None,
        may_show_nothing: bool = False,
    ) -> Result:
        """One round. A refusal or a fault of the desktop is a result; `Stopped` and `EvidenceError` are raised."""
        return self._round(tool, arguments, ActionOptions(ask, points, proof, may_show_nothing), judge, automatic=False)

    def look(self) -> Result:
        """A screenshot that nobody asked for, so it is no round."""
        return self._round(SaveDesktopScreenshot.name, {}, ActionOptions(), None, automatic=True)

    def record(self, entry: Entry) -> None:
        with self._turn:
            self._log.record(entry)

    def bring_forward(self, window: Window) -> bool:
        """Give a window the keyboard, with no input that an application sees. False if another run has the desktop."""
        with self._turn:
            return self._session.lock() and self.desktop.windows.activate(window)

    def masked(self, text: str) -> str:
        """For text that leaves the run without passing through the journal."""
        return self._secrets.mask(text)

    def wait_until_available(self, seconds: float) -> Obstacle | None:
        """Wait out a pause, and give the person time to unlock the desktop. The obstacle, if it stays."""
        with self._turn:
            self.person.heed_panel()
        deadline, told = self.clock.now() + seconds, False
        while (obstacle := self.perception.desktop_obstacle()) and self.clock.now() < deadline:
            if not told:
                self.record(Note(kind="paused", text=f"{refusal_for(obstacle).message} Waiting {seconds:g} s."))
                told = True
            self.person.sleep(timings.OBSTACLE_POLL)
        return obstacle

    def end(
        self,
        status: Status,
        summary: str,
        suggestion: str | None = None,
        verified_by: Sequence[str] = (),
        result: Any = None,
    ) -> Outcome:
        with self._turn:
            if self.outcome is None:
                end = End(
                    status=status, summary=summary, suggestion=suggestion, verified_by=tuple(verified_by), result=result
                )
                self.outcome = history.outcome(self.entries, self._secrets.mask(end), self.path)
                try:
                    self._log.record(end)
                except EvidenceError:
                    # A full disk is often why the run failed; the caller must still learn that.
                    if status != "failed":
                        raise
                finally:
                    self.release()
            return self.outcome

    def release(self) -> None:
        """Give back the desktop and the clipboard, and stop watching. The next call takes them again."""
        with self._turn:
            self.idle.cancel()
            self.perception.read_ahead.stop()
            self.perception.screen.stop_watch()
            try:
                self._session.release()
            except DesktopError as error:
                self.record(Note(kind="warning", text=f"The clipboard could not be put back: {error}"))

    def _round(
        self, tool: str, arguments: Mapping[str, Any], options: ActionOptions, judge: Judge | None, *, automatic: bool
    ) -> Result:
        with self._busy():
            began, call = self.clock.now(), None
            step = Step(number=self.steps[-1].number + 1 if self.steps else 1, tool=tool[:80], automatic=automatic)
            try:
                call = parse_call(step.tool, arguments)
            except BadArgumentsError as error:
                step = self._refused(
                    replace(step, arguments=_storable(arguments)), Refusal("bad-arguments", str(error))
                )
            else:
                step = self._answer(replace(step, arguments=call.arguments()), call, options, judge)
            self._log.record(replace(step, seconds=round(self.clock.now() - began, 3)), call)
            if isinstance(call, Finish) and step.ok:
                self.end(
                    call.status,
                    call.summary,
                    call.suggestion,
                    step.data.get("verified_by", ()),
                    step.data.get("result"),
                )
            return result_of(self.steps[-1], self.path)

    def _answer(self, step: Step, call: Tool, options: ActionOptions, judge: Judge | None) -> Step:
        try:
            if refusal := self.person.heed_panel():
                raise CallRefused(refusal)
            return self._with_transients(self._handlers.handle(step, call, options, judge))
        except BadArgumentsError as error:
            return self._refused(step, Refusal("bad-arguments", str(error)))
        except CallRefused as refused:
            return self._refused(replace(step, **refused.fields), refused.refusal)
        except Unverified as unverified:
            return unverified.step
        except DesktopError as error:
            obstacle = self.perception.reported_obstacle()
            return replace(step, error=str(error), message=refusal_for(obstacle).message if obstacle else step.message)

    def _refused(self, step: Step, refusal: Refusal) -> Step:
        step = replace(step, refused=refusal.rule, message=refusal.message)
        try:
            return self._with_transients(self._handlers.screenshots.with_look(step))
        except DesktopError as error:
            return replace(step, message=f"{step.message} No screenshot could be taken: {error}")

    def _with_transients(self, step: Step) -> Step:
        transients = self.perception.screen.take_transients()
        return self._handlers.screenshots.with_glimpses(step, transients, "since the last result")

    @contextmanager
    def _busy(self) -> Iterator[None]:
        with self._turn:
            if self.outcome:
                raise UsageError(f"This run has ended as {self.outcome.status}; start a new one.")
            self.person.check_stop()
            self.idle.cancel()
            self.perception.read_ahead.interrupt()
            shot = self._log.latest_shot
            self.perception.screen.start_watch(shot.moving if shot else ())
            try:
                yield
            finally:
                if self.outcome is None:
                    self.idle.restart()
                    self._read_ahead()

    def _read_ahead(self) -> None:
        recent = self.steps[-_ROUNDS_READ_AHEAD:]
        searched = any(map(_searched_by_ocr, recent))
        if searched or any(step.arguments.get("expect_text") or step.arguments.get("expect_gone") for step in recent):
            self.perception.read_ahead.start(whole=searched)


def _searched_by_ocr(step: Step) -> bool:
    by_ocr = step.tool in (ClickText.name, ListControls.name) and step.data.get("source") == "ocr"
    return by_ocr or step.tool == FindText.name


def _storable(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments that may be anything, as short plain JSON."""
    stored = {}
    for name, value in list(arguments.items())[:20]:
        try:
            text = json.dumps(value, allow_nan=False)
            stored[str(name)[:80]] = json.loads(text) if len(text) <= _LONGEST_REJECTED_VALUE else "(too long)"
        except (TypeError, ValueError, RecursionError):
            stored[str(name)[:80]] = f"({type(value).__name__})"
    return stored
