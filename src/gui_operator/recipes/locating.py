"""Which of a listing's controls an anchor means. Recording and replay ask alike, so they agree."""

import re
from collections.abc import Sequence

from gui_operator.controls import Control, Role
from gui_operator.geometry import Rect
from gui_operator.recipes.format import Anchor
from gui_operator.vision.text_lines import same_row

FIELDS: tuple[Role, ...] = ("textbox", "combobox", "spinbutton", "slider", "switch", "checkbox", "listbox")
_DECORATION = re.compile(r"^[\s*＊]+|[\s*＊:：]+$")  # A label's mark for "required", and its colon.


def controls_for(anchor: Anchor, controls: Sequence[Control]) -> list[Control]:
    """Those of its role and name, narrowed by `within` and `row`. A replay goes on only if there is exactly one."""
    if anchor.name is None:
        return []
    wanted = plain(anchor.name)
    held = [each for each in controls if not anchor.within or plain(anchor.within) in map(plain, each.within)]
    of_role = [each for each in held if anchor.role in (None, each.role)]
    found = [each for each in of_role if plain(each.name) == wanted]
    found = found or [each for each in of_role if each.role in FIELDS and plain(label_of(each, controls)) == wanted]
    if anchor.row:
        rows = [each.area for each in controls if each.area and plain(each.name) == plain(anchor.row)]
        found = [each for each in found if each.area and any(same_row(each.area, row) for row in rows)]
    return found


def label_of(control: Control, controls: Sequence[Control]) -> str:
    """The text that stands before a field, on its row or else right above it, with no other field between."""
    if (area := control.area) is None:
        return ""
    others = [
        (each, each.area)
        for each in controls
        if each.area and each.within[-1:] == control.within[-1:] and not each.area.overlap(area)
        if plain(each.name) or each.role in FIELDS
        if each.role == "text" or each.role in FIELDS
    ]
    before = [(area.left - other.right, each) for each, other in others if _leads(other, area)]
    above = [(area.top - other.bottom, each) for each, other in others if _heads(other, area)]
    nearest = (min(side, key=lambda pair: pair[0])[1] for side in (before, above) if side)
    return next((each.name for each in nearest if each.role == "text"), "")


def plain(name: str) -> str:
    """A name as names are compared: without case, spacing, or a label's star and colon."""
    return "".join(_DECORATION.sub("", name).split()).casefold()


def _leads(other: Rect, area: Rect) -> bool:
    return same_row(other, area) and other.right <= area.left


def _heads(other: Rect, area: Rect) -> bool:
    return 0 <= area.top - other.bottom <= area.height and other.left < area.right and area.left < other.right
