"""A toggle's state from its pixels, for a desktop with no tree."""

import pytest
from PIL import Image, ImageDraw

from gui_operator.geometry import Point, Rect
from gui_operator.vision import images, toggles

BLUE = "#1677ff"
THEMES = {"light": ("white", "#bfbfbf"), "dark": ("#141414", "#555555")}
pytestmark = [
    pytest.mark.parametrize("on", [True, False]),
    pytest.mark.parametrize("theme", THEMES),
    pytest.mark.parametrize("scale", [1, 1.5]),
]


@pytest.fixture
def state_of(theme, scale):
    def read(*shapes):
        """Each shape is its edges, the radius of its corners and its colour."""
        picture = Image.new("RGB", (400, 200), THEMES[theme][0])
        for edges, radius, colour in shapes:
            ImageDraw.Draw(picture).rounded_rectangle([round(scale * each) for each in edges], scale * radius, colour)
        frame = images.from_image(picture, Rect(0, 0, *picture.size))
        return toggles.is_on(
            frame, toggles.toggle_at(frame, Point(round(110 * scale), round(60 * scale)), round(22 * scale))
        )

    return read


@pytest.mark.parametrize("focused", [True, False])
def test_a_switch_is_on_if_its_knob_is_at_the_right(state_of, theme, on, focused):
    ground, grey = THEMES[theme]
    ring = [((96, 46, 147, 75), 15, "#91caff"), ((99, 49, 144, 72), 12, ground)] * focused
    knob = 124 if on else 102

    assert (
        state_of(*ring, ((100, 50, 143, 71), 11, BLUE if on else grey), ((knob, 52, knob + 17, 69), 9, "white")) is on
    )


def test_a_box_is_on_if_it_has_a_mark(state_of, theme, on):
    ground, grey = THEMES[theme]
    inside = ((107, 57, 112, 62), 0, "white") if on else ((103, 53, 116, 66), 2, ground)

    assert state_of(((102, 52, 117, 67), 3, BLUE if on else grey), inside) is on
