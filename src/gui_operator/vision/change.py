"""Where two frames differ, and what the shape of a difference says about it.

Size can't tell noise from effect: a caret changes more pixels than a typed full stop.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from gui_operator.geometry import Rect
from gui_operator.records import Frame

Pixels = NDArray[np.uint32]
Mask = NDArray[np.uint8]

_COLOUR = 0x00FFFFFF
_VISIBLE = 0x00F8F8F8
"""A channel must move by 8 of 255 to count. Less is dithering, or the tail of a fade."""
_PLAIN = 0x00E0E0E0
"""A channel must move by 32 for the change to be more than a shade, such as a row takes under the pointer."""
_CELL = 8
"""Changed pixels in touching cells of this size form one area, so the letters of a word stay together."""
_MOST_AREAS = 48
"""Beyond this, areas are merged more coarsely: every caller does work for each."""
_CARET_HEIGHTS = range(12, 129)
"""A caret spans a whole line, 13 px in the smallest Windows font, where an "l" has 9."""
_EDGES_OF_A_WORD = 10
_DIMMED = 0.75
"""What is disabled keeps at most this share of its contrast. Toolkits draw it about half transparent."""
_RING_WIDTH = 5
"""The thickest focus ring, with the inset of its rounded corners."""


def changed_areas(old: Frame, new: Frame, ignore: Sequence[Rect] = (), *, faint: bool = False) -> list[Rect]:
    """Every area that differs, carets included. Frames of different areas differ everywhere.

    `faint` counts the least difference too: from one sample to the next, a fade shows no more than that.
    """
    if old.area != new.area:
        return [new.area]
    found = []
    for band in _changed_bands(old, new):
        mask = _mask(pixels_in(old, band), pixels_in(new, band), _COLOUR if faint else _VISIBLE)
        for area in ignore:
            if cut := area.overlap(band):
                mask[within(cut, band)] = 0
        found += _blobs(mask, band)
    return _fewer(found)


def differences(old: Frame, new: Frame, ignore: Sequence[Rect] = ()) -> list[Rect]:
    """The areas that differ by more than a caret."""
    return [area for area in changed_areas(old, new, ignore) if not is_caret(old, new, area)]


def widest_caret(height: int) -> int:
    return max(2, height // 10)


def is_caret(old: Frame, new: Frame, area: Rect) -> bool:
    """Whether a changed area is a crisp bar, of one colour or inverted. The stem of a letter has soft edges."""
    if old.area != new.area or area.height not in _CARET_HEIGHTS or area.width > widest_caret(area.height):
        return False
    flipped = (pixels_in(old, area) ^ pixels_in(new, area)) & _COLOUR
    return bool((flipped == flipped[0, 0]).all()) or _shows_bar(old, area) or _shows_bar(new, area)


def is_outline(old: Frame, new: Frame, area: Rect) -> bool:
    """Whether only the rim of a changed area differs, as when a control gains or loses its focus ring."""
    if old.area != new.area or area.width < 4 * _RING_WIDTH:
        return False
    inside = area.grown(-_RING_WIDTH)
    if inside.height <= 0:
        return area.height <= _RING_WIDTH
    changed = _mask(pixels_in(old, inside), pixels_in(new, inside))
    # A caret may come and go with the ring.
    return int(np.count_nonzero(changed.any(axis=0))) <= _RING_WIDTH


def is_tint(old: Frame, new: Frame, area: Rect) -> bool:
    """Whether most pixels of a changed area differ, as when a background changes colour and unlike new text."""
    return old.area == new.area and float(_mask(pixels_in(old, area), pixels_in(new, area)).mean()) > 0.6


def is_highlight(old: Frame, new: Frame, area: Rect) -> bool:
    """Whether a changed area shows the same things in other colours, so nothing was written or drawn in it."""
    if old.area != new.area:
        return False
    had, has = (_edges(pixels_in(frame, area)) for frame in (old, new))
    added = has > cv2.dilate(had, np.ones((3, 3), np.uint8))
    added[:, :_RING_WIDTH] = added[:, -_RING_WIDTH:] = 0
    # A box, an underline or an icon's tint adds a few upright edges, and a word one for each stroke.
    return int(np.count_nonzero(added, axis=1).max()) < _EDGES_OF_A_WORD


def is_recoloured(one: Pixels, other: Pixels) -> bool:
    """Whether two crops of one area hold the same shapes, one of them paler, as an icon does when it is disabled."""
    strong, weak = sorted((one, other), key=_contrast, reverse=True)
    return _contrast(weak) <= _DIMMED * _contrast(strong) and have_same_shapes(one, other)


def have_same_shapes(one: Pixels, other: Pixels) -> bool:
    """Whether two crops of one area differ only in their colours."""
    return not (_loses_edges(one, other) or _loses_edges(other, one))


def is_rewritten(one: Pixels, other: Pixels) -> bool:
    """Whether each of two crops of one area holds a shape that the other lacks, as when text replaces text."""
    return _loses_edges(one, other) and _loses_edges(other, one)


def is_shade(one: Pixels, other: Pixels) -> bool:
    """Whether two crops of one area differ too faintly for anything to have been written, drawn or dimmed."""
    return not _mask(one, other, _PLAIN).any()


def is_blank(frame: Frame) -> bool:
    """Whether it is all one colour, like a window before its first paint."""
    sparse = frame.pixels[::16, ::16].copy()
    return detail(sparse) == 0 and detail(frame.pixels) == 0


def is_black(frame: Frame) -> bool:
    return not frame.pixels[0, 0] & _COLOUR and is_blank(frame)


def detail(pixels: Pixels) -> int:
    """How many pixels differ visibly from the first."""
    return int(np.count_nonzero(_mask(pixels, np.full_like(pixels, pixels[0, 0]))))


def look_alike(one: Pixels, other: Pixels) -> bool:
    """Whether two crops of one area are the same, but for a caret's worth of columns."""
    return int(np.count_nonzero(_mask(one, other).any(axis=0))) <= 2


