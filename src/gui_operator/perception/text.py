"""The text that one frame shows. All OCR goes through here."""

from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

from gui_operator.geometry import Point, Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.records import Frame, Observation, TextBox
from gui_operator.vision import ocr
from gui_operator.vision.change import differences
from gui_operator.vision.ocr.deadline import TimeIsUp
from gui_operator.vision.ocr.excerpts import read_excerpt
from gui_operator.vision.ocr.lines import LABEL_GAP
from gui_operator.vision.ocr.surface import Surface
from gui_operator.vision.text_lines import Line, same_row
from gui_operator.vision.text_search import Match, best_of, clickable, places
from gui_operator.vision.text_shapes import Ink

# Effort is counted in lengths of a line's height, about two letters. A slow core reads 200 of them in a second.
QUICK_EFFORT = 800  # A dialog or a form, but no full page.
_BRIEF_EFFORT = 60  # A message. Reading all of it takes no longer than choosing what to read.
_SMALL_EFFORT = 200  # Several of those.
_PIXELS_PER_EFFORT = 2500  # What the detector searches in the same time.


@dataclass(frozen=True)
class Caption:
    """What is written on the control under a point."""

    line: TextBox
    texts: list[str]
    """The part of the line that is this control's: two small buttons can be read as one line, "Cancel OK"."""


@dataclass(frozen=True)
class ScreenText:
    frame: Frame
    ignore: Sequence[Rect] = ()

    @classmethod
    def of(cls, seen: Observation) -> Self:
        """Without the host, which shows our own output."""
        return cls(seen.frame, seen.host_areas)

    @cached_property
    def lines(self) -> list[Line]:
        """All of them, in reading order."""
        return ocr.read_lines(self.frame, ignore=self.ignore)

    @property
    def is_read(self) -> bool:
        """Whether `lines` is at hand."""
        return "lines" in vars(self)

    @cached_property
    def ink(self) -> Ink:
        return Ink(self.frame, self.ignore)

    @cached_property
    def searches(self) -> dict[Hashable, list[Match]]:
        """What the finished stages of searches have found."""
        return {}

    def is_quick_to_read(self, areas: Sequence[Rect] | None = None) -> bool:
        """The lines that reach into `areas`, or else all."""
        return self._takes_at_most(QUICK_EFFORT, [self.frame.area] if areas is None else areas)

    def is_brief(self, areas: Sequence[Rect]) -> bool:
        return self._takes_at_most(_BRIEF_EFFORT, areas)

    def smallest(self, areas: Sequence[Rect]) -> list[Rect]:
        """Those that are read in a moment, such as a message beside a page that changed as well."""
        efforts = sorted((self.ink.length_in([a]) + a.width * a.height / _PIXELS_PER_EFFORT, a) for a in areas)
        totals = accumulate(effort for effort, _ in efforts)
        return [area for (_, area), total in zip(efforts, totals, strict=True) if total <= _SMALL_EFFORT]

    def _takes_at_most(self, effort: float, areas: Sequence[Rect]) -> bool:
        left = effort - self.ink.length_in(areas)
        return left >= 0 and ocr.pixels_searched(self.frame, areas, self.ignore) <= left * _PIXELS_PER_EFFORT

    def excerpt(self, words: Rect) -> list[Line]:
        """The text there, without the rest of a long line."""
        return read_excerpt(self.frame, words, self.ignore)

    def inside(self, area: Rect) -> list[TextBox]:
        return ocr.read(self.frame, area, self.ignore)

    def inside_until(self, area: Rect, time_is_up: TimeIsUp) -> tuple[list[TextBox], bool]:
        """As much as there is time for, and whether that is all."""
        lines, whole = ocr.read_until(self.frame, area, self.ignore, time_is_up)
        return [line.box for line in lines], whole

    def touching(self, areas: Sequence[Rect]) -> list[Line]:
        """The lines that reach into any of `areas`, each read whole however far it runs."""
        return ocr.lines_touching(self.frame, areas, self.ignore)

    def as_in_whole(self, area: Rect) -> list[Line]:
        """What `lines` would hold there."""
        return ocr.lines_as_in_whole(self.frame, area, self.ignore)

    def find(self, text: str) -> list[TextBox]:
        """Each place that shows `text`, boxed to the matching part."""
        return [match.box for match in places(self.lines, text)]

    def find_label(self, text: str) -> list[TextBox]:
        """Where a click on `text` could be meant."""
        return best_of(self.clickable(self.lines, text), text)

    def clickable(self, lines: Sequence[Line], text: str) -> list[Match]:
        return clickable(lines, text, self._is_one_label)

    def _is_one_label(self, match: Match) -> bool:
        """False for words that only stand next to each other, on neighbouring buttons or entries of a menu."""
        if any(self._is_parted(*pair) for pair in pairwise(match.words)):
            return False
        return all(self._runs_on(*pair, match) for pair in pairwise(match.lines))

    def _is_parted(self, word: Rect, following: Rect) -> bool:
        """Whether a button's edge runs between two words."""
        surface = Surface.at(self.frame, word.centre)
        return same_row(word, following) and surface.carries(word) and not surface.label_area.contains(following.centre)

    def _runs_on(self, line: Line, following: Line, match: Match) -> bool:
        """A line runs on after a space, or wraps: in a paragraph when the next word has no room, or in a button."""
        one, other = line.box.area, following.box.area
        if same_row(one, other):
            return other.left - one.right <= LABEL_GAP * one.height / 2
        button = Surface.at(self.frame, one.centre).tall_button
        if button and len(self.inside(button)) == len(match.lines):
            return True
        first_word = next(word for word in match.words if same_row(word, other))
        return not match.whole_label and one.right + first_word.width >= other.right

    def caption_at(self, point: Point) -> Caption | None:
        """Also from the control's padding. None rather than a neighbour's."""
        if not self.frame.area.contains(point):
            return None
        surface = Surface.at(self.frame, point)
        line = ocr.read_on(self.frame, surface)
        if line is None:
            return None
        small = min(line.area.width - line.area.height, ScreenMetrics.of(self.frame).small_button)
        own = [part.text for part in self.inside(surface.label_area)] if surface.label_area.width < small else []
        # In large type, a single letter passes for a small button.
        return Caption(line, [text for text in own if len(text) > 1 or text in line.text.split()] or [line.text])


class ScreenTexts:
    """Gives one `ScreenText` for looks that show the same, so that a wait keeps what it has worked out."""

    def __init__(self) -> None:
        self._recent: deque[ScreenText] = deque(maxlen=2)

    def of(self, seen: Observation) -> ScreenText:
        for known in reversed(self._recent):
            if known.ignore == seen.host_areas and not differences(known.frame, seen.frame, seen.host_areas):
                return known
        self._recent.append(ScreenText.of(seen))
        return self._recent[-1]


def warm_up() -> None:
    """Load OCR in the background, so that the first click doesn't wait for it."""
    ocr.warm_up()
