"""The labels of a stored screen, read only where a recipe's anchor depends on them."""

from collections.abc import Sequence
from functools import cached_property

from gui_operator.geometry import Rect
from gui_operator.perception.text_finder import Budget, TextFinder
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.records import TextBox
from gui_operator.vision.text_lines import Line
from gui_operator.vision.text_search import Match, distinct, places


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
        """As a replay, which reads the whole screen, will find them."""
        if area not in self._read:
            self._read[area] = self._screen.text.as_in_whole(area)
        return [line.box for line in self._read[area] if self._scope.contains(line.box.area.centre)]

    def places(self, text: str) -> list[Rect]:
        """Where `text` is a whole label. If it was read somewhere, only what looks like it is read besides."""
        if text not in self._places:
            if known := distinct(match for lines in self._read.values() for match in self._labels(lines, text)):
                shown = self._screen.text
                finder = TextFinder(shown, text, Budget(), [self._scope], self._labels, any_case=True)
                self._places[text] = [match.parts[0].area for match in finder.like(known, shown)]
            else:
                self._places[text] = self._screen.text_places(text, self._scope)
        return self._places[text]

    def _labels(self, lines: Sequence[Line], text: str) -> list[Match]:
        return [each for each in places(lines, text) if each.whole_label and self._scope.contains(each.box.area.centre)]
