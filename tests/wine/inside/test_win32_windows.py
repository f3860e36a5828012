import json
import re
import subprocess
import sys
import time
from dataclasses import replace

import pytest
import win32con
import win32gui

from gui_operator import timings
from gui_operator.desktop.win32 import describing, windows
from gui_operator.errors import NotKnown
from gui_operator.geometry import Point, Rect
from gui_operator.perception.workload import Workload
from tests.support.gestures import chord, click, type_text
from tests.support.waiting import eventually
from tests.wine.inside.actors import FREEZE, window

REPORT_HOSTS = (
    "from gui_operator.desktop.win32.desktop import Win32Desktop;"
    "print([w.window_class for w in Win32Desktop().windows.visible() if w.host], file=open('hosts', 'w'), flush=True)"
)


def area_of(handle):
    return Rect.from_edges(*win32gui.GetWindowRect(handle))


def enter(desktop, handle, text):
    click(desktop, area_of(handle).centre)
    eventually(lambda: (control := desktop.controls.focused_control()) and control.area == area_of(handle))
    type_text(desktop, text)


@pytest.mark.parametrize("field", ["edit", "rich"])
def test_a_standard_field_is_read_back_exactly(desktop, form, field):
    enter(desktop, getattr(form, field), "a#b 记事本 😀\nnext")
    eventually(lambda: desktop.controls.focused_control().value == "a#b 记事本 😀\r\nnext")
    assert desktop.controls.focused_control().role == "textbox"


def test_our_own_work_is_not_taken_for_the_applications(desktop, form):
    workload, shown = Workload(desktop.windows), desktop.windows.at(area_of(form.edit).centre)
    workload.note(replace(shown, host=False), 0)
    started = time.process_time()
    while time.process_time() - started < 0.5:
        sum(range(1000))
    assert workload.note(replace(shown, host=False), 1) != "working"


def test_a_password_is_never_read(desktop, form):
    enter(desktop, form.password, "hunter2")
    eventually(lambda: win32gui.SendMessage(form.password, win32con.EM_GETSEL) >> 16 == 7)
    for control in (desktop.controls.focused_control(), desktop.controls.control_at(area_of(form.password).centre)):
        assert (control.role, control.password, control.value) == ("textbox", True, None)


def test_a_button_has_the_label_that_shows_and_a_group_box_is_no_button(desktop, form):
    button = desktop.controls.control_at(area_of(form.button).centre)
    assert (button.role, button.name, button.area) == ("button", "Delete & close", area_of(form.button))
    group = desktop.controls.control_at(area_of(form.group).centre)
    assert group is None or group.role != "button"


def test_an_open_menu_hides_the_field_behind_it(desktop, form):
    enter(desktop, form.edit, "x")
    click(desktop, area_of(form.edit).centre, "secondary")
    menu = eventually(lambda: [w for w in desktop.windows.visible() if w.window_class == "#32768"])[0]
    control = desktop.controls.focused_control()
    chord(desktop, "esc")
    assert (menu.kind, menu.group) == ("popup", form.window)
    assert control is None or control.role == "menuitem"


def test_shift_home_selects_in_a_standard_field_with_num_lock_on(desktop, form):
    enter(desktop, form.edit, "old line")
    for lap in range(2):  # once in each state, which also leaves it as it was
        chord(desktop, "numlock")
        chord(desktop, "shift", "home")
        type_text(desktop, f"new {lap}")
        eventually(lambda lap=lap: desktop.controls.focused_control().value == f"new {lap}")


def test_a_frozen_window_is_an_obstacle_and_no_query_waits_for_it(desktop, form, monkeypatch):
    enter(desktop, form.edit, "x")
    monkeypatch.setattr(timings, "CONTROL_QUERY", 1.0)
    monkeypatch.setattr(timings, "CONTROL_LISTING", 1.0)
    frozen = desktop.windows.foreground()
    eventually(lambda: desktop.windows.obstacle(frozen) is None)
    win32gui.PostMessage(form.window, FREEZE, 0, 0)  # for longer than any test may take
    eventually(lambda: (obstacle := desktop.windows.obstacle(frozen)) and obstacle.kind == "hung")
    assert desktop.windows.foreground().title.startswith("Form")
    assert desktop.screen.capture(frozen.area).area == frozen.area
    controls, point = desktop.controls, area_of(form.edit).centre
    for query in (controls.focused_control, lambda: controls.control_at(point), controls.listing):
        with pytest.raises(NotKnown):
            query()


