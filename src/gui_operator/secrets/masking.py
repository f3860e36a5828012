"""`--secret`: the caller writes `{{NAME}}`, the field gets the value, and nothing else ever holds it."""

from __future__ import annotations

import dataclasses
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from gui_operator.entries import Step
from gui_operator.errors import UsageError
from gui_operator.geometry import Rect
from gui_operator.records import Observation, Window
from gui_operator.secrets.cells import Cell, cells_of, spans_in, with_cells
from gui_operator.secrets.interrupted import InterruptedEntry
from gui_operator.secrets.layout import areas_showing
from gui_operator.secrets.search import SEED, Finder, Span
from gui_operator.tools.catalogue import AskPerson, PasteText, TypeText
from gui_operator.vision import ocr

T = TypeVar("T")

KEYRING_SERVICE = "gui-operator"
MARGIN = 4  # Pixels blanked around text, for the parts of letters that reach out of their box.
_BROWSERS = {"chrome", "chromium", "msedge", "firefox", "brave", "opera", "vivaldi"}
_NAME = re.compile(r"[\w.-]+")
_PLACEHOLDER = re.compile(r"\{\{([\w.-]+)…?\}\}")
# Fields that programs read and that no text from the screen reaches. Masking a value such as "0007" or "done" in them
# would break the journal.
_STRUCTURAL = {
    *("id", "screenshot_id", "path", "image", "run_dir", "out"),
    *("type", "kind", "way", "purpose", "effect", "refused", "rule", "status", "verified_by", "origin", "role"),
    "states",
    *("tool", "keys", "direction", "coordinates", "version", "platform", "app", "window_class", "secret"),
}
_RENDERINGS = ("text", "message")  # The fields of a step that may repeat its data in words.


