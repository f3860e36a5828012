"""Turn a demonstration into a recipe."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from gui_operator.errors import UsageError
from gui_operator.recipes import columns, conditions, form_words
from gui_operator.recipes.anchors import Anchors
from gui_operator.recipes.committing import Commits
from gui_operator.recipes.demonstration import Demonstration, Draft, FieldChange, Move, ScreenOf, ShownAction
from gui_operator.recipes.folding import fold
from gui_operator.recipes.format import DEFAULT_TIMEOUT, FORMAT, LONGEST_TIMEOUT, OPTIONS, TEXT_TOOLS, After, Recipe
from gui_operator.recipes.parallel import WORKERS, in_parallel
from gui_operator.recipes.parameters import NAME
from gui_operator.recipes.pruning import needs_focus, prune
from gui_operator.recipes.recovery import recovery_steps
from gui_operator.recipes.references import first_use_of, with_references
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.recipes.untouched import with_untouched
from gui_operator.records import Shot

_SCREENS_KEPT = 2 + 2 * WORKERS  # Each holds a whole frame.
_PATIENCE = 3  # A replay waits this many times as long as the recorded step took.


@dataclass(frozen=True)
class Composition:
    recipe: Recipe
    """As it is written: its steps hold `${name}` wherever a parameter's value goes."""
    remarks: tuple[str, ...] = ()
    """What the person should know before they rely on it, such as a column that no step uses."""


def compose(
    demonstration: Demonstration, *, params: Mapping[str, str] | None = None, first_row: Mapping[str, str] | None = None
) -> Composition:
    """`params` name values that the demonstration must hold. `first_row` is a sheet's first data row, by heading."""
    given = {name: value for name, value in (params or {}).items() if value.strip()}
    row = {name: cell for name, cell in {**(first_row or {}), **(params or {})}.items() if name not in given}
    usable = {name: cell for name, cell in row.items() if NAME.fullmatch(name)}
    screen_of = _screens_of(demonstration)
    moves = with_untouched(prune(fold(demonstration.actions, screen_of), screen_of), usable, screen_of)
    if not moves:
        raise UsageError("No action had an effect, so there is nothing to repeat: record the task again.")
    anchors = Anchors(screen_of)
    steps, commits = _steps(moves, anchors, screen_of, [*given.values(), *row.values()])
    _require_used(given, steps)
    starts_afresh = not isinstance(moves[0], FieldChange) or any(each.cleared for each in commits.values())
    binding = columns.bind(moves, steps, usable, keeps_values=bool(commits) and not starts_afresh)
    bound = {name: binding.params[name] for name in (*row, *binding.params) if name in binding.params}
    content: dict[str, Any] = {
        "format": FORMAT,
        "task": demonstration.task,
        "params": dict(params or {}) | bound,
        "secrets": [
            name for name in demonstration.secrets if any(f"{{{{{name}}}}}" in _entered(each) for each in steps)
        ],
        "steps": steps,
        "recovery": recovery_steps(moves, steps, commits, anchors, screen_of),
        "done": demonstration.done.stated(),
        "images": anchors.images,
    }
    followed = {name: value for name, value in bound.items() if columns.is_distinctive(value)}
    content = with_references(content, given, followed)
    for index, changes in binding.changes.items():
        step = content["steps"][index]
        step |= {key: step[key] | new if isinstance(new, dict) else new for key, new in changes.items()}
    unused = _unused(row, {*bound, *binding.in_doubt})
    remarks = [*binding.remarks, *unused, *_unnamed(moves, steps), *_unproved(commits, has_rows=first_row is not None)]
    return Composition(Recipe.model_validate(content), tuple(remarks))


def _screens_of(demonstration: Demonstration) -> ScreenOf:
    @lru_cache(_SCREENS_KEPT)
    def screen(shot: Shot) -> StoredScreen:
        return StoredScreen(demonstration.folder, shot)

    return lambda snapshot: screen(snapshot.shot)


def _steps(
    moves: Sequence[Move], anchors: Anchors, screen_of: ScreenOf, values: Collection[str]
) -> tuple[list[Draft], dict[int, After]]:
    """One for each move, and the proofs of those that commit."""
    entered = [move.value if isinstance(move, FieldChange) else move.text or "" for move in moves]
    varying = {text.strip() for text in (*values, *entered) if columns.is_distinctive(text.strip())}
    anchors.prepare(moves)
    steps = []
    for move in moves:
        step = _field_step(move, anchors) if isinstance(move, FieldChange) else _action_step(move, anchors)
        step["before"] = conditions.before(move, screen_of(move.before)).stated()
        steps.append(step)
    labels = [_label(move, step) for move, step in zip(moves, steps, strict=True)]
    commits = Commits(moves, labels, varying, screen_of).find()

    def outcome(index: int) -> Draft:
        move, following = moves[index], moves[index + 1] if index + 1 < len(moves) else None
        if index in commits:
            return {"commit": True, "after": commits[index].stated()}
        if _is_optional(index, moves, labels, commits):
            return {"optional": True, "after": {}}
        if isinstance(move, ShownAction):
            return {"after": conditions.after(move, following, screen_of, varying).stated()}
        return {}

    return [step | more for step, more in zip(steps, in_parallel(outcome, range(len(moves))), strict=True)], commits


