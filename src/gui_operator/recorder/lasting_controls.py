"""The controls that were seen before a moment and again after it, and so stood there meanwhile.

On a slow machine a listing takes longer than the person's next action, or is cut short. A form's fields stay, though,
and only an action on one of them changes it.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.geometry import Point
from gui_operator.recorder.screen_history import is_drawn_on, shows_the_same
from gui_operator.recorder.timeline import Reading, Timeline, is_whole

_LISTINGS = 3  # On each side of the moment.
_LATE_LISTINGS = 10  # Some twenty seconds of listings that were cut short.
_FIELDS = ("textbox", "combobox", "spinbutton")
_LABEL_WIDTH = 4  # In a field's heights.


class _Standing(NamedTuple):
    entry: Control
    """As a listing gave it."""
    readings: list[Reading[Control]]

    def as_read(self, reading: Reading[Control]) -> Control:
        return replace(self.entry, value=reading.value.value, states=reading.value.states)

    def earlier(self, time: float) -> Reading[Control]:
        return ([each for each in self.readings if each.end <= time] or self.readings[:1])[-1]


def before(timeline: Timeline, time: float, since: float) -> list[Control]:
    """Each by the last reading that can't show an action which began at that time. The one before ended at `since`."""
    listings = timeline.listings.between(since + timings.TREE_DELAY, time)
    is_known = any(each.end <= time and is_whole(each.value) for each in listings)

    def was_there(control: _Standing) -> bool:
        """A reading that was still going on may tell of what the action brought up."""
        reading, area = control.earlier(time), control.entry.area
        if reading.end <= time or area is None:
            return True
        then, later = (timeline.screens.at(moment, area.centre) for moment in (time, reading.end))
        return not is_known and shows_the_same(then, later, area)

    found = [each.as_read(each.earlier(time)) for each in _standing(timeline, time) if was_there(each)]
    return found if is_known else [*found, *_listed_late(timeline, time)]


def after(timeline: Timeline, time: float, since: float) -> list[Control]:
    """Each by a reading that the action which ended at `since` had time to show in."""

    def later(readings: list[Reading[Control]]) -> Reading[Control]:
        fresh = [each for each in readings if each.start > since + timings.TREE_DELAY]
        return ([each for each in fresh if each.start <= time] or fresh[:1] or readings)[-1]

    found = _standing(timeline, time)
    seen_again = [each.as_read(later(each.readings)) for each in found if each.readings[-1].start > since]
    return [*seen_again, *_listed_late(timeline, time)]


def at_point(timeline: Timeline, point: Point, time: float) -> Iterator[tuple[float, Control]]:
    """Those that hold the point, the smallest first, with when each was seen. Something may have come to cover them."""
    holding = [(each.entry.area, each) for each in _standing(timeline, time)]
    sized = [(area.width * area.height, each) for area, each in holding if area and area.contains(point)]
    for _, each in sorted(sized, key=lambda pair: pair[0]):
        yield each.earlier(time).start, each.as_read(each.earlier(time))


def _listed_late(timeline: Timeline, time: float) -> Iterator[Control]:
    """The fields that were first read after that time, though their labels were drawn by then."""
    seen = set()
    for listing in timeline.listings.between(time, math.inf)[:_LATE_LISTINGS]:
        for field in (each for each in listing.value.controls if each.role in _FIELDS and each.id not in seen):
            if (area := field.area) is None or timeline.history(field)[0].start <= time:
                continue
            seen.add(field.id)
            then, later = (timeline.screens.at(moment, area.centre) for moment in (time, listing.start))
            label = area._replace(left=area.left - _LABEL_WIDTH * area.height, width=(_LABEL_WIDTH - 1) * area.height)
            if is_drawn_on(then, label) and shows_the_same(then, later, label):
                yield field if shows_the_same(then, later, area) else replace(field, value=None)
        if is_whole(listing.value):
            return


def _standing(timeline: Timeline, time: float) -> Iterator[_Standing]:
    begun, coming = timeline.listings.between(-math.inf, time), timeline.listings.between(time, math.inf)
    nearest = [*begun[-_LISTINGS:], *coming[:_LISTINGS]]
    entries: dict[tuple[str, object], Control] = {}
    for control in (control for listing in nearest for control in listing.value.controls if control.id):
        entries.setdefault((control.id, control.area), control)
    seen = set()
    for entry in entries.values():
        history = timeline.history(entry)
        earlier = max(history.between(-math.inf, time), key=lambda each: each.end, default=None)
        later = next((each for each in history if each.end >= time), None)
        if entry.id in seen or not (earlier and later and _is_at(earlier, entry) and _is_at(later, entry)):
            continue
        missed = (each for each in timeline.listings.between(earlier.end, later.start) if each.end <= later.start)
        if not any(is_whole(each.value) for each in missed) and _in_one_window(timeline, earlier.start, time):
            seen.add(entry.id)
            yield _Standing(entry, [Reading(each.start, each.end, each.value) for each in history if each.value])


def _is_at(reading: Reading[Control | None], entry: Control) -> bool:
    area = reading.value and reading.value.area
    return bool(area and entry.area and entry.area.contains(area.centre))


def _in_one_window(timeline: Timeline, *times: float) -> bool:
    return len({active and active.id for active in (timeline.stack_at(time).active for time in times)}) == 1