class Secrets:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = dict(values)
        self._finders = [(name, Finder(value)) for name, value in values.items()]
        self._fields: set[tuple[Rect, Window | None]] = set()
        self._names = set(values)
        """Also of those that the person gave to an earlier process of this run."""
        self._interrupted: list[InterruptedEntry] = []

    @classmethod
    def load(cls, names: Iterable[str]) -> Secrets:
        """Each value from the environment variable of that name, or else from the keyring."""
        return cls({name: _value_of(name) for name in names})

    def __bool__(self) -> bool:
        return bool(self._values or self._fields or self._interrupted)

    def add(self, name: str, value: str) -> None:
        """A secret that is given in the middle of a run. An earlier value of that name stays hidden."""
        self._values = self._values | {name: value}
        self._names.add(name)
        self._finders = [*self._finders, (name, Finder(value))]

    def used_in(self, text: str) -> bool:
        return self.fill(text) != text

    def fill(self, text: str) -> str:
        """`text` with each declared placeholder replaced by its value. Any other is ordinary text."""
        values = {f"{{{{{name}}}}}": value for name, value in self._values.items()}
        return _PLACEHOLDER.sub(lambda found: values.get(found[0], found[0]), text)

    def mask(self, value: T) -> T:
        """`value` with `{{NAME}}` for each secret in it, and `{{NAME…}}` for a piece or a misreading of one."""
        return cast(T, self._masked(value)) if self else value

    def entered(self, areas: Sequence[Rect], window: Window | None) -> None:
        """A secret went into `areas` of `window`. They are blanked from now on, whether or not OCR can read them."""
        inside = filter(None, map(window.area.overlap, areas)) if window else areas
        self._fields.update((area, window) for area in inside)

    def recall(self, steps: Iterable[Step], folder: Path) -> None:
        """Go on blanking where an earlier process of this run entered a secret."""
        for step in steps:
            if step.tool == AskPerson.name and step.ok:
                self._names.add(step.arguments.get("secret", ""))
            if step.after and (window := step.after.window):
                for entry in self._take_interrupted(window):
                    self.entered(entry.changed_by(step.after, window), entry.window)
            if step.after and self._enters_secret(step):
                self.entered(step.changes, step.after.window)
            self.note_interruption(step, folder)

    def note_interruption(self, step: Step, folder: Path) -> None:
        """If `step` was cut short while it entered a secret, any part of that may have arrived."""
        if step.after or step.refused or not step.before or not self._enters_secret(step):
            return
        if step.field_area:
            self.entered([step.field_area], step.before.window)
        elif step.before.window:
            self._interrupted.append(InterruptedEntry(folder, step.before, step.before.window))

    def _enters_secret(self, step: Step) -> bool:
        written = _PLACEHOLDER.findall(str(step.arguments.get("text", "")))
        return step.tool in (TypeText.name, PasteText.name) and not self._names.isdisjoint(written)

    def _take_interrupted(self, active: Window) -> list[InterruptedEntry]:
        """Once their window is active, nothing covers it, and what differs there stays blanked."""
        taken = [entry for entry in self._interrupted if entry.window.id == active.id]
        self._interrupted = [entry for entry in self._interrupted if entry not in taken]
        return taken

    def _interrupted_fields(self, seen: Observation) -> list[tuple[Rect, Window]]:
        """Gives the places in windows that are not active, which hold for this screen alone."""
        if seen.window:
            for entry in self._take_interrupted(seen.window):
                self.entered(entry.changed_in(seen.frame, seen.window), entry.window)
        behind = [(entry, now) for entry in self._interrupted for now in seen.windows if now.id == entry.window.id]
        return [(area, entry.window) for entry, now in behind for area in entry.changed_in(seen.frame, now)]

    def areas_to_blank(self, observation: Observation) -> list[Rect]:
        if not self:
            return []
        entered = [*self._interrupted_fields(observation), *self._fields]
        shown = [(area, window) for area, window in entered if not self._page_was_left(window, observation)]
        fields = [part for area, window in shown for part in _now_at(area, window, observation)]
        areas = [area.grown(MARGIN) for area in (*fields, *self._read_on_screen(observation))]
        return sorted(set(filter(None, map(observation.frame.area.overlap, areas))))

    def _page_was_left(self, then: Window | None, observation: Observation) -> bool:
        """Only a browser's title tells: an editor's changes while the text stays."""
        if then is None or then.app not in _BROWSERS:
            return False
        return any(now.id == then.id and self.mask(now.title) != self.mask(then.title) for now in observation.windows)

    def _masked(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._masked_text(value)
        if isinstance(value, Mapping):
            value = self._without_split_values(value)
            return {key: item if key in _STRUCTURAL else self._masked(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            items = map(self._masked, value)
            return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.init}
            return dataclasses.replace(value, **self._masked(fields))
        return value

    def _without_split_values(self, fields: Mapping[str, Any]) -> Mapping[str, Any]:
        """Mask what runs over the cells of these fields or of their `data`, and wherever their prose repeats it."""
        if not isinstance(data := fields.get("data"), Mapping):
            return self._masked_cells(fields)[0]
        data, pieces = self._masked_cells(data)
        prose = {key: fields[key] for key in _RENDERINGS if pieces and isinstance(fields.get(key), str)}
        return {**fields, "data": data, **{key: self._masked_text(text, pieces) for key, text in prose.items()}}

    def _masked_cells(self, data: Mapping[str, Any]) -> tuple[Mapping[str, Any], set[tuple[str, str]]]:
        """`data` with its rows and controls masked, and each piece that was taken out with its secret's name."""
        if not (cells := cells_of(data)):
            return data, set()
        found: dict[Cell, list[tuple[Span, str]]] = {}
        for name, finder in self._finders:
            for cell, span in spans_in(cells, finder):
                found.setdefault(cell, []).append((span, name))
        pieces = {(cells[cell][span.start : span.end], name) for cell, own in found.items() for span, name in own}
        return with_cells(data, {cell: self._replaced(cells[cell], own) for cell, own in found.items()}), pieces

    def _masked_text(self, text: str, pieces: Iterable[tuple[str, str]] = ()) -> str:
        found = [(span, name) for name, finder in self._finders for span in finder.spans(text)]
        return self._replaced(
            text, [*found, *((span, name) for piece, name in pieces for span in _quotes(piece, text))]
        )

    def _replaced(self, text: str, found: Iterable[tuple[Span, str]]) -> str:
        placeholders = [each.span() for each in _PLACEHOLDER.finditer(text) if each[1] in self._values]
        masked, done = [], 0
        for span, name in sorted(found, key=lambda item: (item[0].start, -item[0].end, not item[0].whole)):
            if span.end > done and _is_outside(placeholders, span):
                masked += [text[done : span.start], f"{{{{{name}{'' if span.whole else '…'}}}}}"]
                done = span.end
        return "".join([*masked, text[done:]])

    def _read_on_screen(self, observation: Observation) -> list[Rect]:
        """The host is read too: a terminal may show the command that set the variable."""
        lines = ocr.read_lines(observation.frame)
        return [area for _, finder in self._finders for area in areas_showing(finder, lines)]


def _quotes(piece: str, text: str) -> Iterator[Span]:
    """Where a text repeats a cell's piece, bare or escaped. A very short one counts only as a word of its own."""
    edges = ("", "") if len(piece) >= SEED else ("(?<![A-Za-z0-9])", "(?![A-Za-z0-9])")
    for form in {piece.strip(), json.dumps(piece, ensure_ascii=False)[1:-1].strip(), repr(piece)[1:-1].strip()} - {""}:
        yield from (Span(*found.span(), whole=False) for found in re.finditer(re.escape(form).join(edges), text))


def _is_outside(placeholders: Sequence[tuple[int, int]], span: Span) -> bool:
    """False for what only resembles a secret's own name, so that masking twice changes nothing."""
    inside = any(start <= span.start and span.end <= end for start, end in placeholders)
    touches = any(start < span.end and span.start < end for start, end in placeholders)
    return not (inside or (touches and not span.whole))


def _now_at(area: Rect, then: Window | None, observation: Observation) -> list[Rect]:
    """The visible parts of a field, which moves with its window and goes with it."""
    if then is None:
        return [area]
    windows = [*observation.windows, *filter(None, [observation.window])]
    now = next((window for window in windows if window.id == then.id), None)
    if now is None:
        return []
    parts = [Rect(area.left + now.area.left - then.area.left, area.top + now.area.top - then.area.top, *area.size)]
    if now != observation.window:
        for above in windows[: windows.index(now)]:
            if above.kind in ("normal", "dialog"):  # Other kinds may be translucent.
                parts = [rest for part in parts for rest in part.without(above.area)]
    return parts


def _value_of(name: str) -> str:
    if not _NAME.fullmatch(name):
        # Not quoted: what was given may be NAME=value.
        raise UsageError("--secret takes a name of letters, digits and underscores; put the value in that variable.")
    value = os.environ.get(name) or _from_keyring(name)
    if not value or not value.strip():
        raise UsageError(
            f"The secret {name} has no value. Set the environment variable {name}, "
            f"or run `keyring set {KEYRING_SERVICE} {name}`."
        )
    return value


def _from_keyring(name: str) -> str | None:
    import keyring
    from keyring.errors import NoKeyringError

    try:
        return keyring.get_password(KEYRING_SERVICE, name)
    except NoKeyringError:
        return None
    except Exception as error:  # Each backend raises its own errors.
        raise UsageError(
            f"The keyring could not be asked for {name} ({error}). Unlock it, or set the environment variable {name}."
        ) from error