def _field_step(change: FieldChange, anchors: Anchors) -> Draft:
    if (anchor := anchors.of_change(change)) is None:
        raise UsageError(
            f"The field that got {change.value[:60]!r} has no name, and no distinct text is near it. "
            "A recipe holds no bare coordinates, so this form can't be recorded."
        )
    is_radio = change.field is not None and change.field.role == "radio"
    return {change.action: anchor.stated()} | ({} if is_radio else {"value": change.value})


def _action_step(action: ShownAction, anchors: Anchors) -> Draft:
    step = {name: action.arguments[name] for name in OPTIONS if name in action.arguments}
    step["timeout"] = min(max(DEFAULT_TIMEOUT, math.ceil(_PATIENCE * action.seconds)), LONGEST_TIMEOUT)
    if not action.points:
        return step | {action.tool: action.arguments.get("keys") or action.text}
    targets = anchors.of_action(action)
    if None in targets:
        raise UsageError(
            f"A {action.tool} at {tuple(action.points[0])} aimed at a place with no distinct text or picture near it, "
            "and a recipe holds no bare coordinates: record the task again with keys for that step."
        )
    return step | {key: anchor.stated() for key, anchor in zip((action.tool, "to"), targets, strict=False) if anchor}


def _label(move: Move, step: Draft) -> str:
    """What is written on the thing that a step clicks."""
    anchor = step.get("left_click", {})
    if isinstance(move, ShownAction) and anchor and move.target:
        return move.target.name
    return "" if "offset" in anchor else str(anchor.get("text", ""))


def _is_optional(index: int, moves: Sequence[Move], labels: Sequence[str], commits: Collection[int]) -> bool:
    """A click that puts a notice away, and a first one that only brings the application to the front."""
    move, label = moves[index], labels[index]
    if not (isinstance(move, ShownAction) and move.is_click):
        return False
    if index == 0 and len(moves) > 1 and move.after.controls and not move.before.controls:
        return (move.target is None or move.target.role == "text") and not needs_focus(moves[1])
    answers_commit = index - 1 in commits and all(label != labels[each] for each in commits)
    is_gone = move.target is None or move.after.listed(move.target) is None
    ends_notice = answers_commit and is_gone and (form_words.confirms(label) or form_words.closes(label))
    return form_words.acknowledges(label) or ends_notice


def _entered(step: Draft) -> str:
    return "".join(step.get(key, "") for key in (*TEXT_TOOLS, "value"))


def _require_used(given: Mapping[str, str], steps: list[Draft]) -> None:
    for name, value in given.items():
        if first_use_of(steps, value) is None:
            raise UsageError(f"No step enters or clicks {value[:60]!r}: give --param {name} the value as it was.")


def _unused(row: Mapping[str, str], bound: Collection[str]) -> list[str]:
    names = ", ".join(f'"{name}"' for name in row if name not in bound)
    return [f"No step uses {names}: no field was seen to get the value, so it will not be entered."] if names else []


def _unnamed(moves: Sequence[Move], steps: Sequence[Draft]) -> list[str]:
    """Among fields that follow their columns, such a click may give every row the first row's choice."""
    fields = [index for index, move in enumerate(moves) if isinstance(move, FieldChange) and move.field]
    between = range(fields[0], fields[-1]) if fields else ()
    numbers = [str(at + 1) for at in between if "left_click" in steps[at] and "name" not in steps[at]["left_click"]]
    advice = "clicks something that the application did not name, and does so for every row. Check that it belongs."
    return [f"Step {number} {advice}" for number in numbers]


def _unproved(commits: Mapping[int, After], *, has_rows: bool) -> list[str]:
    """Without a proof no row can be told to be done."""
    if not commits:
        return ["No step was seen to save. Add `commit: true` to the one that does."] * has_rows
    index, proof = max(commits.items())
    advice = f"Step {index + 1} saves, but nothing on screen proved it. Give its `after` a text that does."
    return [] if proof.text or proof.title or proof.cleared else [advice]
