import pytest

from gui_operator.controls import Control
from gui_operator.geometry import Rect
from tests.rules.situations import chord, click, pointer, refused_by, shot, typed, verdict, window

AT_THE_POINT = [Rect(90, 90, 30, 30)]


@pytest.mark.parametrize("call", [click(), typed("a"), chord("ctrl+s")])
@pytest.mark.parametrize("now", [window("chat", group=2), None])
def test_no_action_follows_when_another_window_took_the_keyboard(call, now):
    assert refused_by(call, active=now, decided_on=shot()) == "stale-screen"


@pytest.mark.parametrize("now", [window(title="*Untitled"), window(id=7, kind="popup")])
def test_a_new_title_or_the_windows_own_popup_is_no_change(now):
    assert refused_by(typed("a"), active=now, decided_on=shot()) is None


def test_a_new_resolution_is_stale():
    assert refused_by(click(), monitor=Rect(0, 0, 1280, 720), decided_on=shot()) == "stale-screen"


def test_a_press_by_the_person_is_stale():
    assert refused_by(typed("a"), person_pressed=True) == "stale-screen"


def test_only_a_change_around_a_point_holds_a_click_or_a_drag_up():
    assert refused_by(click(), changed=AT_THE_POINT) == "stale-screen"
    assert refused_by(click(600, 600), changed=AT_THE_POINT) is None
    assert refused_by(pointer("drag"), changed=[Rect(495, 495, 10, 10)]) == "stale-screen"


def test_a_change_anywhere_in_the_targets_row_holds_a_click_up():
    assert refused_by(click(), changed=[Rect(900, 95, 30, 12)]) == "stale-screen"


def test_the_area_around_a_point_grows_with_the_resolution():
    beside = [Rect(95, 135, 10, 10)]
    assert refused_by(click(), changed=beside) is None
    assert refused_by(click(), changed=beside, monitor=Rect(0, 0, 3840, 2160)) == "stale-screen"


@pytest.mark.parametrize("call", [pointer("scroll"), pointer("move_mouse"), ("click_text", {"text": "a"}), typed("a")])
def test_actions_that_need_no_aim_pass_over_changed_pixels(call):
    assert refused_by(call, changed=AT_THE_POINT) is None


def test_a_menu_closed_by_the_hosts_prompt_brings_the_advice_to_allow_the_tools():
    assert "once and for all" in verdict(click(), changed=AT_THE_POINT, host_interrupted=True).refusal.message
    assert "once and for all" not in verdict(click(), changed=AT_THE_POINT).refusal.message
    assert refused_by(click(), host_interrupted=True) is None


@pytest.mark.parametrize(("role", "left", "refused"), [("tab", 900, False), ("tab", 200, True), ("button", 900, True)])
def test_a_tab_is_in_no_row_but_is_stale_once_any_of_it_changed(role, left, refused):
    control = Control(role=role, name="Stock", area=Rect(80, 90, 160, 24))
    assert bool(refused_by(click(), changed=[Rect(left, 95, 30, 12)], control=control)) == refused
