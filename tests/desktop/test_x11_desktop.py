"""Connecting, windows, monitors and the host on X11."""

import os
import struct
import subprocess
import sys
from contextlib import closing

import pytest

from gui_operator.errors import DesktopError, UsageError
from gui_operator.geometry import Point, Rect, Size
from tests.support.gestures import active_title
from tests.support.waiting import eventually
from tests.support.x11 import SCREEN, raw_display

pytestmark = pytest.mark.x11
backend = pytest.importorskip("gui_operator.desktop.x11.desktop")
HOSTS = (
    "from gui_operator.desktop.x11.desktop import X11Desktop\n"
    "print([window.title for window in X11Desktop().windows.visible() if window.host])"
)


def show(raw, title, *, kind="NORMAL", window_class="Test", **attributes):
    """A window of the test's own process."""
    window = raw.screen().root.create_window(900, 500, 200, 100, 0, 0, **attributes)
    window.set_wm_name(title)
    window.set_wm_class(window_class, window_class)
    window.change_property(raw.get_atom("_NET_WM_WINDOW_TYPE"), 4, 32, [raw.get_atom(f"_NET_WM_WINDOW_TYPE_{kind}")])
    window.map()
    eventually(lambda: window.get_attributes().map_state == 2)
    return window


def add_monitor(raw, name, area, *, primary=False):
    """python-xlib's own SetMonitor request can't be packed."""
    from Xlib.protocol import rq

    class SetMonitor(rq.Request):
        _request = rq.Struct(rq.Card8("opcode"), rq.Opcode(43), rq.RequestLength(), rq.Binary("body"))

    body = struct.pack("=II??HhhHHII", raw.screen().root.id, raw.get_atom(name), primary, False, 0, *area, 1, 1)
    SetMonitor(display=raw.display, opcode=raw.display.get_extension_major("RANDR"), body=body)


def hosts_seen_by_a_child(**variables):
    done = subprocess.run([sys.executable, "-c", HOSTS], env=os.environ | variables, capture_output=True, text=True)
    return done.stdout.strip() or done.stderr


@pytest.mark.parametrize(
    ("variables", "cause"),
    [({}, "DISPLAY is not set"), ({"WAYLAND_DISPLAY": "wayland-0"}, "Wayland"), ({"DISPLAY": "nonsense"}, "nonsense")],
)
def test_without_an_x11_desktop_the_error_gives_cause_and_fix(monkeypatch, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UsageError, match=f"{cause}.*--sandbox"):
        backend.X11Desktop()


def test_xwayland_is_refused(display):
    with raw_display() as raw:
        add_monitor(raw, "XWAYLAND0", Rect(0, 0, *SCREEN))
    with pytest.raises(UsageError, match=r"Wayland.*--sandbox"):
        backend.X11Desktop()


def test_a_private_display_admits_no_one_without_its_cookie(display, tmp_path, capsys):
    (tmp_path / "empty").touch()
    with pytest.raises(UsageError, match="refuses"):
        backend.X11Desktop(display.environment["DISPLAY"], tmp_path / "empty")
    assert capsys.readouterr().out == ""


def test_two_desktops_in_one_process_stay_apart_and_leave_the_environment_alone(display, desktop):
    before = dict(os.environ)
    with type(display)(Size(640, 480)) as second, closing(second.connect()) as other:
        desktop.input.move(Point(11, 12))
        other.input.move(Point(21, 22))
        other.clipboard.set_text("only there")
        assert (desktop.input.pointer(), other.input.pointer()) == ((11, 12), (21, 22))
        assert (desktop.clipboard.text(), other.clipboard.text()) == (None, "only there")
        assert other.screen.capture(other.screen.monitors()[0]).pixels.shape == (480, 640)
        assert other.name != desktop.name
    assert dict(os.environ) == before


def test_a_server_that_has_gone_is_a_desktop_error(display, desktop, capfd):
    area = desktop.screen.monitors()[0]
    desktop.screen.capture(area)
    desktop.person.listen(print)
    display.close()
    for query in (desktop.windows.foreground, desktop.clipboard.text, lambda: desktop.screen.capture(area)):
        with pytest.raises(DesktopError, match="Could not"):
            query()
    with pytest.raises(DesktopError, match="Could not write the clipboard"):
        desktop.clipboard.set_text("x")
    desktop.close()
    assert capfd.readouterr() == ("", "")


def test_a_capture_outside_the_screen_is_a_desktop_error(desktop):
    with pytest.raises(DesktopError, match="capture"):
        desktop.screen.capture(Rect(SCREEN.width - 5, 0, 50, 50))


