"""Keep the passwords of a recording out of its steps, its controls and its pictures."""

from dataclasses import replace

from gui_operator.controls import Control
from gui_operator.geometry import Rect
from gui_operator.recorder.entered_text import Entered, EntryReader
from gui_operator.recorder.timeline import Timeline, is_one, is_whole
from gui_operator.records import Observation, Window
from gui_operator.secrets.masking import MARGIN, Secrets

_SHORTEST_MASKED = 4  # A shorter value turns up in ordinary words and numbers.


class Passwords:
    def __init__(self, timeline: Timeline, reader: EntryReader) -> None:
        self._timeline, self._reader = timeline, reader
        self._entries: dict[str, Entered] = {}
        self._on_screen = Secrets({})

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._entries)

    def name(self, entered: Entered) -> str:
        """The same for the same text, and for a field that is typed in again."""
        for name, known in self._entries.items():
            same_field = known.control and entered.control and is_one(known.control, entered.control)
            if same_field or known.text == entered.text != "":
                return name
        stem = "PASSWORD" if entered.kind == "password" else "HIDDEN_TEXT"
        count = sum(name.startswith(stem) for name in self._entries)
        self._entries[name := f"{stem}_{count + 1}" if count else stem] = entered
        return name

    def note_entry(self, entered: Entered, changes: list[Rect], window: Window | None) -> None:
        """From now on it is blanked where it shows. With no field to follow, so is all that its keys changed."""
        if entered.text.strip():
            self._on_screen.add(self.name(entered), entered.text)
        if entered.kind == "hidden":
            rows = (
                area._replace(left=area.left - area.height, width=2 * (area.width + area.height)) for area in changes
            )
            self._on_screen.entered(list(rows), window)

    def areas_to_blank(self, seen: Observation) -> list[Rect]:
        fields = (self._area_at(control, seen.time) for control in self._reader.password_fields)
        inside = (area.grown(-MARGIN // 2).overlap(seen.frame.area) for area in fields if area)
        return [*filter(None, inside), *self._on_screen.areas_to_blank(seen)]

    def text(self, text: str) -> str:
        """Whole values only: a user's name is often a piece of their password."""
        for name, entered in self._entries.items():
            if len(entered.text) >= _SHORTEST_MASKED:
                text = text.replace(entered.text, f"{{{{{name}}}}}")
        return text

    def control(self, control: Control) -> Control:
        if self._reader.is_password(control):
            return replace(control, value=None, selection=None, password=True)
        return replace(control, name=self.text(control.name), value=control.value and self.text(control.value))

    def window(self, window: Window | None) -> Window | None:
        return window and replace(window, title=self.text(window.title))

    def _area_at(self, control: Control, time: float) -> Rect | None:
        """Where the field was last seen, unless it has since been missed."""
        seen = self._timeline.history(control).latest(time)
        listing = self._timeline.listings.latest(time)
        if seen is None or seen.value is None or (listing and is_whole(listing.value) and listing.start > seen.end):
            return None
        return seen.value.area
