"""Finding given text in a string or on the screen.

Case, full-width forms, spacing and line wrapping are forgiven. A different letter or digit never is: a near miss would
confirm something that did not happen.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gui_operator.geometry import Rect
from gui_operator.records import Frame, TextBox
from gui_operator.vision import ocr
from gui_operator.vision.ocr_lines import Line, joined, same_row

# Forms of one mark that applications substitute for each other, or that differ only by the font.
_SAME_MARK = str.maketrans("‘’“”–—−。、", "''\"\"---.,")
NEXT_WORD = 2.0  # In line heights: text this close on the same row may go on with the sentence.
NEXT_LINE = 0.8  # In line heights: the most space between two lines of a paragraph.


class Match(NamedTuple):
    """One place that shows the text."""

    parts: tuple[TextBox, ...]
    """One for each line that it runs over."""
    whole_label: bool
    """Whether no other word stands with it."""

    @property
    def box(self) -> TextBox:
        return joined(self.parts, " ")


def folded(text: str) -> str:
    """`text` without what comparisons forgive."""
    return "".join(_plain(text).split())


def contains(haystack: str, needle: str) -> bool:
    """Whether `needle` stands in `haystack`, and not as part of a longer word or number."""
    return any(_spans(haystack, needle))


def locate(frame: Frame, text: str, ignore: Sequence[Rect] = ()) -> list[TextBox]:
    """Each place that shows `text`, boxed to the matching part."""
    return [match.box for match in matches(ocr.read_lines(frame, ignore=ignore), text)]


def best_places(frame: Frame, text: str, ignore: Sequence[Rect] = ()) -> list[TextBox]:
    """Where a click on `text` could be meant: a button "Save" wins over a sentence about saving."""
    found = matches(ocr.read_lines(frame, ignore=ignore), text)
    best = [match for match in found if match.whole_label] or found
    # The middle of wrapped text may lie beside both of its lines.
    return [TextBox(match.box.text, _widest(match.parts), match.box.confidence) for match in best]


def matches(lines: Sequence[Line], text: str) -> list[Match]:
    """Each place among `lines` that shows `text`, in their order."""
    wanted = folded(text)
    boxes = [line.box for line in lines]
    found = []
    for index, line in enumerate(lines):
        for passage in _passages([index], boxes, wanted):
            found += _matches_from(line, [lines[following] for following in passage[1:]], text)
    return found


def _plain(text: str) -> str:
    """Invisible format characters go too: Windows puts direction marks into dates and titles."""
    decomposed = unicodedata.normalize("NFKC", text).casefold().translate(_SAME_MARK)
    return "".join(character for character in decomposed if unicodedata.category(character) != "Cf")


def _spans(haystack: Sequence[str], needle: str) -> Iterator[tuple[int, int]]:
    """The start and end of each occurrence, as indexes into `haystack`."""
    if isinstance(haystack, str):
        haystack = unicodedata.normalize("NFC", haystack)
    plain = [(index, character) for index, piece in enumerate(haystack) for character in _plain(piece)]
    spaced = "".join(character for _, character in plain)
    kept = [place for place, character in enumerate(spaced) if not character.isspace()]
    dense, wanted = "".join(spaced.split()), folded(needle)
    start = dense.find(wanted) if wanted else -1
    while start >= 0:
        first, last = kept[start], kept[start + len(wanted) - 1]
        whole = not _runs_on(spaced[max(0, first - 2) : first + 1][::-1]) and not _runs_on(spaced[last : last + 3])
        if whole:
            yield plain[first][0], plain[last][0] + 1
        start = dense.find(wanted, start + (len(wanted) if whole else 1))


def _runs_on(edge: str) -> bool:
    """Whether the word or number that ends with `edge[0]` goes on in the characters after it."""
    own, following, third = edge.ljust(3)
    if own.isdigit():
        return following.isdigit() or (following in ".," and third.isdigit())
    return _spelled(own) and _spelled(following)


def _spelled(character: str) -> bool:
    """A letter of a script that puts spaces between words, which Chinese doesn't."""
    return character.isalpha() and unicodedata.east_asian_width(character) != "W"


def _passages(passage: list[int], boxes: Sequence[TextBox], wanted: str) -> Iterator[list[int]]:
    """`passage`, and each continuation of it while it ends in the middle of `wanted`."""
    yield passage
    dense = folded("".join(boxes[index].text for index in passage))
    shortest = len(dense) - len(folded(boxes[passage[0]].text)) + 1
    if any(dense.endswith(wanted[:length]) for length in range(shortest, min(len(wanted), len(dense) + 1))):
        for following in _continuations(boxes, passage[-1]):
            yield from _passages([*passage, following], boxes, wanted)


def _continuations(boxes: Sequence[TextBox], index: int) -> Iterator[int]:
    """The next piece on the same row, and the lines just below."""
    area = boxes[index].area
    row = area
    for earlier in reversed(boxes[:index]):
        if _beside(earlier.area, row):
            row = row.union(earlier.area)
    for later in range(index + 1, len(boxes)):
        other = boxes[later].area
        below = not same_row(area, other) and other.top - area.bottom <= NEXT_LINE * area.height
        if _beside(area, other) or (below and other.left < row.right and row.left < other.right):
            yield later


def _beside(left: Rect, right: Rect) -> bool:
    return same_row(left, right) and right.left - left.right <= NEXT_WORD * left.height


def _matches_from(first: Line, rest: Sequence[Line], text: str) -> Iterator[Match]:
    """The occurrences that start in `first` and end in the last of the lines."""
    lines = [first, *rest]
    characters = [
        (number, character)
        for number, line in enumerate(lines)
        for character in (*line.characters, TextBox(" ", line.characters[-1].area))
    ]
    texts = [character.text for _, character in characters]
    for start, end in _spans(texts, text):
        if characters[start][0] == 0 and characters[end - 1][0] == len(rest):
            inside = [[box for own, box in characters[start:end] if own == number] for number in range(len(lines))]
            parts = tuple(joined(part[:-1] if part[-1].text == " " else part) for part in inside)
            yield Match(parts, _only_decoration("".join(texts[:start] + texts[end:])))


def _only_decoration(rest: str) -> bool:
    """Whether what else a label holds is punctuation, or an access key as in 保存(S)."""
    letters = [character for character in rest if character.isalnum()]
    return not letters or (len(letters) == 1 and f"({folded(letters[0])})" in folded(rest))


def _widest(parts: Sequence[TextBox]) -> Rect:
    return max((part.area for part in parts), key=lambda area: area.width)
