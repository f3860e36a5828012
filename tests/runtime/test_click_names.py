"""What a click is said to have been on, and when OCR is asked for that."""

import pytest

from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect
from tests.support.drawing import Canvas
from tests.support.fake_desktop import SCREEN, act, at


@pytest.fixture
def click_on(fake, fake_run):
    """Clicks at `x` in a row that shows `label` from 40 on, and an arrow at 99."""

    def click(label, x, control=None):
        canvas = Canvas(*SCREEN.size)
        canvas.text(40, 40, label)
        canvas.draw.line([(96, 35), (101, 40), (96, 45)], fill="#666666")
        frame = canvas.frame()
        fake.capture, fake.control_at = lambda _: frame, lambda _: control
        return act(fake_run(), "left_click", at(Point(x, 40)))

    return click


@pytest.mark.parametrize(("role", "refused"), [("text", None), ("button", "sensitive")])
def test_only_a_control_whose_name_may_differ_from_its_face_is_read(click_on, role, refused):
    assert click_on("Delete", 60, Control(role=role, name="Options", area=Rect(30, 28, 60, 24))).refused == refused


@pytest.mark.parametrize(("label", "x", "name"), [("○ Rail", 68, "Rail"), ("Go]", 48, "Go"), ("7", 44, "7")])
def test_a_click_is_named_by_its_label_without_the_marks_around_it(click_on, label, x, name):
    assert f'The click was on "{name}".' in click_on(label, x).message


def test_a_pagers_arrow_is_not_named_after_the_number_beside_it(click_on):
    assert "The click was on" not in click_on("7", 99).message


def test_a_spin_button_is_clicked_in_its_text_and_not_on_its_minus():
    area, text = Rect(672, 590, 144, 34), Rect(672, 590, 66, 34)
    assert text.contains(Control(role="spinbutton", area=area).click_point)
    assert Control(role="textbox", area=area).click_point == area.centre
