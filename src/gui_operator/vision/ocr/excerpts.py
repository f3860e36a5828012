"""Read a few words out of a line. A whole line of prose takes ten times as long."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from gui_operator.geometry import Rect
from gui_operator.records import Frame, TextBox
from gui_operator.vision.ocr.detection import CONTEXT, find_lines
from gui_operator.vision.ocr.lines import read_box
from gui_operator.vision.text_lines import Line
from gui_operator.vision.text_search import is_wide

_REACH = 3  # In heights of the words: how much is read before and after them.
_UNREAD = "ǂ"  # Stands for a word that was cut. It is a letter, so that the rest doesn't pass for a whole label.


def read_excerpt(frame: Frame, words: Rect, ignore: Sequence[Rect] = ()) -> list[Line]:
    """The text at `words`, with enough beside it to tell where it starts and ends."""
    across, down = max(CONTEXT, _REACH * words.height), max(CONTEXT, words.height) // 2
    wanted = Rect(words.left - across, words.top - down, words.width + 2 * across, words.height + 2 * down)
    if (region := wanted.overlap(frame.area)) is None:
        return []
    middle = Rect(words.left, words.centre.y, words.width, 1)
    boxes = [box for box in find_lines(frame, region, ignore) if box.overlap(middle)]
    return [_without_cut_words(line, wanted, frame.area) for box in boxes for line in read_box(frame, box, ignore)]


def _without_cut_words(line: Line, region: Rect, screen: Rect) -> Line:
    """What is left of 1250 must not be found as 50."""
    characters, reach = list(line.characters), line.box.area.grown(line.box.area.height // 2)
    if screen.left < region.left and reach.left <= region.left:
        characters = _without_first_word(characters)
    if region.right < screen.right and region.right <= reach.right:
        characters = _without_first_word(characters[::-1])[::-1]
    return Line(tuple(characters))


def _without_first_word(characters: list[TextBox]) -> list[TextBox]:
    word = list(takewhile(lambda each: not (each.text.isspace() or is_wide(each.text[0])), characters))
    return [*(replace(each, text=_UNREAD) for each in word or characters[:1]), *characters[max(1, len(word)) :]]
