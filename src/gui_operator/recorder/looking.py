"""What was on the screen, and which controls, at a moment of the timeline.

A reading of a control is seldom from that very moment. It counts only if the control's pixels were the same then.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gui_operator import timings
from gui_operator.controls import Control, Listing
from gui_operator.geometry import Point, Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.perception.controls import is_same
from gui_operator.recorder import lasting_controls
from gui_operator.recorder.screen_history import Picture, changes_between, shows_the_same
from gui_operator.recorder.timeline import Hit, Reading, Timeline
from gui_operator.records import Observation, Window
from gui_operator.vision.motion import uncovered

_CONTAINERS = ("listbox", "tree", "table", "document", "other")
_IN_POPUPS = ("option", "menuitem")
_MOST_CHANGE = 0.3  # Of the monitor. More is a new page, or a dialog with its backdrop.
_SAME_POINT = 2  # Pixels.


def observation(timeline: Timeline, time: float, point: Point | None = None) -> Observation:
    """Just before that time. A click at `point` that takes the keyboard from the host is one in its own window."""
    stack = timeline.stack_at(time)
    active: Window | None = stack.active
    if point and (active is None or active.host):
        active = stack.at(point) or active
    frame = timeline.screens.at(time, point or (active.area.centre if active else None)).frame
    host = [
        part
        for index, window in enumerate(stack.windows)
        if window.host
        for part in uncovered(window.area, (above.area for above in stack.windows[:index]))
    ]
    return Observation(
        frame=frame,
        window=active,
        windows=stack.windows,
        pointer=point or frame.area.centre,
        host_areas=(*host, *frame.masked),
        time=time,
    )


def listing_at(timeline: Timeline, time: float, since: float, place: Point) -> tuple[Control, ...]:
    """The controls at that time, on the monitor of `place`. The action before it had ended at `since`.

    They come from the listing whose screen was most alike. A control whose pixels differ is taken from a newer reading
    or left out, and all are if much of the screen differs.
    """
    now, begun = timeline.screens.at(time, place), timeline.listings.between(-math.inf, time)
    nearest = [*begun[:-3:-1], *timeline.listings.between(time, math.inf)[:2]]
    compared = [(each, _changes(timeline, each, now)) for each in nearest if each.value.controls]
    if not compared:
        return ()
    listing, changes = min(compared, key=lambda pair: _pixels(area for _, area in pair[1]))
    if _pixels(area for _, area in changes) > _MOST_CHANGE * _pixels([now.area]):
        return ()
    undisturbed = since < listing.start and listing.end < time + timings.TREE_DELAY

    def holds(control: Control) -> bool:
        touched = {picture for picture, area in changes if control.area and area.overlap(control.area)}
        stateless = control.value is None and "checkable" not in control.states
        if touched and control.area and (undisturbed or stateless):
            return control.role in _CONTAINERS or all(shows_the_same(each, now, control.area) for each in touched)
        return not touched

    def renewed(entry: Control) -> Control | None:
        start, control = newer.get(entry.id, (time, None))
        if control and control.area and shows_the_same(timeline.screens.at(start, place), now, control.area):
            return as_listed(control, (entry,))
        return None

    newer = _newer_readings(timeline, since, time)
    return tuple(filter(None, (each if holds(each) else renewed(each) for each in listing.value.controls)))


def target_at(timeline: Timeline, point: Point, time: float, since: float) -> Control | None:
    """The control that a press at that point and time reached, as it was before."""
    listed = listing_at(timeline, time, since, point)
    found = next(_possible_targets(timeline, point, time, since, listed), None)
    return found and as_listed(found, listed)


def as_listed(control: Control, listed: tuple[Control, ...]) -> Control:
    """Only a listing tells what holds a control, and which text beside it is its label."""
    entry = next((each for each in listed if is_same(each, control)), None)
    return replace(control, name=control.name or entry.name, within=entry.within) if entry else control


def _changes(timeline: Timeline, listing: Reading[Listing], now: Picture) -> list[tuple[Picture, Rect]]:
    """Where the pictures from the time of a listing differ from this one."""
    moments = (listing.start, max(listing.start, listing.end - timings.TREE_DELAY))
    spanned = {timeline.screens.at(moment, now.area.centre) for moment in moments} - {now}
    return [(picture, area) for picture in spanned for area in changes_between(picture, now)]


def _pixels(areas: Iterable[Rect]) -> int:
    return sum(area.width * area.height for area in set(areas))


def _newer_readings(timeline: Timeline, since: float, time: float) -> dict[str, tuple[float, Control]]:
    """The latest reading of each single control between two actions, with its time."""
    singles = [
        *((each.start, each.value) for each in timeline.focuses.between(since, time) if each.end <= time),
        *((each.start, each.value.control) for each in timeline.hits.between(since, time) if each.end <= time),
        *((each.start, each.value.now) for each in timeline.followed.between(since, time) if each.end <= time),
    ]
    singles.sort(key=lambda each: each[0])
    return {control.id: (start, control) for start, control in singles if control and control.id}


def _possible_targets(
    timeline: Timeline, point: Point, time: float, since: float, listed: tuple[Control, ...]
) -> Iterator[Control]:
    """The surest first."""
    then = timeline.screens.at(time, point)
    near = point.around(*ScreenMetrics.of(then.frame).largest_control)

    def confirmed(hits: list[Reading[Hit]], *, exact: bool) -> Iterator[Control]:
        for hit in hits:
            asked, control = hit.value
            if control is None or (area := control.area and control.area.overlap(near)) is None:
                continue
            fits = math.dist(asked, point) <= _SAME_POINT if exact else area.contains(point)
            pictures = (timeline.screens.at(moment, point) for moment in (hit.start, hit.end))
            if fits and all(shows_the_same(picture, then, area) for picture in pictures):
                yield control

    begun = timeline.hits.between(since, time + timings.ANSWER)
    early = [each for each in reversed(begun) if each.end <= time + timings.POLL]
    late = [each for each in begun if each.end > time + timings.POLL]
    yield from confirmed(early, exact=True)
    holding = [(each, each.area) for each in listed if each.area and each.area.contains(point)]
    holding.sort(key=lambda pair: (pair[0].role not in _IN_POPUPS, pair[1].width * pair[1].height))
    yield from (each for each, _ in holding if each.role not in (*_CONTAINERS, "text"))
    yield from (_before_the_press(timeline, each, time) for each in confirmed(late, exact=True))
    yield from (each for each in confirmed(early, exact=False) if each.role not in _CONTAINERS)
    for start, control in lasting_controls.at_point(timeline, point, time):
        if control.area and control.role not in (*_CONTAINERS, "text"):
            yield from [control] * shows_the_same(timeline.screens.at(start, point), then, control.area)
    yield from (each for each, _ in holding if each.role == "text")


def _before_the_press(timeline: Timeline, control: Control, time: float) -> Control:
    """A control that was read only afterwards has the state that the press gave it."""
    earlier = timeline.history(control).latest(time)
    if earlier and earlier.value:
        return replace(earlier.value, area=control.area)
    final = timeline.history(control).first_after(time + timings.TREE_DELAY_LIMIT)
    states = ((final and final.value) or control).states
    return replace(control, states=states ^ {"checked"}) if "checkable" in states else control
