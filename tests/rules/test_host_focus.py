import pytest

from tests.rules.situations import NOTEPAD, chord, click, keys, pointer, refused_by, typed, window

HOST = window("windowsterminal", group=9, host=True)


@pytest.mark.parametrize(
    "call",
    [chord("ctrl+c"), chord("alt+f4"), chord("win+v"), keys("enter"), keys("a", "win"), typed("y"), ("read_field", {})],
)
def test_no_key_reaches_the_host_even_where_terminals_are_allowed(call):
    assert refused_by(call, active=HOST, allow_terminal=True) == "host-focus"


@pytest.mark.parametrize("name", ["win", "win+d", "win+e", "win+s", "win+3", "alt+tab", "shift+alt+tab", "ctrl+esc"])
@pytest.mark.parametrize("spelling", [chord, keys])
def test_keys_that_leave_the_host_pass(name, spelling):
    assert refused_by(spelling(name), active=HOST) is None


@pytest.mark.parametrize("call", [click(), pointer("right_click"), pointer("scroll"), ("click_text", {"text": "Yes"})])
def test_the_pointer_is_judged_by_the_window_under_it(call):
    assert refused_by(call, targets=(HOST,)) == "host-focus"
    assert refused_by(call, active=HOST, targets=(NOTEPAD,)) is None


def test_nothing_is_dropped_on_the_host_but_a_hover_is_harmless():
    assert refused_by(pointer("drag"), targets=(NOTEPAD, HOST)) == "host-focus"
    assert refused_by(pointer("move_mouse"), targets=(HOST,)) is None
