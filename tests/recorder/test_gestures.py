"""Events become the gestures that made them, and each backend's codes become events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.desktop.input_events import ButtonEvent, KeyEvent, MoveEvent, StampClock, WheelEvent
from gui_operator.desktop.win32.decisions import keyboard, raw_input
from gui_operator.geometry import Point
from gui_operator.keys import KEYS, MODIFIERS
from gui_operator.recorder.gestures import Clicking, Dragging, Keystroke, Scrolling, gestures, rests

SLACK = 12
points = st.builds(Point, st.integers(-2000, 2000), st.integers(-2000, 2000))
held = st.frozensets(st.sampled_from(["ctrl", "shift"]))
tremor = st.integers(-3, 3)
acts = st.one_of(
    st.tuples(st.just("click"), points, held, st.integers(1, 3), tremor),
    st.tuples(st.just("secondary"), points, held, st.just(1), tremor),
    st.tuples(st.just("drag"), points, held, st.integers(SLACK + 1, 900)),
    st.tuples(st.just("scroll"), points, held, st.sampled_from(["up", "down", "left"]), st.integers(1, 50)),
    st.tuples(st.just("key"), st.sampled_from(["a", "enter", "f5", "tab"]), held),
    st.tuples(st.just("tap"), st.sampled_from(["win", "alt"])),
)
any_events = st.lists(
    st.one_of(
        st.builds(MoveEvent, time=st.just(0), point=points),
        st.builds(ButtonEvent, time=st.just(0), point=points, button=st.sampled_from(["primary", "middle"])),
        st.builds(WheelEvent, time=st.just(0), point=points),
        st.builds(KeyEvent, time=st.just(0), key=st.sampled_from(["", "a", "win", "shift"]), down=st.booleans()),
    )
)


def grouped(events):
    return gestures(events, slack=SLACK, double_click_seconds=0.4)


def performed(act, start):
    """The events of an act, and the gesture that it is."""
    events, clock = [], iter(start + step / 16 for step in range(200))

    def add(kind, **fields):
        events.append(kind(time=next(clock), **fields))

    match act:
        case ("click" | "secondary" as name, point, modifiers, count, shake):
            button = "primary" if name == "click" else name
            for index, down in enumerate([True, False] * count):
                place = Point(point.x + shake * bool(index), point.y)
                add(ButtonEvent, point=place, button=button, down=down, modifiers=modifiers)
            kind, fields = Clicking, {"point": point, "button": button, "count": count, "modifiers": modifiers}
        case ("drag", point, modifiers, distance):
            to = Point(point.x, point.y + distance)
            add(ButtonEvent, point=point, button="primary", down=True, modifiers=modifiers)
            add(MoveEvent, point=to)
            add(ButtonEvent, point=to, button="primary", down=False, modifiers=modifiers)
            kind, fields = Dragging, {"point": point, "to": to, "modifiers": modifiers}
        case ("scroll", point, modifiers, direction, notches):
            for _ in range(notches):
                add(WheelEvent, point=point, direction=direction, modifiers=modifiers)
            kind, fields = (
                Scrolling,
                {"point": point, "direction": direction, "notches": notches, "modifiers": modifiers},
            )
        case ("key", key, modifiers):
            add(KeyEvent, key=key, modifiers=modifiers)
            gesture = Keystroke(start=start, end=start, key=key, modifiers=modifiers)
            add(KeyEvent, key=key, modifiers=modifiers, down=False)
            return events, gesture
        case ("tap", key):
            add(KeyEvent, key=key)
            add(KeyEvent, key=key, down=False, modifiers=frozenset([key]))
            kind, fields = Keystroke, {"key": key}
    return events, kind(start=start, end=events[-1].time, **fields)


def keys(*names):
    """A name with a dash comes up."""
    down = set()
    for time, name in enumerate(names):
        key = name.lstrip("-")
        yield KeyEvent(time=time, key=key, down=key == name, modifiers=frozenset(down & MODIFIERS))
        (down.add if key == name else down.discard)(key)


@given(st.lists(acts, max_size=8))
def test_a_series_of_gestures_is_found_again_in_its_events(series):
    made = [performed(act, 10.0 * index) for index, act in enumerate(series)]
    assert grouped([event for events, _ in made for event in events]) == [gesture for _, gesture in made]


@given(any_events)
def test_whatever_comes_each_notch_and_key_is_kept_once_and_in_order(untimed):
    events = [type(each)(**vars(each) | {"time": index / 10}) for index, each in enumerate(untimed)]
    found = grouped(events)
    assert [each.start for each in found] == sorted(each.start for each in found)
    notches = sum(each.notches for each in found if isinstance(each, Scrolling))
    assert notches == sum(isinstance(each, WheelEvent) for each in events)
    letters = [each.start for each in found if isinstance(each, Keystroke) and each.key == "a"]
    assert letters == [each.time for each in events if isinstance(each, KeyEvent) and each.key == "a" and each.down]


@pytest.mark.parametrize(
    ("pressed", "chords"),
    [
        ("ctrl alt shift q -q -shift -alt -ctrl", []),
        ("alt ctrl shift -shift -ctrl -alt", []),
        ("-enter shift -shift capslock", []),
        ("alt f -f -alt", [("alt", "f")]),
        ("win win win -win", [("win",)]),
        ("shift ctrl s", [("ctrl", "shift", "s")]),
    ],
)
def test_the_stop_chord_and_bare_modifiers_are_no_keystrokes(pressed, chords):
    assert [each.chord for each in grouped(keys(*pressed.split()))] == chords


def test_a_rest_is_where_the_pointer_stayed():
    path = [(1.0, 10), (1.05, 60), (1.1, 64), (1.6, 200), (1.62, 300)]
    found = rests([MoveEvent(time=time, point=Point(x, 0)) for time, x in path], 0, 2, SLACK)
    assert [(each.point.x, each.start, each.end) for each in found] == [(64, 1.05, 1.6), (300, 1.62, 2)]


@given(st.integers(0, 2**32 - 1), st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 900)), max_size=20))
def test_an_event_gets_its_own_time_however_late_it_arrives_and_where_the_stamps_wrap(first, gaps_and_delays):
    clock, elapsed = StampClock(), 0
    clock.time_of(first, 50.0)
    for gap, delay in gaps_and_delays:
        elapsed += gap
        time = clock.time_of((first + elapsed) % 2**32, 50 + (elapsed + delay) / 1000)
        assert time == pytest.approx(50 + elapsed / 1000)


@given(st.lists(st.integers(1, 400), max_size=30), st.sampled_from([(1, "up"), (-1, "down")]))
def test_parts_of_a_notch_add_up(distances, way):
    travel = raw_input.WheelTravel()
    turned = [notch for each in distances for notch in travel.notches((way[0] * each & 0xFFFF) << 16 | 0x400)]
    assert turned == [way[1]] * (sum(distances) // 120)


def test_a_left_handed_mouses_right_button_is_its_primary_one():
    assert list(raw_input.buttons(0x4 | 0x20, swapped=True)) == [("primary", True), ("middle", False)]


def test_each_key_that_we_can_send_on_windows_is_heard_under_its_name():
    strokes = {name: keyboard.stroke_for(name, lambda _: None, in_shortcut=True) for name in KEYS}
    assert [name for name, key in strokes.items() if not key.shift and keyboard.key_name(key.virtual_key) != name] == []


@pytest.mark.parametrize(
    ("row", "state", "heard"),
    [
        ([0x61, 0x41], 0x2, ("a", "A")),  # Caps Lock
        ([0x61, 0x41], 0x3, ("a", "a")),
        ([0x31, 0x21], 0x1, ("1", "!")),
        ([0x71, 0x51, 0x71, 0x51, 0x40, 0], 0x80, ("q", "@")),  # AltGr
        ([0x63, 0x43, 0x6D3, 0x6F3], 0x2004, ("c", None)),  # Ctrl+C under a Russian layout
        ([0xFF9C, 0xFFB1], 0x10, ("num1", "1")),
        ([0xFF9C, 0xFFB1], 0, ("end", "")),
        ([0xFF09, 0xFE20], 0x1, ("tab", "")),
        ([0xFE51, 0xFE50], 0, ("", None)),  # a dead key
        ([0x1005F20, 0], 0, ("", "张")),
    ],
)
def test_an_x11_key_has_its_name_and_its_character(row, state, heard):
    decoding = pytest.importorskip("gui_operator.desktop.x11.input_decoding")
    assert decoding.key_and_character(row, state) == heard
