"""Every picture that the monitors showed, packed in memory."""

import zlib
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from gui_operator.geometry import Point, Rect
from gui_operator.records import Frame
from gui_operator.vision.change import differences, is_blank
from gui_operator.vision.images import crop
from gui_operator.vision.likeness import same_drawing

_STRIP_ROWS = 24
_LARGE_BYTES = 200_000
"""A picture that adds more than this is of a video or a photograph."""
_BRIEF_SECONDS = 0.5
_UNPACKED, _COMPARISONS = 6, 32


@dataclass(frozen=True, eq=False)
class Picture:
    """One picture of one monitor. It shares the strips that did not change with the picture before."""

    time: float
    """When its capture was over, so it shows nothing that happened later."""
    area: Rect
    scale: float | None
    masked: tuple[Rect, ...]
    strips: tuple[bytes, ...]
    added_bytes: int

    @property
    def frame(self) -> Frame:
        return _unpacked(self)

    def band(self, first: int, last: int) -> Frame:
        """Those strips alone, which is quicker."""
        pixels = np.frombuffer(bytearray().join(map(zlib.decompress, self.strips[first : last + 1])), np.uint32)
        rows = pixels.reshape(-1, self.area.width)
        area = self.area._replace(top=self.area.top + first * _STRIP_ROWS, height=len(rows))
        return Frame(rows, area, self.scale, self.masked)


class ScreenHistory:
    def __init__(self) -> None:
        self.bytes = 0
        self._pictures: dict[Rect, list[Picture]] = {}
        self._latest: dict[Rect, Frame] = {}

    def add(self, frame: Frame, time: float) -> Frame | None:
        """Keep it, if it is new. Gives the monitor's picture before it where the two differ."""
        previous, pictures = self._latest.get(frame.area), self._pictures.setdefault(frame.area, [])
        strips, added = list(pictures[-1].strips) if pictures else [], 0
        for index, top in enumerate(range(0, frame.area.height, _STRIP_ROWS)):
            rows = frame.pixels[top : top + _STRIP_ROWS]
            if previous is None or not np.array_equal(rows, previous.pixels[top : top + _STRIP_ROWS]):
                strips[index : index + 1] = [zlib.compress(rows.tobytes(), 1)]
                added += len(strips[index])
        if not added:
            return None
        pictures.append(Picture(time, frame.area, frame.scale, frame.masked, tuple(strips), added))
        self._latest[frame.area] = frame
        self.bytes += added
        return previous

    def thin(self, start: float, end: float, presses: list[float]) -> None:
        """Drop the pictures of a video from that time, but for those on which something was pressed."""
        for pictures in self._pictures.values():
            first, last = max(1, _count_until(pictures, start)), _count_until(pictures[:-1], end)
            for index, (picture, following) in reversed(list(enumerate(pairwise(pictures[first : last + 1]), first))):
                large = min(picture.added_bytes, following.added_bytes) > _LARGE_BYTES
                pressed = bisect_right(presses, picture.time) != bisect_right(presses, following.time)
                if large and not pressed and following.time - picture.time < _BRIEF_SECONDS:
                    kept = {*map(id, pictures[index - 1].strips), *map(id, pictures[index + 1].strips)}
                    self.bytes -= sum(len(strip) for strip in pictures.pop(index).strips if id(strip) not in kept)

    def at(self, time: float, point: Point | None) -> Picture:
        """What the monitor that holds the point showed just before that time."""
        pictures = self._of_monitor(time, point)
        return pictures[max(0, _count_until(pictures, time) - 1)]

    def between(self, start: float, end: float, point: Point | None) -> list[Picture]:
        pictures = self._of_monitor(end, point)
        return pictures[_count_until(pictures, start) : _count_until(pictures, end)]

    def _of_monitor(self, time: float, point: Point | None) -> list[Picture]:
        """Of two that hold the point, the later is the monitor after a change of resolution."""
        holding = [pictures for area, pictures in self._pictures.items() if point and area.contains(point)]
        begun = [pictures for pictures in holding if pictures[0].time <= time]
        return begun[-1] if begun else (holding or list(self._pictures.values()))[0]


def shows_the_same(one: Picture, other: Picture, area: Rect) -> bool:
    """Whether both show the same things there, if in other colours."""
    if one is other:
        return True
    cut = area.overlap(one.area) if one.area == other.area else None
    if cut is None:
        return False
    return same_drawing(_cropped(one, cut).pixels, _cropped(other, cut).pixels)


def is_drawn_on(picture: Picture, area: Rect) -> bool:
    return (cut := area.overlap(picture.area)) is not None and not is_blank(_cropped(picture, cut))


def _cropped(picture: Picture, area: Rect) -> Frame:
    first, last = ((edge - picture.area.top) // _STRIP_ROWS for edge in (area.top, area.bottom - 1))
    return crop(picture.band(first, last), area)


@lru_cache(_COMPARISONS)
def changes_between(one: Picture, other: Picture) -> tuple[Rect, ...]:
    if one.area != other.area:
        return (other.area,)
    differing = [index for index, strip in enumerate(one.strips) if strip != other.strips[index]]
    bands = [picture.band(differing[0], differing[-1]) for picture in (one, other) if differing]
    return tuple(differences(bands[0], bands[1])) if bands else ()


def _count_until(pictures: list[Picture], time: float) -> int:
    return bisect_right(pictures, time, key=lambda picture: picture.time)


@lru_cache(_UNPACKED)
def _unpacked(picture: Picture) -> Frame:
    return picture.band(0, len(picture.strips))
