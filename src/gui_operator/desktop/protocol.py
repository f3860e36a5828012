"""What a backend offers. Backends report facts and send input; they know nothing of rules or models.

Every method may be called from any thread, and capture and the window queries also while another thread is inside
one. A query to another process has a deadline. A failure is a `DesktopError` that names the call and the reason.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from gui_operator.controls import Control, Listing, Table
from gui_operator.desktop.input_events import InputEvent
from gui_operator.geometry import Point, Rect
from gui_operator.records import Button, Direction, Frame, Obstacle, Repaint, Window


class Screen(Protocol):
    def monitors(self) -> list[Rect]:
        """As they are now, the primary first."""

    def capture(self, area: Rect) -> Frame:
        """Pixels that the caller owns, without the pointer, and with their monitor's scale where it is known."""

    def repainted(self, mark: int | None) -> Repaint | None:
        """Since the answer with that mark; everything if there is none. None where the system doesn't tell."""


class Processes(Protocol):
    """Those of one application."""

    def seconds(self) -> float:
        """The processor time that they have used; 0 if the system doesn't tell."""

    def is_runnable(self) -> bool:
        """Whether a thread runs, or waits only for a processor or the disk. False if that can't be told."""


class Windows(Protocol):
    def foreground(self) -> Window | None:
        """The window that keys would reach. Quick enough to ask before every character."""

    def visible(self) -> list[Window]:
        """Top-level windows on screen, menus and tooltips included, topmost first."""

    def at(self, point: Point) -> Window | None:
        """The top-level window that a click there would reach."""

    def activate(self, window: Window) -> bool:
        """Give it the keyboard with no click or key that an application sees. True once it has it."""

    def is_busy(self, window: Window) -> bool:
        """Whether it takes over `timings.BUSY` to get to its next message. False if that can't be told."""

    def processes(self, window: Window) -> Processes | None:
        """The window's process and those that it has started."""

    def obstacle(self, window: Window | None) -> Obstacle | None:
        """Why input can't reach the desktop, or else that window. A `DesktopError` if the check can't run."""


class Controls(Protocol):
    """What applications tell about their controls. Nothing is ever invoked or set, and no password is read.

    None means that the system doesn't tell, as for the host, which is never asked. A late answer raises `NotKnown`.
    """

    def focused_control(self) -> Control | None:
        """The one that keys would reach: a field, an open menu's highlighted item, a sheet's current cell."""

    def control_at(self, point: Point) -> Control | None:
        """The whole control that a click there would reach, also through its text, icon or label."""

    def listing(self) -> Listing | None:
        """Those that show in the active window and its popups, without table cells. Long values are cut."""

    def current(self, control: Control) -> Control | None:
        """The same control as it is now; None if it no longer shows."""

    def default_button(self) -> Control | None:
        """What Enter would activate from the focused control: a dialog's default button, or a form's."""

    def table_at(self, point: Point) -> Table | None: ...

    def last_event(self) -> float | None:
        """The `time.monotonic` of an application's latest focus or change event."""

    def problem(self) -> str | None:
        """Why this desktop has no accessibility tree, and how to turn it on."""

    def without_tree(self) -> "Controls":
        """What is left when the user turns the tree off."""


class Input(Protocol):
    def pointer(self) -> Point: ...

    def move(self, point: Point) -> None: ...

    def button(self, button: Button, *, down: bool) -> None: ...

    def double_click_seconds(self) -> float:
        """The longest gap between two clicks that still makes a double click."""

    def wheel(self, direction: Direction) -> None:
        """One notch."""

    def key(self, name: str, *, down: bool) -> None:
        """One of `keys.KEYS`, under any layout. A character that needs Shift gets it."""

    def typing(self) -> AbstractContextManager[Callable[[str], None]]:
        """Gives a function that enters one character exactly. Layout, IME and Caps Lock are left as found."""

    def mistypes(self, text: str) -> bool:
        """Whether some applications are known to garble this text when it is typed."""


class SavedClipboard(Protocol):
    """Every format of a clipboard, in memory. A guard acts only if our process ends before it is dismissed."""

    def restore(self) -> None: ...

    def guard_write(self, version: int) -> None:
        """A write is about to replace `version`: have the guard restore the content over it."""

    def guard_version(self, version: int) -> None:
        """Have the guard restore the content, but only if the clipboard is still at `version`."""

    def dismiss_guard(self) -> None: ...


class Clipboard(Protocol):
    def text(self) -> str | None:
        """None if it holds no text. Line ends are as the owner wrote them."""

    def set_text(self, text: str) -> None:
        """Kept out of clipboard history, and still there after our process ends."""

    def version(self) -> int:
        """Differs after anyone writes, even the same content. Comparable between processes."""

    def save(self) -> SavedClipboard: ...


class Person(Protocol):
    """Input that we did not send."""

    def listen(self, on_stop: Callable[[], None], on_input: Callable[[InputEvent], None] | None = None) -> None:
        """Start noticing input, and call `on_stop` from another thread on `keys.STOP_CHORD`.

        `on_input` gets each of their events in order, on that thread, and must return at once. No event is held up.
        """

    def last_input(self) -> float | None:
        """The `time.monotonic` of their latest move, click or key since `listen`."""

    def last_press(self) -> float | None:
        """The same for a press of a key or button, or a turn of the wheel."""

    def stop_listening(self) -> None: ...


class Desktop(Protocol):
    @property
    def name(self) -> str:
        """The same in every process that reaches this desktop, and different for any other desktop."""

    @property
    def description(self) -> str:
        """A sentence or two that tell a model what kind of desktop this is and how applications are started."""

    @property
    def screen(self) -> Screen: ...

    @property
    def windows(self) -> Windows: ...

    @property
    def controls(self) -> Controls: ...

    @property
    def input(self) -> Input: ...

    @property
    def clipboard(self) -> Clipboard: ...

    @property
    def person(self) -> Person: ...

    def diagnostics(self) -> dict[str, str]:
        """Facts for a bug report, such as the DPI mode in force, elevation, layout and IME."""

    def close(self) -> None: ...
