"""Follow a recipe through the same rules as any caller, with no model, and end the run with what became of it."""

import json
from collections.abc import Callable, Sequence

from gui_operator.clock import Clock
from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import Note
from gui_operator.errors import OperatorError, Stopped, UsageError
from gui_operator.recipes.following.checks import Sent
from gui_operator.recipes.following.commit_proof import Rejected
from gui_operator.recipes.following.field_state import NotTaken
from gui_operator.recipes.following.offer import offer
from gui_operator.recipes.following.repair import INSTRUCTION, Repair, Repairer, repair
from gui_operator.recipes.following.rounds import Deviation, Rounds
from gui_operator.recipes.following.search import described
from gui_operator.recipes.following.steps import StepFollower, may_commit
from gui_operator.recipes.format import DEFAULT_TIMEOUT, FIELD_ACTIONS, Condition, Recipe, RecipeStep
from gui_operator.recipes.loading import RecipeFile
from gui_operator.recipes.stored_screen import Unmet
from gui_operator.recipes.verdict import MAY_BE_SAVED, commit_status
from gui_operator.records import Outcome, Status
from gui_operator.runtime.budget import Budget
from gui_operator.runtime.finish import Check
from gui_operator.runtime.lifecycle import end_by, open_run
from gui_operator.runtime.log import OnEntry
from gui_operator.runtime.run import Run
from gui_operator.runtime.session.person import Ask
from gui_operator.settings.values import Settings

TakeOver = Callable[[Run], Outcome]
"""Drives the run on from a deviation."""

_STEPS_HANDED_OVER = 20
_MOST_REPAIRS = 3  # A recipe that needs more no longer fits its application.
_AT_END = "After the last step"


def replay_recipe(
    recipe: Recipe,
    settings: Settings,
    *,
    from_step: int = 1,
    take_over: TakeOver | None = None,
    repairer: Repairer | None = None,
    source: RecipeFile | None = None,
    recovering: bool = False,
    desktop: Desktop | None = None,
    on_entry: OnEntry | None = None,
    ask: Ask | None = None,
    clock: Clock | None = None,
) -> Outcome:
    """At a deviation, `repairer` serves a recipe of format 2, and `take_over` one of format 1.

    `source` is the file that `recipe` was filled from. With it, a repair is offered as a new file in the run folder.
    """
    if not 1 <= from_step <= len(recipe.steps):
        raise UsageError(f"--from-step {from_step} is no step of this recipe: give 1 to {len(recipe.steps)}.")
    if missing := [name for name in recipe.secrets if name not in settings.secret]:
        flags = " ".join(f"--secret {name}" for name in missing)
        raise UsageError(f"This recipe enters secrets. Read it, and if you trust it with them, add {flags}.")
    task = recipe.task or f"Do these steps: {_outline(recipe.steps)}"
    with open_run(
        settings, way="replay", task=task, desktop=desktop, on_entry=on_entry, ask=ask, fresh=True, clock=clock
    ) as run:
        repairer = repairer if recipe.format > 1 else None
        return _Replay(run, recipe, take_over, repairer, source, recovering=recovering).drive(from_step)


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
    return replay_recipe(steps, unchecked, recovering=True, desktop=desktop, on_entry=on_entry, ask=ask, clock=clock)


