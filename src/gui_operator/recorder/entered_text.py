"""Decide what a stretch of typing entered. Text is kept only if a field, the screen or the sheet shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.recorder import fields, shown_text
from gui_operator.recorder.fields import Typing
from gui_operator.recorder.looking import observation
from gui_operator.recorder.screen_history import changes_between
from gui_operator.recorder.timeline import Timeline, is_one

_SHORTEST_PASSWORD = 3
_KEY_TAKERS = ("button", "checkbox", "radio", "switch", "link", "menuitem", "tab", "combobox", "slider")
_LISTS = ("listbox", "option", "tree", "treeitem")

EntryKind = Literal["text", "unsure", "read", "keys", "password", "hidden"]
"""`unsure` may lack its last keys, `read` came from OCR, `keys` went to no field, and `hidden` did not show."""


@dataclass(frozen=True)
class Entered:
    kind: EntryKind
    text: str = field(repr=False)
    """Empty for a secret whose characters are not known."""
    control: Control | None = None
    """As it was afterwards."""


class EntryReader:
    def __init__(self, timeline: Timeline, typings: Sequence[Typing], first_row: Mapping[str, str]) -> None:
        self._timeline, self._typings = timeline, typings
        self.password_fields = fields.password_fields(timeline)
        self._cells = [cell for heading, cell in first_row.items() if cell and not fields.names_a_password(heading)]

    def entered(self, typing: Typing, since: float, until: float, *, ended_by_key: bool) -> Entered:
        """The action before it had ended at `since`, and the next began at `until`."""
        typed = fields.typed_text(self._timeline, typing.keys)
        focused = fields.focus_during(self._timeline, typing, since, until)
        if focused and self.is_password(focused[-1]):
            return Entered("password", typed or "", focused[-1])
        if not typing.composed and self._is_spread(focused, typed, until):
            return Entered("text", typed or "")
        for control in filter(None, self._possible_fields(focused, typing, typed, until)):
            if self.is_password(control):
                return Entered("password", typed or "", control)
            if told := self._told(control, typing, typed, until):
                return told
        if focused and not any(each.takes_text for each in focused) and self._takes_keys(focused[-1], typed):
            masked = len(typed or "") >= _SHORTEST_PASSWORD and self._password_drawn_in(typing, until)
            return Entered("password", typed or "", masked) if masked else Entered("keys", typed or "", focused[-1])
        seen = self._seen(typing, typed, [until, until + timings.TREE_DELAY_LIMIT] if ended_by_key else [until])
        if seen.kind == "hidden" and (masked := self._password_drawn_in(typing, until)):
            return Entered("password", seen.text, masked)
        return replace(seen, control=replace(focused[-1], value=None)) if focused else seen

    def is_password(self, control: Control) -> bool:
        return any(is_one(control, each) for each in self.password_fields)

    def _password_drawn_in(self, typing: Typing, until: float) -> Control | None:
        """The one password field whose dots changed meanwhile, where no reading of the focus came in time."""
        screens, found = self._timeline.screens, []
        for control in self.password_fields:
            if area := control.area:
                before, after = (
                    screens.at(moment, area.centre) for moment in (typing.start, until + timings.TREE_DELAY)
                )
                found += [control] * any(area.contains(each.centre) for each in changes_between(before, after))
        return found[0] if len(found) == 1 else None

    def _possible_fields(
        self, focused: list[Control], typing: Typing, typed: str | None, until: float
    ) -> list[Control | None]:
        """The surest first. With no reading of the focus in between, the next one may still be of the field."""
        took = fields.field_that_took(self._timeline, typing, typed)
        if focused:
            is_behind = took and not any(is_one(took, each) for each in focused) and not self._holds(focused[-1], typed)
            return [took if is_behind else None, focused[-1], focused[0]]
        late = self._timeline.focuses.between(typing.start, until + timings.TREE_DELAY)
        return [took, *(each.value for each in reversed(late) if each.value and not self.is_password(each.value))]

    def _holds(self, control: Control, typed: str | None) -> bool:
        return any(each.value and each.value.value == typed for each in self._timeline.history(control))

    def _told(self, control: Control, typing: Typing, typed: str | None, until: float) -> Entered | None:
        if not control.takes_text and control.role != "cell":
            return None
        reused = fields.next_use(self._timeline, control, [each for each in self._typings if each.start >= until])
        if (held := fields.text_in(self._timeline, control, typing, until, reused)) is None:
            return None
        if held.value != typed and self._is_late_word(held.value, typing):
            return None
        before = fields.value_before(self._timeline, control, typing.start)
        text = typed if typed == held.value else _added(before, held.value)
        return Entered("text" if held.sure else "unsure", text or "", replace(control, value=held.value))

    def _is_late_word(self, value: str, typing: Typing) -> bool:
        """Whether a tree that trails the person is still telling of the typing just before this one."""
        recent = (each for each in self._typings if 0 < typing.start - each.end < timings.ANSWER)
        return any((fields.typed_text(self._timeline, each.keys) or "").startswith(value) for each in recent)

    def _is_spread(self, focused: list[Control], typed: str | None, until: float) -> bool:
        """Whether the form itself moved on from box to box, as for the parts of a telephone number."""
        boxes = list({each.id: each for each in focused if each.takes_text}.values())
        ends = (self._timeline.history(box).latest(until + timings.TREE_DELAY_LIMIT) for box in boxes)
        values = [each.value.value for each in ends if each and each.value and each.value.value]
        return len(values) > 1 and "".join(values) == typed

    def _takes_keys(self, control: Control, typed: str | None) -> bool:
        return bool(typed) and (control.role in (*_KEY_TAKERS, *_LISTS) or "readonly" in control.states)

    def _seen(self, typing: Typing, typed: str | None, moments: list[float]) -> Entered:
        if typed is not None and not typing.composed and typed in self._cells:
            return Entered("text", typed)
        before = observation(self._timeline, typing.start)
        for moment in moments:
            lines = shown_text.new_lines(before, observation(self._timeline, moment))
            if (typing.composed or typed is None or not typed.isascii()) and (
                made := shown_text.composed_text(lines, self._cells)
            ):
                return Entered("text" if made in self._cells else "read", made)
            if typed and shown_text.shows(lines, typed):
                return Entered("text", typed)
        if typed is not None and len(typed) < _SHORTEST_PASSWORD:
            return Entered("text", typed)
        return Entered("hidden", typed or "")


def _added(before: str, after: str) -> str:
    """What came into a text that was there; all of the new text if some of the old went."""
    head = next((at for at, each in enumerate(before) if after[at : at + 1] != each), len(before))
    tail = before[head:]
    return after[head : len(after) - len(tail)] if after[head:].endswith(tail) else after
