"""The system's word on controls, held against the screen: one counts only if it is in view and not covered."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.controls import Control, Listing, Table
from gui_operator.desktop.protocol import Controls
from gui_operator.errors import NotKnown
from gui_operator.geometry import Point, Rect
from gui_operator.records import Observation
from gui_operator.vision.change import is_blank
from gui_operator.vision.images import crop

_CONTAINERS = ("listbox", "tree", "table", "document")


class ControlReader:
    """A single control that is not known in time is None, as one that is not told: OCR serves for both."""

    def __init__(self, controls: Controls, clock: Clock) -> None:
        self._controls = controls
        self._clock = clock

    def focused_control(self) -> Control | None:
        return _unless_late(self._controls.focused_control)

    def control_at(self, point: Point) -> Control | None:
        return _unless_late(lambda: self._controls.control_at(point))

    def default_button(self) -> Control | None:
        return _unless_late(self._controls.default_button)

    def current(self, control: Control) -> Control | None:
        """The same control as it is now. One that has no id is looked for where it was."""
        return _unless_late(lambda: self.current_in_time(control))

    def current_in_time(self, control: Control) -> Control | None:
        """Raises `NotKnown` if the application does not answer, so None means that the control is gone."""
        if control.id:
            return self._controls.current(control)
        there = self._controls.control_at(control.area.centre) if control.area else None
        return there if there and is_same(there, control) else None

    def catch_up(self) -> None:
        """Give the tree the time by which it trails the screen."""
        self._clock.sleep(timings.TREE_DELAY)

    def wait_until(self, told: Callable[[], bool], at_least: float = 0) -> None:
        """For a value or state that the screen has already had time to show."""
        deadline = self._clock.now() + max(at_least, timings.TREE_DELAY_LIMIT)
        while not told() and self._clock.now() < deadline:
            self._clock.sleep(timings.SLOW_POLL)

    def on_events(self, told: Callable[[], bool]) -> Callable[[], bool]:
        """`told`, asked again only after the application has reported a change, where it reports any."""
        answer = lru_cache(maxsize=1)(lambda _event: told())
        return lambda: answer(event) if (event := self._controls.last_event()) else told()

    def listing(self, seen: Observation, *, hit_tests: bool = True) -> Listing | None:
        """Raises `NotKnown` if the application does not answer in time. Without `hit_tests`, some may be covered."""
        if seen.window is None or seen.window.host or not (listing := self._controls.listing()):
            return None
        cuts = [(control, control.area and control.area.overlap(seen.frame.area)) for control in listing.controls]
        in_view = [replace(control, area=cut) for control, cut in cuts if cut]
        shown = self._uncovered(in_view, seen) if hit_tests else (each for each in in_view if _shows(each, seen))
        return replace(listing, controls=tuple(shown))

    def table_at(self, point: Point) -> Table | None:
        """Raises `NotKnown` if the application does not answer in time. A browser builds its tree when first asked."""
        self.catch_up()
        if table := self._controls.table_at(point):
            return table
        self._clock.sleep(timings.TREE_DELAY_LIMIT)
        return self._controls.table_at(point)

    def point_on(self, control: Control, seen: Observation) -> Point | None:
        """Where a click reaches this control and no other; None if it is covered."""
        for point in dict.fromkeys([control.click_point, *_points_in(control.area)]) if control.area else ():
            if seen.frame.area.contains(point) and _in_active_window(point, seen) and self._reaches(point, control):
                return point
        return None

    def _uncovered(self, controls: Sequence[Control], seen: Observation) -> Iterator[Control]:
        """A hit test costs a call, so it is spent where a popup or another control may lie on top.

        A page's backdrop is no control, but it covers many: if one from the middle is under it, all are tested.
        """
        shown = [(control, control.area) for control in controls if control.area and _shows(control, seen)]
        backdrop = bool(shown) and self.point_on(shown[len(shown) // 2][0], seen) is None
        deadline = self._clock.now() + (timings.CONTROL_LISTING if backdrop else timings.HIT_TESTS)
        popups = [window.area for window in seen.windows if window.kind == "popup"]
        for control, area in shown:
            rivals = itertools.chain(
                popups, (other for each, other in shown if each is not control and each.role not in _CONTAINERS)
            )
            in_doubt = backdrop or (control.role not in _CONTAINERS and any(r.contains(area.centre) for r in rivals))
            if not in_doubt or self._clock.now() > deadline or self.point_on(control, seen):
                yield control

    def _reaches(self, point: Point, control: Control) -> bool:
        """A label stands for its control, and a list or table is reached through any of its items."""
        hit = self.control_at(point)
        if hit is None or hit.area is None or control.area is None:
            return False
        holds_hit = control.role in _CONTAINERS and not hit.area.without(control.area)
        captions = "text" in (control.role, hit.role) and control.name in (hit.name, hit.value)
        return is_same(hit, control) or holds_hit or captions


def is_same(one: Control, other: Control) -> bool:
    """Whether two readings are of one control."""
    if one.id and other.id:
        return one.id == other.id
    placed_alike = one.area is None or other.area is None or bool(one.area.overlap(other.area))
    return (one.role, one.name) == (other.role, other.name) and placed_alike


def is_same_field(one: Control, other: Control) -> bool:
    """A cell and its editor are two controls of one name, and a page may swap a field for another in its place."""
    if (one.id and one.id == other.id) or ("cell" in (one.role, other.role) and one.name == other.name):
        return True
    return bool(one.area.overlap(other.area)) if one.area and other.area else one.name == other.name


def _shows(control: Control, seen: Observation) -> bool:
    """Whether some of it is in the active window and drawn. Only a place for text may be blank."""
    area = control.area
    if area is None or not any(_in_active_window(point, seen) for point in _points_in(area)):
        return False
    return control.takes_text or control.role in _CONTAINERS or not is_blank(crop(seen.frame, area))


def _unless_late(ask: Callable[[], Control | None]) -> Control | None:
    with suppress(NotKnown):
        return ask()
    return None


def _points_in(area: Rect) -> Iterator[Point]:
    """The middle, then points towards each edge."""
    yield area.centre
    for across, down in ((1, 4), (7, 4), (4, 1), (4, 7)):
        yield Point(area.left + area.width * across // 8, area.top + area.height * down // 8)


def _in_active_window(point: Point, seen: Observation) -> bool:
    """Or in one of its menus. A tooltip goes away when the pointer comes."""
    top = next((window for window in seen.windows if window.kind != "tooltip" and window.area.contains(point)), None)
    return top is not None and seen.window is not None and top.group == seen.window.group
