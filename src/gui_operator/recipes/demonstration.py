"""A job as it was shown once, by a person or in a run. `composing.compose` makes a recipe of it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gui_operator.controls import Control
from gui_operator.geometry import Point
from gui_operator.recipes.format import Condition
from gui_operator.records import Effect, Shot


@dataclass(frozen=True)
class Snapshot:
    """The screen at one moment, with what the system told about it."""

    shot: Shot
    """Its `path` is a PNG in the demonstration's folder. Its `image` is not read."""
    controls: tuple[Control, ...] = ()
    """The listing of the active window; empty where none was taken."""


@dataclass(frozen=True, kw_only=True)
class ShownAction:
    """One click, drag, scroll, shortcut or stretch of typing."""

    tool: str
    """One of `format.TOOLS`."""
    arguments: dict[str, Any] = field(default_factory=dict)
    """The tool's arguments without positions, such as `text`, `keys` or `clicks`. A secret is `{{NAME}}`."""
    points: tuple[Point, ...] = ()
    """Where the pointer acted: one point, or a drag's two."""
    before: Snapshot
    after: Snapshot
    """The latest before the next action, and for the last action the end of the demonstration."""
    glimpses: tuple[Snapshot, ...] = ()
    """What showed between the two and may have gone again, such as a toast."""
    target: Control | None = None
    """The control at the first point, or else the one that had the keyboard, just before the action."""
    target_after: Control | None = None
    """The same control once the action was over. Its value is taken in place of what was typed."""
    focused_after: Control | None = None
    """The control that had the keyboard once the action was over."""
    effect: Effect | None = None
    """A run's verdict on the action. Without one, the two screens are compared."""
    sensitive: bool = False
    """Whether a run's rules took it for an action that can't be undone."""
    seconds: float = 0.0
    """How long the application took to answer, where that is known."""


@dataclass(frozen=True, kw_only=True)
class Demonstration:
    folder: Path
    actions: tuple[ShownAction, ...]
    task: str = ""
    secrets: tuple[str, ...] = ()
    """The names that may stand as `{{NAME}}` in entered text."""
    done: Condition = field(default_factory=Condition)
