"""Turn a finished run into a recipe."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from gui_operator.entries import Entry, Note, Start, Step
from gui_operator.errors import UsageError
from gui_operator.evidence import history, journal
from gui_operator.recipes import conditions
from gui_operator.recipes.anchors import Anchors
from gui_operator.recipes.format import (
    DEFAULT_TIMEOUT,
    FOUND_CLICKS,
    LONGEST_TIMEOUT,
    OPTIONS,
    Anchor,
    Condition,
    Recipe,
    RecipeStep,
)
from gui_operator.recipes.pruning import Move, ScreenOf, prune
from gui_operator.recipes.stored_screen import StoredScreen

_SCREENS_KEPT = 4  # Each holds a whole frame.
_PATIENCE = 3  # A replay waits this many times as long as the recorded step took.


def record_recipe(folder: Path, values: Mapping[str, str]) -> Recipe:
    """`values` name the parameters, and give what each was in this run."""
    entries = journal.read(folder)
    start = next(entry for entry in entries if isinstance(entry, Start))
    summary = _summary_if_finished(folder, start, entries)
    screen_of: ScreenOf = lru_cache(_SCREENS_KEPT)(partial(StoredScreen, folder))
    moves, anchors = prune(_steps_on_last_desktop(start, entries), screen_of), Anchors()
    if not moves:
        raise UsageError(f"No action of {folder} had an effect, so there is nothing to repeat: choose another run.")
    successors = [*(move.step for move in moves[1:]), None]
    steps = [_step(*pair, screen_of, anchors, values.values()) for pair in zip(moves, successors, strict=True)]
    entered = [step.entered or "" for step in steps]
    secrets = (*start.settings.get("secret", ()), *history.asked_secrets(entries))
    return Recipe(
        format=1,
        task=start.task or summary,
        params=dict(values),
        secrets=tuple(name for name in secrets if f"{{{{{name}}}}}" in "\n".join(entered)),
        steps=steps,
        done=Condition(
            title=start.settings.get("expect_title") or None, text=start.settings.get("expect_text") or None
        ),
        images=anchors.images,
    )


def _summary_if_finished(folder: Path, start: Start, entries: Sequence[Entry]) -> str:
    """A program or a host may stop calling without a verdict; a model or a recipe that has none was cut short."""
    end = history.verdict(entries)
    if end and end.status == "done":
        return end.summary
    if end is None and start.way not in ("agent", "replay") and not history.unfinished(entries):
        return ""
    state = f"ended as {end.status}" if end else "has not finished"
    raise UsageError(f"{folder} {state}, and a recipe needs a run that is done: `gui-operator resume` goes on with it.")


def _steps_on_last_desktop(start: Start, entries: Sequence[Entry]) -> list[Step]:
    """A resumed sandbox is a new one, where the work was done again."""
    steps: list[Step] = []
    for entry in entries:
        if isinstance(entry, Step):
            steps.append(entry)
        elif isinstance(entry, Note) and entry.kind == "resumed" and start.settings.get("sandbox"):
            steps.clear()
    return steps


def _step(
    move: Move, following: Step | None, screen_of: ScreenOf, anchors: Anchors, values: Collection[str]
) -> RecipeStep:
    step, old = move.step, screen_of(move.before)
    tool = "left_click" if step.tool in FOUND_CLICKS else step.tool
    fields: dict[str, Any] = {name: step.arguments[name] for name in OPTIONS if name in step.arguments}
    if step.points:
        fields |= zip((tool, "to"), _targets(step, old, anchors), strict=False)
    else:
        fields[tool] = step.arguments.get("keys") or step.arguments["text"]
    return RecipeStep(
        **fields,
        before=conditions.before(step, old),
        after=conditions.after(step, old, screen_of(move.after), values, following),
        timeout=min(max(DEFAULT_TIMEOUT, math.ceil(_PATIENCE * move.seconds)), LONGEST_TIMEOUT),
    )


def _targets(step: Step, screen: StoredScreen, anchors: Anchors) -> list[Anchor]:
    targets = [anchors.target(screen, point, exact=step.tool == "drag") for point in step.points]
    if None in targets:
        raise UsageError(
            f"Step {step.number} of the run, {step.tool}, aimed at a place with no distinct text or picture near it, "
            "and a recipe holds no bare coordinates: record the task again with keys for that step."
        )
    return list(filter(None, targets))
