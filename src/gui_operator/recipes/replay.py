"""Follow a recipe through the same rules as any caller: one step for each fresh screenshot, and no model."""

import json
import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import Note
from gui_operator.errors import DesktopError, OperatorError, UsageError
from gui_operator.recipes.format import DEFAULT_TIMEOUT, POSITIONS, Condition, Recipe, RecipeStep
from gui_operator.recipes.stored_screen import StoredScreen, Unmet
from gui_operator.records import Outcome, Result
from gui_operator.rules.observe_first import latest_shot
from gui_operator.runtime.budget import Budget
from gui_operator.runtime.finish import Check
from gui_operator.runtime.lifecycle import end_by, open_run
from gui_operator.runtime.log import OnEntry
from gui_operator.runtime.run import Run
from gui_operator.runtime.session.person import Ask
from gui_operator.settings.values import Settings

T = TypeVar("T")
TakeOver = Callable[[Run], Outcome]
"""Drives the run on from a deviation."""

# These refusals sent nothing, and may pass: the screen moved on, or a window is busy.
_PASSING = ("stale-screen", "desktop-unavailable")
_STEPS_HANDED_OVER = 20


def replay_recipe(
    recipe: Recipe,
    settings: Settings,
    *,
    from_step: int = 1,
    take_over: TakeOver | None = None,
    desktop: Desktop | None = None,
    on_entry: OnEntry | None = None,
    ask: Ask | None = None,
    clock: Clock | None = None,
) -> Outcome:
    if not 1 <= from_step <= len(recipe.steps):
        raise UsageError(f"--from-step {from_step} is no step of this recipe: give 1 to {len(recipe.steps)}.")
    if missing := [name for name in recipe.secrets if name not in settings.secret]:
        flags = " ".join(f"--secret {name}" for name in missing)
        raise UsageError(f"This recipe enters secrets. Read it, and if you trust it with them, add {flags}.")
    task = recipe.task or f"Do these steps: {_outline(recipe.steps)}"
    with open_run(
        settings, way="replay", task=task, desktop=desktop, on_entry=on_entry, ask=ask, fresh=True, clock=clock
    ) as run:
        try:
            return _Replay(run, recipe).drive(take_over, from_step)
        except (OperatorError, KeyboardInterrupt) as cause:
            return end_by(run, cause)


def recover(
    recipe: Recipe,
    settings: Settings,
    *,
    desktop: Desktop | None = None,
    on_entry: OnEntry | None = None,
    ask: Ask | None = None,
    clock: Clock | None = None,
) -> Outcome | None:
    """Follow the recovery steps, as a run of their own in `settings.out`. None if the recipe has none."""
    if not recipe.recovery:
        return None
    steps = recipe.model_copy(update={"task": "Put the form back.", "steps": recipe.recovery, "done": Condition()})
    unchecked = settings.model_copy(update={"expect_text": None, "expect_title": None})
    return replay_recipe(steps, unchecked, desktop=desktop, on_entry=on_entry, ask=ask, clock=clock)


class _Deviation(Exception):
    """The screen will not come to agree with the recipe."""


