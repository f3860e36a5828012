"""Finding given text in a string or on the screen.

Case, full-width forms, spacing and line wrapping are forgiven. A different letter or digit never is: a near miss would
confirm something that did not happen.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from gui_operator.geometry import Rect
from gui_operator.records import TextBox
from gui_operator.vision.text_lines import Line, joined, same_row

Fold = Callable[[str], str]

# Forms of one mark that applications substitute for each other, or that differ only by the font.
_SAME_MARK = str.maketrans("‘’“”–—−。、", "''\"\"---.,")
_SAME_SHAPE = str.maketrans("I1|0", "lllO")
_ACCESS_KEY = re.compile(r"\(\w\)")  # As in 保存(S).
_STARTS_NUMBER = re.compile(r"(?<![A-Za-z\d.])[-−–－.]$")  # A minus or a decimal point, unlike the dash of PO-50.
NEXT_WORD = 2.0  # In line heights: text this close on the same row may go on with the sentence.
NEXT_LINE = 0.8  # In line heights: the most space between two lines of a paragraph.
EDGE = 2  # Characters that tell whether a word goes on: a decimal point and a digit.


@dataclass(frozen=True)
class Match:
    """One place that shows the text, and what stands before and after it on its lines."""

    parts: tuple[TextBox, ...]
    """One for each line that it runs over."""
    lead: str
    trail: str
    least_confidence: float
    lines: tuple[Line, ...]
    words: tuple[Rect, ...]
    """Where each of its words stands."""

    @property
    def box(self) -> TextBox:
        return joined(self.parts, " ")

    @property
    def stands_alone(self) -> bool:
        return _stands_alone(self.lead, self.box.text, self.trail)

    @property
    def whole_words(self) -> bool:
        return self.stands_alone and not _one_word(self.box.text, self.trail)

    @property
    def whole_label(self) -> bool:
        return _is_decoration(self.lead + self.trail)


def folded(text: str) -> str:
    """`text` without what comparisons forgive, and without the direction marks that Windows puts into titles."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_SAME_MARK)
    return "".join(each for each in plain if not each.isspace() and unicodedata.category(each) != "Cf")


def by_shape(text: str) -> str:
    """`folded`, with the characters that many fonts draw alike made one, and no accents. Never proof of anything."""
    return "".join(each for each in folded(text.translate(_SAME_SHAPE)) if not unicodedata.combining(each))


def is_wide(character: str) -> bool:
    """Whether it belongs to a script that puts no spaces between words, such as Chinese."""
    return unicodedata.east_asian_width(character) == "W"


def fold_with_origins(pieces: Sequence[str], fold: Fold) -> tuple[str, list[int]]:
    """The folded text, and for each of its characters the index of the piece that it came from."""
    forms = {piece: fold(piece) for piece in set(pieces)}
    origins = [index for index, piece in enumerate(pieces) for _ in forms[piece]]
    return "".join(forms[piece] for piece in pieces), origins


def contains(haystack: str, needle: str) -> bool:
    """Whether `needle` stands in `haystack`: "Download" does in "Downloads"; "saved" in "unsaved" or 12 in 123 not."""
    return any(
        _stands_alone(haystack[max(0, start - EDGE) : start], haystack[start:end], haystack[end : end + EDGE])
        for start, end in _spans(haystack, needle, folded)
    )


def is_label(name: str, text: str) -> bool:
    """Whether `text` is all of `name`, but for an access key and marks at its ends: "Save" is "Save (S)…"."""
    return any(
        _is_decoration(name[:start] + name[end:]) and contains(name, text) for start, end in _spans(name, text, folded)
    )


def spelled_as(exact: str, read: str) -> str | None:
    """The part of `exact` that OCR may have read as `read`."""
    return next((exact[start:end] for fold in (folded, by_shape) for start, end in _spans(exact, read, fold)), None)


def clickable(lines: Sequence[Line], text: str, is_one_label: Callable[[Match], bool]) -> list[Match]:
    """The places that show `text` as whole words, and the whole labels that look like it."""
    words = (match for match in places(lines, text) if match.whole_words)
    alike = (match for match in places(lines, text, by_shape) if match.whole_label)
    return list(filter(is_one_label, dict.fromkeys([*words, *alike])))


def best_of(matches: Sequence[Match], text: str) -> list[TextBox]:
    """Of the clickable places: the labels that read `text`, or else those that look like it, or else the rest."""
    labels = [match for match in matches if match.whole_label]
    best = [match for match in labels if contains(match.box.text, text)] or labels or matches
    # The middle of wrapped text may lie beside both of its lines.
    return [TextBox(match.box.text, _widest(match.parts), match.box.confidence) for match in distinct(best)]


def distinct(matches: Iterable[Match]) -> list[Match]:
    """One for each place. A button and its label can be detected as two lines, and a place can be read twice."""
    kept: list[Match] = []
    for match in matches:
        if not any(_widest(other.parts).contains(_widest(match.parts).centre) for other in kept):
            kept.append(match)
    return kept


def places(lines: Sequence[Line], text: str, fold: Fold = folded) -> list[Match]:
    """The places among `lines` that contain `text`, in the sense of `contains`."""
    return [match for match in occurrences(lines, text, fold) if match.stands_alone]


