"""One row on one desktop: the recipe, and its recovery steps wherever a row left the form half filled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from gui_operator.agent.connecting import connect_models
from gui_operator.agent.loop import Agent
from gui_operator.batch.results import TaskResult, row_result, was_stopped
from gui_operator.batch.tasks import RowInput
from gui_operator.desktop.protocol import Desktop
from gui_operator.models.connect import with_profile
from gui_operator.recipes.following.repair import Repairer
from gui_operator.recipes.format import FIELD_ACTIONS, Recipe
from gui_operator.recipes.loading import RecipeFile
from gui_operator.recipes.replay import TakeOver, recover, replay_recipe
from gui_operator.records import Outcome
from gui_operator.runtime.log import OnEntry
from gui_operator.runtime.session.file_locks import state_file
from gui_operator.runtime.session.person import Ask
from gui_operator.settings.values import Settings

_BEFORE, _AFTER = RECOVERIES = ("recovery-before", "recovery-after")
"""The run folders of the recovery steps, within the row's own."""

_LEFT_OVER = (
    "This row leaves a field as it is, and the form may still hold what an earlier row entered there. "
    "Empty the form, and run the same command."
)

_parsed = lru_cache(maxsize=1)(RecipeFile)


def has_model(settings: Settings) -> bool:
    return bool(settings.model or settings.base_url)


def with_repairs(settings: Settings, *, try_judge: bool = False) -> tuple[Settings, TakeOver | None, Repairer | None]:
    """What a replay is given so that a model, if one is set, repairs its deviations."""
    if not has_model(settings):
        return settings, None, None
    models = connect_models(settings, try_judge=try_judge)
    return with_profile(settings), lambda run: Agent(run, *models).drive(), lambda run: Agent(run, *models).repair()


@dataclass(frozen=True)
class RowRun:
    row: RowInput
    settings: Settings
    desktop: Desktop
    on_entry: OnEntry | None = None
    ask: Ask | None = None
    before_run: Callable[[], None] = lambda: None

    def enter(self, folder: Path) -> TaskResult:
        """A file marks the form on this desktop as in use, so it is put back also after a kill."""
        recipe = _parsed(self.row.recipe_text, self.row.recipe_name).filled(self.row.values)
        in_use = state_file(f"the form of {self.row.job} on {self.desktop.name}", ".form")
        # A sandbox is new for each row.
        recovery = (
            self._recover(recipe, folder / _BEFORE, in_use) if in_use.exists() and not self.settings.sandbox else None
        )
        if recovery and recovery.status == "stopped":
            return row_result(folder, recovery.summary) | {"ended_as": "stopped"}
        left_open = in_use.exists()
        # The file names the command that gave this warning. Whoever runs another has read it.
        if left_open and any(step.is_skipped for step in recipe.steps) and in_use.read_text() in ("", self.row.command):
            in_use.write_text(self.row.command)
            return row_result(folder, _LEFT_OVER)
        in_use.write_text("")
        result = self._replay(recipe, folder)
        if result["ended_as"] == "done" or self.settings.sandbox or not (result["sent"] or left_open):
            in_use.unlink()
        elif result["sent"] and not was_stopped(result):
            return _with_recovery(result, self._recover(recipe, folder / _AFTER, in_use))
        return result

    def _replay(self, recipe: Recipe, folder: Path) -> TaskResult:
        settings, take_over, repairer = with_repairs(self.settings.model_copy(update={"out": folder}))
        self.before_run()
        outcome = replay_recipe(
            recipe,
            settings,
            take_over=take_over,
            repairer=repairer,
            source=_parsed(self.row.recipe_text, self.row.recipe_name),
            desktop=self.desktop,
            on_entry=self.on_entry,
            ask=self.ask,
        )
        return row_result(folder, outcome.summary)

    def _recover(self, recipe: Recipe, folder: Path, in_use: Path) -> Outcome | None:
        settings = self.settings.model_copy(update={"out": folder})
        self.before_run()
        outcome = recover(recipe, settings, desktop=self.desktop, on_entry=self.on_entry, ask=self.ask)
        if (outcome is None or outcome.status == "done") and _starts_afresh(recipe):
            in_use.unlink(missing_ok=True)
        return outcome


def _starts_afresh(recipe: Recipe) -> bool:
    """Whether it opens its form itself, or has a button that resets it."""
    return recipe.steps[0].tool not in FIELD_ACTIONS or any(step.left_click for step in recipe.recovery)


def _with_recovery(result: TaskResult, recovery: Outcome | None) -> TaskResult:
    if recovery is None or recovery.status == "done":
        return result
    if recovery.status == "stopped":
        return result | {"ended_as": "stopped"}
    return result | {"summary": f"{result['summary']} The form could not be put back: {recovery.summary}"}
