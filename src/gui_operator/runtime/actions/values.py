"""What the stages of an action hand to each other."""

from collections.abc import Callable
from dataclasses import dataclass

from gui_operator.controls import Control
from gui_operator.geometry import Point
from gui_operator.perception.transients import Glimpse
from gui_operator.records import Observation, Shot
from gui_operator.rules.checks import Verdict
from gui_operator.rules.situation import Situation
from gui_operator.runtime.session.person import Ask
from gui_operator.runtime.verify.control_state import ClickReading
from gui_operator.runtime.verify.entry import EntryStart
from gui_operator.runtime.verify.expectation import Expectation
from gui_operator.runtime.verify.finding import Finding
from gui_operator.tools.base import Action


@dataclass(frozen=True)
class ActionOptions:
    """What an entry point brings beside the call's arguments."""

    ask: Ask | None = None
    points: tuple[Point | Control, ...] = ()
    """The exact places or the controls that a recipe's anchors gave, of which the call's positions are a rounding."""
    proof: Callable[[], bool] | None = None
    """Whether a field now has the state that a recipe wants of this action. Nothing else is then waited for."""
    may_show_nothing: bool = False
    """As when an empty field is selected. No late answer is then waited for."""


@dataclass(frozen=True)
class Scene:
    """The desktop just before an action, beside the screenshot that the action was decided on."""

    decided_on: Shot
    now: Observation
    person_pressed: bool = False
    host_interrupted: bool = False


@dataclass(frozen=True)
class Permit:
    """An action that the rules let through, and the desktop as they saw it."""

    situation: Situation
    verdict: Verdict
    now: Observation
    unchecked: tuple[str, ...] = ()
    """What could not be asked of the desktop, beside the verdict's own."""


@dataclass(frozen=True, kw_only=True)
class Baseline:
    """What the action's effect is measured against."""

    screen: Observation
    field: Control | None
    """The focused control, if the action uses the keyboard."""
    clipboard_version: int | None
    transients: tuple[Glimpse, ...]
    """What came and went before the action."""
    pointer_left: Point | None = None
    """Where the pointer was before it moved to a click."""
    lit: bool = False
    """Whether the pointer's arrival changed the look of what is under it."""
    click: ClickReading | None = None
    """The controls just before a click, with the pointer there."""
    expectation: Expectation | None = None
    awaited: bool = False
    """Whether some of the expectation has yet to come true."""

    @property
    def clicked(self) -> Control | None:
        return self.click.clicked if self.click else None

    @property
    def entry_start(self) -> EntryStart:
        return EntryStart(self.screen, self.field)


@dataclass(frozen=True)
class Delivery:
    """How much of an action's input went out."""

    permit: Permit
    baseline: Baseline
    progress: str = "No click or key was sent."
    notes: tuple[str, ...] = ()
    needs_press: bool = True
    """False if the pointer's arrival has done what the click was for."""
    pasted_version: int | None = None
    pasted_secret: bool = False
    last_part: EntryStart | None = None
    """The desktop before the latest part of a text that is sent in parts."""
    findings: tuple[Finding, ...] = ()
    """What reading back each of those parts came to."""
    cause: str | None = None
    """Why the rest was not sent: a rule held it back, or the desktop failed."""
    interruption: BaseException | None = None
    """What ends the whole run, such as the stop chord."""

    @property
    def error(self) -> str | None:
        return self.cause and f"{self.cause} {self.progress}"

    @property
    def clipboard_version(self) -> int | None:
        """As we left it, so that any other version is the application's copy."""
        return self.baseline.clipboard_version if self.pasted_version is None else self.pasted_version


@dataclass(frozen=True)
class PartSent:
    """From the mouse or keyboard: how much has arrived."""

    text: str


@dataclass(frozen=True)
class Notice:
    """From the keyboard: something that the result should say."""

    text: str


@dataclass(frozen=True)
class Pasting:
    """From the keyboard: our text is on the clipboard."""

    version: int
    secret: bool


@dataclass(frozen=True)
class NextPart:
    """From the keyboard: what it is about to send, after `earlier` parts that may have moved the focus."""

    part: Action
    earlier: tuple[Action, ...]


@dataclass(frozen=True)
class Entered:
    """From the keyboard: this part of the text has been sent, and should be read back."""

    text: str
    more: bool
    """Whether a key follows it."""


InputEvent = PartSent | Notice | Pasting | NextPart | Entered
