"""Fold the actions that changed one field into one change: typing with corrections, a dropdown, a calendar, a stepper.

What a replay needs is the value that the field ended with. Actions that can't be shown to have done nothing else stay
as they are.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from gui_operator.controls import Control
from gui_operator.geometry import Point
from gui_operator.perception.controls import is_same
from gui_operator.recipes import form_words
from gui_operator.recipes.demonstration import FieldChange, Move, ScreenOf, ShownAction
from gui_operator.recipes.folding_by_sight import seen_choice, with_corrections
from gui_operator.recipes.locating import plain
from gui_operator.recipes.notation import is_date
from gui_operator.recipes.parallel import in_parallel
from gui_operator.recipes.popups import Popup
from gui_operator.vision.text_search import contains

_FIELDS = ("textbox", "combobox", "spinbutton")
_TOGGLES = ("checkbox", "radio", "switch")
_UNTOLD = ("text", "other", "document")
"""The roles of what may be any widget's label, icon or item."""
_EDITING_KEY = re.compile(
    r"((ctrl|shift)\+)*(backspace|delete|insert|home|end|left|right|up|down|pageup|pagedown|space)"
    r"|ctrl\+[acvxyz]|alt\+(down|up)|f4|(shift\+)?."
)
_NUMBER = re.compile(r"[-\d.,% ]*")
_WIDGET_REACH = 2  # In a field's heights: its arrow or its stepper's buttons lie this close to its input.
_CALENDAR_CLICKS = 40  # Enough to page through three years.


def fold(actions: Sequence[ShownAction], screen_of: ScreenOf) -> list[Move]:
    moves: list[Move] = []
    seen = in_parallel(lambda start: seen_choice(actions[start:], screen_of), range(len(actions)))
    index = 0
    while index < len(actions):
        rest = actions[index:]
        change = _toggled(rest[0]) or _edited(rest, screen_of) or seen[index]
        moves.append(change or _as_click(rest[0]))
        index += len(change.shown) if change else 1
    return with_corrections(moves)


def is_field(control: Control | None) -> bool:
    return control is not None and control.role in _FIELDS


def is_toggle(control: Control | None) -> bool:
    return control is not None and control.role in _TOGGLES


def state_of(toggle: Control) -> str:
    """As a `FieldChange` holds it."""
    return toggle.name if toggle.role == "radio" else "yes" if "checked" in toggle.states else "no"


def reading_after(control: Control, action: ShownAction) -> Control | None:
    """The control once the action was over. A listing comes last, since it cuts long values."""
    readings = (action.target_after, action.focused_after, *action.after.controls)
    return next((each for each in readings if each and _is_one(each, control)), None)


def _is_one(one: Control, other: Control) -> bool:
    """A combo box and its own edit box are one field, and a page may swap a field for another in its place."""
    if is_same(one, other):
        return True
    alike = is_field(one) and is_field(other) and plain(one.name) == plain(other.name)
    return bool(alike and one.area and other.area and one.area.overlap(other.area))


def _as_click(action: ShownAction) -> ShownAction:
    """Enter or Space on a button is a click on it, which needs no Tab to get there."""
    button = action.target
    if action.chords in (["enter"], ["space"]) and button and button.role == "button" and button.name and button.area:
        kept = {name: value for name, value in action.arguments.items() if name in ("restate", "expect_text")}
        return replace(action, tool="left_click", arguments=kept, points=(button.area.centre,))
    return action


def _toggled(action: ShownAction) -> FieldChange | None:
    if (toggle := _toggle_of(action)) is None or "disabled" in toggle.states:
        return None
    flipped = replace(toggle, states=toggle.states ^ {"checked"})
    return FieldChange(
        action="set",
        field=toggle,
        point=action.points[0] if action.points else toggle.area and toggle.area.centre,
        value=state_of(reading_after(toggle, action) or flipped),
        before=action.before,
        after=action.after,
        shown=(action,),
    )


def _toggle_of(action: ShownAction) -> Control | None:
    target, focused = action.target, action.focused_after
    if (action.is_click or action.chords == ["space"] or action.text == " ") and is_toggle(target):
        return target
    if action.chords and set(action.chords) <= {"up", "down", "left", "right"}:
        return focused if focused and focused.role == "radio" and "checked" in focused.states else None
    if not (action.is_click and _is_untold(target)):
        return None
    point = action.points[0]
    changed = [
        (old.area.left > point.x, abs(old.area.left - point.x), old)
        for old in filter(is_toggle, action.before.controls)
        if old.area and abs(old.area.centre.y - point.y) <= old.area.height
        if (new := action.after.listed(old)) and ("checked" in old.states) != ("checked" in new.states)
        if old.role != "radio" or "checked" in new.states
    ]
    # A late reading also shows the next click on that row. A caption follows its box.
    return min(changed, key=lambda each: each[:2])[2] if changed else None


