"""What Mousepad, LibreOffice and GIMP tell about their controls."""

import os
import signal
from contextlib import closing

import openpyxl
import pytest

from gui_operator import timings
from gui_operator.errors import NotKnown
from tests.desktop.controls import all_listed, becomes, listed
from tests.support.applications import Applications, active_window
from tests.support.gestures import chord, click, type_text
from tests.support.x11 import SCREEN

pytestmark = [pytest.mark.x11, pytest.mark.usefixtures("patient"), pytest.mark.timeout(600)]


@pytest.fixture
def editor(applications):
    path = applications.sandbox.home / "note.txt"
    path.write_text("héllo 😀", "utf-8")
    with applications.mousepad(path) as window:
        becomes(applications.desktop.controls.focused_control, role="textbox", value="héllo 😀")
        yield window


def in_new_connection(applications, ask, **wanted):
    """One that has seen no event."""
    with closing(applications.sandbox.connect()) as later:
        return becomes(lambda: ask(later.controls), **wanted)


def focus(controls):
    return controls.focused_control()


def test_mousepad_tells_its_text_its_menus_and_its_dialogs(applications, editor):
    desktop, controls = applications.desktop, applications.desktop.controls
    chord(desktop, "ctrl", "a")
    becomes(controls.focused_control, selection=(0, 7), states={"editable", "multiline"})
    becomes(lambda: controls.control_at(editor.area.centre), role="textbox")
    click(desktop, listed(desktop, role="menuitem", name="File").area.centre)
    item = listed(desktop, role="menuitem", name="Save As...", access_key="a")
    in_new_connection(applications, lambda later: later.control_at(item.area.centre), id=item.id)
    chord(desktop, "down")
    in_new_connection(applications, focus, role="menuitem", name="New")
    click(desktop, item.area.centre)
    active_window(desktop, "Save As")
    becomes(controls.focused_control, role="textbox", value="note.txt", name="Name:")
    becomes(controls.default_button, role="button", name="Save")
    row = listed(desktop, role="option", name="Documents")
    becomes(lambda: controls.control_at(row.area.centre), role="option", name="Documents")
    table = controls.table_at(row.area.centre)
    assert [cells[0] for cells in table.rows[:3]] == ["Name", "Documents", "Downloads"]
    assert controls.current(item) is None


def test_a_context_menu_is_listed_first(applications, editor):
    desktop = applications.desktop
    click(desktop, editor.area.centre, "secondary")
    item = listed(desktop, role="menuitem", name="Select All")
    assert all_listed(desktop)[0].name == "Undo"
    in_new_connection(applications, lambda later: later.control_at(item.area.centre), name="Select All")


def test_a_frozen_application_costs_one_deadline_and_answers_again_afterwards(applications, editor, monkeypatch):
    desktop, pid = applications.desktop, applications.desktop.windows.pid(editor)
    os.kill(pid, signal.SIGSTOP)
    monkeypatch.setattr(timings, "CONTROL_QUERY", 0.3)
    monkeypatch.setattr("gui_operator.desktop.unresponsive._RETRY_DEADLINES", 1000)
    with pytest.raises(NotKnown, match="did not answer within"):
        desktop.controls.focused_control()
    with pytest.raises(NotKnown, match="earlier question"):
        desktop.controls.listing()
    monkeypatch.setattr(timings, "CONTROL_QUERY", 60.0)
    os.kill(pid, signal.SIGCONT)
    becomes(desktop.controls.focused_control, value="héllo 😀")


