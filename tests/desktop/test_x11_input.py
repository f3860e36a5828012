"""What only X11 has: layouts as keyboard maps, lent keys, button maps. tests/contract holds the rest."""

import signal
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from gui_operator.errors import DesktopError
from gui_operator.keys import KEYS
from tests.support.gestures import chord, click, type_text
from tests.support.needs import need
from tests.support.waiting import eventually
from tests.support.x11 import raw_display, xdotool

pytestmark = pytest.mark.x11
TEXT = "a#b+c@d zY^`{|}ß Жук 记事本"


def set_layout(*arguments):
    need("setxkbmap")
    subprocess.run(["setxkbmap", *arguments], check=True)


def keymap():
    with raw_display() as raw:
        return [list(row) for row in raw.get_keyboard_mapping(8, 248)]


@pytest.mark.parametrize("layout", ["de", "ru", "fr"])
def test_text_and_shortcuts_work_under_any_layout_and_leave_it_as_found(desktop, probe, layout):
    set_layout(layout)
    before = keymap()
    probe.focus("entry")
    type_text(desktop, TEXT)
    chord(desktop, "ctrl", "a")
    chord(desktop, "ctrl", "c")
    eventually(lambda: desktop.clipboard.text() == TEXT)
    assert keymap() == before
    assert desktop.diagnostics()["layout"] == layout


def test_a_second_layout_that_is_active_stays_active(desktop, probe):
    set_layout("us,ru", "-option", "grp:alt_shift_toggle")
    chord(desktop, "alt", "shift")
    type_text(desktop, TEXT)
    chord(desktop, "q")
    with raw_display() as raw:  # The physical Q, pressed and released; xdotool would switch the layout itself.
        raw.xtest_fake_input(2, 24)
        raw.xtest_fake_input(3, 24)
    eventually(lambda: probe.text().endswith("qй"))
    assert probe.text() == TEXT + "qй"


def test_every_key_name_presses_a_key_and_leaves_none_down(desktop):
    before = keymap()
    with raw_display() as raw:
        for name in sorted(KEYS):
            desktop.input.key(name, down=True)
            assert any(raw.query_keymap()), name
            desktop.input.key(name, down=False)
            assert not any(raw.query_keymap()), name
    assert keymap() == before


@pytest.mark.parametrize("num_lock", [False, True])
def test_the_keypad_gives_digits_whatever_num_lock_is(desktop, probe, num_lock):
    for key in ["numlock"] * num_lock + ["num1", "num0", "num7"]:
        chord(desktop, key)
    eventually(lambda: probe.text() == "107")


def test_a_frozen_window_ends_the_typing_with_an_error(desktop, probe, monkeypatch):
    monkeypatch.setattr("gui_operator.desktop.x11.ping.HUNG_SECONDS", 0.1)
    before = keymap()
    with probe.frozen(), pytest.raises(DesktopError, match="stopped responding"):
        type_text(desktop, "".join(map(chr, range(0x4E00, 0x4E00 + 60))))
    assert keymap() == before


def test_keys_lent_by_a_killed_process_are_taken_back(desktop, probe):
    before = keymap()
    program = (
        "import os; from gui_operator.desktop.x11.desktop import X11Desktop\n"
        "with X11Desktop().input.typing() as enter: [enter(chr(0x4E00 + n)) for n in range(30)]; os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert keymap() != before
    eventually(lambda: len(probe.text()) == 30)
    type_text(desktop, "好")
    eventually(lambda: probe.text()[30:] == "好")
    assert keymap() == before


def test_keys_can_be_released_after_ctrl_c_in_the_middle_of_a_request(desktop, probe):
    desktop.input.key("shift", down=True)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with raw_display() as raw:
        raw.grab_server()
        raw.sync()
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012 - the signal may come at either line
            threading.Timer(0.2, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT)).start()
            desktop.input.pointer()
    signal.signal(signal.SIGINT, before)
    desktop.input.key("shift", down=False)
    chord(desktop, "a")
    assert eventually(probe.text) == "a"


def test_a_left_handed_mouse_still_gives_the_primary_button(desktop, probe):
    click(desktop, probe.centre("dead"))
    with raw_display() as raw:
        raw.set_pointer_mapping([3, 2, 1, *raw.get_pointer_mapping()[3:]])
    click(desktop, probe.centre("dead"))
    click(desktop, probe.centre("dead"), "secondary")
    eventually(lambda: len(probe.events("press")) == 3)
    assert [event["button"] for event in probe.events("press")] == [1, 1, 3]


@pytest.fixture
def stops(desktop):
    stopped = threading.Event()
    desktop.person.listen(stopped.set)
    return stopped


def test_the_persons_move_is_input_and_their_click_is_a_press(desktop, stops):
    click(desktop, desktop.screen.monitors()[0].centre)
    xdotool("mousemove", 5, 5)
    moved = eventually(desktop.person.last_input)
    assert desktop.person.last_press() is None
    xdotool("click", 4)
    assert eventually(desktop.person.last_press) >= moved


def test_the_very_key_that_we_just_sent_is_noticed_from_the_person(desktop, probe, stops):
    type_text(desktop, "aaa")
    xdotool("key", "a")
    eventually(desktop.person.last_press)
    assert not stops.is_set()


def test_neither_a_key_that_we_hold_nor_our_own_chord_is_the_persons(desktop, probe, stops):
    desktop.input.key("a", down=True)
    eventually(lambda: len(probe.text()) > 2)
    desktop.input.key("a", down=False)
    chord(desktop, "ctrl", "alt", "shift", "q")
    xdotool("mousemove", 5, 5)
    eventually(desktop.person.last_input)
    assert (desktop.person.last_press(), stops.is_set()) == (None, False)


def test_a_part_of_the_stop_chord_does_not_stop(desktop, stops):
    xdotool("key", "ctrl+alt+q", "ctrl+shift+q", "alt+shift+q", "ctrl+alt+shift+w", "q", "mousemove", 5, 5)
    eventually(lambda: (desktop.person.last_input() or 0) > (desktop.person.last_press() or float("inf")))
    assert not stops.is_set()


def test_the_stop_chord_is_heard_while_we_type(desktop, probe, stops):
    def keep_typing():
        while not stops.is_set():
            type_text(desktop, "abc好")

    typist = threading.Thread(target=keep_typing, daemon=True)
    typist.start()
    eventually(probe.text)
    xdotool("key", "ctrl+alt+shift+q")
    eventually(stops.is_set)
    typist.join()


def test_the_stop_chord_is_heard_while_a_window_grabs_the_keyboard(desktop, stops):
    with raw_display() as raw:
        assert raw.screen().root.grab_keyboard(False, 1, 1, 0) == 0
        xdotool("key", "ctrl+alt+shift+q")
        eventually(stops.is_set)


def test_the_stop_chord_is_heard_under_a_layout_with_no_q(desktop):
    set_layout("ru")
    stopped = threading.Event()
    desktop.person.listen(stopped.set)
    xdotool("key", "37+64+50+24")
    eventually(stopped.is_set)


def test_closing_leaves_no_thread(display):
    before = set(threading.enumerate())
    with closing(display.connect()) as desktop:
        desktop.person.listen(print)
        desktop.person.listen(print)
    assert set(threading.enumerate()) <= before
