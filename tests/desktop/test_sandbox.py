"""The sandbox as a user meets it: Start, the browser, the editor."""

import pytest

from gui_operator.geometry import Point
from tests.support.gestures import active_title, chord, click, type_text
from tests.support.strings import STRINGS, is_typed
from tests.support.waiting import eventually

pytestmark = pytest.mark.x11
TYPED = " ".join(filter(is_typed, STRINGS))
MANY_CHARACTERS = "".join(map(chr, range(0x4E00, 0x4E00 + 40)))


def wait_for(desktop, **wanted):
    def found():
        window = desktop.windows.foreground()
        return window and all(getattr(window, name) == value for name, value in wanted.items()) and window

    return eventually(found, 90)


def start(desktop, name):
    chord(desktop, "win")
    wait_for(desktop, kind="launcher", title="Start")
    type_text(desktop, name)
    chord(desktop, "enter")


def copy_all(desktop):
    chord(desktop, "ctrl", "a")
    chord(desktop, "ctrl", "c")
    return eventually(desktop.clipboard.text)


def test_chrome_starts_from_start_maximised_and_takes_any_text(sandbox, sandbox_desktop):
    desktop, page = sandbox_desktop, sandbox.home / "page.html"
    page.write_text("<textarea autofocus onfocus='document.title = `ready`'></textarea>")
    start(desktop, "chrome")
    window = wait_for(desktop, title="about:blank - Chromium")
    (taskbar,) = (each for each in desktop.windows.visible() if each.kind == "taskbar")
    assert window.area.union(taskbar.area) == desktop.screen.monitors()[0]
    assert not window.host
    chord(desktop, "ctrl", "l")
    type_text(desktop, page.as_uri())
    chord(desktop, "enter")
    wait_for(desktop, title="ready - Chromium")
    chord(desktop, "capslock")
    type_text(desktop, TYPED)
    assert copy_all(desktop) == TYPED


def test_notepad_starts_from_start_takes_any_text_and_owns_its_menus(sandbox_desktop):
    desktop = sandbox_desktop
    start(desktop, "notepad")
    editor = wait_for(desktop, app="mousepad")
    chord(desktop, "capslock")
    type_text(desktop, TYPED)
    assert copy_all(desktop) == TYPED
    click(desktop, editor.area.centre, "secondary")
    menus = eventually(lambda: [each for each in desktop.windows.visible() if each.kind == "popup"])
    assert menus[0].group == editor.group


def test_a_window_that_takes_no_pings_gets_any_text(sandbox, sandbox_desktop):
    asked = sandbox.launch(["sh", "-c", "rofi -dmenu > answer"])
    wait_for(sandbox_desktop, kind="launcher")
    type_text(sandbox_desktop, MANY_CHARACTERS)
    chord(sandbox_desktop, "enter")
    asked.wait()
    assert (sandbox.home / "answer").read_text("utf-8") == MANY_CHARACTERS + "\n"


def test_start_runs_no_command(sandbox, sandbox_desktop):
    start(sandbox_desktop, "touch ran")
    chord(sandbox_desktop, "ctrl", "enter")
    chord(sandbox_desktop, "ctrl", "w")
    type_text(sandbox_desktop, "editor")
    chord(sandbox_desktop, "enter")
    wait_for(sandbox_desktop, app="mousepad")
    assert not (sandbox.home / "ran").exists()


def test_win_alone_toggles_start_and_win_d_shows_the_desktop(sandbox_desktop):
    desktop = sandbox_desktop
    start(desktop, "记事本")
    editor = wait_for(desktop, app="mousepad")
    chord(desktop, "win")
    wait_for(desktop, kind="launcher")
    chord(desktop, "win")
    wait_for(desktop, id=editor.id)
    chord(desktop, "win", "d")
    wait_for(desktop, kind="desktop")
    chord(desktop, "win", "d")
    wait_for(desktop, id=editor.id)
    chord(desktop, "alt", "f4")
    wait_for(desktop, kind="desktop")


def test_the_taskbar_opens_start_and_the_editor(sandbox_desktop):
    desktop = sandbox_desktop
    (taskbar,) = eventually(desktop.windows.visible)
    assert "Win key opens Start" in desktop.description
    click(desktop, Point(40, taskbar.area.centre.y))
    eventually(lambda: active_title(desktop) == "Start")
    chord(desktop, "esc")
    wait_for(desktop, kind="desktop")
    click(desktop, Point(163, taskbar.area.centre.y))
    wait_for(desktop, app="mousepad")
