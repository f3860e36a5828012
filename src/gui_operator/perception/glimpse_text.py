"""What a glimpse said."""

from gui_operator.metrics import ScreenMetrics
from gui_operator.perception.text import ScreenText
from gui_operator.perception.transients import Glimpse
from gui_operator.records import Frame, TextBox

_SURE = 0.85  # The mean confidence in a line. A row of icons has less, and so has a half-covered line.


def glimpse_text(glimpse: Glimpse, frame: Frame) -> str | None:
    """`frame` is its picture without secrets. Empty if there is too much to read, or no line is plain.

    None if only icons were repainted: nothing is taller than a control, and no word is read.
    """
    screen, areas = ScreenText(frame, glimpse.host_areas), glimpse.areas
    small = screen.smallest(areas)
    boxes = [line.box for line in screen.touching(small)]
    words = [box.text for box in boxes if _is_word(box) and any(map(box.area.overlap, small))]
    tallest = ScreenMetrics.of(frame).largest_control.height
    if not words and len(small) == len(areas) and all(area.height <= tallest for area in areas):
        return None
    return " ".join(words)


def _is_word(box: TextBox) -> bool:
    """A toolbar may be read surely too: as 国, as 曰曰曰, or as "B I U 40" with its font size."""
    runs = box.text.split()
    spelled = any(len(set(filter(str.isalpha, run))) > 1 or sum(map(str.isdecimal, run)) > 2 for run in runs)
    return spelled and box.confidence >= _SURE