class _Replay:
    def __init__(self, run: Run, recipe: Recipe) -> None:
        self._run = run
        self._recipe = recipe
        # The default limit on rounds is for a model that may wander; a recipe has an end.
        self._budget = Budget(run, limit_rounds="max_rounds" in run.settings.model_fields_set)
        self._sent = 0
        self._latest: StoredScreen | None = None

    def drive(self, take_over: TakeOver | None, from_step: int) -> Outcome:
        run, steps = self._run, self._recipe.steps
        run.record(Note(kind="replay", text="No model is deciding: a recipe is followed, and each step is checked."))
        place = ""
        try:
            for number, step in enumerate(steps[from_step - 1 :], from_step):
                if step.is_skipped:
                    continue
                if spent := self._budget.spent():
                    summary = f"{spent.flag} {spent.amount} was reached before step {number}."
                    return run.end("out-of-budget", summary, "Raise that limit.")
                place = f"Before step {number} of {len(steps)}, {_described(step)}"
                before, result = self._patiently(partial(self._send, number, step), step.timeout)
                place = f"After step {number} of {len(steps)}, {_described(step)}"
                self._patiently(partial(self._verify, step, before, result), step.timeout)
            place = "After the last step"
            return self._finish()
        except _Deviation as deviation:
            return self._deviate(f"{place}: {deviation}", take_over)

    def _send(self, number: int, step: RecipeStep) -> tuple[StoredScreen, Result]:
        screen = self._screen()
        screen.require(step.before)
        arguments = step.arguments | {"observation": f"The screen agrees with step {number}: {_described(step)}."}
        points = tuple(screen.locate(anchor, self._recipe.images) for anchor in step.targets)
        for names, point in zip(POSITIONS, points, strict=False):
            arguments |= zip(names, screen.shot.viewport.to_position(point), strict=True)
        if step.entered is None:  # Text is read back instead, so its mismatch always means the wrong text.
            new_title = None if step.after.title == step.before.title else step.after.title
            arguments |= {"expect_title": new_title, "expect_text": step.after.text}
        result = self._perform(step.tool, arguments | {"screenshot_id": screen.shot.id}, points=points)
        if result.refused:
            unmet = Unmet("the rules to allow it", f"refused ({result.refused}). {result.message}")
            raise unmet if result.refused in _PASSING else _Deviation(unmet)
        self._sent = number
        return screen, result

    def _verify(self, step: RecipeStep, before: StoredScreen, result: Result) -> None:
        if step.entered is not None and result.effect == "mismatch":
            raise _Deviation(Unmet("the field to gain the text", result.message))
        # What the action itself proved may be out of sight by now: a brief message, or the start of a long text.
        proved = result.effect == "confirmed" and step.entered in (None, step.after.text)
        screen = self._screen()
        screen.require(step.after.model_copy(update={"text": None}) if proved else step.after)
        if step.after.changed and result.effect not in ("confirmed", "changed") and not screen.changes_since(before):
            raise Unmet("the screen to change", "it did not.")

    def _finish(self) -> Outcome:
        run, steps = self._run, self._recipe.steps
        self._patiently(lambda: self._screen().require(self._recipe.done), DEFAULT_TIMEOUT)
        summary = f"The recipe was followed to its end, step {len(steps)}, and the screen agreed. No model decided."
        checked = bool(self._recipe.done.stated() or any(step.after.stated() for step in steps))
        # `unproven` refuses once after an expectation that came late, and that one may have been seen with no wait.
        for _ in range(2):
            arguments = {"status": "done", "summary": summary, "screenshot_id": self._screen().shot.id}
            result = self._perform("finish", arguments, judge=(lambda _: Check("recipe")) if checked else None)
            if run.outcome:
                return run.outcome
        raise _Deviation(Unmet("your checks to pass", result.message))

    def _deviate(self, what: str, take_over: TakeOver | None) -> Outcome:
        run = self._run
        if take_over is None:
            advice = "Put the screen or the recipe right and replay it, or add --model to let a model go on from there."
            return run.end("blocked", what, advice)
        left = _outline(self._recipe.steps[self._sent :][:_STEPS_HANDED_OVER]) or "none"
        text = f"The recipe stopped, and the model takes over. {what} Its next steps, not sent: {left}."
        run.record(Note(kind="deviation", text=text))
        return take_over(run)

    def _patiently(self, attempt: Callable[[], T], seconds: float) -> T:
        """Try on each new screenshot. The last try follows a wait that reached the deadline, however slow tries are."""
        clock, (first, longest) = self._run.clock, timings.REPLAY_WAITS
        deadline, pause, last = clock.now() + seconds, first, not seconds
        found: list[dict[str, str]] = []
        while True:
            try:
                return attempt()
            except Unmet as unmet:
                if last:
                    raise _Deviation(unmet) from None
                wait = min(pause, max(first, math.ceil(deadline - clock.now())))
                # If the run's own look finds what this one can't, watching for it would end every wait at once.
                awaited = {} if unmet.awaited in found else unmet.awaited
                if self._perform("wait_seconds", {"seconds": wait, **awaited}).data.get("met"):
                    found.append(awaited)
                pause, last = min(2 * pause, longest), clock.now() >= deadline

    def _perform(self, tool: str, arguments: dict[str, Any], **options: Any) -> Result:
        result = self._run.perform(tool, arguments, **options)
        if result.error:
            raise DesktopError(result.error)
        return result

    def _screen(self) -> StoredScreen:
        run = self._run
        while (shot := latest_shot(run.steps)) is None:
            if error := run.look().error:
                raise DesktopError(error)
        if self._latest is None or self._latest.shot != shot:
            self._latest = StoredScreen(run.path, shot)
        return self._latest


def _described(step: RecipeStep) -> str:
    return f"{step.tool} {json.dumps(step.stated()[step.tool], ensure_ascii=False)[:200]}"


def _outline(steps: list[RecipeStep]) -> str:
    return "; ".join(map(_described, steps))
