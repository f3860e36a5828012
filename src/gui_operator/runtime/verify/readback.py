"""Whether typed or pasted text arrived, found out with no further input.

A field that tells its content can prove the text right or wrong. OCR can only prove it right.
"""

from collections.abc import Sequence
from dataclasses import replace

from gui_operator.controls import Control
from gui_operator.geometry import Rect
from gui_operator.perception.controls import is_same_field
from gui_operator.records import Observation
from gui_operator.runtime.verify.field_edit import Edit
from gui_operator.runtime.verify.finding import QUOTE_LIMIT, Finding, quoted
from gui_operator.runtime.verify.readback_ocr import read_back_from_screen

# Fields store line ends in their own way, and web editors keep a typed space as a no-break space.
_STORED_AS = str.maketrans("\r\v\u2028\u2029\xa0", "\n\n\n\n ")
_WITHOUT_QUOTES = {
    "confirmed": "The field gained the text.",
    "mismatch": "The field gained something other than the text.",
    None: "Could not confirm that the text arrived.",
}


def read_back(
    text: str,
    field_before: Control | None,
    field_after: Control | None,
    before: Observation,
    after: Observation,
    changes: Sequence[Rect],
    *,
    secret: bool = False,
) -> Finding:
    """With `secret` nothing is quoted: a value that arrived damaged might not be recognised and masked."""
    if any(field and field.password for field in (field_before, field_after)):
        return Finding(None, "A password field can't be read back.")
    finding = from_values(text, field_before, field_after) if _same_window(before, after) else None
    holder = None if _is_spread(field_before, field_after, text) else field_after
    finding = finding or read_back_from_screen(text, holder, before, after, changes)
    return replace(finding, message=_WITHOUT_QUOTES[finding.effect]) if secret else replace(finding, field=field_after)


def from_values(text: str, before: Control | None, after: Control | None) -> Finding | None:
    """None unless both are readings of one field that holds all of the text."""
    if before is None or after is None or not is_same_field(before, after) or _is_spread(before, after, text):
        return None
    old, new = _content_of(before, text), _content_of(after, text)
    if old is None or new is None:
        return None
    start, end = (len(_as_stored(new[:bound])) for bound in after.selection or (0, 0))
    if before.role == "cell" and after.selection:
        end = len(new)  # Typing replaces a cell, so what follows the caret is a suggestion. Calc tells no selection.
    edit = Edit(_as_stored(old), _as_stored(new), _as_stored(text), (start, end))
    finding = _verdict(edit, arrived=edit.arrived)
    if before.selection and not edit.completed:
        head, tail = (_as_stored(part) for part in (old[: before.selection[0]], old[before.selection[1] :]))
        finding = _at_selection(edit, head, tail, moved=after.selection not in (None, before.selection)) or finding
    if before.role == "cell" and edit.completed:  # Left so, the cell takes the other cell's text, in its case too.
        finding = Finding(None, f"The cell suggests {quoted(edit.new)}, and will hold that unless you press Delete.")
    return replace(finding, source="system", suggests=edit.completed)


def _at_selection(edit: Edit, head: str, tail: str, *, moved: bool) -> Finding | None:
    """Where the selection was known, nothing of it may be left over to explain the new content."""
    if edit.new == head + edit.text + tail:
        return _verdict(edit, arrived=edit.new != edit.old or moved)
    only_inserted = len(edit.new) == len(edit.old) + len(edit.text)  # The tree's selection may have been out of date.
    if head + tail == edit.old or only_inserted or edit.new == edit.old:
        return None
    rest = Edit(head + tail, edit.new, edit.text)
    return _verdict(rest, arrived=rest.arrived)


def _same_window(before: Observation, after: Observation) -> bool:
    return (before.window and before.window.group) == (after.window and after.window.group)


def _is_spread(before: Control | None, after: Control | None, text: str) -> bool:
    """A sheet or a word processor spreads lines over controls, and the focused one holds only one of them."""
    if before is None or after is None or not any(mark in text for mark in "\t\r\n"):
        return False
    return "cell" in (before.role, after.role) or before.id != after.id


def converted(typed: Control, left: Control | None) -> Finding | None:
    """A field may take its text in only when the keyboard leaves it, and turn "2.5 cm" into inches then."""
    if not (left and typed.value and left.value) or typed.value in left.value or "focused" in left.states:
        return None
    field = quoted(left.name) if left.name else "the field"
    return Finding(None, f"Once it was left, {field} turned {quoted(typed.value)} into {quoted(left.value)}.")


def _content_of(control: Control, text: str) -> str | None:
    return control.formula if control.formula and text.startswith("=") else control.value


def _as_stored(text: str) -> str:
    return text.replace("\r\n", "\n").translate(_STORED_AS)


def _verdict(edit: Edit, *, arrived: bool) -> Finding:
    now = f"The field now {_content(edit.new)}"
    if arrived:
        return Finding("confirmed", f"{now}." if len(edit.new) <= QUOTE_LIMIT else _WITHOUT_QUOTES["confirmed"])
    if edit.new == edit.old:
        return Finding(None, f"The field still {_content(edit.new)}.", absent=edit.text not in edit.new)
    if edit.exact or not edit.gained or edit.completed_in_other_case or edit.regrouped:
        return Finding(None, f"{now}.")
    return Finding("mismatch", f"{now}: it gained {quoted(edit.gained)} instead of {quoted(edit.text)}.")


def _content(value: str) -> str:
    if not value:
        return "holds nothing"
    return f"{'reads' if len(value) <= QUOTE_LIMIT else 'holds'} {quoted(value)}"
