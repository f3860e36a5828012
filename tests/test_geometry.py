import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.errors import BadArgumentsError
from gui_operator.geometry import Point, Position, Rect, Size, Viewport

monitors = st.builds(
    Rect, st.integers(-4000, 4000), st.integers(-3000, 3000), st.integers(320, 7680), st.integers(240, 4320)
)
spaces = st.sampled_from(["pixels", "0-1000", "0-1"])
shares = st.floats(0, 1)
small = st.builds(Rect, st.integers(0, 12), st.integers(0, 12), st.integers(1, 12), st.integers(1, 12))


def viewport(monitor, space="pixels"):
    return Viewport(monitor, monitor.size.fit_within(Size(1366, 768)), space)


def cells(area):
    return [(x, y) for x in range(area.left, area.right) for y in range(area.top, area.bottom)]


@given(monitors, shares, shares)
def test_an_image_pixel_maps_into_its_own_cell_and_back(monitor, across, down):
    view = viewport(monitor)
    position = Position(int(across * (view.image.width - 1)), int(down * (view.image.height - 1)))
    point = view.to_screen(position)
    assert abs(point.x - monitor.left - (position.x + 0.5) * monitor.width / view.image.width) <= 1
    assert view.to_position(point) == position


@given(monitors, spaces, shares, shares)
def test_an_accepted_position_is_always_on_the_monitor(monitor, space, across, down):
    view = viewport(monitor, space)
    slack = space == "pixels"
    position = Position(across * (view.extent.width - slack), down * (view.extent.height - slack))
    assert monitor.contains(view.to_screen(position))


@pytest.mark.parametrize(("space", "middle"), [("0-1000", 500), ("0-1", 0.5)])
def test_the_middle_of_a_grid_is_the_middle_of_the_monitor(space, middle):
    assert viewport(Rect(-1920, -300, 1920, 1080), space).to_screen(Position(middle, middle)) == Point(-960, 240)


@pytest.mark.parametrize("position", [(-1, 5), (5, -0.1), (1365, 5), (5, 768), (1e300, 1)])
def test_a_position_outside_the_image_is_refused_not_clamped(position):
    with pytest.raises(BadArgumentsError, match="x runs from 0 to 1364"):
        viewport(Rect(0, 0, 3840, 2160)).to_screen(Position(*position))


@given(small, small)
def test_without_leaves_exactly_the_uncovered_pixels(area, cover):
    left = [cell for part in area.without(cover) for cell in cells(part)]
    assert sorted(left) == sorted(set(cells(area)) - set(cells(cover)))