def test_monitors_are_read_anew_with_the_primary_first(desktop):
    assert desktop.screen.monitors() == [Rect(0, 0, *SCREEN)]
    left, right = Rect(0, 0, 640, 800), Rect(640, 100, 640, 480)
    with raw_display() as raw:
        add_monitor(raw, "left", left)
        add_monitor(raw, "right", right, primary=True)
    assert desktop.screen.monitors()[0] == right
    assert left in desktop.screen.monitors()


def test_with_no_window_the_desktop_has_the_keyboard(desktop):
    window = desktop.windows.foreground()
    assert (window.kind, window.title, window.area) == ("desktop", "", Rect(0, 0, *SCREEN))
    assert desktop.windows.at(Point(5, 5)) == window
    assert desktop.windows.visible() == []


def test_a_tooltip_shares_its_owners_group_and_a_dialog_has_its_own(desktop):
    with raw_display() as raw:
        owner = show(raw, "Owner")
        eventually(lambda: active_title(desktop) == "Owner")
        show(raw, "Tip", kind="TOOLTIP", override_redirect=True)
        assert (desktop.windows.visible()[0].kind, desktop.windows.visible()[0].group) == ("tooltip", owner.id)
        dialog = show(raw, "Question", kind="DIALOG")
        eventually(lambda: active_title(desktop) == "Question")
        assert (desktop.windows.foreground().kind, desktop.windows.foreground().group) == ("dialog", dialog.id)


def test_a_window_that_has_closed_cannot_be_activated(desktop, probe):
    window = desktop.windows.foreground()
    probe.close()
    eventually(lambda: not desktop.windows.visible())
    assert not desktop.windows.activate(window)
    assert desktop.windows.obstacle(window) is None


def test_a_screen_locker_is_an_obstacle(desktop):
    with raw_display() as raw:
        show(raw, "", window_class="i3lock", override_redirect=True)
        assert desktop.windows.obstacle(None).kind == "locked"


def test_the_host_is_the_nearest_ancestor_with_a_window(probe):
    with raw_display() as raw:
        show(raw, "Terminal")
        assert hosts_seen_by_a_child() == "['Terminal']"


def test_a_panel_that_started_us_is_no_host(probe):
    with raw_display() as raw:
        show(raw, "Panel", kind="DOCK")
        show(raw, "Panel settings")
        assert hosts_seen_by_a_child() == "[]"


def test_a_terminal_that_names_its_window_is_the_host_but_not_on_another_display(display, desktop, probe, monkeypatch):
    window_id = str(desktop.windows.foreground().id)
    assert hosts_seen_by_a_child(WINDOWID=window_id) == "['Probe']"
    monkeypatch.setenv("WINDOWID", window_id)
    with closing(display.connect()) as private:
        assert not private.windows.foreground().host


def test_a_capture_has_the_scale_that_the_desktop_states(desktop):
    area = desktop.screen.monitors()[0]
    assert desktop.screen.capture(area).scale is None
    with raw_display() as raw:
        resources = b"Xcursor.size:\t24\nXft.dpi:\t144\n"
        raw.screen().root.change_property(raw.get_atom("RESOURCE_MANAGER"), raw.get_atom("STRING"), 8, resources)
    assert desktop.screen.capture(area).scale == 1.5


def test_repaints_are_told_once_with_their_place(desktop):
    def still(mark):
        repaint = desktop.screen.repainted(mark)
        return repaint.mark if repaint.area is None else still(repaint.mark)

    with raw_display() as raw:
        window = show(raw, "", override_redirect=True)
        mark = first = still(None)
        for colour in (0xFF0000, 0x00FF00):
            window.fill_rectangle(window.create_gc(foreground=colour), 10, 20, 30, 40)
            raw.sync()
            repaint = desktop.screen.repainted(mark)
            assert repaint.area == Rect(910, 520, 30, 40)
            mark = still(repaint.mark)
        assert desktop.screen.repainted(first).area == Rect(0, 0, *SCREEN)


def test_among_200_windows_only_the_one_that_changed_is_asked_about_again(desktop):
    def requests_for_a_look():
        before = desktop._x.display.display.request_serial
        stack = desktop.windows.visible()
        assert desktop.windows.at(stack[0].area.centre) == stack[0]
        desktop.windows.foreground()
        return stack, desktop._x.display.display.request_serial - before

    with raw_display() as raw:
        windows = [show(raw, f"Window {number}", override_redirect=True) for number in range(200)]
        requests_for_a_look()
        windows[3].set_wm_name("Renamed")
        windows[3].configure(x=10, stack_mode=0)
        windows[4].unmap()
        windows[5].destroy()
        raw.sync()
        stack, requests = requests_for_a_look()
    assert (len(stack), stack[0].title, stack[0].area.left) == (198, "Renamed", 10)
    assert requests < 30
