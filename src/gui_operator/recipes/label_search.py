"""The labels of a stored screen, read only where a recipe's anchor depends on them, and just as a replay reads them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from gui_operator.geometry import Rect
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.records import TextBox
from gui_operator.vision.text_lines import Line, in_reading_order
from gui_operator.vision.text_search import places
from gui_operator.vision.text_shapes import Shape, shapes_of

_ALIKE = 0.6  # A label's twin in another size, weight or colour is more like it than this.
_MISSES = 4  # After so many other texts in a row, what is less alike still is no twin.


class LabelSearch:
    def __init__(self, screen: StoredScreen, scope: Rect) -> None:
        self._screen = screen
        self._scope = scope
        self._read: dict[Rect, list[Line]] = {}
        self._places: dict[str, list[Rect]] = {}

    @cached_property
    def marks(self) -> list[Rect]:
        """Where there may be text. It takes no OCR."""
        return self._screen.text.ink.lines_in([self._scope])

    def at(self, area: Rect) -> list[TextBox]:
        """The lines that reach into it."""
        return [line.box for line in self._lines_at(area) if self._scope.contains(line.box.area.centre)]

    def along(self, mark: Rect) -> list[TextBox]:
        """Without the lines above and below, whose boxes may reach into a mark."""
        return self.at(_middle(mark))

    def places(self, text: str) -> list[Rect]:
        """Where `text` is a whole label. If it was read somewhere, only what may be its twin is read besides."""
        if text not in self._places:
            known = self._among(self._read.values(), text)
            if shape := known and self._screen.text.ink.shape_of(known[:1]):
                self._read_twins(text, shape)
                self._places[text] = self._among(self._read.values(), text)
            else:
                self._places[text] = self._screen.text_places(text, self._scope)
        return self._places[text]

    def _read_twins(self, text: str, shape: Shape) -> None:
        ink, misses = self._screen.text.ink, 0
        for mark in ink.lines_on_several_grounds([self._scope]):
            self._lines_at(mark)
        cases = dict.fromkeys((text, text.upper(), text.lower(), text.capitalize()))
        for likeness, parts in ink.candidates([shape, *(s for case in cases for s in shapes_of(case))], [self._scope]):
            if likeness < _ALIKE or misses >= _MISSES:
                return
            read = (line.box.area for lines in self._read.values() for line in lines)
            if len(parts) > 1 or not any(area.contains(parts[0].centre) for area in read):
                misses = 0 if self._among([self._lines_at(_middle(part)) for part in parts], text) else misses + 1

    def _lines_at(self, area: Rect) -> list[Line]:
        if area not in self._read:
            self._read[area] = self._screen.text.as_in_whole(area)
        return self._read[area]

    def _among(self, readings: Iterable[Sequence[Line]], text: str) -> list[Rect]:
        lines = in_reading_order(dict.fromkeys(line for reading in readings for line in reading))
        labels = (match.parts[0].area for match in places(lines, text) if match.whole_label)
        return [area for area in labels if self._scope.contains(area.centre)]


def _middle(mark: Rect) -> Rect:
    return Rect(mark.left, mark.centre.y, mark.width, 1)
