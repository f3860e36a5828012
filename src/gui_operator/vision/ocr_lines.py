"""One line of text as characters with their places, so that any part of it can be pointed at."""

import itertools
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gui_operator.geometry import Rect
from gui_operator.records import Frame, TextBox
from gui_operator.vision.ocr_detection import pixels_of, strokes
from gui_operator.vision.ocr_models import Pixels, Symbol, recognise

LEGIBLE = 0.5  # Mean confidence below which a line is an icon or a picture.
LABEL_GAP = 0.75  # In heights of the type. A space is narrower, the gap between menu items wider.


@dataclass(frozen=True)
class Line:
    """Characters that stand together: a label, a menu item, a line of a paragraph."""

    characters: tuple[TextBox, ...]

    @property
    def box(self) -> TextBox:
        return joined(self.characters)


def joined(boxes: Sequence[TextBox], separator: str = "") -> TextBox:
    areas = [box.area for box in boxes]
    left, top = min(area.left for area in areas), min(area.top for area in areas)
    area = Rect.from_edges(left, top, max(area.right for area in areas), max(area.bottom for area in areas))
    return TextBox(separator.join(box.text for box in boxes), area, statistics.fmean(box.confidence for box in boxes))


def read_box(frame: Frame, box: Rect, ignore: Sequence[Rect] = ()) -> list[Line]:
    """What one detected box holds. The detector often joins neighbouring buttons; they are parted again here."""
    image = pixels_of(frame, box, ignore)
    symbols = recognise(image)
    lines = []
    for left, right in _inked_spans(image):
        slack = box.height * LABEL_GAP / 4  # The recogniser places a character only roughly.
        own = _stripped([symbol for symbol in symbols if left - slack <= symbol.column < right + slack])
        if own and statistics.fmean(symbol.confidence for symbol in own) >= LEGIBLE:
            lines.append(_placed(own, left, right, box))
    return lines


def _inked_spans(image: Pixels) -> list[tuple[int, int]]:
    """The first and last column of each stretch of ink without a wide gap."""
    marks = strokes(image)
    marks[:, marks.all(axis=0)] = 0  # The border between two buttons is no letter.
    columns = np.flatnonzero(marks.any(axis=0))
    if not columns.size:
        return []
    type_height = max(int(marks.any(axis=1).sum()), image.shape[0] * 0.6)
    spans = np.split(columns, np.flatnonzero(np.diff(columns) > LABEL_GAP * type_height) + 1)
    return [(int(span[0]), int(span[-1]) + 1) for span in spans]


def _stripped(symbols: list[Symbol]) -> list[Symbol]:
    visible = [index for index, symbol in enumerate(symbols) if symbol.text.strip()]
    return symbols[visible[0] : visible[-1] + 1] if visible else []


def _placed(symbols: list[Symbol], left: int, right: int, box: Rect) -> Line:
    between = [round((one.column + other.column) / 2) for one, other in itertools.pairwise(symbols)]
    edges = itertools.pairwise([left, *between, right])
    return Line(
        tuple(
            TextBox(symbol.text, Rect(box.left + start, box.top, max(1, end - start), box.height), symbol.confidence)
            for symbol, (start, end) in zip(symbols, edges, strict=True)
        )
    )


def same_row(one: Rect, other: Rect) -> bool:
    return abs(one.centre.y - other.centre.y) <= min(one.height, other.height) / 2


def in_reading_order(lines: Iterable[Line]) -> list[Line]:
    rows: list[list[tuple[Rect, Line]]] = []
    for area, line in sorted(((line.box.area, line) for line in lines), key=lambda placed: placed[0].centre.y):
        if not rows or not same_row(rows[-1][0][0], area):
            rows.append([])
        rows[-1].append((area, line))
    return [line for row in rows for _, line in sorted(row, key=lambda placed: placed[0].left)]
