"""Where a text is likely to stand, by the outline of its words. It takes no network, and it proves nothing.

OCR needs many seconds for a full page. This takes a tenth of one, and says which few places to read first.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from gui_operator.geometry import Rect, Size
from gui_operator.metrics import ScreenMetrics
from gui_operator.records import Frame
from gui_operator.vision.change import within
from gui_operator.vision.ocr.detection import CONTRAST, pixels_of
from gui_operator.vision.ocr.models import remembered
from gui_operator.vision.text_search import NEXT_LINE

Grey = NDArray[np.uint8]

# Lengths are pixels at 100% scaling.
_RULE = 36  # A level edge this long is a border or an underline.
_POST = 16  # An upright one is the side of a button or a cell. Large type loses its stems, and keeps its box.
_LINE_GAP = 11  # Ink that is closer on one row is one line.
_LEAST_HEIGHT = 5  # That of a small letter in the smallest type.
_WORD_GAP = 0.2  # In heights of the line's ink.
_BODY = 0.25  # The rows between two lines hold less than this share of the ink of the fullest row.
_SOLID = 0.3  # The share of the deepest ink that is more than the smoothing of a letter.
_ONE_GROUND = 0.8  # The share of the pixels around a line that have one shade, if it stands on one surface.
_SKETCH = Size(40, 10)  # Every word is scaled to this, which is too coarse for fonts to differ much.
_STRETCH = 0.5  # What a word's likeness loses for being e times as wide, or as narrow, for its height.
_PLAIN = 0.8  # A line that is so like the whole text is offered before any line is parted into words.
_REMEMBERED_LINES = 1500  # Two full tables.
_DRAWN_SIZE = 24
_MOST_WORDS = 40  # The start of a longer text tells where it is.
# Of each row, the first that is installed: a sans serif, a serif, and one with Chinese.
_FONTS = (
    ("arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf"),
    ("times.ttf", "LiberationSerif-Regular.ttf", "DejaVuSerif.ttf"),
    ("msyh.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc"),
)


class Sketch(NamedTuple):
    """A word or a line, whatever its size and colours."""

    shades: Grey
    log_aspect: float


class Shape(NamedTuple):
    """What a text looks like: word by word, and in one piece, since spaces are not always told rightly."""

    words: Sequence[Sketch]
    whole: Sketch


class Candidate(NamedTuple):
    likeness: float
    """1 for a copy."""
    parts: tuple[Rect, ...]
    """One for each line that it runs over."""


@dataclass(eq=False)
class _InkLine:
    """Its words are found when they are first asked for: most searches are of a part of the screen."""

    area: Rect
    grey: Grey

    @functools.cached_property
    def words(self) -> list[tuple[Rect, Sketch]]:
        left, top = self.area.left, self.area.top
        return [(Rect(left + x, top + y, *size), sketch) for (x, y, *size), sketch in _words_of(self.grey)]

    @functools.cached_property
    def whole(self) -> Sketch:
        return _sketch(self.grey)


class Ink:
    """The marks on one frame that may be text."""

    def __init__(self, frame: Frame, ignore: Sequence[Rect] = ()) -> None:
        self._area = frame.area
        self._grey = np.asarray(cv2.cvtColor(pixels_of(frame, frame.area, ignore), cv2.COLOR_BGR2GRAY), np.uint8)
        self._lines = sorted(self._find_lines(ScreenMetrics.of(frame)), key=lambda line: line.area.top)

    def length_in(self, areas: Sequence[Rect]) -> float:
        """The length of the lines that reach into `areas`, in their heights. The time to read them goes by it."""
        return sum(line.area.width / line.area.height for line in self._touching(areas))

    def lines_in(self, areas: Sequence[Rect]) -> list[Rect]:
        return [line.area for line in self._touching(areas)]

    def lines_on_several_grounds(self, areas: Sequence[Rect]) -> list[Rect]:
        """Such as a dialog's title that runs into the text behind it. Their outline says nothing of their words."""
        return [
            area
            for area in self.lines_in(areas)
            if not _has_plain_rim(self._grey[within(self._around(area), self._area)])
        ]

    def _around(self, area: Rect) -> Rect:
        return area.grown(1).overlap(self._area) or area

    def words(self) -> Iterator[Rect]:
        """Parting the lines is most of a search's work, and is remembered for later frames."""
        return (area for line in self._lines for area, _ in line.words)

    def words_at(self, parts: Sequence[Rect]) -> list[Rect]:
        """For each part that has any, the box of the words in it."""
        rows = ((part, [area for area, _ in self._words_in(part)]) for part in parts)
        # Tight type may have no gap in a whole line.
        return [box for part, row in rows if row and (box := _union(row).overlap(part.grown(part.height)))]

    def shape_of(self, parts: Sequence[Rect]) -> Shape | None:
        """The look of the text that was read in `parts`."""
        if not (words := [sketch for part in parts for _, sketch in self._words_in(part)]):
            return None
        whole = _union(self.words_at(parts))
        return Shape(words, _sketch(self._grey[within(whole, self._area)]))

    def candidates(self, shapes: Sequence[Shape], areas: Sequence[Rect]) -> Iterator[Candidate]:
        """The runs of words and the lines that reach into `areas`, from the most like any of `shapes` to the least."""
        lines = self._touching(areas)
        if not (lines and shapes):
            return
        whole = _likeness(_stacked([line.whole for line in lines]), [shape.whole for shape in shapes]).max(axis=1)
        if whole.max() >= _PLAIN:
            yield Candidate(float(whole.max()), (lines[int(whole.argmax())].area,))
        paragraphs = list(accumulate((not _wraps(*pair) for pair in pairwise(lines)), initial=0))
        words = [(number, *word) for number, line in enumerate(lines) for word in line.words]
        in_paragraph = np.array([paragraphs[number] for number, _, _ in words])
        by_word = _stacked([sketch for _, _, sketch in words])
        runs = np.array([_run_likeness(by_word, in_paragraph, shape.words) for shape in shapes])
        scores = np.concatenate([runs.max(axis=0), whole])
        for at in np.argsort(-scores, kind="stable").tolist():
            if at < len(words):
                run = words[at : at + len(shapes[int(runs[:, at].argmax())].words)]
                rows = groupby((word for word in run if paragraphs[word[0]] == in_paragraph[at]), lambda word: word[0])
                parts = tuple(_union([area for _, area, _ in row]) for _, row in rows)
            else:
                parts = (lines[at - len(words)].area,)
            if any(part.overlap(area) for part in parts for area in areas):
                yield Candidate(float(scores[at]), parts)

    def _words_in(self, part: Rect) -> list[tuple[Rect, Sketch]]:
        words = (word for line in self._touching([part]) for word in line.words)
        return sorted((word for word in words if _is_level_with(word[0], part)), key=lambda word: word[0].left)

    def _touching(self, areas: Sequence[Rect]) -> list[_InkLine]:
        touched = np.zeros(len(self._lines), np.bool_)
        left, top, width, height = self._places
        right, bottom = left + width, top + height
        for area in areas:
            touched |= (left < area.right) & (area.left < right) & (top < area.bottom) & (area.top < bottom)
        return [self._lines[index] for index in np.flatnonzero(touched)]

    @functools.cached_property
    def _places(self) -> NDArray[np.int64]:
        return np.array([line.area for line in self._lines], np.int64).reshape(-1, 4).T

    def _find_lines(self, metrics: ScreenMetrics) -> Iterator[_InkLine]:
        rule, post, gap, least = map(metrics.pixels, (_RULE, _POST, _LINE_GAP, _LEAST_HEIGHT))
        ink = _without_rules(self._grey, rule | 1, post | 1)
        closed = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, gap | 1), np.uint8), borderValue=(0,))
        joined = np.asarray(closed, np.uint8)
        for outline in cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            is_hole = cv2.contourArea(outline, oriented=True) > 0
            for left, top, width, height in () if is_hole else _parted(joined, Rect(*cv2.boundingRect(outline)), least):
                if least < height <= metrics.largest_control.height and width >= least:
                    area = Rect(self._area.left + left, self._area.top + top, width, height)
                    yield _InkLine(area, self._grey[top : top + height, left : left + width])


