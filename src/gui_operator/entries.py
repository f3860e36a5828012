"""The lines of a journal. Later releases must read these, so add fields with defaults and rename none."""

import time as _time
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from gui_operator.controls import Control, Role, State
from gui_operator.geometry import Point, Rect
from gui_operator.records import Effect, Rule, Shot, Status, Tokens, WindowInfo

FORMAT = 1
_LONGEST_STORED = 2000  # Characters of a control's name or value. More is a document, and no field's value.
Way = Literal["agent", "mcp", "call", "library", "replay"]


@dataclass(frozen=True, kw_only=True)
class _Timed:
    time: float = field(default_factory=_time.time)
    """Seconds since the Unix epoch."""


@dataclass(frozen=True, kw_only=True)
class Start(_Timed):
    """The first line."""

    type: Literal["start"] = "start"
    format: int = FORMAT
    way: Way
    task: str = ""
    version: str = ""
    platform: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    """Those that differ from the defaults; secrets by name only, and no key."""
    clipboard_version: int | None = None
    """Tells later whether the clipboard is still as it was before the run."""


@dataclass(frozen=True, kw_only=True)
class _Call(_Timed):
    number: int
    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)
    """As validated, without defaults; as they came if they were refused as bad."""
    before: Shot | None = None
    """The screenshot that the call was decided on."""
    points: tuple[Point, ...] = ()
    """Where the pointer was sent: one point, or a drag's two."""
    sensitive: str | None = None
    """What made the action sensitive, if anything did."""
    field_area: Rect | None = None
    """The field that gets all of the call's text, if the system tells its bounds."""


@dataclass(frozen=True, kw_only=True)
class Intent(_Call):
    """An action that is about to be sent. If no step has its number, its outcome is unknown."""

    type: Literal["intent"] = "intent"


@dataclass(frozen=True, kw_only=True)
class ListedControl:
    """What finds a control of `list_controls` again."""

    ref: str
    id: str
    role: Role
    name: str
    area: Rect | None


@dataclass(frozen=True, kw_only=True)
class StoredControl:
    """What a recipe needs to know of a control that an action touched."""

    role: Role
    name: str = ""
    value: str | None = None
    states: tuple[State, ...] = ()
    area: Rect | None = None
    id: str = ""
    password: bool = False
    address_bar: bool = False

    @classmethod
    def of(cls, control: Control) -> Self:
        return cls(
            role=control.role,
            name=control.name if len(control.name) <= _LONGEST_STORED else "",
            value=control.value if len(control.value or "") <= _LONGEST_STORED else None,
            states=tuple(sorted(control.states)),
            area=control.area,
            id=control.id,
            password=control.password,
            address_bar=control.address_bar,
        )

    def control(self) -> Control:
        return replace(Control(**vars(self)), states=frozenset(self.states))


@dataclass(frozen=True, kw_only=True)
class Step(_Call):
    """A tool call and what came of it. `effect` is None if it sent no input."""

    type: Literal["step"] = "step"
    effect: Effect | None = None
    refused: Rule | None = None
    error: str | None = None
    text: str | None = None
    data: dict[str, Any] = field(default_factory=dict)
    message: str = ""
    advice: tuple[str, ...] = ()
    """The sentences of `message` that tell a model what to do next. A report leaves them out."""
    target: str = ""
    """The name of the control or the text that was acted on, where it is known."""
    controls: dict[str, StoredControl] = field(default_factory=dict)
    """As far as the system told: the `target` before the action, the `target_after` it, and the one `focused_after`."""
    window: WindowInfo = field(default_factory=WindowInfo)
    after: Shot | None = None
    changes: tuple[Rect, ...] = ()
    glimpses: tuple[Shot, ...] = ()
    """Frames of things that showed briefly and went away."""
    listed: tuple[ListedControl, ...] = ()
    pasted_version: int | None = None
    """The clipboard's version after this step put its own text there."""
    automatic: bool = False
    """Whether this is a look that the run took by itself, before anyone asked for one."""
    seconds: float = 0.0

    @property
    def ok(self) -> bool:
        return self.refused is None and self.error is None

    @property
    def status(self) -> str:
        """What came of the call, in a word or two."""
        return f"refused ({self.refused})" if self.refused else "error" if self.error else self.effect or "ok"


@dataclass(frozen=True, kw_only=True)
class ModelCall(_Timed):
    """One answer from a model. The step that it asked for, if any, follows it."""

    type: Literal["model-call"] = "model-call"
    purpose: Literal["act", "judge"] = "act"
    model: str = ""
    text: str = ""
    """What the model wrote beside its call, or the judge's reason."""
    problem: str | None = None
    """Why nothing could be run, or why the judge rejected the claim."""
    skipped_calls: int = 0
    tokens: Tokens = field(default_factory=Tokens)
    seconds: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Note(_Timed):
    """Something that a reader of the run should know: `resumed`, `paused`, `deviation`, `retry`, `warning`.

    `secret` holds the name of one that was declared after the start. A replay also notes `commit` before the input
    that saves, then `committed` or `rejected`; `read` for a value; and `repair`. `recipes/verdict.py` reads those.
    """

    type: Literal["note"] = "note"
    kind: str
    text: str
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class End(_Timed):
    """The verdict. A resumed run has several; the last one holds unless more follows it."""

    type: Literal["end"] = "end"
    status: Status
    summary: str
    suggestion: str | None = None
    verified_by: tuple[str, ...] = ()
    result: Any = None
    """The task's answer as a JSON value, or None. A table is a list of rows, headers first."""


Entry = Start | Intent | Step | ModelCall | Note | End
