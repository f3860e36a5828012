"""All that a replay has entered into a form, which is checked again before anything is committed."""

from contextlib import suppress
from dataclasses import dataclass

from gui_operator.controls import Control
from gui_operator.recipes.following.field_state import FieldStates, Wanted
from gui_operator.recipes.following.rounds import Deviation, NotReached, Unanswered
from gui_operator.recipes.following.search import AnchorSearch
from gui_operator.recipes.stored_screen import Absent, StoredScreen, Unmet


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
        self._checked: StoredScreen | None = None

    def __bool__(self) -> bool:
        return bool(self._entries)

    def add(self, wanted: Wanted) -> None:
        """A later value for the same field takes the place of the earlier one."""
        self._entries = [each for each in self._entries if each.left_behind or not _is_same(each.wanted, wanted)]
        self._entries.append(_Entry(wanted))

    def doubt(self, unmet: Unmet) -> None:
        """For text that was entered and can't be read back. Nothing is committed after it."""
        self._doubt = self._doubt or unmet

    def note_commit(self, before: StoredScreen) -> None:
        """`before` shows the form as it was sent."""
        self._checked = before

    def after_commit(self) -> None:
        """A question may follow, whose answer commits too, and behind which the form can't be read."""
        for entry in self._entries:
            entry.left_behind = entry.committed = True

    def let_last_go(self) -> None:
        """For a text that was right when Enter took it as a command. An address bar then shows it in its own way."""
        if self._entries and not self._entries[-1].fault:
            self._entries.pop()

    def clear(self) -> None:
        self._entries, self._doubt = [], None

    def before_other_input(self) -> None:
        for entry in (each for each in self._entries if not each.left_behind):
            try:
                self._states.check(entry.wanted, may_copy=True)
            except (Unanswered, NotReached):
                raise
            except Absent:
                pass
            except Unmet as unmet:
                entry.fault = unmet
            entry.left_behind = True

    def before_commit(self) -> None:
        """Raises `Unmet` unless each field holds its value. Those out of view are scrolled to, nearest first."""
        if self._doubt:
            raise Deviation(self._doubt)
        for entry in (each for each in reversed(self._entries) if not each.committed):
            try:
                self._states.check(entry.wanted, may_copy=True)
            except Absent:
                if entry.fault:
                    raise Deviation(entry.fault) from None
                if not entry.left_behind:
                    self._check_elsewhere(entry)

    def _check_elsewhere(self, entry: _Entry) -> None:
        """A page may have built the field anew, or scrolled it out of view."""
        anchor = entry.wanted.step.targets[0]

        def check() -> None:
            entry.wanted = entry.wanted.at(self._search.find(anchor))
            self._states.check(entry.wanted, may_copy=True)

        with suppress(Absent):
            return check()
        try:
            return self._search.scroll_to(check, anchor.within, "up")
        except Absent as absent:
            raise Deviation(absent) from None

    def is_emptied(self) -> bool | None:
        """None if no field is in view. A form may keep a default that happens to be what was entered."""
        held = self._texts_held()
        return 2 * sum(held) < len(held) if held else None

    def still_holds(self) -> bool:
        held = self._texts_held()
        return bool(held) and all(held)

    def controls(self) -> list[Control | None]:
        """Each field as it is now, where the system tells it."""
        known = (each.wanted.place.control for each in self._entries)
        return [self._search.current(control) for control in known if control]

    def _texts_held(self) -> list[bool]:
        """For each filled field that is in view and can be used, whether it holds its value. Raises `Unanswered`."""
        filled = [each.wanted for each in self._entries if each.wanted.step.fill and each.wanted.value]
        held = []
        for wanted in filled or [each.wanted for each in self._entries]:
            try:
                place = self._states.now(wanted)
            except Unanswered:
                raise
            except Unmet:
                continue
            if not (place.control and (place.control.password or "disabled" in place.control.states)):
                held.append(self._states.looks_as_on(self._checked, place) or self._states.agrees(wanted.at(place)))
        return held


def _is_same(one: Wanted, other: Wanted) -> bool:
    controls = one.place.control, other.place.control
    if controls[0] and controls[1] and controls[0].id:
        return controls[0].id == controls[1].id
    return one.step.targets == other.step.targets
