"""`fill` and `set`, as single actions. Each may be tried again, since it first looks at what the field holds."""

from gui_operator import timings
from gui_operator.controls import Control
from gui_operator.perception.controls import is_same_field
from gui_operator.recipes.following.field_state import FieldStates, Wanted
from gui_operator.recipes.following.rounds import Rounds

# An old Win32 edit box ignores Ctrl+A.
_WAYS_TO_SELECT = ([["ctrl", "a"]], [["ctrl", "home"], ["ctrl", "shift", "end"]])


class FieldInput:
    def __init__(self, rounds: Rounds, states: FieldStates) -> None:
        self._rounds = rounds
        self._states = states
        self._reader = rounds.run.perception.controls

    def fill(self, wanted: Wanted, *, leave: bool) -> None:
        """With `leave`, Tab follows: a form takes a date or a number, and may correct it, only when it is left."""
        told = wanted.place.control is not None and wanted.place.control.value is not None
        if told and self._states.holds(wanted):
            return
        for tool in ("paste_text", "type_text"):  # Some fields refuse a paste.
            field = self.focus(wanted)
            self.replace_text(field, wanted.value, tool)
            if not told or self._comes_to_hold(wanted):
                break
        if leave and not (field and ("multiline" in field.states or field.role == "cell")):
            self._rounds.send("press_keys", {"keys": ["tab"]})
        if told:
            self.require(wanted)

    def set(self, wanted: Wanted) -> None:
        if self._states.holds(wanted):
            return
        place, step = wanted.place, wanted.step
        told = place.control is not None and "checkable" in place.control.states
        if not told and self._states.is_on(place, beside_label=step.targets[0].offset != (0, 0)) is None:
            raise wanted.unmet("its state can't be told.")
        was_mixed = place.control is not None and "mixed" in place.control.states
        self._click(wanted)
        if was_mixed and not self._comes_to_hold(wanted):
            self._click(wanted)
        self.require(wanted)

    def focus(self, wanted: Wanted) -> Control | None:
        """Give the field the keyboard. The control that then has it, where the system tells it."""
        control = wanted.place.control
        if control and (field := self._focused(control)):
            return field
        self._click(wanted)
        if control is None:
            return None
        self._reader.wait_until(lambda: self._focused(control) is not None)
        if (field := self._focused(control)) is None:
            other = self._reader.focused_control()
            raise wanted.unmet(f'the keyboard went to "{other.name}".' if other else "it did not take the keyboard.")
        return field

    def replace_text(self, field: Control | None, text: str, tool: str = "paste_text") -> None:
        """In the field that has the keyboard. What is entered in a cell replaces it by itself."""
        if field is None or (field.role != "cell" and field.value != ""):
            self._select_all(field)
        if text:
            self._rounds.send(tool, {"text": text})
        elif field is None or field.value != "":
            self._rounds.send("press_keys", {"keys": ["delete"]})

    def require(self, wanted: Wanted) -> None:
        """The input has been sent, so only the wait is repeated."""
        self._comes_to_hold(wanted)
        self._rounds.patiently(lambda: self._states.check(wanted), min(wanted.step.timeout, timings.AWAITED_LIMIT))

    def _comes_to_hold(self, wanted: Wanted) -> bool:
        if wanted.place.control:
            self._reader.wait_until(lambda: self._states.holds(wanted))
        return self._states.holds(wanted)

    def _click(self, wanted: Wanted) -> None:
        self._rounds.send("left_click", {"restate": wanted.step.restate}, [wanted.place.target])

    def _focused(self, control: Control) -> Control | None:
        focused = self._reader.focused_control()
        return focused if focused and is_same_field(control, focused) else None

    def _select_all(self, field: Control | None) -> None:
        for chords in _WAYS_TO_SELECT:
            if field and self._is_all_selected():
                return
            for keys in chords:
                self._rounds.send("hotkey", {"keys": keys})
            if field is None or field.selection is None:
                return
            self._reader.wait_until(self._is_all_selected)

    def _is_all_selected(self) -> bool:
        field = self._reader.focused_control()
        return field is not None and field.selection == (0, len(field.value or ""))
