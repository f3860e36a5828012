"""The surface that a click lands on. A label belongs to the click only if it is written on the same surface."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from gui_operator.geometry import Point, Rect
from gui_operator.metrics import ScreenMetrics
from gui_operator.records import Frame
from gui_operator.vision.change import within
from gui_operator.vision.ocr.detection import pixels_of
from gui_operator.vision.ocr.models import Pixels

# Lengths are pixels at 100% scaling.
REACH_ACROSS = 280  # From the far end of a menu row to its label.
REACH_DOWN = 160  # How far the surface is followed, up and down.
ONE_ROW = 56  # A taller surface may be a menu.
ROW = 6  # How far above or below a label a click still means it, where no edge is drawn.
GLYPH = 20  # A surface no larger than this is a letter, an icon or a checkbox, and no control of its own.
BORDER = 4  # A button's border, with its focus ring, is thinner than this.
SHADING = 3  # Levels from one pixel to the next within a surface: a gradient has fewer, a border more.
WRITTEN_ON = 0.25  # The share of a label's box that is bare surface.


@dataclass(frozen=True)
class Surface:
    point: Point
    region: Rect
    surface: Pixels
    """1 for each pixel of `region` that belongs to it."""
    label_area: Rect
    """What its label must reach into: all of a button, but only the click's row of a menu or of open space."""
    tall_button: Rect | None
    """All of a surface that is taller than one row, and may yet be a button: it ends within reach, above and below."""

    @classmethod
    def at(cls, frame: Frame, point: Point) -> Surface:
        across, down, one_row, row = map(ScreenMetrics.of(frame).pixels, (REACH_ACROSS, REACH_DOWN, ONE_ROW, ROW))
        region = point.around(across, down).overlap(frame.area) or frame.area
        image, seed = pixels_of(frame, region), Point(point.x - region.left, point.y - region.top)
        surface, bounds = _flood(image, seed)
        if _is_mark(bounds, frame):
            surface, bounds = _flood_ground(image, seed, bounds, frame)
        area = Rect(region.left + bounds.left, region.top + bounds.top, *bounds.size)
        tall_button = area if one_row < area.height <= down else None
        if area.height > one_row:
            area = Rect(area.left, point.y - row, area.width, 2 * row + 1)
        return cls(point, region, surface, area.union(point.around(0, 0)), tall_button)

    def carries(self, label: Rect) -> bool:
        seen = label.overlap(self.region)
        return seen is not None and bool(self.surface[within(seen, self.region)].mean() >= WRITTEN_ON)

    def distance(self, label: Rect) -> tuple[int, int]:
        """The label's own row counts first: a menu item is far wider than it is high."""
        x, y = self.point
        return max(0, abs(label.centre.y - y) - label.height // 3), max(0, label.left - x, x - label.right)


def face_at(frame: Frame, point: Point) -> Rect | None:
    """All of the button, field or row that `point` is on, however wide; None in open space."""
    metrics = ScreenMetrics.of(frame)
    tallest = metrics.largest_control.height
    region = point.around(frame.area.width, tallest + 1).overlap(frame.area)
    if region is None or not region.contains(point):
        return None
    image, seed = pixels_of(frame, region), Point(point.x - region.left, point.y - region.top)
    step, glyph, row = map(metrics.pixels, (BORDER, GLYPH, ROW))
    bounds = _flood(image, seed)[1]
    if not _is_mark(bounds, frame):
        faces = [bounds]
    else:  # The point is on a letter or a border, so the face is beside it.
        beside = [Point(seed.x + x, seed.y + y) for x in (0, -step, step) for y in (0, -step, step)]
        faces = [_flood_ground(image, seed, bounds, frame)[1]]
        faces += [_flood(image, each)[1] for each in beside if Rect(0, 0, *region.size).contains(each)]
    face = next((each for each in faces if row < each.height <= tallest and each.width > glyph), None)
    return face and Rect(region.left + face.left, region.top + face.top, *face.size)


def _flood(image: Pixels, seed: Point) -> tuple[Pixels, Rect]:
    mask = np.zeros((image.shape[0] + 2, image.shape[1] + 2), np.uint8)
    step = (SHADING,) * 3
    bounds = cv2.floodFill(image, mask, seed, (0, 0, 0), step, step, 4 | cv2.FLOODFILL_MASK_ONLY | 1 << 8)[3]
    return mask[1:-1, 1:-1], Rect(*bounds)


def _is_mark(bounds: Rect, frame: Frame) -> bool:
    """A letter, its loop or a border."""
    glyph, row = map(ScreenMetrics.of(frame).pixels, (GLYPH, ROW))
    return max(bounds.size) <= glyph or min(bounds.size) <= row


def _flood_ground(image: Pixels, seed: Point, mark: Rect, frame: Frame) -> tuple[Pixels, Rect]:
    """The surface that `mark` is drawn on: the nearest, since its colour may go on beyond a menu's or button's edge."""
    whole = Rect(0, 0, image.shape[1], image.shape[0])
    around = mark.grown(ROW).overlap(whole) or whole
    colours = image[within(around, whole)].astype(np.int32) @ np.array([1, 1 << 8, 1 << 16])
    values, counts = np.unique(colours, return_counts=True)
    down, across = np.nonzero(colours == values[counts.argmax()])
    down, across = down + around.top, across + around.left
    while True:
        nearest = np.hypot(across - seed.x, down - seed.y).argmin()
        surface, bounds = _flood(image, Point(int(across[nearest]), int(down[nearest])))
        untried = surface[down, across] == 0
        if not (_is_mark(bounds, frame) and untried.any()):
            return surface, bounds
        down, across = down[untried], across[untried]
