"""The fields that a sheet has a column for, and that were left alone because they were right for the first row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from gui_operator.controls import Control
from gui_operator.perception.controls import is_same
from gui_operator.recipes.anchors import labels_of
from gui_operator.recipes.columns import is_label_of, is_same_value
from gui_operator.recipes.committing import is_entry
from gui_operator.recipes.demonstration import FieldChange, Move, ScreenOf, ShownAction, Snapshot
from gui_operator.recipes.folding import is_field, is_toggle, state_of
from gui_operator.recipes.format import state_named
from gui_operator.recipes.locating import plain
from gui_operator.recipes.notation import is_date
from gui_operator.recipes.pruning import needs_focus
from gui_operator.vision.text_lines import same_row
from gui_operator.vision.text_search import is_label

_NAMES_A_DATE = re.compile(r"\b(date|time|day)\b|日期|时间", re.IGNORECASE)


def with_untouched(moves: Sequence[Move], row: Mapping[str, str], screen_of: ScreenOf) -> list[Move]:
    """Each gets a change to the value that it has, placed among the others in the form's order."""
    result = list(moves)
    for heading, cell in row.items():
        changes = [move for move in result if isinstance(move, FieldChange)]
        if any(_serves(change, heading, cell) for change in changes):
            continue
        if found := _listed(result, heading, cell):
            result.insert(*found)
        elif _is_yes_or_no(cell):
            _add_seen_box(result, heading, cell, screen_of)
    return result


def _serves(change: FieldChange, heading: str, cell: str) -> bool:
    field = change.field and (change.before.listed(change.field) or change.field)
    if field is None:
        return False
    if field.role == "radio":
        return plain(field.name) == plain(cell) or is_label_of(heading, field.within[:1])
    return is_label_of(heading, labels_of(field, change.before))


def _listed(moves: Sequence[Move], heading: str, cell: str) -> tuple[int, FieldChange] | None:
    """It goes before the first change that stands below it, or else before the last one that it was in view for."""
    found = None
    touched = [move.field for move in moves if isinstance(move, FieldChange) and move.field]
    for index, move in enumerate(moves):
        if isinstance(move, FieldChange) and len(fitting := list(_fitting(move.before, heading, cell))) == 1:
            [control] = fitting
            if any(is_same(control, each) for each in touched):
                return None
            found = index, _unchanged(control, move.before, heading)
            if _comes_before(control, move):
                break
    return found


def _fitting(snapshot: Snapshot, heading: str, cell: str) -> Iterator[Control]:
    for control in snapshot.controls:
        if "disabled" in control.states or ("readonly" in control.states and control.role == "textbox"):
            continue
        if control.role == "radio":
            by_group = not cell.strip() and is_label_of(heading, control.within[:1])
            fits = "checked" in control.states and (by_group or plain(control.name) == plain(cell))
            fits = fits and (state_named(cell) is None or is_label_of(heading, control.within[:1]))
        elif is_toggle(control):
            fits = state_named(cell) is not None and is_label_of(heading, labels_of(control, snapshot))
        else:
            agrees = is_field(control) and (not cell.strip() or is_same_value(cell, control.value or ""))
            fits = agrees and not control.password and is_label_of(heading, labels_of(control, snapshot))
        if fits:
            yield control


def _unchanged(control: Control, snapshot: Snapshot, heading: str) -> FieldChange:
    value = state_of(control) if is_toggle(control) else control.value or ""
    is_list = control.role == "combobox" and not (is_date(value) or _NAMES_A_DATE.search(heading))
    return FieldChange(
        action="set" if is_toggle(control) else "choose" if is_list else "fill",
        field=control,
        point=control.area and control.area.centre,
        value=value,
        before=snapshot,
        after=snapshot,
    )


def _comes_before(control: Control, change: FieldChange) -> bool:
    own, other = control.area, change.field and change.field.area
    if not (own and other):
        return False
    return own.left < other.left if same_row(own, other) else own.top < other.top


def _is_yes_or_no(cell: str) -> bool:
    """A 0 or a 1 may be a count, so without a box of that label it is not taken for an answer."""
    return cell.strip().isalpha() and state_named(cell) is not None


def _add_seen_box(moves: list[Move], heading: str, cell: str, screen_of: ScreenOf) -> None:
    """With no listing, the label on screen stands for its box, and a click beside the label was on that box."""
    last_entry = max((index for index, move in enumerate(moves) if is_entry(move)), default=-1)
    index = next((at for at in range(last_entry, -1, -1) if not needs_focus(moves[at])), None)
    if index is None or (snapshot := moves[index].before).controls:
        return
    screen = screen_of(snapshot)
    if not (labels := screen.text_places(heading, screen.scope(anywhere=False))):
        return
    value = "yes" if state_named(cell) else "no"
    box = FieldChange(action="set", field=None, label=heading, point=None, value=value, before=snapshot, after=snapshot)
    for at, move in enumerate(moves):
        if _is_click_beside(move, heading, screen_of) and isinstance(move, ShownAction):
            moves[at] = replace(box, point=move.points[0], before=move.before, after=move.after, shown=(move,))
            return
    moves.insert(index, replace(box, point=labels[0].centre))


def _is_click_beside(move: Move, label: str, screen_of: ScreenOf) -> bool:
    """Whether it is on the label's row, with no other text nearer."""
    if not (isinstance(move, ShownAction) and move.is_click and move.target is None):
        return False
    point, screen = move.points[0], screen_of(move.before)
    row = [box for box in screen.texts_in(screen.scope(anywhere=False)) if box.area.top <= point.y < box.area.bottom]
    words = [box for box in row if len(box.text) > 1]
    nearest = min(words, key=lambda box: max(box.area.left - point.x, point.x - box.area.right), default=None)
    return nearest is not None and is_label(nearest.text, label)
