"""A job as it was shown once, by a person or in a run. `composing.compose` makes a recipe of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from gui_operator.controls import Control
from gui_operator.geometry import Point
from gui_operator.perception.controls import is_same
from gui_operator.recipes.format import KEY_TOOLS, TEXT_TOOLS, Condition
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.records import Effect, Shot


@dataclass(frozen=True)
class Snapshot:
    """The screen at one moment, with what the system told about it."""

    shot: Shot
    """Its `path` is a PNG in the demonstration's folder. Its `image` is not read."""
    controls: tuple[Control, ...] = ()
    """The listing of the active window; empty where none was taken."""

    def listed(self, control: Control) -> Control | None:
        """The same control in this listing."""
        return next((each for each in self.controls if is_same(each, control)), None)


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

    @property
    def is_click(self) -> bool:
        """Whether it is a left click with no key held."""
        return self.tool == "left_click" and not self.arguments.get("modifiers")

    @property
    def text(self) -> str | None:
        """What was typed or pasted."""
        return str(self.arguments.get("text", "")) if self.tool in TEXT_TOOLS else None

    @property
    def chords(self) -> list[str]:
        """The keys that were pressed one after another, each such as `tab` or `ctrl+a`."""
        keys = list(self.arguments.get("keys", ())) if self.tool in KEY_TOOLS else []
        return ["+".join(keys)] * self.arguments.get("repeat", 1) if self.tool == "hotkey" else keys


@dataclass(frozen=True, kw_only=True)
class FieldChange:
    """The actions that brought one field to a value."""

    action: Literal["fill", "choose", "set"]
    field: Control | None
    """As it was before. None for one that is known only from its pixels."""
    label: str = ""
    """What stands beside such a one, where that is known."""
    point: Point | None
    """Where the field is."""
    value: str
    """For a box or a switch, `yes` or `no`; for a radio button, its name."""
    rewritten: str | None = None
    """What the form made of the value once the field was left, if that differs."""
    before: Snapshot
    after: Snapshot
    shown: tuple[ShownAction, ...] = ()
    """Empty for a field that already held its column's value."""


Move = ShownAction | FieldChange
"""What becomes one step."""
Draft = dict[str, Any]
"""A step as its keys and values."""
ScreenOf = Callable[[Snapshot], StoredScreen]


@dataclass(frozen=True, kw_only=True)
class Demonstration:
    folder: Path
    actions: tuple[ShownAction, ...]
    task: str = ""
    secrets: tuple[str, ...] = ()
    """The names that may stand as `{{NAME}}` in entered text."""
    done: Condition = field(default_factory=Condition)
