"""Look for one text on one frame, reading the likeliest places first.

A text is found only by OCR, and is absent only where all was read. At the end of its budget a search raises `NotKnown`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, takewhile
from typing import Self

from gui_operator import timings
from gui_operator.clock import Clock
from gui_operator.geometry import Rect
from gui_operator.perception.text import ScreenText
from gui_operator.vision.ocr.deadline import TimeIsUp, never, until
from gui_operator.vision.text_lines import Line
from gui_operator.vision.text_search import Match, by_shape, distinct, places
from gui_operator.vision.text_shapes import Candidate, Shape, shapes_of

Matcher = Callable[[Sequence[Line], str], list[Match]]
"""Gives the places among some lines that count as showing a text."""

_FIRST_TRIES = 3  # Read whatever the time, so that a frame that is looked at once gives up a text that is plain to see.
_LATER_TRIES = 40  # Further down the order says nothing, and reading line by line is quicker.
_MISSES = 3  # After so many other texts in a row, what is less alike still is no copy.
_ALIKE = 0.65  # A word in a common font is more like our drawing of it than this, and most other words are less.
_COPY = 0.8  # The same for a word beside its own picture from the screen, in another size or colour too.


@dataclass(frozen=True)
class Budget:
    time_is_up: TimeIsUp = never
    finishes_quick: bool = True
    """Whether what is quick to read is read to its end, so that a busy machine gives the same verdict."""

    @classmethod
    def turn(cls, clock: Clock, time_is_up: TimeIsUp) -> Self:
        """For a reading between two looks at the screen. It starts with the first text that is not remembered."""
        deadline = cache(lambda: clock.deadline(timings.OCR_TURN))
        return cls(lambda: deadline()() or time_is_up(), finishes_quick=False)


def or_look_alikes(lines: Sequence[Line], text: str) -> list[Match]:
    """Its places, and those that OCR may have misread."""
    return distinct([*places(lines, text), *places(lines, text, by_shape)])


@dataclass(frozen=True)
class TextFinder:
    screen: ScreenText
    text: str
    budget: Budget
    areas: Sequence[Rect] | None = None
    """The lines that reach into these are searched, or else all."""
    matcher: Matcher = places

    @cached_property
    def is_quick(self) -> bool:
        return self.screen.is_quick_to_read(self._areas)

    def at_a_glance(self) -> list[Match]:
        """From the few places that look most like the text. None there proves nothing."""
        alike = takewhile(lambda candidate: candidate.likeness >= _ALIKE, self._candidates(self._drawn))
        with until(never):
            return self._first_in(islice(alike, _FIRST_TRIES))

    def some(self) -> list[Match]:
        """At least one place, unless the text is absent."""
        found = self._once(self.at_a_glance)
        if not (found or self.is_quick):
            found = self._once(self._in_likely_places)
        return found or self.read_all()

    def every(self) -> list[Match]:
        """Where there is much to read, that is the first place found and all that look like it or like the text."""
        if self.is_quick:
            return self.read_all()
        found = self.some()
        return found and self.like(found, self.screen)

    def like(self, known: Sequence[Match], shown_on: ScreenText) -> list[Match]:
        """The places of a text that `shown_on`, which may be another frame, has at `known`."""
        known_at = [[part.area for part in match.parts] for match in known]
        shapes = list(map(shown_on.ink.shape_of, known_at[:_FIRST_TRIES]))
        if not all(shapes):  # Such as text on a photograph.
            return self.read_all()
        with self._in_time():
            found = list(known)
            if shown_on is not self.screen:
                same_places = filter(None, map(self.screen.ink.words_at, known_at))
                found = distinct(match for parts in same_places for match in self._read(parts))
            found = self._with_copies(found, list(filter(None, shapes)), _COPY)
            return self._with_copies(found, self._drawn, _ALIKE)

    def read_all(self) -> list[Match]:
        with self._in_time():
            lines = self.screen.lines if self.areas is None else self.screen.touching(self.areas)
            return self.matcher(lines, self.text)

    def _in_likely_places(self) -> list[Match]:
        with self._in_time():
            found = self.matcher(self.screen.touching(self.screen.smallest(self._areas)), self.text)
            return found or self._first_in(islice(self._candidates(self._drawn), _LATER_TRIES))

    def _once(self, stage: Callable[[], list[Match]]) -> list[Match]:
        """A search that goes on in a later turn does not repeat a stage that it has finished."""
        key = (stage.__name__, self.text, tuple(self._areas), self.matcher.__qualname__)
        if key not in self.screen.searches:
            self.screen.searches[key] = stage()
        return self.screen.searches[key]

    def _in_time(self) -> AbstractContextManager[None]:
        return until(lambda: self.budget.time_is_up() and not (self.budget.finishes_quick and self.is_quick))

    def _with_copies(self, found: list[Match], shapes: Sequence[Shape], least: float) -> list[Match]:
        misses = 0
        for candidate in self._candidates(shapes):
            if candidate.likeness < least or misses >= _MISSES:
                break
            if not any(part.area.contains(candidate.parts[0].centre) for match in found for part in match.parts):
                more = distinct([*found, *self._read(candidate.parts)])
                found, misses = more, 0 if len(more) > len(found) else misses + 1
        return found

    def _first_in(self, candidates: Iterable[Candidate]) -> list[Match]:
        return next(filter(None, (self._read(candidate.parts) for candidate in candidates)), [])

    def _read(self, parts: Sequence[Rect]) -> list[Match]:
        """Only whole lines show that one goes on in the next, or that a label ends before its cut-off neighbour."""
        if len(parts) == 1:
            lines = self.screen.excerpt(parts[0])
            if (found := self.matcher(lines, self.text)) or not places(lines, self.text):
                return found
        return self.matcher(self.screen.touching(parts), self.text)

    def _candidates(self, shapes: Sequence[Shape]) -> Iterator[Candidate]:
        """Without those that lie within an earlier one."""
        given: list[Rect] = []
        for candidate in self.screen.ink.candidates(shapes, self._areas):
            if not all(any(earlier.grown(2).overlap(part) == part for earlier in given) for part in candidate.parts):
                given += candidate.parts
                yield candidate

    @property
    def _areas(self) -> Sequence[Rect]:
        return [self.screen.frame.area] if self.areas is None else self.areas

    @property
    def _drawn(self) -> Sequence[Shape]:
        return shapes_of(self.text)
