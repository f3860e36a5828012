"""Top-level windows, and what keeps input from them."""

from gui_operator import timings
from gui_operator.desktop.processes import ProcessTree
from gui_operator.desktop.win32 import handles, session
from gui_operator.desktop.win32.api import user32
from gui_operator.desktop.win32.deadline import becomes_true
from gui_operator.desktop.win32.decisions.obstacles import session_obstacle, target_obstacle
from gui_operator.desktop.win32.decisions.windows import CORE_WINDOW_CLASS, handover_seconds, kind_of, takes_up_screen
from gui_operator.desktop.win32.describing import Describer, facts_of
from gui_operator.desktop.win32.dll import load
from gui_operator.desktop.win32.dpi import physical_pixels
from gui_operator.desktop.win32.events import mouse_event, send
from gui_operator.desktop.win32.screen import virtual_screen
from gui_operator.geometry import Point
from gui_operator.records import Obstacle, Window, WindowKind

# While one window hands the keyboard to another, none has it, or one of Explorer's that is never seen.
_STAGING_CLASS = "ForegroundStaging"
_ACTIVATION_SECONDS = 1.0
_SW_RESTORE = 9
_WM_NULL = 0
_GIVES_OUR_OWN_TIMES = hasattr(load("ntdll"), "wine_get_version")
"""Asked for the processor time of another process, Wine answers with the caller's."""


class Win32Windows:
    @physical_pixels()
    def __init__(self) -> None:
        self._describer = Describer()
        self._last_kind: WindowKind | None = "normal"

    @physical_pixels()
    def foreground(self) -> Window | None:
        """None while a cloaked window has the keyboard, since keys would go to it unseen."""
        becomes_true(_keyboard_is_handed_over, handover_seconds(self._last_kind))
        handle = user32.GetForegroundWindow()
        window = None if handles.is_cloaked(handle) else self.around(handle)
        self._last_kind = window.kind if window else None
        return window

    @physical_pixels()
    def visible(self) -> list[Window]:
        listed = handles.top_level()
        self._describer.find_host(listed)
        screen = virtual_screen()
        shown = {handle: facts_of(handle) for handle in _above(listed) + listed if not handles.is_unseen(handle)}
        return [
            self._describer.window(handle, facts)
            for handle, facts in shown.items()
            if takes_up_screen(facts) and facts.area.overlap(screen)
        ]

    @physical_pixels()
    def at(self, point: Point) -> Window | None:
        return self.around(handles.at(point))

    def activate(self, window: Window) -> bool:
        if user32.IsIconic(window.id):
            user32.ShowWindowAsync(window.id, _SW_RESTORE)
        elif handles.is_unseen(window.id):
            return False  # A closed Start menu still exists, and would take keys unseen.
        # Only the process that gave the last input may choose the foreground. An empty event counts, and unlike
        # the usual tap on Alt it opens no menu.
        send(mouse_event(0))
        user32.SetForegroundWindow(window.id)
        return becomes_true(lambda: (now := self.foreground()) and now.group == window.group, _ACTIVATION_SECONDS)

    def is_busy(self, window: Window) -> bool:
        try:
            handles.answer(window.id, _WM_NULL, seconds=timings.BUSY)
        except OSError as error:
            return isinstance(error, TimeoutError)
        return False

    def processes(self, window: Window) -> ProcessTree | None:
        """With that of its focused part, since a Store app's frame belongs to another process."""
        if _GIVES_OUR_OWN_TIMES:
            return None
        focus = handles.thread_state().hwndFocus
        inside = focus and user32.GetAncestor(focus, handles.GA_ROOT) == window.id
        own, focused = (handles.thread_and_process(each)[1] for each in (window.id, focus if inside else window.id))
        return ProcessTree(own, focused) if own else None

    def obstacle(self, window: Window | None) -> Obstacle | None:
        front = self.foreground()
        front_app = front.app if front and not handles.is_unseen(front.id) else ""
        if obstacle := session_obstacle(session.session_facts(front_app)):
            return obstacle
        target = session.target_facts(window) if window else None
        return target_obstacle(target) if target else None

    @physical_pixels()
    def around(self, handle: int) -> Window | None:
        """The top-level window that holds the window with this handle."""
        root = user32.GetAncestor(handle, handles.GA_ROOT) or handle  # The desktop window has no root.
        facts = facts_of(root) if root else None
        return self._describer.window(root, facts) if facts and facts.window_class else None


def _keyboard_is_handed_over() -> bool:
    handle = user32.GetForegroundWindow()
    return handles.class_name(handle) not in ("", _STAGING_CLASS) and not handles.is_cloaked(handle)


def _above(listed: list[int]) -> list[int]:
    """EnumWindows leaves out the shell's upper layers: Start, Search, and a flyout that has the keyboard."""
    front = user32.GetAncestor(user32.GetForegroundWindow(), handles.GA_ROOT)
    shell = [handle for handle in handles.of_class(CORE_WINDOW_CLASS) if not handles.is_unseen(handle)]
    launchers = [handle for handle in shell if kind_of(facts_of(handle)) == "launcher"]
    flyouts = [front] if front and kind_of(facts_of(front)) != "desktop" else []
    return [handle for handle in flyouts + launchers if handle not in listed]