def test_a_window_that_is_gone_is_no_obstacle_and_cannot_be_activated(desktop, form):
    gone = desktop.windows.foreground()
    win32gui.SendMessage(form.window, win32con.WM_CLOSE)
    assert desktop.windows.obstacle(gone) is None
    assert not desktop.windows.activate(gone)


def test_a_minimised_window_is_not_listed_and_activating_restores_it(desktop, form):
    shown = desktop.windows.foreground()
    win32gui.ShowWindow(form.window, win32con.SW_MINIMIZE)
    eventually(lambda: form.window not in [w.id for w in desktop.windows.visible()])
    eventually(lambda: desktop.windows.activate(shown))
    eventually(lambda: shown in desktop.windows.visible())


def test_a_click_through_overlay_covers_nothing(desktop, form, start):
    overlay = json.loads(start("overlay").greeting)
    assert win32gui.IsWindowVisible(overlay)
    assert overlay not in [w.id for w in desktop.windows.visible()]
    assert desktop.windows.at(area_of(form.edit).centre).id == form.window


def test_the_run_dialog_is_known_whatever_its_title(desktop, start):
    start("run_dialog")
    dialog = eventually(lambda: [w for w in desktop.windows.visible() if w.window_class == "#32770"])[0]
    assert (dialog.title, dialog.kind) == ("Notes", "run-dialog")


def test_the_taskbar_is_known(desktop):
    monitor = desktop.screen.monitors()[0]
    assert desktop.windows.at(Point(monitor.centre.x, monitor.bottom - 5)).kind == "taskbar"


def test_a_moment_without_a_foreground_window_is_waited_out(desktop, form, monkeypatch):
    answers = iter([0, 0])
    monkeypatch.setattr("gui_operator.desktop.win32.windows.handover_seconds", lambda _: 60)
    monkeypatch.setattr("gui_operator.desktop.win32.api.user32.GetForegroundWindow", lambda: next(answers, form.window))
    assert desktop.windows.foreground().id == form.window


def hosts_of_a_child(tmp_path, flags):
    with subprocess.Popen([sys.executable, "-c", REPORT_HOSTS], cwd=tmp_path, creationflags=flags) as child:
        eventually(lambda: win32gui.PumpWaitingMessages() or child.poll() is not None, seconds=120)
    return (tmp_path / "hosts").read_text()


def test_the_host_is_our_console_else_the_nearest_ancestor_with_a_window(form, tmp_path):
    ours = window("ChatClient")
    try:
        assert hosts_of_a_child(tmp_path, subprocess.CREATE_NO_WINDOW).strip() == "['ChatClient']"
        assert re.fullmatch(
            r"\['\w*(Console|CASCADIA)\w*'\]\n", hosts_of_a_child(tmp_path, subprocess.CREATE_NEW_CONSOLE)
        )
    finally:
        win32gui.DestroyWindow(ours)


def test_a_terminal_that_was_handed_our_console_is_the_host_though_it_did_not_start_us(form, monkeypatch):
    console, terminal = window("PseudoConsoleWindow"), window("CASCADIA_HOSTING_WINDOW_CLASS")
    monkeypatch.setattr(describing.kernel32, "GetConsoleWindow", lambda: console)
    monkeypatch.setattr(describing, "ancestors", lambda _: [])
    try:
        assert [each.id for each in windows.Win32Windows().visible() if each.host] == [terminal]
    finally:
        win32gui.DestroyWindow(console)
        win32gui.DestroyWindow(terminal)
        win32gui.UnregisterClass("PseudoConsoleWindow", None)
