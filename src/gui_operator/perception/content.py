"""Where a text or a control is on one screen: from the system's controls where they tell, and from OCR where not."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.controls import Control
from gui_operator.errors import NotKnown
from gui_operator.geometry import Point, Rect
from gui_operator.perception.controls import ControlReader
from gui_operator.perception.text import ScreenText
from gui_operator.perception.text_finder import Budget, TextFinder, or_look_alikes
from gui_operator.records import Observation, Source, TextBox
from gui_operator.secrets.masking import Secrets
from gui_operator.vision.images import blanked
from gui_operator.vision.text_lines import Line, same_row
from gui_operator.vision.text_search import Match, best_of, by_shape, contains, is_label, spelled_as

_LONGEST_SHOWN = 200  # Characters of a control's text that are given; the rest of a paragraph is seldom in view.


@dataclass(frozen=True)
class Found:
    text: str
    area: Rect
    point: Point
    """Where to click it."""
    source: Source
    untested: Control | None = None
    """Its control, if there was no time to test whether that is covered."""


@dataclass(frozen=True)
class ShownControls:
    controls: Sequence[Control]
    source: Source
    cut: bool = False
    late: bool = False
    """Whether OCR served because the application did not answer in time."""


class ScreenContent:
    """Secrets are hidden before anything is searched, so that no search can tell one."""

    def __init__(
        self, seen: Observation, reader: ControlReader, secrets: Secrets, clock: Clock, *, hit_tests: bool = True
    ) -> None:
        self._hit_tests = hit_tests
        self._seen = seen
        self._reader = reader
        self._secrets = secrets
        self._clock = clock
        self._budget = Budget(clock.deadline(timings.OCR_SEARCH))
        self.cut = False
        """Whether a search for text ran out of time, so that its answer may lack places."""

    @cached_property
    def text(self) -> ScreenText:
        return ScreenText(blanked(self._seen.frame, self._secrets.areas_to_blank(self._seen)), self._seen.host_areas)

    def controls(self) -> ShownControls:
        """Those of the active window and its popups. With no tree, each line of text that they show."""
        if self._told.controls:
            return self._told
        active, monitor = self._seen.window, self._seen.frame.area
        areas = [window.area for window in self._seen.windows if active and window.group == active.group] or [monitor]
        whole = reduce(Rect.union, areas).overlap(monitor) or monitor
        boxes, complete = self.text.inside_until(whole, self._clock.deadline(timings.OCR_LISTING))
        inside = [box for box in boxes if any(area.contains(box.area.centre) for area in areas)]
        controls = [Control(role="text", name=box.text, area=box.area) for box in inside]
        return ShownControls(controls, "ocr", cut=not complete, late=self._told.late)

    def told_controls(self) -> Sequence[Control]:
        """Only those that the system tells."""
        return self._told.controls

    def told_in_full(self) -> bool:
        """Whether the application's answer came in time, if it gives one at all."""
        return not (self._told.late or self._told.cut)

    def everything(self) -> list[Found]:
        """Each line of text, in the system's spelling where it has one, and each named control that shows none."""
        if self.text.is_read or self.text.is_quick_to_read():
            boxes = [line.box for line in self.text.lines]
        else:
            boxes, complete = self.text.inside_until(self._seen.frame.area, self._budget.time_is_up)
            self.cut |= not complete
        lines = self._all_respelled(boxes)
        unread = [
            _found(control, control.name)
            for control in self._told.controls
            if control.name and not any(by_shape(control.name) in by_shape(line.text) for line in lines)
        ]
        return lines + unread

    def find(self, text: str) -> list[Found]:
        """Each place that shows `text`, or whose control has it in its name or value."""
        finder = TextFinder(self.text, text, self._budget, matcher=or_look_alikes)
        try:
            matches = finder.every()
        except NotKnown:
            matches, self.cut = finder.at_a_glance(), True
        read = [found for found in self._all_respelled([match.box for match in matches]) if contains(found.text, text)]
        told = [
            _found(control, shown)
            for control in self._told.controls
            if (shown := next((each for each in _texts(control) if contains(each, text)), None))
        ]
        return read + [found for found in told if not any(found.area.overlap(other.area) for other in read)]

    def find_label(self, text: str) -> list[Found]:
        """Where a click on `text` could be meant. A control of that name wins over text that merely shows it."""
        reachable = self._named(text)
        if reachable and not self._told.cut:
            return reachable
        finder = TextFinder(self.text, text, self._budget, matcher=self.text.clickable)
        try:
            # Words in a sentence count only once it is known that no label has them.
            matches = replace(finder, matcher=self._whole_labels).every() or finder.read_all()
        except NotKnown:
            matches, self.cut = ([], self.cut) if reachable else (finder.at_a_glance(), True)
        read = self._all_respelled(best_of(matches, text))
        read = [found for found in read if found.source == "ocr" or contains(found.text, text)]
        return reachable + [found for found in read if not any(found.area.overlap(own.area) for own in reachable)]

    def landmarks(self, text: str) -> list[Found]:
        """The places that `near` may mean. On a full screen there is no time to learn that none is a whole label."""
        if (named := self._named(text)) and not self._told.cut:
            return named
        return (self.find_label(text) if self.text.is_quick_to_read() else named) or self.find(text)

    def _named(self, text: str) -> list[Found]:
        named = [control for control in self._told.controls if is_label(control.name, text)]
        return list(self._reachable([control for control in named if control.role != "text"] or named))

    def _whole_labels(self, lines: Sequence[Line], text: str) -> list[Match]:
        return [match for match in self.text.clickable(lines, text) if match.whole_label]

    def _all_respelled(self, boxes: Sequence[TextBox]) -> list[Found]:
        """A search that ran out of time leaves little for this."""
        deadline = self._clock.now() + (timings.HIT_TESTS if self.cut else timings.CONTROL_LISTING)
        return [self._respelled(box, deadline) for box in boxes]

    @cached_property
    def _told(self) -> ShownControls:
        try:
            listing = self._reader.listing(self._seen, hit_tests=self._hit_tests)
        except NotKnown:
            return ShownControls((), "system", late=True)
        controls = self._secrets.mask(listing.controls) if listing else ()
        return ShownControls(controls, "system", cut=bool(listing and listing.cut))

    def _reachable(self, controls: Sequence[Control]) -> Iterator[Found]:
        """Hit tests have a deadline."""
        deadline = self._clock.now() + timings.HIT_TESTS
        for control in controls:
            found = _found(control, control.name)
            if self._clock.now() > deadline:
                yield replace(found, untested=control)
            elif point := self._reader.point_on(control, self._seen):
                yield replace(found, point=point)

    def _respelled(self, box: TextBox, deadline: float) -> Found:
        """OCR takes O for 0 and I for 1. The control under the text has it exactly."""
        for control in self._controls_under(box.area.centre, deadline):
            for shown in _texts(control):
                if exact := spelled_as(shown, box.text):
                    return Found(exact, box.area, box.area.centre, "system")
        return Found(box.text, box.area, box.area.centre, "ocr")

    def _controls_under(self, point: Point, deadline: float) -> Iterator[Control]:
        """Table cells are not listed, so the system is asked for those."""
        yield from (control for control in self._told.controls if control.area and control.area.contains(point))
        if self._told.controls and self._clock.now() < deadline and (hit := self._reader.control_at(point)):
            yield self._secrets.mask(hit)


def nearest(candidates: Sequence[Found], landmarks: Sequence[Found]) -> list[Found]:
    """For each landmark the closest candidates: one on its row comes before any other. Several if that is a tie."""
    chosen: list[Found] = []
    for landmark in landmarks:
        distances = [_distance(candidate.area, landmark.area) for candidate in candidates]
        chosen += [found for found, far in zip(candidates, distances, strict=True) if far == min(distances)]
    return list(dict.fromkeys(chosen))


def _distance(one: Rect, other: Rect) -> tuple[bool, float]:
    across = max(0, one.left - other.right, other.left - one.right)
    down = max(0, one.top - other.bottom, other.top - one.bottom)
    return not same_row(one, other), math.hypot(across, down)


def _texts(control: Control) -> list[str]:
    return [text for text in (control.name, control.value) if text]


def _found(control: Control, text: str) -> Found:
    assert control.area is not None  # A listing holds none without.
    return Found(text[:_LONGEST_SHOWN], control.area, control.click_point, "system")