def _is_untold(target: Control | None) -> bool:
    return target is None or target.role in _UNTOLD


def _edited(actions: Sequence[ShownAction], screen_of: ScreenOf) -> FieldChange | None:
    """The change that the first of the actions begins."""
    if (field := _field_of(actions[0])) is None:
        return None
    edit = _Edit(field, actions, screen_of)
    while edit.take_next():
        pass
    return edit.change()


def _field_of(action: ShownAction) -> Control | None:
    """What is typed into Start or a file manager's address bar is a command, which no field keeps."""
    window, target = action.before.shot.window, action.target
    if (window and window.kind == "launcher") or (target and target.address_bar):
        return None
    if not action.is_click:
        return target if target and is_field(target) and _edits(action, target) else None
    if is_field(target):
        return target
    near = [each for each in action.before.controls if is_field(each) and _is_beside(action.points[0], each)]
    if stepped := next((each for each in near if _steps(action, each)), None):
        return stepped
    focused = action.focused_after
    if _is_untold(target) and focused and is_field(focused) and _is_beside(action.points[0], focused):
        return action.before.listed(focused) or focused
    under = (each for each in near if each.area and each.area.contains(action.points[0]))
    return next(under, None) if target is None else None


def _is_beside(point: Point, field: Control) -> bool:
    area = field.area
    if area is None or abs(point.y - area.centre.y) > area.height:
        return False
    return area.grown(_WIDGET_REACH * area.height).contains(point)


def _edits(action: ShownAction, field: Control) -> bool:
    """Whether keys only work on the field's content. Tab and Enter in a text go on to other fields."""
    leaving = "\t" if "multiline" in field.states else "\t\r\n"
    if action.text is not None:
        return action.tool == "paste_text" or not set(action.text) & set(leaving)
    stays = () if "\n" in leaving else ("enter", "shift+enter")
    return bool(action.chords) and all(_EDITING_KEY.fullmatch(chord) or chord in stays for chord in action.chords)


def _steps(action: ShownAction, field: Control) -> bool:
    """Whether a click on a small button beside a number changed it."""
    button, old, new = action.target, action.before.listed(field), reading_after(field, action)
    if not (old and new and old.area and new.value and _is_beside(action.points[0], old)):
        return False
    if button and button.area and not _is_untold(button):
        is_small = button.area.width <= _WIDGET_REACH * old.area.height
        if not is_small or is_field(button) or is_toggle(button) or form_words.confirms(button.name):
            return False
    return old.value != new.value and bool(_NUMBER.fullmatch(f"{old.value or ''}{new.value}"))


