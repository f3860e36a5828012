import string
import time

import pytest

from gui_operator.geometry import Point
from tests.support.gestures import chord, click, type_text
from tests.support.waiting import eventually

TK_NAMES = {
    "enter": "Return",
    "esc": "Escape",
    "backspace": "BackSpace",
    "space": "space",
    "pageup": "Prior",
    "pagedown": "Next",
    **{name: name.capitalize() for name in ("tab", "delete", "home", "end", "left", "right", "up", "down", "f2", "f5")},
}


def test_the_pointer_lands_on_the_very_pixel_in_every_corner(desktop):
    for area in desktop.screen.monitors():
        for x in (area.left, area.centre.x + 1, area.right - 1):
            for y in (area.top, area.centre.y + 1, area.bottom - 1):
                desktop.input.move(Point(x, y))
                eventually(lambda x=x, y=y: desktop.input.pointer() == (x, y))


@pytest.mark.parametrize(("button", "number"), [("primary", 1), ("secondary", 3)])
def test_a_click_reaches_the_window_where_it_was_aimed(desktop, probe, button, number):
    point = probe.centre("dead")
    click(desktop, point, button)
    eventually(lambda: probe.events("release"))
    seen = [(e["type"], e["widget"], e["button"], e["x"], e["y"]) for e in probe.events("press", "release")]
    assert seen == [("press", "dead", number, *point), ("release", "dead", number, *point)]


def test_clicks_work_controls(desktop, probe):
    click(desktop, probe.centre("button"))
    eventually(lambda: probe.state()["clicked"] == ["button"])
    click(desktop, probe.centre("checkbox"))
    eventually(lambda: probe.state()["checked"])


def test_two_clicks_make_a_double_click(desktop, probe):
    assert 0.1 <= desktop.input.double_click_seconds() <= 5
    eventually(lambda: click(desktop, probe.centre("status"), times=2) or probe.events("double"))


def test_a_drag_holds_the_button_from_start_to_end(desktop, probe):
    start = probe.centre("dead")
    end = Point(start.x + 120, start.y + 20)
    desktop.input.move(start)
    desktop.input.button("primary", down=True)
    desktop.input.move(end)
    eventually(lambda: probe.events("drag"))
    desktop.input.button("primary", down=False)
    eventually(lambda: probe.events("release"))
    assert [(event["x"], event["y"]) for event in probe.events("press", "release")] == [start, end]


@pytest.mark.parametrize("direction", ["up", "down", "left", "right"])
def test_one_notch_of_the_wheel_is_one_event(desktop, probe, direction):
    desktop.input.move(probe.centre("text"))
    desktop.input.wheel(direction)
    assert [event["direction"] for event in eventually(lambda: probe.events("wheel"))] == [direction]


def test_named_keys_arrive_as_themselves(desktop, probe):
    for name in TK_NAMES:
        chord(desktop, name)
    eventually(lambda: len(probe.events("keyup")) >= len(TK_NAMES))
    assert [event["key"] for event in probe.events("keydown")] == list(TK_NAMES.values())


def test_character_keys_get_shift_when_they_need_it(desktop, probe):
    keys = string.ascii_lowercase + string.digits + string.punctuation
    for key in keys:
        chord(desktop, key)
    eventually(lambda: len(probe.text()) >= len(keys))
    assert probe.text() == keys
    eventually(lambda: not probe.state()["keys_down"])


def test_the_keypad_gives_its_operators(desktop, probe):
    for key in ("add", "subtract", "multiply", "divide"):
        chord(desktop, key)
    eventually(lambda: probe.text() == "+-*/")


@pytest.mark.parametrize("num_lock_presses", [0, 1])
def test_shift_home_selects_the_line_whatever_num_lock_is(desktop, probe, num_lock_presses):
    probe.ask("set", widget="text", text="old line")
    for key in ["numlock"] * num_lock_presses + ["end"]:
        chord(desktop, key)
    chord(desktop, "shift", "home")
    type_text(desktop, "new")
    for _ in range(num_lock_presses):
        chord(desktop, "numlock")
    eventually(lambda: probe.text() == "new")


def test_a_key_stays_down_until_it_is_released(desktop, probe):
    desktop.input.key("ctrl", down=True)
    eventually(lambda: probe.state()["keys_down"] == ["Control_L"])
    desktop.input.key("ctrl", down=False)
    eventually(lambda: not probe.state()["keys_down"])


def test_a_key_that_another_process_left_down_can_be_released(desktop, probe, elsewhere):
    elsewhere("desktop.input.key('shift', down=True); import os; os._exit(0)")
    eventually(lambda: probe.state()["keys_down"])
    desktop.input.key("shift", down=False)
    chord(desktop, "a")
    assert eventually(probe.text) == "a"


def test_our_own_input_is_not_the_persons(desktop, probe):
    stops, start = [], time.monotonic()
    desktop.person.listen(lambda: stops.append(True))
    try:
        click(desktop, probe.centre("text"))
        desktop.input.wheel("down")
        chord(desktop, "shift", "a")
        type_text(desktop, "b#好")
        eventually(lambda: probe.text() == "Ab#好")
        noticed = [moment for moment in (desktop.person.last_input(), desktop.person.last_press()) if moment]
    finally:
        desktop.person.stop_listening()
    assert not stops
    assert not [moment for moment in noticed if moment >= start]
