"""The person's input is reported event by event, and ours is not. The probe window says what reached it."""

import sys
import time

import pytest

from gui_operator.desktop.input_events import ButtonEvent, KeyEvent, MoveEvent, WheelEvent
from tests.support.gestures import chord
from tests.support.waiting import eventually

# On Windows all of our processes tag their input alike, so the person's has no tag.
UNTAGGED = "import gui_operator.desktop.win32.events as events; events.OUR_TAG = 0; " * (sys.platform == "win32")


@pytest.fixture
def heard(desktop):
    events = []
    desktop.person.listen(lambda: None, events.append)
    yield events
    desktop.person.stop_listening()


def test_their_buttons_wheel_and_keys_come_in_order_with_place_and_time(desktop, probe, elsewhere, heard):
    point, other, began = probe.centre("text"), probe.centre("checkbox"), time.monotonic()
    chord(desktop, "x")
    elsewhere(
        f"{UNTAGGED}from gui_operator.geometry import Point; hand = desktop.input; hand.move({point}); "
        "[hand.button(name, down=down) for name in ('primary', 'middle') for down in (True, False)]; "
        "hand.wheel('down'); "
        "keys = 'shift b -b -shift 7 -7 ctrl end -end -ctrl'.split(); "
        "[hand.key(name.lstrip('-'), down=name[0] != '-') for name in keys]; "
        f"hand.move({other}); hand.move({point})"  # There and back: Wine gives a move the place where it began.
    )
    eventually(lambda: any(isinstance(each, KeyEvent) and each.key == "ctrl" and not each.down for each in heard))
    assert eventually(lambda: probe.text().endswith("B7"))
    buttons = [(each.button, each.down, each.point) for each in heard if isinstance(each, ButtonEvent)]
    assert buttons == [(name, down, point) for name in ("primary", "middle") for down in (True, False)]
    assert [(each.direction, each.point) for each in heard if isinstance(each, WheelEvent)] == [("down", point)]
    assert eventually(lambda: {each.point for each in heard if isinstance(each, MoveEvent)} >= {point, other})
    keys = [
        (each.key, each.character, set(each.modifiers)) for each in heard if isinstance(each, KeyEvent) and each.down
    ]
    assert keys == [
        ("shift", "", set()),
        ("b", "B", {"shift"}),
        ("7", "7", set()),
        ("ctrl", "", set()),
        ("end", "", {"ctrl"}),
    ]
    assert all(began - 1 < each.time <= time.monotonic() for each in heard)
