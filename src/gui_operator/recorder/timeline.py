"""All that was seen while the person worked, by time. It is held in memory only."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from gui_operator.controls import Control, Listing
from gui_operator.desktop.input_events import InputEvent
from gui_operator.geometry import Point
from gui_operator.perception.controls import is_same
from gui_operator.recorder.screen_history import ScreenHistory
from gui_operator.records import Window

T = TypeVar("T")


@dataclass(frozen=True)
class Reading(Generic[T]):
    """An answer that was true at some moment between `start` and `end`."""

    start: float
    end: float
    value: T


class Series(list[Reading[T]]):
    """Readings in the order that they began."""

    def between(self, start: float, end: float) -> list[Reading[T]]:
        """Those that began after `start`, and no later than `end`."""
        return self[self._count_until(start) : self._count_until(end)]

    def latest(self, time: float) -> Reading[T] | None:
        """The last that was complete by then."""
        return next((each for each in reversed(self[: self._count_until(time)]) if each.end <= time), None)

    def first_after(self, time: float) -> Reading[T] | None:
        return next(iter(self[self._count_until(time) :]), None)

    def _count_until(self, time: float) -> int:
        return bisect_right(self, time, key=lambda reading: reading.start)


class Stack(NamedTuple):
    active: Window | None
    windows: tuple[Window, ...]
    """Topmost first."""

    def at(self, point: Point) -> Window | None:
        return next((each for each in self.windows if each.kind != "tooltip" and each.area.contains(point)), None)


class Hit(NamedTuple):
    point: Point
    control: Control | None


class Followed(NamedTuple):
    """A control that the person has just used, and what it is now: None once it no longer shows."""

    used: Control
    now: Control | None


@dataclass
class Timeline:
    events: list[InputEvent] = field(default_factory=list)
    panel_presses: set[float] = field(default_factory=set)
    """The times of the events that went to the panel."""
    screens: ScreenHistory = field(default_factory=ScreenHistory)
    stacks: Series[Stack] = field(default_factory=Series)
    hits: Series[Hit] = field(default_factory=Series)
    focuses: Series[Control | None] = field(default_factory=Series)
    followed: Series[Followed] = field(default_factory=Series)
    listings: Series[Listing] = field(default_factory=Series)
    pastes: Series[str | None] = field(default_factory=Series, repr=False)
    double_click_seconds: float = 0.5
    end: float = 0.0
    """When the last look was over."""

    def stack_at(self, time: float) -> Stack:
        reading = self.stacks.latest(time) or self.stacks.first_after(float("-inf"))
        return reading.value if reading else Stack(None, ())

    def sightings(self) -> Iterator[Reading[Control]]:
        """Every reading of any control."""
        yield from (Reading(each.start, each.end, each.value.control) for each in self.hits if each.value.control)
        yield from (Reading(each.start, each.end, each.value) for each in self.focuses if each.value)
        yield from (Reading(each.start, each.end, each.value.now) for each in self.followed if each.value.now)
        yield from (Reading(each.start, each.end, one) for each in self.listings for one in each.value.controls)

    def history(self, control: Control) -> Series[Control | None]:
        """Every reading of one control. None stands where it was found to be gone. For a timeline that has ended."""
        gone = (each for each in self.followed if each.value.now is None and is_same(each.value.used, control))
        found: list[Reading[Control | None]] = [Reading(each.start, each.end, None) for each in gone]
        alike = {id(each): each for key in (control.id, control.name) if key for each in self._index.get(key, ())}
        sightings = alike.values() if control.id else self.sightings()
        found += [Reading(each.start, each.end, each.value) for each in sightings if is_one(each.value, control)]
        return Series(sorted(found, key=lambda reading: reading.start))

    @cached_property
    def _index(self) -> dict[str, list[Reading[Control]]]:
        """The sightings by id, and by name."""
        index = defaultdict(list)
        for reading in self.sightings():
            index[reading.value.id].append(reading)
            index[reading.value.name].append(reading)
        return index


def is_one(one: Control, other: Control) -> bool:
    """A spreadsheet's cell and its editor count as one control."""
    return is_same(one, other) or ({one.role, other.role} == {"cell", "textbox"} and one.name == other.name != "")


def is_whole(listing: Listing) -> bool:
    """Whether a control that it lacks was not there."""
    return bool(listing.controls) and not listing.cut