class _Replay:
    def __init__(
        self,
        run: Run,
        recipe: Recipe,
        take_over: TakeOver | None,
        repairer: Repairer | None,
        source: RecipeFile | None,
        *,
        recovering: bool,
    ) -> None:
        self._run = run
        self._recipe = recipe
        self._take_over = take_over
        self._repairer = repairer
        self._source = source
        self._repairs: dict[int, Repair] = {}
        self._rounds = Rounds(run)
        self._follower = StepFollower(self._rounds, recipe, recovering=recovering)
        # The default limit on rounds is for a model that may wander; a recipe has an end.
        self._budget = Budget(run, limit_rounds="max_rounds" in run.settings.model_fields_set)
        self._marks_commits = any(step.commit for step in recipe.steps)
        self._sent: list[RecipeStep] = []
        self._next = 1
        """The number of the first step that has not been sent."""
        self._place = ""

    def drive(self, from_step: int) -> Outcome:
        run, self._next = self._run, from_step
        text = "No model is deciding: a recipe is followed, and each step is checked."
        run.record(Note(kind="replay", text=text, data={"marks_commits": self._marks_commits}))
        if any(step.tool in FIELD_ACTIONS for step in self._recipe.steps):
            run.perception.screen.forgo_first_look()
        try:
            return self._follow_all() or self._finish()
        except Rejected as rejected:
            return run.end("blocked", self._with_warning(str(rejected)), "Correct the values, and replay it.")
        except Deviation as deviation:
            return self._deviate(f"{self._place}: {deviation}")
        except (OperatorError, KeyboardInterrupt) as cause:
            return self._cut_short(cause)

    def _follow_all(self) -> Outcome | None:
        """An outcome if the budget ends it."""
        steps = self._recipe.steps
        for number in range(self._next, len(steps) + 1):
            if spent := self._budget.spent():
                summary = f"{spent.flag} {spent.amount} was reached before step {number}."
                return self._run.end("out-of-budget", self._with_warning(summary), "Raise that limit.")
            if not steps[number - 1].is_skipped:
                self._follow(number, steps[number - 1], steps[number:])
            self._next = number + 1
        return None

    def _follow(self, number: int, step: RecipeStep, later: Sequence[RecipeStep]) -> None:
        which = f"step {number} of {len(self._recipe.steps)}, {_described(step)}"
        self._place = f"Before {which}"
        self._rounds.observation = f"Step {number} of {len(self._recipe.steps)}: {_in_words(step)}."
        if sent := self._send(number, step, later):
            self._sent.append(step)
            self._place, self._next = f"After {which}", number + 1
            self._follower.verify(sent, later)

    def _send(self, number: int, step: RecipeStep, later: Sequence[RecipeStep]) -> Sent | None:
        try:
            return self._follower.send(step, later)
        except Deviation as deviation:
            cause = deviation
        if self._follow_late_step(number):
            return self._follower.send(step, later)
        if self._repairer is None or len(self._repairs) >= _MOST_REPAIRS or isinstance(cause.args[0], NotTaken):
            raise cause
        run, commits = self._run, [each for each in self._recipe.steps if each.commit]
        run.record(Note(kind="deviation", text=f"{self._place}: {cause}", data={"instruction": INSTRUCTION}))
        made = self._repairs[number] = repair(self._repairer, self._rounds, self._follower, step, commits)
        if run.outcome or made.may_have_committed:
            raise Deviation(f"{cause} The model then sent what may save, so the recipe did not go on.")
        run.record(Note(kind="repair", text=f"The model hands back, and the recipe goes on: {_described(made.step)}."))
        return made.sent or self._follower.send(made.step, later)

    def _follow_late_step(self, number: int) -> bool:
        """An optional step's dialog may have come only after it was given up, and be in the way now."""
        earlier = self._recipe.steps[number - 2] if number > 1 else None
        if earlier is None or not earlier.optional or earlier in self._sent[-1:]:
            return False
        later = self._recipe.steps[number - 1 :]
        if sent := self._follower.send(earlier, later):
            self._follower.verify(sent, later)
        return sent is not None

    def _offer_repairs(self) -> None:
        if (
            self._repairs
            and self._source
            and (file := offer(self._source, self._recipe, self._repairs, self._run.path))
        ):
            text = f"The repaired recipe is {file}. Read it, and replay it in place of {self._source.name}."
            self._run.record(Note(kind="repair", text=text, data={"file": str(file)}))

    def _finish(self) -> Outcome:
        run, rounds, steps, done = self._run, self._rounds, self._recipe.steps, self._recipe.done
        self._place = _AT_END
        self._offer_repairs()
        rounds.patiently(lambda: self._follower.checks.require(done), DEFAULT_TIMEOUT)
        helped = (
            f"A model repaired step {', '.join(map(str, self._repairs))}." if self._repairs else "No model decided."
        )
        summary = f"The recipe was followed to its end, step {len(steps)}, and the screen agreed. {helped}"
        checked = bool(done.stated() or any(step.after.stated() for step in steps))
        # `unproven` refuses once after an expectation that came late, and that one may have been seen with no wait.
        for _ in range(2):
            arguments = {"status": "done", "summary": summary, "screenshot_id": rounds.screen().shot.id}
            result = rounds.perform("finish", arguments, judge=(lambda _: Check("recipe")) if checked else None)
            if run.outcome:
                return run.outcome
        raise Deviation(Unmet("your checks to pass", result.message))

    def _deviate(self, what: str) -> Outcome:
        run, what = self._run, self._with_warning(what)
        unproved = self._marks_commits and commit_status(run.entries) == "unknown"
        if run.outcome:
            return run.outcome
        # After the last step a model may still be needed, to give the task's result.
        if self._take_over is None or unproved or (self._repairer and self._place != _AT_END):
            run.record(Note(kind="deviation", text=what))
            return run.end("blocked", what, self._advice())
        left = _outline(self._recipe.steps[self._next - 1 :][:_STEPS_HANDED_OVER]) or "none"
        text = f"The recipe stopped, and the model takes over. {what} Its next steps, not sent: {left}."
        run.record(Note(kind="deviation", text=text))
        return self._take_over(run)

    def _cut_short(self, cause: OperatorError | KeyboardInterrupt) -> Outcome:
        if not self._marks_commits:
            return end_by(self._run, cause)
        status: Status = "stopped" if isinstance(cause, Stopped | KeyboardInterrupt) else "failed"
        advice = self._advice() if self._warning() else "Nothing was saved, so you can replay it."
        return self._run.end(status, self._with_warning(str(cause) or "The run was interrupted."), advice)

    def _with_warning(self, text: str) -> str:
        return f"{self._warning()} {text}".strip()

    def _warning(self) -> str:
        """What a person must know before all else, lest they do it twice."""
        if not self._marks_commits:
            return MAY_BE_SAVED if any(map(may_commit, self._sent)) else ""
        return {"blocked": "", "unknown": MAY_BE_SAVED, "done": "It was saved."}[commit_status(self._run.entries)]

    def _advice(self) -> str:
        rest = f" --from-step {self._next} goes on from there." if 1 < self._next <= len(self._recipe.steps) else ""
        if self._warning():
            return f"Look in the application before you replay it, or it may be done twice.{rest}"
        model = "" if self._repairer else ", or add --model to let a model help"
        return f"Put the screen or the recipe right and replay it{model}.{rest}"


def _described(step: RecipeStep) -> str:
    return f"{step.tool} {json.dumps(step.stated()[step.tool], ensure_ascii=False)[:200]}"


def _in_words(step: RecipeStep) -> str:
    """For a person who watches."""
    what = (
        described(step.targets[0]) if step.targets else "+".join(step.hotkey or ()) or ", ".join(step.press_keys or ())
    )
    return f"{step.tool.replace('_', ' ')} {what}".strip()


def _outline(steps: list[RecipeStep]) -> str:
    return "; ".join(map(_described, steps))
