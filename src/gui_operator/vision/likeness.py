"""Whether two crops show the same text and shapes, whatever their colours."""

import numpy as np
from numpy.typing import NDArray

# Steps in brightness from one pixel to the next. A stroke that is plain in one colour is at least faint in another.
_PLAIN, _FAINT = 32, 8
_RIM = 4
"""Pixels at each side, where a focus ring comes and goes."""
_STRAY_COLUMNS = 6
"""A caret and the sides of a highlight. Two letters have more."""
_STRAY_SHARE = 0.2
"""Other words in the same place still meet about half of the strokes."""


def same_drawing(one: NDArray[np.uint32], other: NDArray[np.uint32]) -> bool:
    """A highlight, a focus ring and a caret make no difference. Both crops have one size."""
    first, second = _steps(one), _steps(other)
    return _is_within(first, second) and _is_within(second, first)


def _steps(pixels: NDArray[np.uint32]) -> NDArray[np.int32]:
    green = (pixels[:, _RIM:-_RIM] >> 8 & 0xFF).astype(np.int32)
    steps: NDArray[np.int32] = np.abs(np.diff(green, axis=1))
    return steps


def _is_within(steps: NDArray[np.int32], others: NDArray[np.int32]) -> bool:
    strokes = steps > _PLAIN
    missing = strokes & (others <= _FAINT)
    return bool(missing.any(axis=0).sum() <= _STRAY_COLUMNS or missing.sum() <= _STRAY_SHARE * strokes.sum())
