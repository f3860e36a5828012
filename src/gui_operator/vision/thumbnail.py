"""A frame thinned out to keep in memory: enough to tell screens apart without reading them from disk."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from gui_operator.geometry import Rect
from gui_operator.records import Frame
from gui_operator.vision.change import widest_caret, within
from gui_operator.vision.off_heap import off_heap

_STRIDE = 4  # Of the rows. Every column is kept, so that one changed digit is wider than a caret.
_REACH = 4  # Columns between two strokes of one character.
_PLAIN = 32  # Levels of 255.


@dataclass(frozen=True)
class Thumbnail:
    green: NDArray[np.uint8]
    area: Rect

    @classmethod
    def of(cls, frame: Frame) -> "Thumbnail":
        return cls(off_heap((frame.pixels[::_STRIDE] >> 8).astype(np.uint8)), frame.area)

    def differs_from(self, other: "Thumbnail", ignore: Sequence[Rect]) -> bool:
        """True only where `change.differences` would find one too. False proves nothing."""
        if self.area != other.area:
            return True
        differing = (cv2.absdiff(self.green, other.green) >= _PLAIN).view(np.uint8)
        for area in filter(None, map(self.area.overlap, ignore)):
            rows, columns = within(area, self.area)
            differing[rows.start // _STRIDE : rows.stop // _STRIDE + 1, columns] = 0
        left, top, width, height = cv2.boundingRect(differing)
        if not width:
            return False
        differing = differing[top : top + height, max(0, left - _REACH) : left + width + _REACH]
        # The strokes of one character are joined; two carets that close would be one change in the frames too.
        joined = cv2.dilate(differing, np.ones((1, _REACH + 1), np.uint8))
        blobs = cv2.connectedComponentsWithStats(joined)[2][1:]
        return any(width - _REACH > widest_caret((height + 1) * _STRIDE) for _, _, width, height, _ in blobs.tolist())
