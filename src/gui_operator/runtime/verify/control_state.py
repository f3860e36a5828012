"""Whether a clicked control did what such a control does: a box ticked, a field focused, a list opened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from gui_operator.controls import Control, State
from gui_operator.geometry import Rect
from gui_operator.perception.controls import is_same
from gui_operator.records import Observation
from gui_operator.runtime.verify.finding import Finding, quoted
from gui_operator.vision.text_search import is_label

_TOGGLES = ("checkbox", "radio", "switch")
_CHOICES = ("tab", "option", "treeitem", "cell")
_OPENERS = ("combobox", "menuitem")
_NOUNS = {"textbox": "field", "spinbutton": "field", "combobox": "list", "menuitem": "menu item", "other": "control"}


@dataclass(frozen=True)
class ClickReading:
    """What the system tells on one side of a click."""

    clicked: Control | None
    focused: Control | None
    popups: Mapping[int, Rect]
    """The active window's open menus and lists, by id."""

    @classmethod
    def of(cls, clicked: Control | None, focused: Control | None, seen: Observation) -> Self:
        group = seen.window and seen.window.group
        own = (window for window in seen.windows if window.kind == "popup" and window.group == group)
        return cls(clicked, focused, {window.id: window.area for window in own})


def may_prove(before: ClickReading) -> bool:
    """Whether the click should leave a trace in the system's controls."""
    control = before.clicked
    if control is None or "disabled" in control.states:
        return False
    if control.role == "text":
        return before.focused is not None and (before.focused.role == "option" or "expanded" in before.focused.states)
    if control.takes_text or control.role in ("radio", *_CHOICES):
        return not control.states & {"focused" if control.takes_text else "selected", "checked"}
    return _toggles(control) or control.role == "combobox" or bool(control.states & {"expanded", "collapsed"})


def is_final(control: Control) -> bool:
    """Whether its new state is all of the answer. A tab or an option may bring a page that loads later."""
    return control.takes_text or _toggles(control)


def tells_by_focus(control: Control | None) -> bool:
    """Whether the focused control may be the proof of a click on this one."""
    return control is not None and (control.takes_text or control.role in ("cell", "option", "menuitem", "text"))


def sprang_back(control: Control, changes: Sequence[Rect], margin: int) -> bool:
    """Whether a toggle looks as before though its click was answered elsewhere, as a calculator's keys do."""
    area = control.area
    if area is None or not (_toggles(control) and changes):
        return False
    return not any(change.overlap(area.grown(margin)) for change in changes)


def left_with_menu(before: ClickReading, after: ClickReading) -> bool:
    """Whether a command went away with its menu, so that no state of it will be told."""
    in_menu = before.clicked is not None and before.clicked.role == "menuitem" and bool(before.popups)
    return in_menu and after.clicked is None and not after.popups


def click_proof(before: ClickReading, after: ClickReading) -> Finding:
    old, new = before.clicked, after.clicked
    if old is None:
        return Finding()
    if "disabled" in old.states:
        return Finding(None, f"{_name(old)} is disabled.")
    if what := _opened(old, before, after) or (new and _new_state(old, new)) or _focused(old, before, after):
        return Finding("confirmed", f"{_name(old)} {what}.", source="system")
    if holder := _now_holding(old, before, after):
        return _holds(holder)
    return Finding(None, _as_it_was(old, new))


def choice_proof(before: ClickReading, controls: Sequence[Control]) -> Finding:
    """For a dropdown that gives the keyboard back once it closes: it is the one field that its list hung from."""
    option = before.clicked
    lists = [area for area in before.popups.values() if option and option.area and area.contains(option.area.centre)]
    holders = [
        field for field in controls if field.role in ("combobox", "textbox") and lists and _hangs(lists[0], field)
    ]
    if option is None or len(holders) != 1:
        return Finding()
    return _holds(holders[0]) if is_label(holders[0].value or "", option.name) else Finding()


def _hangs(popup: Rect, field: Control) -> bool:
    area = field.area
    return area is not None and not popup.contains(area.centre) and bool(popup.overlap(area.grown(area.height // 2)))


def _holds(holder: Control) -> Finding:
    return Finding(
        "confirmed", f"{_name(replace(holder, value=None))} now reads {quoted(holder.value or '')}.", source="system"
    )


def _toggles(control: Control) -> bool:
    return control.role in _TOGGLES or "checkable" in control.states


def _new_state(old: Control, new: Control) -> str | None:
    gained, lost = new.states - old.states, old.states - new.states
    checks: set[State] = {"checked", "mixed"}
    if _toggles(old) and "checked" in gained:
        return "is now checked"
    if _toggles(old) and lost & checks and not new.states & checks and old.role != "radio":
        return "is now unchecked"
    if "expanded" in gained | lost:
        return "is now open" if "expanded" in gained else "is now closed"
    return "is now selected" if old.role in _CHOICES and "selected" in gained else None


def _opened(old: Control, before: ClickReading, after: ClickReading) -> str | None:
    """Some toolkits give a menu no state, but its popup is a window."""
    return "is now open" if old.role in _OPENERS and after.popups.keys() - before.popups.keys() else None


def _focused(old: Control, before: ClickReading, after: ClickReading) -> str | None:
    had, has = (_has_focus(old, reading) for reading in (before, after))
    if had or not has:
        return None
    return "is now selected" if old.role == "cell" else "now has the keyboard" if old.takes_text else None


def _has_focus(control: Control, reading: ClickReading) -> bool:
    by_state = reading.clicked is not None and "focused" in reading.clicked.states
    return by_state or (reading.focused is not None and is_same(reading.focused, control))


def _now_holding(option: Control, before: ClickReading, after: ClickReading) -> Control | None:
    """A dropdown's option goes away with its list, and the choice shows in the dropdown. Some options are bare text."""
    holder, earlier = after.focused, before.focused
    is_item = option.role in ("option", "menuitem") or (option.role == "text" and after.clicked is None)
    if not is_item or holder is None or holder.role != "combobox":
        return None
    held_before = earlier is not None and is_same(earlier, holder) and earlier.value == holder.value
    return holder if is_label(holder.value or "", option.name) and not held_before else None


def _as_it_was(old: Control, new: Control | None) -> str:
    if new is None:
        return ""
    if _toggles(new):
        return f"{_name(old)} is still {'checked' if 'checked' in new.states else 'unchecked'}."
    return f"{_name(old)} already had the keyboard." if new.takes_text and "focused" in new.states else ""


def _name(control: Control) -> str:
    """A paragraph has no name, and is known by its text."""
    noun = f"The {_NOUNS.get(control.role, control.role)}"
    if control.name:
        return quoted(control.name)
    return f"{noun} with {quoted(control.value)}" if control.role == "textbox" and control.value else noun
