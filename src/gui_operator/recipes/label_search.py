"""The labels of a stored screen, read only where a recipe's anchor depends on them."""

from collections.abc import Sequence

from gui_operator.geometry import Rect
from gui_operator.perception.text_finder import Budget, TextFinder
from gui_operator.recipes.stored_screen import StoredScreen
from gui_operator.records import TextBox
from gui_operator.vision.text_lines import Line
from gui_operator.vision.text_search import Match, distinct, places

_DOUBTFUL = 0.95  # OCR's confidence in one letter. Below it, a box that is a pixel larger may give another letter.


class LabelSearch:
    def __init__(self, screen: StoredScreen, scope: Rect) -> None:
        self._screen = screen
        self._scope = scope
        self._read: list[Line] = []
        self._places: dict[str, list[Rect]] = {}

    def marks(self) -> list[Rect]:
        """Where there may be text. It takes no OCR."""
        return self._screen.text.ink.lines_in([self._scope])

    def touching(self, areas: Sequence[Rect]) -> list[TextBox]:
        read = (line for first in self._screen.text.touching(areas) for line in self._as_replayed(first))
        lines = [line for line in dict.fromkeys(read) if self._scope.contains(line.box.area.centre)]
        self._read += lines
        return [line.box for line in lines]

    def places(self, text: str) -> list[Rect]:
        """Where `text` is a whole label. If it was read somewhere, only what looks like it is read besides."""
        if text not in self._places:
            if known := distinct(match for line in self._read for match in self._labels([line], text)):
                shown = self._screen.text
                finder = TextFinder(shown, text, Budget(), [self._scope], self._labels, any_case=True)
                self._places[text] = [match.parts[0].area for match in finder.like(known, shown)]
            else:
                self._places[text] = self._screen.text_places(text, self._scope)
        return self._places[text]

    def _as_replayed(self, line: Line) -> list[Line]:
        """A replay reads the whole screen, and must come to the same letters."""
        letters = [each.confidence for each in line.characters if each.text.isalpha()]
        in_doubt = len(letters) > 1 and min(letters) < _DOUBTFUL
        return self._screen.text.as_in_whole(line.box.area) if in_doubt else [line]

    def _labels(self, lines: Sequence[Line], text: str) -> list[Match]:
        return [each for each in places(lines, text) if each.whole_label and self._scope.contains(each.box.area.centre)]
