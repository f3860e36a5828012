"""The perception service: every question that a run asks about the desktop."""

from dataclasses import replace

from gui_operator.clock import Clock
from gui_operator.desktop.protocol import Desktop
from gui_operator.errors import DesktopError
from gui_operator.geometry import Point
from gui_operator.perception.activation import ActivationReader
from gui_operator.perception.content import ScreenContent
from gui_operator.perception.controls import ControlReader
from gui_operator.perception.observer import ScreenObserver
from gui_operator.perception.read_ahead import ReadAhead
from gui_operator.perception.tables import ShownTable, seen_table, told_table
from gui_operator.records import Observation, Obstacle, Target, Window
from gui_operator.rules.history import History
from gui_operator.secrets.masking import Secrets
from gui_operator.vision.change import is_black


class Perception:
    def __init__(self, desktop: Desktop, clock: Clock, secrets: Secrets, *, tree: bool) -> None:
        self._windows = desktop.windows
        self.clock = clock
        self._secrets = secrets
        controls = desktop.controls if tree else desktop.controls.without_tree()
        self.controls = ControlReader(controls, clock)
        self.screen = ScreenObserver(desktop, clock, controls.last_event)
        self.read_ahead = ReadAhead(self.screen.observe)

    def active_window(self) -> Window | None:
        return self._windows.foreground()

    def window_at(self, point: Point) -> Window | None:
        return self._windows.at(point)

    def content(self, seen: Observation, *, hit_tests: bool = True) -> ScreenContent:
        """The controls and the text of that screen, as far as the caller may be told."""
        return ScreenContent(seen, self.controls, self._secrets, self.clock, hit_tests=hit_tests)

    def table(self, seen: Observation, point: Point, window: Window | None) -> ShownTable:
        """The table at `point` of `window`, with secrets masked, also where one runs over several cells."""
        shown = told_table(self.controls, point)
        if not shown.rows:
            area = (window and window.area.overlap(seen.frame.area)) or seen.frame.area
            shown = seen_table(self.content(seen).text, point, area, late=shown.late)
        return replace(shown, rows=self._secrets.mask({"rows": shown.rows})["rows"])

    def activation(self, now: Observation, target: Target | None, history: History) -> ActivationReader:
        """What a click on `target` would activate, or a key if there is none."""
        return ActivationReader(self.controls, now, target, history)

    def obstacle(self, window: Window | None, seen: Observation) -> Obstacle | None:
        """What keeps input from the desktop, or else from that window."""
        return self._windows.obstacle(window) or _blank(seen)

    def desktop_obstacle(self) -> Obstacle | None:
        """What keeps the whole desktop from being seen or used, as far as that can be told."""
        return self.reported_obstacle() or _blank(self.screen.observe())

    def reported_obstacle(self) -> Obstacle | None:
        """The system's own word, which needs no capture."""
        try:
            return self._windows.obstacle(None)
        except DesktopError:
            return None  # The next action's own check says that it could not run.


def _blank(seen: Observation) -> Obstacle | None:
    """Windows gives black frames for a desktop that can't be seen. An empty X11 desktop just is black."""
    shows_nothing = is_black(seen.frame) and any(window.kind != "desktop" for window in seen.windows)
    return Obstacle("blank") if shows_nothing else None