@functools.lru_cache(maxsize=4)
def shapes_of(text: str) -> list[Shape]:
    """`text` as common fonts draw it, also at the end of a sentence."""
    if not (words := text.split()[:_MOST_WORDS]):
        return []
    return [
        Shape([_drawn(word, font) for word in form], _drawn(" ".join(form), font))
        for form in (words, [*words[:-1], words[-1] + "."])
        for font in _fonts()
    ]


@functools.cache
def _fonts() -> list[ImageFont.FreeTypeFont | ImageFont.ImageFont]:
    fonts: list[ImageFont.FreeTypeFont | ImageFont.ImageFont] = []
    for names in _FONTS:
        for name in names:
            with contextlib.suppress(OSError):
                fonts.append(ImageFont.truetype(name, _DRAWN_SIZE))
                break
    return fonts or [ImageFont.load_default(_DRAWN_SIZE)]


@functools.lru_cache(maxsize=2048)
def _drawn(text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> Sketch:
    text = text[: 10 * _MOST_WORDS]
    image = Image.new("L", ((len(text) + 2) * _DRAWN_SIZE, 2 * _DRAWN_SIZE))
    ImageDraw.Draw(image).text((_DRAWN_SIZE, _DRAWN_SIZE // 4), text, fill=255, font=font)
    left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
    return _sketch(np.asarray(image.crop((left, top, right + 1, bottom + 1))))  # As its edges box it.


def _parted(ink: Grey, blob: Rect, least: int) -> list[Rect]:
    """The lines of a paragraph touch where a letter's tail, or a wavy underline, meets a tall letter below."""
    if min(blob.size) <= 4 * least or blob.width < blob.height:
        return [blob]
    marks = ink[blob.top : blob.bottom, blob.left : blob.right]
    filled = marks.sum(axis=1)
    full = np.flatnonzero(filled >= _BODY * filled.max())
    bodies = [rows for rows in np.split(full, np.flatnonzero(np.diff(full) > 1) + 1) if len(rows) >= least]
    cuts = [int(one[-1] + filled[one[-1] : other[0]].argmin()) for one, other in pairwise(bodies)]
    boxes = ((top, cv2.boundingRect(marks[top:bottom])) for top, bottom in pairwise([0, *cuts, blob.height]))
    return [Rect(blob.left + x, blob.top + top + y, width, height) for top, (x, y, width, height) in boxes]


@remembered(_REMEMBERED_LINES)
def _words_of(line: Grey) -> list[tuple[Rect, Sketch]]:
    """Their places are within the line."""
    whole = Rect(0, 0, line.shape[1], line.shape[0])
    depth = cv2.absdiff(line, np.full_like(line, np.bincount(line.ravel()).argmax()))
    ink = (depth >= _SOLID * depth.max()).view(np.uint8)
    columns = np.flatnonzero(ink.any(axis=0))
    gaps = np.flatnonzero(np.diff(columns) - 1 > _WORD_GAP * whole.height).tolist()
    if not gaps:
        return [(whole, _sketch(line))]
    words = []
    for before, last in pairwise([-1, *gaps, -1]):
        left, right = int(columns[before + 1]), int(columns[last]) + 1
        _, top, _, height = cv2.boundingRect(ink[:, left:right])
        area = Rect(left, top, right - left + 1, height + 1).overlap(whole) or whole
        words.append((area, _sketch(line[within(area, whole)])))
    return words


def _has_plain_rim(grey: Grey) -> bool:
    rim = np.sort(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])).astype(np.int16)
    return bool((np.abs(rim - rim[len(rim) // 2]) < CONTRAST).mean() >= _ONE_GROUND)


def _without_rules(grey: Grey, rule: int, post: int) -> Grey:
    """1 where a pixel differs from the one above it or before it, but for straight edges of those lengths."""
    upright, level = (
        (_morphed(grey, cv2.MORPH_GRADIENT, kernel) >= CONTRAST).view(np.uint8) for kernel in ((1, 2), (2, 1))
    )
    # A straight edge has a gap where another crosses it.
    posts = _morphed(_morphed(upright, cv2.MORPH_CLOSE, (3, 1)), cv2.MORPH_OPEN, (post, 1))
    rules = posts | _morphed(level | _morphed(posts, cv2.MORPH_DILATE, (3, 3)), cv2.MORPH_OPEN, (1, rule))
    return (upright | level) & ~rules


def _morphed(image: Grey, operation: int, kernel: tuple[int, int]) -> Grey:
    return np.asarray(cv2.morphologyEx(image, operation, np.ones(kernel, np.uint8)), np.uint8)


def _sketch(grey: Grey) -> Sketch:
    shades = cv2.GaussianBlur(cv2.resize(grey, _SKETCH, interpolation=cv2.INTER_AREA), (5, 3), 0)
    return Sketch(np.asarray(shades.ravel(), np.uint8), float(np.log(grey.shape[1] / grey.shape[0])))


def _stacked(sketches: Sequence[Sketch]) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """Their shades, each with a mean of 0 and a length of 1, and their aspects."""
    shades = np.array([sketch.shades for sketch in sketches], np.float32)
    shades -= shades.mean(axis=1, keepdims=True)
    shades /= np.maximum(np.linalg.norm(shades, axis=1, keepdims=True), 1)
    return shades, np.array([sketch.log_aspect for sketch in sketches])


def _likeness(seen: tuple[NDArray[np.float32], NDArray[np.float64]], wanted: Sequence[Sketch]) -> NDArray[np.float64]:
    """Of each that is seen to each that is wanted. Light on dark counts as dark on light."""
    shades, aspects = _stacked(wanted)
    correlation = np.abs(np.einsum("sp,wp->sw", seen[0], shades))
    return np.asarray(np.maximum(0.0, correlation - _STRETCH * np.abs(seen[1][:, np.newaxis] - aspects)))


def _run_likeness(
    seen: tuple[NDArray[np.float32], NDArray[np.float64]], paragraphs: NDArray[np.int64], wanted: Sequence[Sketch]
) -> NDArray[np.float64]:
    """For each word, of the run that starts there. A long word says more than a short one."""
    likeness, weights = _likeness(seen, wanted), np.exp([sketch.log_aspect for sketch in wanted])
    total = np.zeros(len(paragraphs))
    for offset, weight in enumerate(weights[: len(total)] / weights.sum()):
        starts = slice(len(total) - offset)
        total[starts] += weight * likeness[offset:, offset] * (paragraphs[offset:] == paragraphs[starts])
    return total


def _union(areas: Sequence[Rect]) -> Rect:
    return functools.reduce(Rect.union, areas)


def _wraps(line: _InkLine, following: _InkLine) -> bool:
    one, other = line.area, following.area
    below = 0 <= other.top - one.bottom <= 2 * NEXT_LINE * one.height  # Ink is lower than a line's box.
    return below and other.left < one.right and one.left < other.right


def _is_level_with(word: Rect, part: Rect) -> bool:
    """Whether the word is some of the text in `part`, which may start or end in the middle of one."""
    cut = word.overlap(part)
    return cut is not None and 2 * cut.width >= min(word.width, part.width) and 2 * cut.height >= word.height
