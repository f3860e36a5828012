"""The values that packages pass to each other. Those that a journal stores are part of its format."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect, Viewport

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Effect = Literal["confirmed", "changed", "unchanged", "mismatch"]
Status = Literal["done", "blocked", "out-of-budget", "failed", "stopped"]
Rule = Literal[
    "bad-arguments",
    "observe-first",
    "stale-screen",
    "host-focus",
    "repeat",
    "gui-only",
    "sensitive",
    "desktop-unavailable",
    "unproven",
    "no-answer",
]
Button = Literal["primary", "secondary", "middle"]
Source = Literal["system", "ocr"]
"""What an answer came from: the application's own controls, or its pixels."""
Direction = Literal["up", "down", "left", "right"]
WindowKind = Literal["normal", "dialog", "popup", "tooltip", "launcher", "run-dialog", "taskbar", "desktop"]


@dataclass(frozen=True, kw_only=True)
class Window:
    """A top-level window."""

    id: int
    group: int
    """Equal for windows that count as one: Start and Search, or a window and its menus. A dialog has its own."""
    title: str
    app: str
    """The process name in lower case without `.exe`; empty if it can't be read."""
    window_class: str = ""
    kind: WindowKind = "normal"
    area: Rect
    host: bool = False
    """Whether this is a window that we were started from."""


@dataclass(frozen=True)
class Target:
    """Where a pointer action goes, however the caller named the place."""

    point: Point
    window: Window | None
    found_as: str | None = None
    """The text by which it was found just now; None for a place that was taken from a screenshot."""
    source: Source | None = None
    """What found that text."""
    control: Control | None = None
    """The one that a hit test has just found there."""


@dataclass(frozen=True)
class Obstacle:
    """Why input can't reach the desktop or a window."""

    kind: Literal["locked", "disconnected", "secure-desktop", "private-desktop", "blank", "elevated", "hung", "held"]
    detail: str = ""


@dataclass(frozen=True, eq=False)
class Frame:
    """One capture of `area`: a height by width array of 0x??RRGGBB. The top byte means nothing."""

    pixels: NDArray[np.uint32]
    area: Rect
    scale: float | None = None
    """The monitor's scaling, 1.5 for 150%; None where the system doesn't tell."""
    masked: tuple[Rect, ...] = ()
    """Where the panel was painted over."""


@dataclass(frozen=True)
class Repaint:
    """What was drawn on the screen since an earlier one of these. Drawing need not change any pixel."""

    mark: int
    area: Rect | None
    """The box around all of it; None if nothing was drawn."""


@dataclass(frozen=True)
class TextBox:
    text: str
    area: Rect
    confidence: float = 1.0


@dataclass(frozen=True, kw_only=True, eq=False)
class Observation:
    """The desktop at one moment."""

    frame: Frame
    """The monitor that holds the active window."""
    window: Window | None
    """The window that has the keyboard."""
    windows: tuple[Window, ...]
    """Visible windows, topmost first."""
    pointer: Point
    host_areas: tuple[Rect, ...] = ()
    """The visible parts of the host's windows, and the panel's mask."""
    moving: tuple[Rect, ...] = ()
    """Areas that were seen to change by themselves: a video, a clock."""
    time: float = 0.0

    @property
    def title(self) -> str:
        """The active window's title. The host's shows our own command line, so it counts as none."""
        return self.window.title if self.window and not self.window.host else ""


@dataclass(frozen=True, kw_only=True)
class Shot:
    """A stored screenshot. Paths are relative to the run folder."""

    id: str | None
    """None for a zoom or a glimpse: no action can be decided on those."""
    path: str
    image: str
    viewport: Viewport
    settled: bool = True
    window: Window | None = None
    ignored: tuple[Rect, ...] = ()
    """Areas that say nothing about change: the host, moving pixels, blanked secrets."""
    moving: tuple[Rect, ...] = ()
    """The moving pixels alone, for a later process that has not watched them."""


@dataclass(frozen=True)
class Refusal:
    rule: Rule
    message: str
    """Why, and what to do instead."""


@dataclass(frozen=True)
class WindowInfo:
    title: str = ""
    app: str = ""

    @classmethod
    def of(cls, window: Window | None) -> WindowInfo:
        return cls(window.title, window.app) if window else cls()


@dataclass(frozen=True)
class Screenshot:
    """A screenshot as a caller gets it: `path` is the full-size PNG; `image` is what a model is shown."""

    id: str | None
    path: str
    image: str
    width: int
    height: int
    settled: bool


@dataclass(frozen=True, kw_only=True)
class Result:
    """What one tool call did. `ok` means that the input was fully sent, whatever its effect."""

    ok: bool = True
    tool: str
    effect: Effect | None = None
    refused: Rule | None = None
    error: str | None = None
    text: str | None = None
    data: dict[str, Any] = field(default_factory=dict)
    message: str = ""
    window: WindowInfo = WindowInfo()
    screenshot: Screenshot | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    output: int = 0
    cached: int = 0
    """The part of `input` that the provider read from its cache."""

    def __add__(self, other: Tokens) -> Tokens:
        return Tokens(self.input + other.input, self.output + other.output, self.cached + other.cached)


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How a run ended."""

    status: Status
    summary: str
    suggestion: str | None = None
    verified_by: list[str] = field(default_factory=list)
    rounds: int = 0
    model_calls: int = 0
    tokens: Tokens = Tokens()
    run_dir: str
    result: Any = None
    """The task's answer as a JSON value. A table is a list of rows, headers first."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
