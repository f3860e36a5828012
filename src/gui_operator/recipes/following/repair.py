"""A model clears one deviation away, or shows where a target now is, and the recipe goes on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from gui_operator.controls import Control
from gui_operator.entries import Step
from gui_operator.keys import MODIFIERS, parse_chord
from gui_operator.recipes.following.checks import Sent
from gui_operator.recipes.following.rounds import Rounds
from gui_operator.recipes.following.steps import StepFollower
from gui_operator.recipes.format import (
    DEFAULT_TIMEOUT,
    FIELD_ACTIONS,
    FOUND_CLICKS,
    KEY_TOOLS,
    After,
    Anchor,
    Condition,
    RecipeStep,
)
from gui_operator.recipes.locating import controls_for, plain
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.runtime.run import Run

Repairer = Callable[[Run], Iterator[None]]
"""Has a model decide one round for each item. It ends when the model hands back, or the run ends."""

INSTRUCTION = (
    "A recipe is doing the task, and you only repair this one step. If something is in its way, such as a dialog, "
    "click it away. If its target has another name or place now, point at that with move_mouse. Do not do the step "
    "itself or any later one: enter no value, save nothing and never press Enter. Then call finish with status done, "
    "which hands back to the recipe, or with status blocked if there is no way on."
)
_MOST_ROUNDS = 8  # Enough to close a dialog or two and to find a control.
_HARMLESS_KEYS = MODIFIERS | {"esc", "tab", "up", "down", "left", "right", "pageup", "pagedown", "home", "end"}
"""Any other may be the application's shortcut for saving, as Ctrl+S, Alt+O and F2 are."""


@dataclass(frozen=True)
class _ModelAction:
    step: Step
    before: StoredScreen
    target: Anchor | None
    gone: str | None
    """A text that it made go away."""

    @property
    def tool(self) -> str:
        return "left_click" if self.step.tool in FOUND_CLICKS else self.step.tool


@dataclass(frozen=True)
class Repair:
    step: RecipeStep
    """The step as it now reads."""
    added: tuple[RecipeStep, ...] | None = ()
    """The model's other actions as optional steps; None if one of them can't be written down."""
    sent: Sent | None = None
    """Set if the model itself made the step's click."""
    may_have_committed: bool = False


def repair(
    repairer: Repairer, rounds: Rounds, follower: StepFollower, step: RecipeStep, commits: Sequence[RecipeStep]
) -> Repair:
    """For a step that was not sent. The model is stopped as soon as the step can be sent as it stands."""
    actions, was_ready = [], follower.is_ready(step)
    for action in _model_actions(repairer, rounds, follower):
        actions.append(action)
        if _may_commit(action, commits):
            return Repair(step, may_have_committed=True)
        if not was_ready and follower.is_ready(step):
            break
    shown = next((each for each in reversed(actions) if _stands_for(each, step)), None)
    if rounds.run.outcome or shown is None or follower.is_found(step):
        return Repair(step, _as_steps(actions))
    changed = step.model_copy(update={step.tool: shown.target})
    sent = Sent(changed, shown.before, shown.step.number) if shown.tool == step.tool else None
    committed = step.commit and not sent and any(each.tool == "left_click" for each in actions[actions.index(shown) :])
    return Repair(changed, _as_steps(actions[: actions.index(shown)]), sent, committed)


def _model_actions(repairer: Repairer, rounds: Rounds, follower: StepFollower) -> Iterator[_ModelAction]:
    run, search = rounds.run, follower.search
    listing = partial(rounds.patiently, search.listing, DEFAULT_TIMEOUT)
    controls, screen, known = listing(), rounds.screen(), len(run.steps)
    for _ in islice(repairer(run), _MOST_ROUNDS):
        if run.outcome:
            return
        search.forget()
        before, listed, steps = screen, controls, run.steps[known:]
        controls, screen, known = listing(), rounds.screen(), len(run.steps)
        left = {each.name for each in controls}
        gone = next((each.name for each in listed if each.role == "text" and each.name not in left), None)
        for step in (each for each in steps if each.effect):
            yield _ModelAction(step, before, _anchor(step, before, listed), gone)


def _anchor(step: Step, screen: StoredScreen, controls: Sequence[Control]) -> Anchor | None:
    if len(step.points) != 1:
        return None
    there = [(each, each.area) for each in controls if each.name and each.area and each.area.contains(step.points[0])]
    for control, _ in sorted(there, key=lambda pair: (pair[0].role == "text", pair[1].width * pair[1].height)):
        anchor = Anchor(role=control.role, name=control.name, within=next(iter(control.within), None))
        if controls_for(anchor, controls) == [control]:
            return anchor
    caption = screen.text.caption_at(step.points[0])
    return Anchor(text=caption.line.text) if caption else None


def _may_commit(action: _ModelAction, commits: Sequence[RecipeStep]) -> bool:
    arguments = action.step.arguments
    if action.tool in KEY_TOOLS:
        keys = _keys_in(arguments["keys"])
        return not keys <= _HARMLESS_KEYS or any(keys == _keys_in(each.hotkey or each.press_keys) for each in commits)
    if action.tool == "left_click":
        names = {plain(name) for each in commits for at in each.targets for name in (at.name, at.text) if name}
        shown = (action.target.name, action.target.text) if action.target else ()
        return any(name and plain(name) in names for name in (action.step.target, *shown))
    return bool(arguments.get("real_keys"))


def _keys_in(chords: Sequence[str] | None) -> set[str]:
    return {key for chord in chords or () for key in parse_chord(chord)}


def _stands_for(action: _ModelAction, step: RecipeStep) -> bool:
    """Whether the action may show the step's target."""
    if action.target is None or len(step.targets) != 1 or action.tool not in ("move_mouse", "left_click"):
        return False
    return step.tool not in FIELD_ACTIONS or action.target.role not in (None, "button", "link", "text")


def _as_steps(actions: Sequence[_ModelAction]) -> tuple[RecipeStep, ...] | None:
    steps = []
    for action in (each for each in actions if each.tool not in ("move_mouse", "scroll", "read_field")):
        if action.tool == "left_click" and action.target:
            steps.append(RecipeStep(left_click=action.target, optional=True, after=After()))
        elif action.tool in KEY_TOOLS and action.gone:
            keys = {action.tool: action.step.arguments["keys"]}
            steps.append(RecipeStep(**keys, optional=True, before=Condition(text=action.gone), after=After()))
        else:
            return None
    return tuple(steps)
