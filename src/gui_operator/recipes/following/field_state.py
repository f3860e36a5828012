"""What a field holds now: as the system tells it, and else as its pixels show it or as it can be copied."""

import unicodedata
from dataclasses import dataclass

from gui_operator.controls import Control
from gui_operator.geometry import Rect
from gui_operator.perception.labels import area_at
from gui_operator.recipes.following.rounds import Rounds
from gui_operator.recipes.following.search import AnchorSearch, Place, described
from gui_operator.recipes.following.values import is_same_value
from gui_operator.recipes.format import RecipeStep, state_named
from gui_operator.recipes.stored_screen import Absent, StoredScreen, Unmet
from gui_operator.vision import toggles

_QUOTED = 200


class NotTaken(Unmet):
    """The form does not have the row's value. No repair helps, since a model may enter none."""


@dataclass(frozen=True)
class Wanted:
    """The value that a step gives its field."""

    step: RecipeStep
    place: Place

    @property
    def value(self) -> str:
        return "yes" if self.step.value is None else self.step.value

    @property
    def on(self) -> bool:
        return bool(state_named(self.value))

    def at(self, place: Place) -> "Wanted":
        return Wanted(self.step, place)

    def unmet(self, actual: str, kind: type[Unmet] = NotTaken) -> Unmet:
        state = f"be {'on' if self.on else 'off'}" if self.step.set else f'hold "{self.value[:_QUOTED]}"'
        return kind(f"{described(self.step.targets[0])} to {state}", actual)


class FieldStates:
    """Each check raises `Absent` for a field that is not in view, and `Unmet` for one that is not as wanted."""

    def __init__(self, rounds: Rounds, search: AnchorSearch) -> None:
        self._rounds = rounds
        self._search = search
        self._reader = rounds.run.perception.controls

    def check(self, wanted: Wanted, *, may_copy: bool = False) -> None:
        """With `may_copy`, a field whose text can't be read for sure is clicked and copied."""
        self._check_at(wanted, self.now(wanted), may_copy=may_copy)

    def agrees(self, wanted: Wanted) -> bool:
        """Whether the field had its value when it was found."""
        try:
            self._check_at(wanted, wanted.place, may_copy=False)
        except Unmet:
            return False
        return True

    def _check_at(self, wanted: Wanted, place: Place, *, may_copy: bool) -> None:
        if wanted.step.set:
            self._check_state(wanted, place)
        elif wanted.step.choose:
            self._check_choice(wanted, place)
        else:
            self._check_text(wanted, place, may_copy=may_copy)

    def holds(self, wanted: Wanted) -> bool:
        try:
            self.check(wanted)
        except Unmet:
            return False
        return True

    def now(self, wanted: Wanted) -> Place:
        """The field's place as it is now."""
        anchor, old = wanted.step.targets[0], wanted.place.control
        if old is None:
            return wanted.place if self._search.is_unmoved(wanted.place) else self._search.by_look(anchor)
        if (control := self._search.current(old)) is None or control.area is None:
            raise Absent(f"{described(anchor)} to show", "it is gone.")
        return Place(control.area.centre, control)

    def is_on(self, place: Place, *, beside_label: bool) -> bool | None:
        """None if that can't be told."""
        if (control := place.control) and "checkable" in control.states:
            return None if "mixed" in control.states else "checked" in control.states
        frame = self._rounds.screen().frame
        if place.label is None:
            return None
        if beside_label:
            toggle = toggles.toggle_at(frame, place.point, place.label.height)
        else:
            toggle = toggles.toggle_before(frame, place.label)
        return toggles.is_on(frame, toggle) if toggle else None

    def looks_as_on(self, earlier: StoredScreen | None, place: Place) -> bool:
        """For a field that tells nothing. OCR may misread it, and its pixels then still show that nothing happened."""
        if earlier is None or (place.control and place.control.value is not None) or not (face := self.face_of(place)):
            return False
        return not any(map(face.overlap, self._rounds.screen().changes_since(earlier)))

    def face_of(self, place: Place) -> Rect | None:
        return area_at(place.control, self._rounds.screen().frame, place.point)

    def _check_state(self, wanted: Wanted, place: Place) -> None:
        on = self.is_on(place, beside_label=wanted.step.targets[0].offset != (0, 0))
        if on != wanted.on:
            raise wanted.unmet("its state can't be told." if on is None else f"it is {'on' if on else 'off'}.")

    def _check_choice(self, wanted: Wanted, place: Place) -> None:
        """A list that can be searched keeps its own input empty, and shows the choice as a text over it."""
        control = place.control
        shown = control.value if control else None
        if not shown and (control is None or control.takes_text or shown is None):
            shown = (control and self._text_over(control)) or self._read_off_screen(place, wanted.value)
        if not _is_same_reading(wanted.value, shown or ""):
            raise wanted.unmet(_holding(shown))

    def _check_text(self, wanted: Wanted, place: Place, *, may_copy: bool) -> None:
        control, masked = place.control, self._rounds.run.masked
        if control and control.password:
            return
        if control and control.value is not None:
            shown: str | None = control.formula if control.formula and wanted.value[:1] == "=" else control.value
        elif _is_same_reading(wanted.value, shown := self._read_off_screen(place, wanted.value)):
            return
        elif may_copy:
            self._rounds.send("left_click", {}, [place.target], may_show_nothing=True)
            shown = self._rounds.send("read_field", {}).text
        if not is_same_value(masked(wanted.value), masked(shown or "")):
            # A secret that arrived damaged would not be masked.
            raise wanted.unmet("it holds something else." if "{{" in wanted.value else _holding(shown))

    def _read_off_screen(self, place: Place, value: str) -> str:
        """All that is written in the field. A lone sign at either end is its icon."""
        if (face := self.face_of(place)) is None:
            return ""
        boxes = [line.box for line in self._rounds.screen().text.touching([face])]
        texts = [box.text for box in boxes if face.contains(box.area.centre)]
        return " ".join(text for text in texts if len(text) > 1 or text in value or text.isdigit())

    def _text_over(self, field: Control) -> str:
        texts = (each for each in self._search.listing() if each.role == "text" and each.area)
        return " ".join(each.name for each in texts if each.area and field.area and _is_in(each.area, field.area))


def _is_in(text: Rect, field: Rect) -> bool:
    return field.top <= text.centre.y < field.bottom and text.overlap(field) is not None


def _is_same_reading(wanted: str, read: str) -> bool:
    """OCR can't tell how wide a space or a punctuation mark is."""
    return len({"".join(unicodedata.normalize("NFKC", text).split()) for text in (wanted, read)}) == 1


def _holding(shown: str | None) -> str:
    return f'it holds "{shown[:_QUOTED]}".' if shown else "it shows nothing."
