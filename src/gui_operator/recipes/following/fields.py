"""`fill` and `set`, as single actions. Each may be tried again, since it first looks at what the field holds."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.geometry import Point
from gui_operator.perception.controls import is_same_field
from gui_operator.recipes.following.field_state import FieldStates, Wanted
from gui_operator.recipes.following.rounds import Rounds
from gui_operator.recipes.format import TEXT_TOOLS
from gui_operator.recipes.stored_screen import Unmet

Proof = Callable[[], bool]

# An old Win32 edit box ignores Ctrl+A.
_WAYS_TO_SELECT = ([["ctrl", "a"]], [["ctrl", "home"], ["ctrl", "shift", "end"]])


class FieldInput:
    def __init__(self, rounds: Rounds, states: FieldStates) -> None:
        self._rounds = rounds
        self._states = states
        self._reader = rounds.run.perception.controls

    def fill(self, wanted: Wanted, *, leave: bool) -> None:
        """With `leave`, Tab follows: a form takes a date or a number, and may correct it, only when it is left."""
        control = wanted.place.control
        told = control is not None and control.value is not None
        if told and self._states.agrees(wanted):
            return
        for tool in ("paste_text", "type_text"):  # Some fields refuse a paste.
            field = self.focus(wanted if tool == "paste_text" else wanted.at(self._states.now(wanted)))
            arrived = self.replace_text(field, wanted.value, tool)
            if arrived or not told or self._comes_to_hold(wanted):
                break
        leaves = leave and not (field and ("multiline" in field.states or field.role == "cell"))
        left = self.leave(field) if leaves else None
        if told and not (left and self._states.agrees(wanted.at(replace(wanted.place, control=left)))):
            self.require(wanted)

    def set(self, wanted: Wanted) -> None:
        if self._states.agrees(wanted):
            return
        place, step = wanted.place, wanted.step
        told = place.control is not None and "checkable" in place.control.states
        if not told and self._states.is_on(place, beside_label=step.targets[0].offset != (0, 0)) is None:
            raise wanted.unmet("its state can't be told.")
        was_mixed = place.control is not None and "mixed" in place.control.states
        if self.click(wanted, (lambda: self._states.holds(wanted)) if told else None):
            return
        if was_mixed and not self._comes_to_hold(wanted):
            self.click(wanted)
        self.require(wanted)

    def focus(self, wanted: Wanted) -> Control | None:
        """Give the field the keyboard. The control that then has it, where the system tells it."""
        control = wanted.place.control
        if control is None:
            self.click(wanted)
            return None
        if "focused" in control.states and control.selection is not None:  # Only a fresh reading tells a selection.
            return control
        if field := self._focused(control):
            return field
        self.click(wanted, lambda: self._focused(control) is not None)
        if (field := self._focused(control)) is None:
            other = self._reader.focused_control()
            actual = f'the keyboard went to "{other.name}".' if other else "it did not take the keyboard."
            raise wanted.unmet(actual, Unmet)
        return field

    def replace_text(self, field: Control | None, text: str, tool: str = "paste_text") -> bool:
        """In the field that has the keyboard, and whether it told at once that it holds the text.

        What is entered in a cell replaces it by itself.
        """
        if field is None or (field.role != "cell" and field.value != ""):
            self._select_all(field)
        is_told = field and field.value is not None and field.role != "cell" and "{{" not in text
        proof = self._when(field, lambda now: now.value == text) if field and is_told else None
        if text:
            return self._is_proved(tool, {"text": text}, proof)
        return (field is None or field.value != "") and self._is_proved("press_keys", {"keys": ["delete"]}, proof)

    def require(self, wanted: Wanted) -> None:
        """The input has been sent, so only the wait is repeated."""
        if not self._comes_to_hold(wanted):
            self._rounds.patiently(lambda: self._states.check(wanted), min(wanted.step.timeout, timings.AWAITED_LIMIT))

    def click(self, wanted: Wanted, proof: Proof | None = None) -> bool:
        """Whether `proof` came true."""
        return self._is_proved("left_click", {"restate": wanted.step.restate}, proof, wanted.place.target)

    def open(self, wanted: Wanted) -> None:
        """A dropdown's list."""
        control = wanted.place.control
        tells = control is not None and control.takes_text and "collapsed" in control.states
        self.click(wanted, self._when(control, lambda now: "expanded" in now.states) if control and tells else None)

    def pick(self, wanted: Wanted, option: Point | Control) -> None:
        """Click an option of the field's open list."""
        field = wanted.place.control and self._reader.current(wanted.place.control)
        tells = field and field.takes_text and "expanded" in field.states and isinstance(option, Control)
        proof = self._when(field, lambda now: "collapsed" in now.states) if field and tells else None
        self._is_proved("left_click", {"restate": wanted.step.restate}, proof, option)

    def _is_proved(self, tool: str, arguments: dict[str, Any], proof: Proof | None, *targets: Point | Control) -> bool:
        """What the field comes to hold is checked in any case, so only text is given time to show."""
        quiet = tool not in TEXT_TOOLS
        result = self._rounds.send(tool, arguments, targets, proof=proof, may_show_nothing=quiet)
        return proof is not None and result.effect == "confirmed"

    def _when(self, control: Control, test: Callable[[Control], bool]) -> Proof:
        return lambda: (now := self._reader.current(control)) is not None and test(now)

    def leave(self, field: Control | None) -> Control | None:
        """Press Tab. The field as it then is, if it told at once that it had been left."""
        readings: list[Control] = []

        def is_left(now: Control) -> bool:
            readings.append(now)
            return "focused" not in now.states

        proof = self._when(field, is_left) if field and field.id and "focused" in field.states else None
        return readings[-1] if self._is_proved("press_keys", {"keys": ["tab"]}, proof) else None

    def _comes_to_hold(self, wanted: Wanted) -> bool:
        if self._states.holds(wanted):
            return True
        if wanted.place.control is None:
            return False
        self._reader.wait_until(lambda: self._states.holds(wanted))
        return self._states.holds(wanted)

    def _focused(self, control: Control) -> Control | None:
        """A dialog that has the keyboard lies over its fields too."""
        focused = self._reader.focused_control()
        is_field = focused is not None and (focused.takes_text or focused.role in (control.role, "cell"))
        return focused if focused and is_field and is_same_field(control, focused) else None

    def _select_all(self, field: Control | None) -> None:
        tells = field is not None and field.selection is not None
        if field and _is_all_selected(field):
            return
        for chords in _WAYS_TO_SELECT:
            for keys in chords:
                proof = self._has_all_selected if tells and keys is chords[-1] else None
                proved = self._is_proved("hotkey", {"keys": keys}, proof)
            if proved or not tells or self._has_all_selected():
                return

    def _has_all_selected(self) -> bool:
        return (field := self._reader.focused_control()) is not None and _is_all_selected(field)


def _is_all_selected(field: Control) -> bool:
    return field.selection == (0, len(field.value or ""))
