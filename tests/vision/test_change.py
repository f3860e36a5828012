import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from gui_operator.geometry import Point, Rect
from gui_operator.vision.change import changed_areas, differences, is_blank, is_recoloured, pixels_in
from gui_operator.vision.images import from_image
from tests.support.drawing import Canvas
from tests.support.stage import blank

AREA = Rect(-203, -57, 203, 121)
POINTS = st.builds(Point, st.integers(AREA.left, AREA.right - 1), st.integers(AREA.top, AREA.bottom - 1))


def painted(*areas, colour=0):
    frame = blank(AREA)
    for area in areas:
        pixels_in(frame, area).fill(colour)
    return frame


@given(st.lists(POINTS, max_size=150), POINTS)
def test_every_changed_pixel_outside_the_ignored_area_is_reported(points, hidden):
    ignored = hidden.around(30, 20)
    areas = changed_areas(blank(AREA), painted(*(point.around(0, 0) for point in points)), [ignored])
    seen = [point for point in points if not ignored.contains(point)]
    assert all(any(area.contains(point) for area in areas) for point in seen)
    assert all(any(area.contains(point) for point in seen) for area in areas)


def test_the_box_of_a_change_is_tight_and_in_screen_pixels():
    box = Rect(-101, -3, 37, 19)
    assert differences(blank(AREA), painted(box)) == [box]


def test_the_unused_byte_and_dithering_are_no_change():
    assert differences(blank(AREA), painted(AREA, colour=0xFFFCFDFE)) == []


def test_a_change_of_resolution_changes_everything():
    assert differences(blank(), blank(AREA)) == [AREA]


@pytest.mark.parametrize(("width", "height"), [(1, 13), (1, 18), (2, 19), (3, 40)])
def test_a_caret_is_no_change_coming_or_going(width, height):
    caret = painted(Rect(-100, 0, width, height))
    assert differences(blank(AREA), caret) == differences(caret, blank(AREA)) == []


def test_a_caret_that_inverts_a_picture_is_no_change():
    old, new = blank(AREA), blank(AREA)
    old.pixels[:] = new.pixels[:] = np.random.default_rng(0).integers(0, 0xFFFFFF, old.pixels.shape)
    pixels_in(new, Rect(-100, 0, 1, 16))[:] ^= 0xFFFFFF
    assert differences(old, new) == []


@pytest.mark.parametrize("size", [11, 13, 16, 24, 40])
@pytest.mark.parametrize("character", "liI.|!1'")
def test_a_thin_character_is_change(character, size):
    image = Image.new("RGB", AREA.size, "white")
    ImageDraw.Draw(image).text((50, 30), character, "black", ImageFont.load_default(size))
    assert differences(blank(AREA), from_image(image, AREA))


def test_one_pixel_makes_a_frame_not_blank():
    assert is_blank(painted(AREA))
    assert not is_blank(painted(Rect(-100, 2, 1, 1)))


@pytest.mark.parametrize("size", [11, 14, 20])
def test_a_dimmed_number_is_recoloured_only_if_it_is_the_same_number(size):
    def drawn(digit, ink):
        canvas = Canvas(60, 30)
        canvas.text(5, 15, f"10{digit}", size=size, ink=ink)
        return canvas.frame().pixels

    for old, new in itertools.product(range(10), repeat=2):
        assert is_recoloured(drawn(old, "black"), drawn(new, "#999999")) == (old == new)
        assert not is_recoloured(drawn(old, "black"), drawn(new, "black"))
