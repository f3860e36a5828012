"""Where the lines of text are. The screen is searched in tiles at full size, so small type survives on 4K."""

from collections.abc import Iterator, Sequence
from functools import reduce

import cv2
import numpy as np

from gui_operator.geometry import Rect, Size
from gui_operator.records import Frame
from gui_operator.vision.change import pixels_in, within
from gui_operator.vision.ocr.models import Pixels, text_mask

TILE = Size(448, 192)  # Small enough that a ticking clock has little read again.
CONTEXT = 32  # Seen around each tile, so that a line on its edge is found whole.
CONTRAST = 24  # Grey levels between neighbouring pixels; placeholder text has more, a gradient less.
BORDER = 0.9  # What runs through this share of a line's box is a border or an underline, and no letter.
IGNORED_SHADE = 128
SMALLEST_CORE = 3  # Pixels; a thinner mark of the detector is a rule or noise.
UNSHRINK = 1.6  # The detector marks a shrunken line; this is the published factor that undoes it.


def pixels_of(frame: Frame, area: Rect, ignore: Sequence[Rect] = ()) -> Pixels:
    """A copy of `area`, with what `ignore` covers painted over."""
    words = np.ascontiguousarray(pixels_in(frame, area))
    image = np.asarray(cv2.cvtColor(words.view(np.uint8).reshape(*words.shape, 4), cv2.COLOR_BGRA2BGR), np.uint8)
    for hidden in filter(None, map(area.overlap, ignore)):
        image[within(hidden, area)] = IGNORED_SHADE
    return image


def strokes(image: Pixels) -> Pixels:
    """1 where a pixel differs from its left neighbour. Underlines and horizontal borders leave no mark."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.int16)
    marks: Pixels = (np.abs(np.diff(grey, axis=1, prepend=grey[:, :1])) >= CONTRAST).astype(np.uint8)
    return marks


def pixels_to_detect(frame: Frame, region: Rect, ignore: Sequence[Rect] = ()) -> int:
    """How many pixels `find_lines` gives to the detector, whose time goes by them."""
    seen = (tile.grown(CONTEXT).overlap(region) or tile for tile in _tiles(frame.area, region))
    parts = filter(None, (_inked_part(pixels_of(frame, area, ignore)) for area in seen))
    return sum(part.width * part.height for part in parts)


def find_lines(frame: Frame, region: Rect, ignore: Sequence[Rect] = ()) -> list[Rect]:
    """The box of each line in `region`, which lies inside the frame."""
    return _lines_on(frame, list(_tiles(frame.area, region)), region, ignore)


def find_lines_as_in_whole(frame: Frame, area: Rect, ignore: Sequence[Rect] = ()) -> list[Rect]:
    """The very boxes that a search of the whole frame gives for the lines that reach into `area`."""
    grid, reach = list(_tiles(frame.area, frame.area)), area
    while tiles := list(filter(reach.overlap, grid)):
        boxes = list(filter(area.overlap, _lines_on(frame, tiles, frame.area, ignore)))
        reach = reduce(Rect.union, boxes, reach)
        if list(filter(reach.overlap, grid)) == tiles:
            return boxes
    return []


def _lines_on(frame: Frame, tiles: Sequence[Rect], region: Rect, ignore: Sequence[Rect]) -> list[Rect]:
    """Nothing outside `region` is seen."""
    searched = reduce(Rect.union, tiles)
    mask = np.zeros((searched.height, searched.width), np.uint8)
    for tile in tiles:
        seen = tile.grown(CONTEXT).overlap(region) or tile
        mask[within(tile, searched)] = _mask_of(pixels_of(frame, seen, ignore))[within(tile, seen)]
    _, _, cores, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, np.ones((2, 2), np.uint8)))
    boxes = [
        _unshrunk(Rect(searched.left + left, searched.top + top, width, height), filled)
        for left, top, width, height, filled in cores[1:].tolist()
        if min(width, height) > SMALLEST_CORE
    ]
    return list(filter(None, map(region.overlap, boxes)))


def _tiles(screen: Rect, region: Rect) -> Iterator[Rect]:
    """The cells of a fixed grid, so that overlapping regions share remembered answers."""
    if region.width * region.height <= TILE.width * TILE.height:
        yield region
        return
    for top in range(screen.top, region.bottom, TILE.height):
        for left in range(screen.left, region.right, TILE.width):
            if tile := Rect(left, top, *TILE).overlap(region):
                yield tile


def _mask_of(image: Pixels) -> Pixels:
    """The detector's answer, asked only for the part that holds strokes: most of a screen is empty."""
    mask = np.zeros(image.shape[:2], np.uint8)
    if part := _inked_part(image):
        cut = within(part, Rect(0, 0, image.shape[1], image.shape[0]))
        mask[cut] = text_mask(image[cut])
    return mask


def _inked_part(image: Pixels) -> Rect | None:
    marks = strokes(image)
    marks[:, marks.mean(axis=0) >= BORDER] = 0  # A window's edge runs through the whole tile, as a grid's lines do.
    inked = Rect(*cv2.boundingRect(marks))
    return inked.grown(CONTEXT // 2).overlap(Rect(0, 0, image.shape[1], image.shape[0])) if inked.width else None


def _unshrunk(core: Rect, filled: int) -> Rect:
    return core.grown(round(UNSHRINK * filled / (2 * (core.width + core.height))))
