"""Find the rests of the pointer that opened the menu which a click then went into."""

from collections.abc import Sequence

from gui_operator import timings
from gui_operator.geometry import Point, Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.recorder.gestures import Resting, rests
from gui_operator.recorder.looking import target_at
from gui_operator.recorder.screen_history import Picture, shows_the_same
from gui_operator.recorder.timeline import Timeline
from gui_operator.vision.change import differences, is_blank, look_alike, pixels_in
from gui_operator.vision.images import crop

_OPENERS = ("menuitem", "button", "link", "tab")
_MENU_SHARE = 0.4  # Of the monitor. More is a new page or a dialog's backdrop.


def hovers_before(
    timeline: Timeline, point: Point, time: float, since: float, last_click: Point | None
) -> list[Resting]:
    """In order. Each begins before its menu showed. The action before them had ended at `since`."""
    metrics = ScreenMetrics.of(timeline.screens.at(time, point).frame)
    stays, found = rests(timeline.events, since, time, metrics.click_slack), list[Resting]()
    for index, stay in reversed(list(enumerate(stays))):
        if any(each and _row_around(stay.point, metrics).contains(each) for each in (point, last_click)):
            continue
        earliest = stays[index - 1].end if index else since
        pictures = [timeline.screens.at(earliest, point), *timeline.screens.between(earliest, stay.end, point)]
        closed = _before_opening(pictures, stay.point, point, timeline.screens.at(time, point), metrics)
        if closed and _is_opener(timeline, stay, closed, since, metrics):
            start = max(closed.time, earliest)
            found.insert(0, Resting(start=start, end=stay.start, point=stay.point))
            point, time = stay.point, stay.end
    return found


def _before_opening(
    pictures: Sequence[Picture], rest: Point, click: Point, at_click: Picture, metrics: ScreenMetrics
) -> Picture | None:
    """The last picture that has what the pointer rested on, and lacks what was clicked, which came beside it."""
    opened, opener, item = pictures[-1], _row_around(rest, metrics), _row_around(click, metrics)
    across, _, down = metrics.form_reach
    if not rest.around(across, down).contains(click) or not shows_the_same(opened, at_click, item):
        return None
    steady = []
    for picture in reversed(pictures):
        if not shows_the_same(picture, opened, opener):
            break
        steady.append(picture)
    closed = steady[-1]
    if shows_the_same(closed, opened, item) or is_blank(crop(closed.frame, opener)):
        return None
    changed = sum(area.width * area.height for area in differences(closed.frame, opened.frame))
    return closed if changed < _MENU_SHARE * closed.area.width * closed.area.height else None


def _is_opener(timeline: Timeline, stay: Resting, closed: Picture, since: float, metrics: ScreenMetrics) -> bool:
    """Otherwise what came was a late answer to the action before."""
    before, after = (timeline.stack_at(moment).active for moment in (closed.time, stay.end))
    if before and after and before.group != after.group:
        return False
    control = target_at(timeline, stay.point, stay.end, since)
    if control and control.role != "text":
        return control.role in _OPENERS
    opened = timeline.screens.at(stay.end + timings.POLL, stay.point)
    row = _row_around(stay.point, metrics).overlap(closed.area)
    return row is not None and not look_alike(pixels_in(closed.frame, row), pixels_in(opened.frame, row))


def _row_around(point: Point, metrics: ScreenMetrics) -> Rect:
    """About an item of a menu."""
    return point.around(metrics.small_button * 2 // 3, metrics.click_slack)
