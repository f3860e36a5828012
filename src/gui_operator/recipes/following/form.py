"""All that a replay has entered into a form, which is checked again before anything is committed."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from gui_operator.recipes.following.field_state import FieldStates, Wanted
from gui_operator.recipes.following.rounds import Deviation
from gui_operator.recipes.following.search import AnchorSearch
from gui_operator.recipes.stored_screen import Absent, Unmet


@dataclass
class _Entry:
    wanted: Wanted
    left_behind: bool = False
    """Whether a click or a key has come since, which may have turned the form's page."""
    fault: Unmet | None = None
    """What was wrong with it just before that."""
    committed: bool = False


class Form:
    def __init__(self, search: AnchorSearch, states: FieldStates) -> None:
        self._search = search
        self._states = states
        self._entries: list[_Entry] = []
        self._doubt: Unmet | None = None

    def __bool__(self) -> bool:
        return bool(self._entries)

    def add(self, wanted: Wanted) -> None:
        """A later value for the same field takes the place of the earlier one."""
        self._entries = [each for each in self._entries if each.left_behind or not _is_same(each.wanted, wanted)]
        self._entries.append(_Entry(wanted))

    def doubt(self, unmet: Unmet) -> None:
        """For text that was entered and can't be read back. Nothing is committed after it."""
        self._doubt = self._doubt or unmet

    def after_commit(self) -> None:
        """A question may follow, whose answer commits too, and behind which the form can't be read."""
        for entry in self._entries:
            entry.left_behind = entry.committed = True

    def clear(self) -> None:
        self._entries, self._doubt = [], None

    def before_other_input(self) -> None:
        for entry in (each for each in self._entries if not each.left_behind):
            entry.left_behind = True
            try:
                self._states.check(entry.wanted, may_copy=True)
            except Absent:
                continue
            except Unmet as unmet:
                entry.fault = unmet

    def before_commit(self) -> None:
        """Raises `Unmet` unless each field holds its value. Those out of view are scrolled to, nearest first."""
        if self._doubt:
            raise Deviation(self._doubt)
        for entry in (each for each in reversed(self._entries) if not each.committed):
            check = partial(self._states.check, entry.wanted, may_copy=True)
            try:
                check()
            except Absent:
                if entry.fault:
                    raise Deviation(entry.fault) from None
                if not entry.left_behind:
                    self._search.scroll_to(check, entry.wanted.step.targets[0].within, "up")

    def texts_held(self) -> list[bool]:
        """For each filled field that is in view and can be used, whether it holds its value."""
        filled = [each.wanted for each in self._entries if each.wanted.step.fill and each.wanted.value]
        held = []
        for wanted in filled or [each.wanted for each in self._entries]:
            with suppress(Unmet):
                control = self._states.now(wanted).control
                if not (control and (control.password or "disabled" in control.states)):
                    held.append(self._states.holds(wanted))
        return held

    def has_let_go(self) -> bool:
        """Whether the form has closed or been emptied. It may keep a default that happens to be what was entered."""
        held = self.texts_held()
        return 2 * sum(held) < len(held) or not held

    def still_holds(self) -> bool:
        held = self.texts_held()
        return bool(held) and all(held)


def _is_same(one: Wanted, other: Wanted) -> bool:
    controls = one.place.control, other.place.control
    if controls[0] and controls[1] and controls[0].id:
        return controls[0].id == controls[1].id
    return one.step.targets == other.step.targets
