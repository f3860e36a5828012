"""Reading the screen, in Chinese and English. Every position is in screen pixels; any thread may call."""

import contextlib
import re
import threading
from collections import defaultdict
from collections.abc import Sequence

from gui_operator.errors import DesktopError, NotKnown
from gui_operator.geometry import Rect
from gui_operator.records import Frame, TextBox
from gui_operator.vision.ocr.deadline import TimeIsUp, until
from gui_operator.vision.ocr.detection import CONTEXT, TILE, find_lines, find_lines_as_in_whole, pixels_to_detect
from gui_operator.vision.ocr.lines import read_box
from gui_operator.vision.ocr.models import networks
from gui_operator.vision.ocr.surface import Surface
from gui_operator.vision.text_lines import Line, in_reading_order

# Stands beside a menu item's label, and says nothing of what the item does.
_SHORTCUT = re.compile(r"((Ctrl|Alt|Shift|Win) ?\+ ?)+\S+|F\d\d?|\W+")


def warm_up() -> None:
    """Load the networks in the background, so that the first click doesn't wait for them."""

    def load() -> None:
        with contextlib.suppress(DesktopError):  # The first read tries again, and reports it.
            networks()

    # Not a daemon: onnxruntime aborts the process if Python exits in the middle of loading.
    threading.Thread(target=load, name="ocr-warm-up").start()


def read(frame: Frame, area: Rect | None = None, ignore: Sequence[Rect] = ()) -> list[TextBox]:
    """The text in `area`, or in the whole frame, in reading order."""
    return [line.box for line in read_lines(frame, area, ignore)]


def read_lines(frame: Frame, area: Rect | None = None, ignore: Sequence[Rect] = ()) -> list[Line]:
    """The same as `read`, with the place of each character."""
    region = frame.area.overlap(area or frame.area)
    return _read_boxes(frame, find_lines(frame, region, ignore), ignore) if region else []


def lines_touching(frame: Frame, areas: Sequence[Rect], ignore: Sequence[Rect] = ()) -> list[Line]:
    """The lines that reach into any of `areas`, each read whole however far it runs."""
    boxes = [box for region in _merged(areas) for box in _whole_boxes(frame, region, ignore)]
    distinct: list[Rect] = []
    on_row: defaultdict[int, list[Rect]] = defaultdict(list)
    for box in boxes:
        centre = box.centre
        if any(map(box.overlap, areas)) and not any(other.contains(centre) for other in on_row[centre.y]):
            distinct.append(box)
            for row in range(box.top, box.bottom):
                on_row[row].append(box)
    return _read_boxes(frame, distinct, ignore)


def lines_as_in_whole(frame: Frame, area: Rect, ignore: Sequence[Rect] = ()) -> list[Line]:
    """What a reading of the whole frame makes of the lines at `area`.

    Slower than `lines_touching`, whose boxes may differ by enough to take in an icon or to change a cut letter.
    """
    return _read_boxes(frame, find_lines_as_in_whole(frame, area, ignore), ignore)


def read_until(frame: Frame, area: Rect, ignore: Sequence[Rect], time_is_up: TimeIsUp) -> tuple[list[Line], bool]:
    """The lines of `area` from the top down, for as long as there is time, and whether those are all."""
    lines: list[Line] = []
    try:
        with until(time_is_up):
            for top in range(area.top, area.bottom, TILE.height):
                strip = Rect(area.left, top, area.width, min(TILE.height, area.bottom - top))
                for box in (box for box in _whole_boxes(frame, strip, ignore) if strip.contains(box.centre)):
                    lines += read_box(frame, box, ignore)
    except NotKnown:
        return in_reading_order(lines), False
    return in_reading_order(lines), True


def pixels_searched(frame: Frame, areas: Sequence[Rect], ignore: Sequence[Rect] = ()) -> int:
    """About how many pixels the detector is given for the lines that reach into `areas`."""
    regions = filter(None, (area.grown(CONTEXT).overlap(frame.area) for area in _merged(areas)))
    return sum(pixels_to_detect(frame, region, ignore) for region in regions)


def read_on(frame: Frame, surface: Surface) -> TextBox | None:
    """The label that is written on the surface under a click. None rather than a neighbour's."""
    under = None
    for box in sorted(_whole_boxes(frame, surface.label_area, ()), key=surface.distance):
        labels = [line.box for line in read_box(frame, box) if not _SHORTCUT.fullmatch(line.box.text)]
        if own := [label for label in labels if surface.carries(label.area)]:
            return min(own, key=lambda label: surface.distance(label.area))
        under = under or next((label for label in labels if label.area.contains(surface.point)), None)
    return under or _only_label(frame, surface)  # Text on a picture has no surface, nor has a click on large type.


def _only_label(frame: Frame, surface: Surface) -> TextBox | None:
    """A tall button has one line, in its middle. A menu has several, and a text area starts at its top."""
    button = surface.tall_button
    if button is None:
        return None
    boxes = _whole_boxes(frame, button, ())
    labels = [line.box for box in boxes if surface.carries(box) for line in read_box(frame, box)]
    if len(labels) == 1 and labels[0].area.top < button.centre.y < labels[0].area.bottom:
        return labels[0]
    return None


def _read_boxes(frame: Frame, boxes: Sequence[Rect], ignore: Sequence[Rect]) -> list[Line]:
    return in_reading_order(line for box in boxes for line in read_box(frame, box, ignore))


def _merged(areas: Sequence[Rect]) -> list[Rect]:
    """Areas close to each other as one, so that their surroundings are searched once."""
    merged: list[Rect] = []
    for area in areas:
        while close := next((other for other in merged if other.grown(2 * CONTEXT).overlap(area)), None):
            merged.remove(close)
            area = area.union(close)
        merged.append(area)
    return merged


def _whole_boxes(frame: Frame, area: Rect, ignore: Sequence[Rect]) -> list[Rect]:
    """Search around `area`, and further while a line that touches it runs into the edge of what was searched."""
    region = area.grown(CONTEXT).overlap(frame.area)
    while region:
        boxes = [box for box in find_lines(frame, region, ignore) if box.overlap(area)]
        wider = region
        for box in boxes:
            if box.grown(box.height // 2).without(region):
                wider = wider.union(Rect(box.left - box.width, box.top, 3 * box.width, box.height).grown(CONTEXT))
        if wider.overlap(frame.area) == region:
            return boxes
        region = wider.overlap(frame.area)
    return []
