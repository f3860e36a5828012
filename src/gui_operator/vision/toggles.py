"""Whether a check box, a radio button or a switch is on, from its pixels. In any doubt there is no answer."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gui_operator.geometry import Point, Rect
from gui_operator.records import Frame
from gui_operator.vision.images import crop, to_image

_Colours = NDArray[np.int16]

_FAINT = 12  # Of 255 in a channel. An empty box's border differs from its background by more.
_PLAIN = 60  # A mark, an accent colour or a switch's knob differs from what is around it by more.
_BOX_SHAPES = (0.8, 1.25)  # Width by height.
_SWITCH_SHAPES = (1.5, 3.0)
_HEIGHTS = (0.45, 2.0)  # Of the label's line.
_REACH = 4  # In heights of the label's line: how far from the point a toggle may run.


def toggle_at(frame: Frame, point: Point, line: int) -> Rect | None:
    """The box or switch that lies under `point`. `line` is the height of its label."""
    return next((shape for shape in _shapes(frame, point, line) if shape.grown(2).contains(point)), None)


def toggle_before(frame: Frame, label: Rect) -> Rect | None:
    """The box that `label` is the caption of."""
    start = Point(label.left, label.centre.y)
    level = (shape for shape in _shapes(frame, start, label.height) if shape.top < start.y < shape.bottom)
    before = [shape for shape in level if shape.centre.x < label.left <= shape.right + label.height]
    return max(before, key=lambda shape: shape.left, default=None)


def is_on(frame: Frame, toggle: Rect) -> bool | None:
    pixels = _colours(frame, toggle)
    return _has_mark(pixels) if toggle.width <= _BOX_SHAPES[1] * toggle.height else _knob_is_right(pixels)


def _shapes(frame: Frame, point: Point, line: int) -> list[Rect]:
    """The outlines around `point` that have a toggle's size and shape."""
    area = point.around(_REACH * line, line + line // 2).overlap(frame.area)
    if area is None:
        return []
    pixels = _colours(frame, area)
    ink = (np.abs(pixels - np.median(pixels, axis=(0, 1))).max(axis=2) >= _FAINT).astype(np.uint8)
    boxes = map(cv2.boundingRect, cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    return [
        Rect(area.left + left, area.top + top, width, height)
        for left, top, width, height in boxes
        if _HEIGHTS[0] <= height / line <= _HEIGHTS[1]
        if any(low <= width / height <= high for low, high in (_BOX_SHAPES, _SWITCH_SHAPES))
    ]


def _has_mark(pixels: _Colours) -> bool | None:
    height, width = pixels.shape[:2]
    inside = pixels[height // 4 : height - height // 4, width // 4 : width - width // 4]
    contrast, colour = int(np.ptp(inside, axis=(0, 1)).max()), int(np.ptp(inside, axis=2).max())
    if contrast >= _PLAIN:
        return True
    return False if max(contrast, colour) < 2 * _FAINT else None


def _knob_is_right(pixels: _Colours) -> bool | None:
    """The track's colour is the commonest, and the knob is at the end that has another."""
    height, width = pixels.shape[:2]
    rim = height // 5  # A focus ring and the gap inside it.
    track = np.median(pixels[rim : height - rim, rim : width - rim], axis=(0, 1))
    left, right = (float(np.abs(pixels[height // 2, x] - track).max()) for x in (height // 2, width - 1 - height // 2))
    return None if min(left, right) >= _FAINT or max(left, right) < 2 * _FAINT else right > left


def _colours(frame: Frame, area: Rect) -> _Colours:
    return np.asarray(to_image(crop(frame, area)), np.int16)
