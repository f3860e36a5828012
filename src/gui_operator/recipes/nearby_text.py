"""What a deviation quotes: the texts that stand where the target should be."""

import difflib
import math
import re
from collections.abc import Sequence

from gui_operator.geometry import Point, Rect
from gui_operator.records import TextBox

_QUOTED = 8
_LONGEST = 60
_TOOLBAR_SHARE = 4  # A browser's address bar is in the top quarter of its window.
_ADDRESS = re.compile(r"\w+://|\b(localhost|\d+(\.\d+){3})\b|\b[\w-]+(\.[a-z]{2,})+(:\d+)?/|\bwww\.")


def near(boxes: Sequence[TextBox], wanted: str | None, last: Point | None, window: Rect) -> str:
    """Around the text that is most like `wanted`, or else around the place of the step before."""
    boxes = _below_toolbar(boxes, window)
    alike = difflib.get_close_matches(wanted or "", [box.text for box in boxes], n=1)
    pivot = next((box.area.centre for box in boxes if box.text in alike), last or window.centre)
    nearest = sorted(boxes, key=lambda box: math.dist(box.area.centre, pivot))
    texts = list(dict.fromkeys(f'"{box.text[:_LONGEST]}"' for box in nearest))
    return (", ".join(texts[:_QUOTED]) or "nothing") + (", …" if texts[_QUOTED:] else "")


def _below_toolbar(boxes: Sequence[TextBox], window: Rect) -> Sequence[TextBox]:
    limit = window.top + window.height // _TOOLBAR_SHARE
    bars = [box.area.bottom for box in boxes if box.area.bottom < limit and _ADDRESS.search(box.text)]
    return [box for box in boxes if box.area.centre.y > min(bars)] if bars else boxes