class _Edit:
    """Follows one field through the actions, for as long as they belong to it."""

    def __init__(self, field: Control, actions: Sequence[ShownAction], screen_of: ScreenOf) -> None:
        self._popup = Popup(field, actions[0].before, screen_of)
        self._start = self._now = field
        self._actions = actions
        self._taken = 0
        self._chosen: str | None = None
        self._read = True
        """Whether `_now` is later than the last action that may have changed the field."""

    def take_next(self) -> bool:
        rest = self._actions[self._taken :]
        if not rest:
            return False
        if not self._taken or self._is_on_field(rest[0]):
            self._take(1)
        elif count := self._calendar_clicks(rest):
            self._take(count)
        elif picked := self._option_click(rest):
            self._take(picked[0])
            self._chosen = picked[1]
        return self._taken > len(self._actions) - len(rest)

    def change(self) -> FieldChange | None:
        shown, field = tuple(self._actions[: self._taken]), self._start
        value = self._chosen or self._entered(shown)
        if value is None:
            return None
        picks = self._chosen or (field.role == "combobox" and not field.takes_text and not is_date(value))
        return FieldChange(
            action="choose" if picks else "fill",
            field=field,
            point=shown[0].points[0] if shown[0].points else field.area and field.area.centre,
            value=value,
            rewritten=None if picks else self._rewritten(value),
            before=shown[0].before,
            after=shown[-1].after,
            shown=shown,
        )

    def _take(self, count: int) -> None:
        for action in self._actions[self._taken : self._taken + count]:
            reading = reading_after(self._now, action)
            if action.text is not None:
                self._chosen = None
            elif action.chords == ["enter"] and self._now.role == "combobox":
                self._chosen = self._chosen_by_key(action, reading)
            self._now, self._read = reading or self._now, reading is not None
        self._taken += count

    def _chosen_by_key(self, action: ShownAction, reading: Control | None) -> str | None:
        """A dropdown that searches draws its choice over its own input, which it leaves empty."""
        if action.target and action.target.role == "option":
            return action.target.name
        value = (reading and reading.value) or self._popup.drawn_choice([action])
        return value if value and "expanded" in self._now.states and not is_date(value) else None

    def _is_on_field(self, action: ShownAction) -> bool:
        field, target = self._now, action.target
        on_it = target is not None and _is_one(target, field)
        if action.points:
            return (on_it and action.tool in ("left_click", "drag", "move_mouse")) or (
                action.is_click and _steps(action, field)
            )
        if not (on_it or (target and target.role in ("option", "listbox") and field.role == "combobox")):
            return False
        if action.chords in (["enter"], ["esc"]) and not _edits(action, field):
            return self._closes_popup(action)
        return _edits(action, field)

    def _closes_popup(self, action: ShownAction) -> bool:
        """Whether Enter or Escape only ended a list or a calendar. In a plain field they send or close the form."""
        field, new = self._now, reading_after(self._now, action)
        if new is None:
            return False
        in_list = "expanded" in field.states or (action.target is not None and action.target.role == "option")
        more_follows = any(is_field(each.target) or each.is_click for each in self._actions[self._taken + 1 :])
        return in_list or (more_follows and is_date(field.value or "") and is_date(new.value or ""))

    def _option_click(self, rest: Sequence[ShownAction]) -> tuple[int, str] | None:
        """How many actions scroll to one option of the field's list and click it, and that option."""
        count = next((n for n, each in enumerate(rest, 1) if each.tool not in ("scroll", "move_mouse", "drag")), 0)
        if not count or not (click := rest[count - 1]).is_click or self._chosen:
            return None
        option, new = click.target, reading_after(self._now, click)
        value = (new and new.value) or ""
        if is_date(value):
            return None
        if not (option and option.role in ("option", "menuitem", "text") and option.name):
            name = self._untold_choice(rest[count - 1 :], value)
            return (count, name) if name else None
        was_there = self._actions[0].before.listed(option) and not self._popup.holds(click)
        if was_there and "expanded" not in self._start.states:
            return None
        # A list of several choices, or of several levels, stays open.
        goes_on = any(each.target and each.target.role == option.role for each in rest[count : count + 1])
        is_item = option.role == "option" or "expanded" in self._now.states
        picks = contains(value, option.name) or (self._now.role == "combobox" and is_item and not goes_on)
        return (count, option.name) if picks else None

    def _untold_choice(self, rest: Sequence[ShownAction], value: str) -> str | None:
        """For a first click of which the system told nothing, or told what lay behind the list."""
        click = rest[0]
        if self._now.role != "combobox":
            return None
        if not self._popup.holds(click):
            return value if click.target is None and value != self._now.value else None
        is_search = self._now.takes_text and value == self._now.value
        return (not is_search and value) or self._popup.drawn_choice(rest) or self._popup.read_option(click)

    def _calendar_clicks(self, rest: Sequence[ShownAction]) -> int:
        """How many actions page through a calendar, click a day and confirm it; 0 if they don't."""
        inside = list(takewhile(self._is_in_popup, rest[:_CALENDAR_CLICKS]))
        on_days = [n for n, each in enumerate(inside, 1) if each.target is None or each.target.role != "button"]
        for count, action in list(enumerate(inside, 1))[max(on_days, default=1) - 1 :]:
            new = reading_after(self._now, action)
            if new and is_date(new.value or "") and (count in on_days or new.value != self._start.value):
                return count + any(self._confirms_popup(action, each) for each in rest[count : count + 1])
        return 0

    def _is_in_popup(self, action: ShownAction) -> bool:
        target = action.target
        if not action.points:
            return False
        if target is None or is_field(target) or is_toggle(target):
            return self._popup.holds(action)
        return not (self._actions[0].before.listed(target) or form_words.saves(target.name))

    def _confirms_popup(self, pick: ShownAction, click: ShownAction) -> bool:
        button = click.target
        if not (button and self._is_in_popup(click) and pick.before.listed(button)):
            return False
        return not click.after.listed(button) and click.after.listed(self._now) is not None

    def _entered(self, shown: Sequence[ShownAction]) -> str | None:
        """None if the field was only clicked, can't be read, or is a document that was added to."""
        typed = [each.text for each in shown if each.text is not None]
        if self._start.password or any("{{" in text for text in typed):
            return typed[-1] if typed and len(set(typed)) == 1 else None
        old, new = self._start.value or "", self._now.value
        if not self._read or new is None or (old == new and not typed) or (shown[-1].text and not new):
            return None
        if "multiline" in self._start.states:
            replaced = not old.strip() or any("ctrl+a" in each.chords for each in shown)
            return new if replaced and (self._start.name or shown[0].before.listed(self._start)) else None
        return new

    def _rewritten(self, value: str) -> str | None:
        """Not the value that the field started with: Save puts that back."""
        left = next((reading_after(self._now, each) for each in self._actions[self._taken : self._taken + 1]), None)
        return left.value if left and left.value and left.value not in (value, self._start.value) else None