def pixels_in(frame: Frame, area: Rect) -> Pixels:
    """A view of `area`, which lies inside the frame."""
    return frame.pixels[within(area, frame.area)]


def within(area: Rect, outer: Rect) -> tuple[slice, slice]:
    """The rows and columns of `area` in an array that covers `outer`."""
    top, left = area.top - outer.top, area.left - outer.left
    return slice(top, top + area.height), slice(left, left + area.width)


def _edges(pixels: Pixels, counted: int = _PLAIN) -> Mask:
    """1 where a pixel differs from its left neighbour."""
    pixels = np.ascontiguousarray(pixels)
    return _mask(pixels, np.column_stack((pixels[:, :1], pixels[:, :-1])), counted)


def _loses_edges(had: Pixels, has: Pixels) -> bool:
    """Whether a plain edge has gone without a trace."""
    return any((_edges(old) > _edges(new, _COLOUR)).any() for old, new in ((had, has), (had.T, has.T)))


def _contrast(pixels: Pixels) -> int:
    """The widest range of any channel."""
    return max(int(np.ptp((pixels >> shift) & 0xFF)) for shift in (0, 8, 16))


def _shows_bar(frame: Frame, area: Rect) -> bool:
    """Whether `area` is one colour that its surroundings are not. It may cross a letter, unlike the background."""
    bar = pixels_in(frame, area) & _COLOUR
    around = pixels_in(frame, area.grown(1).overlap(frame.area) or area) & _COLOUR
    alike = int(np.count_nonzero(around == bar[0, 0])) - bar.size
    return bool((bar == bar[0, 0]).all()) and 2 * alike < around.size - bar.size


def _changed_bands(old: Frame, new: Frame) -> list[Rect]:
    """Boxes around runs of rows that differ. This is the only pass over whole frames, so it is kept to one compare."""
    unequal = old.pixels != new.pixels
    rows = np.flatnonzero(unequal.any(axis=1))
    if not rows.size:
        return []
    bands = []
    for run in np.split(rows, np.flatnonzero(np.diff(rows) > _CELL) + 1):
        top, bottom = int(run[0]), int(run[-1]) + 1
        columns = np.flatnonzero(unequal[top:bottom].any(axis=0))
        left, right = int(columns[0]), int(columns[-1]) + 1
        bands.append(Rect(new.area.left + left, new.area.top + top, right - left, bottom - top))
    return bands


def _mask(one: Pixels, other: Pixels, counted: int = _VISIBLE) -> Mask:
    distance = cv2.absdiff(one.view(np.uint8), other.view(np.uint8)).view(np.uint32)
    distance &= counted
    return distance.astype(np.bool_).view(np.uint8)


def _blobs(mask: Mask, band: Rect) -> list[Rect]:
    """The tight box of each group of changed pixels."""
    rows = np.pad(mask, ((0, -band.height % _CELL), (0, -band.width % _CELL)))
    rows = rows.reshape(-1, _CELL, rows.shape[1]).max(axis=1)
    cells = (rows.view(np.uint64) != 0).view(np.uint8)  # Eight one-byte pixels are one cell wide.
    boxes = []
    for left, top, width, height, _ in (cv2.connectedComponentsWithStats(cells)[2][1:] * _CELL).tolist():
        x, y, across, down = cv2.boundingRect(mask[top : top + height, left : left + width])
        boxes.append(Rect(band.left + left + x, band.top + top + y, across, down))
    return boxes


def _fewer(areas: list[Rect]) -> list[Rect]:
    tile = 16 * _CELL
    while len(areas) > _MOST_AREAS:
        merged: dict[tuple[int, int], Rect] = {}
        for area in areas:
            key = (area.left // tile, area.top // tile)
            merged[key] = area.union(merged.get(key, area))
        areas, tile = list(merged.values()), tile * 2
    return areas
