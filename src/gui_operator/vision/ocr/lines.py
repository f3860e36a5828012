"""Read one detected box into lines of characters."""

import itertools
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gui_operator.geometry import Rect
from gui_operator.records import Frame, TextBox
from gui_operator.vision.ocr.caret import without_caret
from gui_operator.vision.ocr.detection import BORDER, pixels_of, strokes
from gui_operator.vision.ocr.digits import with_spaces
from gui_operator.vision.ocr.models import Pixels, Symbol, recognise, remembered
from gui_operator.vision.text_lines import Line

LEGIBLE = 0.5  # Mean confidence below which a line is an icon or a picture.
LABEL_GAP = 0.75  # In heights of the type. A space is narrower, the gap between menu items wider.
REMEMBERED_BOXES = 2000  # Several screens full of text.
_BAR_LIKE = frozenset("|lI1[]丨")  # What a border is read as.

Span = tuple[int, int]
"""The first column, and the one after the last."""


def read_box(frame: Frame, box: Rect, ignore: Sequence[Rect] = ()) -> list[Line]:
    """What one detected box holds."""
    lines = [_placed(symbols, *span, box) for span, symbols in _labels(pixels_of(frame, box, ignore))]
    return [line for line in lines if line.box.confidence >= LEGIBLE]


@remembered(REMEMBERED_BOXES)
def _labels(pixels: Pixels) -> list[tuple[Span, list[Symbol]]]:
    """The detector often joins neighbouring buttons; they are parted again here."""
    image = without_caret(pixels)
    marks = strokes(image)
    borders = _borders(marks)
    spans = _inked_spans(marks, borders)
    by_span: dict[Span, list[Symbol]] = {span: [] for span in spans}
    for symbol in with_spaces(recognise(image), marks & ~borders) if spans else ():
        span = min(spans, key=partial(_distance, symbol))
        from_border = np.abs(np.flatnonzero(borders) - symbol.column).min(initial=np.inf)
        if not (symbol.text in _BAR_LIKE and from_border < _distance(symbol, span)):
            by_span[span].append(symbol)
    return [(span, stripped) for span, symbols in by_span.items() if (stripped := _stripped(symbols))]


def _distance(symbol: Symbol, span: Span) -> float:
    return max(0, span[0] - symbol.column, symbol.column - span[1])


def _borders(marks: Pixels) -> NDArray[np.bool_]:
    """The columns where the edge of a button or field runs through. In a box cut close, they could be letters."""
    through = marks.mean(axis=0) >= BORDER
    return np.asarray(through & (marks[:, ~through].any(axis=1).mean() < BORDER))


def _inked_spans(marks: Pixels, borders: NDArray[np.bool_]) -> list[Span]:
    """Each stretch of ink without a wide gap or a border in it."""
    type_height = max(marks[:, ~borders].any(axis=1).sum(), len(marks) / 2)
    columns = np.flatnonzero(marks.any(axis=0) & ~borders)
    parted = (np.diff(columns) > LABEL_GAP * type_height) | (np.diff(borders.cumsum()[columns]) > 0)
    return [(int(span[0]), int(span[-1]) + 1) for span in np.split(columns, np.flatnonzero(parted) + 1) if span.size]


def _stripped(symbols: list[Symbol]) -> list[Symbol]:
    visible = [index for index, symbol in enumerate(symbols) if symbol.text.strip()]
    return symbols[visible[0] : visible[-1] + 1] if visible else []


def _placed(symbols: list[Symbol], left: int, right: int, box: Rect) -> Line:
    between = [round((one.column + other.column) / 2) for one, other in itertools.pairwise(symbols)]
    # The recogniser places a character only roughly, and may put the last one beyond the ink.
    edges = itertools.pairwise([left, *(min(max(edge, left), right - 1) for edge in between), right])
    return Line(
        tuple(
            TextBox(symbol.text, Rect(box.left + start, box.top, max(1, end - start), box.height), symbol.confidence)
            for symbol, (start, end) in zip(symbols, edges, strict=True)
        )
    )