def occurrences(lines: Sequence[Line], text: str, fold: Fold = folded) -> list[Match]:
    """Every place among `lines` that shows `text`, in the middle of a word too."""
    boxes = [line.box for line in lines]
    return [
        match
        for first in range(len(lines))
        for passage in _passages([first], boxes, fold(text), fold)
        for match in _matches_over([lines[index] for index in passage], text, fold)
    ]


def _spans(pieces: Sequence[str], needle: str, fold: Fold) -> Iterator[tuple[int, int]]:
    """The start and end of each occurrence, as indexes into `pieces`."""
    dense, origins = fold_with_origins(pieces, fold)
    wanted = fold(needle)
    unspaced = _digit_pairs(needle, fold)
    start = dense.find(wanted) if wanted else -1
    while start >= 0:
        end = start + len(wanted)
        unaccented = end == len(dense) or not unicodedata.combining(dense[end])  # "cafe" is not in "café".
        # 10 is not in "1 0".
        if unaccented and all(origins[start + index + 1] - origins[start + index] <= 1 for index in unspaced):
            yield origins[start], origins[end - 1] + 1
        start = dense.find(wanted, start + 1)


def _digit_pairs(text: str, fold: Fold) -> list[int]:
    """The indexes, in the folded text, of the digits that another digit follows at once."""
    _, origins = fold_with_origins(text, fold)
    return [index for index, (one, other) in enumerate(pairwise(origins)) if text[one : other + 1].isdecimal()]


def _is_decoration(text: str) -> bool:
    return not any(map(str.isalnum, _ACCESS_KEY.sub("", folded(text))))


def _stands_alone(lead: str, text: str, trail: str) -> bool:
    joins = _one_word(lead, text) or _one_number(lead, text) or _one_number(text, trail)
    return not (joins or (text[:1].isdecimal() and _STARTS_NUMBER.search(lead[-EDGE:])))


def _one_word(left: str, right: str) -> bool:
    """Whether a word runs from `left` into `right`. A capital after a small letter starts a new one."""
    last, first = left[-1:], right[:1]
    spelled = all(letter.isalpha() and not is_wide(letter) for letter in (last, first))
    return spelled and not (last.islower() and first.isupper())


def _one_number(left: str, right: str) -> bool:
    return re.search(r"\d(\0|\0[.,]|[.,]\0)\d", f"{left[-EDGE:]}\0{right[:EDGE]}") is not None


def _passages(passage: list[int], boxes: Sequence[TextBox], wanted: str, fold: Fold) -> Iterator[list[int]]:
    """`passage`, and each continuation of it while it ends in the middle of `wanted`."""
    yield passage
    if wanted.isdigit():  # The keys 7 and 8 of a calculator don't show 78.
        return
    dense = fold("".join(boxes[index].text for index in passage))
    shortest = len(dense) - len(fold(boxes[passage[0]].text)) + 1
    if any(dense.endswith(wanted[:length]) for length in range(shortest, min(len(wanted), len(dense) + 1))):
        for following in _continuations(boxes, passage[-1]):
            yield from _passages([*passage, following], boxes, wanted, fold)


def _continuations(boxes: Sequence[TextBox], index: int) -> Iterator[int]:
    """The next piece on the same row, and the lines just below."""
    area = row = boxes[index].area
    for earlier in reversed(boxes[:index]):
        if _beside(earlier.area, row):
            row = row.union(earlier.area)
    for later in range(index + 1, len(boxes)):
        other = boxes[later].area
        below = not same_row(area, other) and other.top - area.bottom <= NEXT_LINE * area.height
        if (later == index + 1 and _beside(area, other)) or (
            below and other.left < row.right and row.left < other.right
        ):
            yield later


def _beside(left: Rect, right: Rect) -> bool:
    return same_row(left, right) and right.left - left.right <= NEXT_WORD * left.height


def _matches_over(lines: Sequence[Line], text: str, fold: Fold) -> Iterator[Match]:
    """The occurrences that start in the first of the lines and end in the last."""
    numbered = [(number, character) for number, line in enumerate(lines) for character in _spaced(line, lines)]
    texts = [character.text for _, character in numbered]
    for start, end in _spans(texts, text, fold):
        if numbered[start][0] == 0 and numbered[end - 1][0] == len(lines) - 1:
            parts = [joined([box for own, box in numbered[start:end] if own == number]) for number in range(len(lines))]
            parts = [replace(part, text=part.text.strip()) for part in parts]
            least = min(box.confidence for _, box in numbered[start:end] if box.text.strip())
            words = _words(numbered[start:end])
            yield Match(tuple(parts), "".join(texts[:start]), "".join(texts[end:]), least, tuple(lines), words)


def _spaced(line: Line, lines: Sequence[Line]) -> Sequence[TextBox]:
    """Its characters, and a space if another piece follows on its row."""
    last = line.characters[-1]
    following = lines[lines.index(line) + 1 :][:1]
    ends_word = following and same_row(last.area, following[0].box.area)
    return (*line.characters, TextBox(" ", last.area)) if ends_word else line.characters


def _words(numbered: Sequence[tuple[int, TextBox]]) -> tuple[Rect, ...]:
    runs = groupby(numbered, key=lambda each: (each[0], each[1].text.isspace()))
    return tuple(joined([box for _, box in run]).area for (_, is_space), run in runs if not is_space)


def _widest(parts: Sequence[TextBox]) -> Rect:
    return max((part.area for part in parts), key=lambda area: area.width)
