"""Screen geometry in physical pixels, and the one place where a model's position becomes a screen point."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gui_operator.errors import BadArgumentsError

Coordinates = Literal["pixels", "0-1000", "0-1"]
_GRID_EXTENT = {"0-1000": 1000, "0-1": 1}


class Point(NamedTuple):
    """A physical pixel of the virtual screen. It is negative left of or above the primary monitor."""

    x: int
    y: int

    def around(self, across: int, down: int) -> Rect:
        return Rect(self.x - across, self.y - down, 2 * across + 1, 2 * down + 1)


class Size(NamedTuple):
    width: int
    height: int

    def fit_within(self, limit: Size) -> Size:
        """The largest size of this shape inside `limit`, never enlarged."""
        scale = min(1.0, limit.width / self.width, limit.height / self.height)
        return Size(max(1, round(self.width * scale)), max(1, round(self.height * scale)))

    def in_multiples_of(self, step: int) -> Size:
        return Size(*(max(step, side // step * step) for side in self))


class Rect(NamedTuple):
    """An area of the virtual screen. `right` and `bottom` are the first pixels outside it."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def from_edges(cls, left: int, top: int, right: int, bottom: int) -> Rect:
        return cls(left, top, right - left, bottom - top)

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> Point:
        return Point(self.left + self.width // 2, self.top + self.height // 2)

    def contains(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def grown(self, margin: int) -> Rect:
        return Rect(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def overlap(self, other: Rect) -> Rect | None:
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect.from_edges(left, top, right, bottom) if left < right and top < bottom else None

    def union(self, other: Rect) -> Rect:
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Rect.from_edges(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def without(self, other: Rect) -> list[Rect]:
        """What `other` leaves uncovered, as up to four rectangles."""
        cut = self.overlap(other)
        if cut is None:
            return [self]
        parts = [
            Rect.from_edges(self.left, self.top, self.right, cut.top),
            Rect.from_edges(self.left, cut.bottom, self.right, self.bottom),
            Rect.from_edges(self.left, cut.top, cut.left, cut.bottom),
            Rect.from_edges(cut.right, cut.top, self.right, cut.bottom),
        ]
        return [part for part in parts if part.width > 0 and part.height > 0]


class Position(NamedTuple):
    """A place as a caller names it: in the returned image's pixels, or on the grid that `--coordinates` sets."""

    x: float
    y: float

    def __str__(self) -> str:
        return f"({self.x:g}, {self.y:g})"


@dataclass(frozen=True)
class Viewport:
    """How one screenshot was scaled: the monitor's `area` became an `image`, addressed in `coordinates`."""

    area: Rect
    image: Size
    coordinates: Coordinates = "pixels"

    @property
    def extent(self) -> Size:
        """The image's width and height in the caller's units."""
        side = _GRID_EXTENT.get(self.coordinates)
        return Size(side, side) if side else self.image

    def to_screen(self, position: Position) -> Point:
        """The screen pixel at `position`. One outside the image is refused, never clamped."""
        width, height = self.extent
        # A pixel names a cell, so it maps to the cell's middle; a grid value names a line, the far edge included.
        slack, middle = (1, 0.5) if self.coordinates == "pixels" else (0, 0.0)
        if not (0 <= position.x <= width - slack and 0 <= position.y <= height - slack):
            raise BadArgumentsError(
                f"{position} is outside the screenshot: x runs from 0 to {width - slack} "
                f"and y from 0 to {height - slack}."
            )
        x = min(int((position.x + middle) * self.area.width / width), self.area.width - 1)
        y = min(int((position.y + middle) * self.area.height / height), self.area.height - 1)
        return Point(self.area.left + x, self.area.top + y)

    def to_screen_area(self, corner: Position, width: float, height: float) -> Rect:
        """The screen area of a region that starts inside the image, cut at the image's edge."""
        start = self.to_screen(corner)
        across = math.ceil(min(width, self.extent.width) * self.area.width / self.extent.width)
        down = math.ceil(min(height, self.extent.height) * self.area.height / self.extent.height)
        return Rect(start.x, start.y, min(across, self.area.right - start.x), min(down, self.area.bottom - start.y))

    def to_position(self, point: Point) -> Position:
        x = (point.x - self.area.left + 0.5) * self.extent.width / self.area.width
        y = (point.y - self.area.top + 0.5) * self.extent.height / self.area.height
        if self.coordinates == "0-1":
            return Position(round(x, 4), round(y, 4))
        return Position(math.floor(x), math.floor(y)) if self.coordinates == "pixels" else Position(round(x), round(y))

    def describe(self, area: Rect) -> str:
        """`area` in the caller's units, for a message."""
        far_corner = Point(area.right - 1, area.bottom - 1)
        return f"{self.to_position(Point(area.left, area.top))} to {self.to_position(far_corner)}"
