"""An in-memory desktop and clock, for logic that needs no real window and should not sleep.

It shows one window with a text field, a Next button that turns a page, and a Delete button.
"""

import uuid
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from gui_operator.clock import Clock
from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect
from gui_operator.perception import observer
from gui_operator.records import Frame, Window
from gui_operator.runtime.lifecycle import open_run
from gui_operator.settings.values import Settings

SCREEN = Rect(0, 0, 640, 400)
FIELD = Rect(20, 20, 400, 30)
NEXT = Rect(20, 340, 80, 30)
DELETE = Rect(200, 340, 80, 30)
PAGE = Rect(300, 100, 300, 200)
DEAD = Point(100, 200)
APP = Window(id=1, group=1, title="Notes", app="notes", area=SCREEN)
OTHER = Window(id=2, group=2, title="Chat", app="chat", area=Rect(440, 20, 180, 60))
HOST = replace(OTHER, id=3, group=3, title="Terminal", app="host", host=True)


class FakeClock(Clock):
    def __init__(self):
        self.time = 1000.0

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += max(seconds, 1e-6)


class FakeDesktop:
    description = "A test desktop."

    def __init__(self):
        self.name = uuid.uuid4().hex
        self.clock = FakeClock()
        self.screen = self.windows = self.controls = self.input = self.person = self
        self.clipboard = FakeClipboard()
        self.stack = [APP]
        self.field, self.page, self.deleted = "", 0, 0
        self.sent, self.down = [], set()
        self.blocked = None
        self.on_input = lambda event: None
        self.person_moved_at = self.person_pressed_at = self.press_stop_chord = self.person_does = None
        self._pointer = Point(630, 390)

    def monitors(self):
        return [SCREEN]

    def capture(self, area):
        pixels = np.full((SCREEN.height, SCREEN.width), 0xF0F0F0, np.uint32)
        _paint(pixels, FIELD._replace(width=min(FIELD.width, 12 * len(self.field))), 0x202020)
        _paint(pixels, PAGE, (0x804020 + self.page * 0x353B47) & 0xFFFFFF)
        for window in self.stack:
            if window.id != APP.id:
                _paint(pixels, window.area, 0x3060C0)
        return Frame(pixels, area)

    def foreground(self):
        return self.stack[0]

    def visible(self):
        return list(self.stack)

    def at(self, point):
        return next((window for window in self.stack if window.area.contains(point)), None)

    def activate(self, window):
        self.stack.sort(key=lambda each: each.id != window.id)
        return True

    def focused_control(self):
        return Control(role="textbox", value=self.field, area=FIELD)

    def control_at(self, point):
        for label, area in (("Next", NEXT), ("Delete", DELETE)):
            if area.contains(point):
                return Control(role="button", name=label, area=area)
        return Control(role="textbox", area=SCREEN)

    def listing(self):
        return None

    def current(self, control):
        return None

    def default_button(self):
        return None

    def last_event(self):
        return None

    def without_tree(self):
        return self

    def is_busy(self, window):
        return False

    def repainted(self, mark):
        return None

    def processes(self, window):
        return None

    def obstacle(self, window):
        return self.blocked

    def pointer(self):
        return self._pointer

    def move(self, point):
        self._pointer = point
        self._note("move", point)

    def button(self, button, *, down):
        if not down:
            self.page += NEXT.contains(self._pointer)
            self.deleted += DELETE.contains(self._pointer)
        self._press(button, down)

    def double_click_seconds(self):
        return 0.5

    def wheel(self, direction):
        self._note("wheel", direction)

    def key(self, name, *, down):
        if down and "ctrl" in self.down and name == "v":
            self.field += self.clipboard.text()
        if down and "ctrl" in self.down and name == "c":
            self.clipboard.set_text(self.field)
        self._press(name, down)

    def mistypes(self, text):
        return False

    @contextmanager
    def typing(self):
        def type_character(character):
            self.field += character
            self._note("char", character)

        yield type_character

    def listen(self, on_stop, on_input=None):
        self.press_stop_chord, self.person_does = on_stop, on_input

    def last_input(self):
        return self.person_moved_at

    def last_press(self):
        return self.person_pressed_at

    def stop_listening(self):
        self.press_stop_chord = self.person_does = None

    def diagnostics(self):
        return {}

    def close(self):
        """There is nothing to free."""

    @property
    def clicks(self):
        return self.sent.count(("down", "primary"))

    def _press(self, name, down):
        (self.down.add if down else self.down.discard)(name)
        self._note("down" if down else "up", name)

    def _note(self, *event):
        self.sent.append(event)
        self.on_input(event)


class FakeClipboard:
    def __init__(self):
        self._text, self._version = "the user's own", 1

    def text(self):
        return self._text

    def set_text(self, text):
        self._text, self._version = text, self._version + 1

    def version(self):
        return self._version

    def save(self):
        text = self._text
        unguarded = dict.fromkeys(("guard_write", "guard_version", "dismiss_guard"), lambda *_: None)
        return SimpleNamespace(restore=lambda: self.set_text(text), **unguarded)


class _NoWatch:
    """A real thread would sample the fake clock at random moments."""

    def __init__(self, sample, is_alert):
        pass

    def stop(self):
        pass


def _paint(pixels, area, colour):
    pixels[area.top : area.bottom, area.left : area.right] = colour


def at(area, **arguments):
    """A click's arguments. The fake screen is small enough to be shown unscaled."""
    point = area if isinstance(area, Point) else area.centre
    return {"x": point.x, "y": point.y, **arguments}


def act(run, tool, arguments, **options):
    """Perform a call as decided on the latest screenshot."""
    return run.perform(tool, {"screenshot_id": run.screenshot_id, **arguments}, **options)


@pytest.fixture
def fake(monkeypatch):
    monkeypatch.setattr(observer, "Watcher", _NoWatch)
    return FakeDesktop()


@pytest.fixture
def fake_run(fake):
    """`fake_run(**settings)` opens a run on the fake desktop, and takes its first screenshot."""
    with ExitStack() as runs:

        def start(**settings):
            run = runs.enter_context(open_run(Settings(**settings), way="library", desktop=fake, clock=fake.clock))
            run.look()
            return run

        yield start