def test_calc_tells_its_current_cell_and_is_unharmed_by_a_full_sheet(applications):
    desktop, controls = applications.desktop, applications.desktop.controls
    book, path = openpyxl.Workbook(), applications.sandbox.home / "full.xlsx"
    book.active.append([12, '=IF(A1=12,SUM(A1:A2),"a;b")'])
    for row in range(2, 200):
        book.active.append([row * 100 + column for column in range(30)])
    book.save(path)
    with applications.office(path):
        becomes(controls.focused_control, role="cell", name="A1", value="12", formula=None)
        chord(desktop, "right")
        cell = becomes(controls.focused_control, name="B1", value="212", formula='=IF(A1=12,SUM(A1:A2),"a;b")')
        assert becomes(lambda: controls.control_at(cell.area.centre), name="B1") == cell
        assert in_new_connection(applications, focus, name="B1") == cell == controls.current(cell)
        below = cell.area.centre._replace(y=cell.area.bottom + 3)
        becomes(lambda: controls.control_at(below), role="cell", name="B2", value="201")
        table = controls.table_at(below)
        assert (table.rows[0][:3], table.rows[2][:3], table.more) == (("12", "212", ""), ("300", "301", "302"), True)
        assert "cell" not in [each.role for each in all_listed(desktop)]
        click(desktop, below)
        becomes(controls.focused_control, name="B2")
        type_text(desktop, "=A1+1")
        becomes(controls.focused_control, role="textbox", name="B2", value="=A1+1", selection=(5, 5))
        in_new_connection(applications, focus, role="textbox", name="B2", value="=A1+1")
        chord(desktop, "enter")
        becomes(controls.focused_control, role="cell", name="B3")
        becomes(lambda: controls.control_at(below), value="13", formula="=A1+1")
        click(desktop, listed(desktop, role="textbox", value="B3").area.centre)
        in_new_connection(applications, focus, role="textbox", value="B3")
        becomes(controls.focused_control, role="textbox", value="B3")


def test_writer_tells_the_focused_paragraph_and_its_toolbars_state(applications):
    desktop, controls = applications.desktop, applications.desktop.controls
    path = applications.sandbox.home / "letter.txt"
    path.write_text("First\nSecond\n")
    with applications.office(path, "--writer"):
        becomes(controls.focused_control, role="textbox", value="First", selection=(0, 0), states={"editable"})
        chord(desktop, "down")
        becomes(controls.focused_control, value="Second")  # Writer queues a shortcut, and typed text may pass it.
        type_text(desktop, "😀x")
        becomes(controls.focused_control, value="😀xSecond", selection=(2, 2))
        bold = listed(desktop, role="button", name="Bold")
        assert "checked" not in bold.states
        assert controls.control_at(bold.area.centre).id == bold.id
        click(desktop, bold.area.centre)
        becomes(lambda: controls.current(bold), states={"checked"})


def test_gimp_tells_its_menus_and_a_dialogs_fields(applications):
    desktop, controls = applications.desktop, applications.desktop.controls
    settings = applications.sandbox.home / "gimprc"
    settings.write_text('(plug-in-path "")')  # A first start would run every plug-in.
    command = ["gimp", "--no-splash", "--no-data", "--no-fonts", f"--gimprc={settings}"]
    with applications.running(command, "GNU Image Manipulation"):
        click(desktop, listed(desktop, role="menuitem", name="File").area.centre)
        click(desktop, listed(desktop, role="menuitem", name="New...").area.centre)
        active_window(desktop, "Create a New Image")
        width = listed(desktop, role="spinbutton", name="Width:")
        click(desktop, width.area.centre)
        chord(desktop, "ctrl", "a")
        type_text(desktop, "321")
        becomes(controls.focused_control, id=width.id, value="321")


def test_a_display_without_a_bus_says_so_and_ignores_our_session_bus(applications, display, monkeypatch):
    from gui_operator.desktop.x11.desktop import X11Desktop

    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", applications.sandbox.environment["DBUS_SESSION_BUS_ADDRESS"])
    with closing(X11Desktop()) as joined:
        assert "at-spi2-core" in joined.controls.problem()
        assert joined.controls.focused_control() is None


def test_the_sandboxs_session_bus_can_start_no_service(applications):
    ask = "dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListActivatableNames > names"
    applications.sandbox.launch(["sh", "-c", ask]).wait()
    assert (applications.sandbox.home / "names").read_text().split('"')[1::2] == ["org.freedesktop.DBus"]


def test_a_sandbox_without_accessibility_has_no_tree():
    from gui_operator.desktop.sandbox.sandbox import Sandbox

    with Sandbox(SCREEN, accessibility=False) as sandbox, closing(sandbox.connect()) as desktop:
        with Applications(sandbox, desktop).mousepad(sandbox.home / "new.txt"):
            assert [desktop.controls.focused_control(), desktop.controls.listing()] == [None, None]
        assert "no accessibility bus" in desktop.controls.problem()
