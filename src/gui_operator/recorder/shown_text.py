"""What typing showed on the screen, where the system tells nothing of the field. A password shows none of itself."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from gui_operator.geometry import Rect
from gui_operator.perception.text import ScreenText
from gui_operator.records import Observation
from gui_operator.vision.change import differences
from gui_operator.vision.text_search import by_shape, is_wide

_LONG = 12
"""So many characters in a row don't agree by chance. A longer text may be misread in part, or scrolled out of view."""
_MOSTLY = 0.8


def changes(before: Observation, after: Observation) -> list[Rect]:
    areas = differences(before.frame, after.frame, (*before.host_areas, *after.host_areas))
    return list(filter(None, map(after.window.area.overlap, areas))) if after.window else areas


def new_lines(before: Observation, after: Observation) -> list[str]:
    areas = changes(before, after)
    old, new = ([line.box.text for line in ScreenText.of(each).touching(areas)] for each in (before, after))
    return [line for line in new if line not in old]


def shows(lines: Sequence[str], typed: str) -> bool:
    seen, wanted = by_shape("".join(lines)), by_shape(typed)
    if len(wanted) <= _LONG or wanted[-_LONG:] in seen:
        return wanted[-_LONG:] in seen
    matched = sum(block.size for block in SequenceMatcher(None, seen, wanted, autojunk=False).get_matching_blocks())
    return matched >= _MOSTLY * len(wanted) and any(wanted[at : at + _LONG // 2] in seen for at in range(_LONG))


def composed_text(lines: Sequence[str], cells: Sequence[str]) -> str | None:
    """What an IME made of the keys: the sheet's cell that a new line shows, or else the one new line in its script."""
    written = [line for line in lines if any(is_wide(each) and each.isalpha() for each in line)]
    known = [cell for cell in cells if any(map(is_wide, cell)) and by_shape(cell) in by_shape("".join(written))]
    return max(known, key=len) if known else written[0] if len(written) == 1 else None
