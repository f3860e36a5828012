"""Whether two crops show the same text and shapes, whatever their colours."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gui_operator.geometry import Rect
from gui_operator.records import Frame

# Steps in brightness from one pixel to the next. A stroke that is plain in one colour is at least faint in another.
_PLAIN, _FAINT = 32, 8
_RIM = 4
"""Pixels at each side, where a focus ring comes and goes."""
_STRAY_COLUMNS = 6
"""A caret and the sides of a highlight. Two letters have more."""
_STRAY_SHARE = 0.2
"""Other words in the same place still meet about half of the strokes."""
_WORD_GAP = (3, 17)
"""Strokes this close, down and across, belong to one line."""
_LEAST_STROKES = 24
"""Pixels. A letter has about as many."""


def same_drawing(one: NDArray[np.uint32], other: NDArray[np.uint32]) -> bool:
    """A highlight, a focus ring and a caret make no difference. Both crops have one size."""
    first, second = _steps(one), _steps(other)
    return _is_within(first, second) and _is_within(second, first)


def newly_drawn(old: Frame, new: Frame) -> list[Rect]:
    """From the top, where `new` has strokes that `old` lacks. A backdrop that came or went makes none."""
    strokes = ((_steps(new.pixels) > _PLAIN) & (_steps(old.pixels) <= _FAINT)).astype(np.uint8)
    _, _, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(strokes, np.ones(_WORD_GAP, np.uint8)))
    return [
        Rect(new.area.left + _RIM + x, new.area.top + y, width, height)
        for x, y, width, height, _ in sorted(boxes[1:].tolist(), key=lambda box: box[1])
        if strokes[y : y + height, x : x + width].sum() >= _LEAST_STROKES
    ]


def _steps(pixels: NDArray[np.uint32]) -> NDArray[np.int32]:
    green = (pixels[:, _RIM:-_RIM] >> 8 & 0xFF).astype(np.int32)
    steps: NDArray[np.int32] = np.abs(np.diff(green, axis=1))
    return steps


def _is_within(steps: NDArray[np.int32], others: NDArray[np.int32]) -> bool:
    strokes = steps > _PLAIN
    missing = strokes & (others <= _FAINT)
    return bool(missing.any(axis=0).sum() <= _STRAY_COLUMNS or missing.sum() <= _STRAY_SHARE * strokes.sum())
