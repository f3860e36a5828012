"""Match what a demonstration entered with a sheet's first row, so that each column drives its field.

A value that can't be given to one column becomes a parameter that no column has, such as `${City?}`. A replay of the
sheet then refuses to start until the person has settled it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from gui_operator.recipes import notation
from gui_operator.recipes.anchors import labels_of
from gui_operator.recipes.demonstration import Draft, FieldChange, Move
from gui_operator.recipes.format import TEXT_TOOLS, state_named
from gui_operator.recipes.locating import plain
from gui_operator.recipes.parameters import reference
from gui_operator.recipes.references import escaped

_SEPARATOR = re.compile(r"([\t\n])")
_ASKS_WHETHER = re.compile(r"^是否|[?？]$")
_SHORTEST_SERIAL = 3  # A shorter number also stands on a calendar, a pager and a keypad.


@dataclass
class Binding:
    params: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    in_doubt: set[str] = field(default_factory=set)
    """The columns that a remark names."""
    changes: dict[int, Draft] = field(default_factory=dict)
    """For a step's index, the keys that replace its own. Those of an anchor replace only the parts that they name."""


@dataclass(frozen=True)
class _Slot:
    """A place in a step where a column's value could go."""

    index: int
    key: str
    value: str
    labels: tuple[str, ...] = ()
    rewritten: str | None = None
    has_default: bool = False
    piece: int | None = None
    """Which part of a text that Tab and Enter divide."""


def is_label_of(heading: str, labels: Sequence[str]) -> bool:
    """The heading 是否加急 and the heading "Urgent?" ask for the boxes 加急 and "Urgent"."""
    return any(_ASKS_WHETHER.sub("", plain(heading)) == _ASKS_WHETHER.sub("", plain(label)) for label in labels)


def is_distinctive(value: str) -> bool:
    """Whether a text that equals it is unlikely to do so by chance."""
    return state_named(value) is None and (any(map(str.isalpha, value)) or len(value) >= _SHORTEST_SERIAL)


def is_same_value(cell: str, shown: str) -> bool:
    return cell.split() == shown.split() or bool(notation.notations(cell, shown))


def bind(moves: Sequence[Move], steps: Sequence[Draft], row: Mapping[str, str], *, keeps_values: bool) -> Binding:
    """`steps` are those of the `moves`, one for each. With `keeps_values`, a row finds the one before in the form."""
    binder = _Binder(steps, row, keeps_values=keeps_values)
    slots = [slot for index, move in enumerate(moves) for slot in binder.slots(index, move)]
    binder.bind_by_value([slot for slot in slots if not binder.bind_by_label(slot)])
    binder.bind_targets()
    return binder.binding


class _Binder:
    def __init__(self, steps: Sequence[Draft], row: Mapping[str, str], *, keeps_values: bool) -> None:
        self._steps = steps
        self._keeps_values = keeps_values
        self._row = row
        self._by_label: set[str] = set()
        self.binding = Binding()

    def slots(self, index: int, move: Move) -> Iterator[_Slot]:
        step = self._steps[index]
        for key in (key for key in TEXT_TOOLS if key in step):
            pieces = enumerate(_SEPARATOR.split(step[key]))
            yield from (_Slot(index, key, text, piece=at) for at, text in pieces if text.strip() and "{{" not in text)
        if isinstance(move, FieldChange):
            key, anchor = move.action, step[move.action]
            labels = labels_of(move.field, move.before) if move.field else []
            labels = labels or [anchor.get("name") or anchor.get("text", "")]
            if "value" not in step:
                yield _Slot(index, key, labels[0], (anchor.get("within", ""),))
            elif "{{" not in step["value"]:
                has_default = bool(move.field and move.field.value)
                yield _Slot(index, key, step["value"], tuple(labels), move.rewritten, has_default)

    def bind_by_label(self, slot: _Slot) -> bool:
        """Whether a column has the slot's label, which settles it one way or the other."""
        heading = next((each for each in self._row if is_label_of(each, slot.labels)), None)
        if heading is None:
            return False
        cell, number = self._row[heading], slot.index + 1
        if self._is_state(slot):
            if state_named(cell) is None:
                return False
            if cell.strip() and state_named(cell) != state_named(slot.value):
                self._remark(f'Step {number} left "{heading}" at {slot.value}, but the first row says "{cell}".')
        elif not self._matches(slot, heading):
            self.binding.in_doubt.add(heading)
            self._leave_open(slot, f'the column "{heading}" holds "{cell[:60]}" in the first row')
            return True
        self._by_label.add(heading)
        self._bind(slot, heading)
        return True

    def bind_by_value(self, slots: Sequence[_Slot]) -> None:
        fitting = {
            slot: [each for each in self._row if self._row[each] and self._matches(slot, each)] for slot in slots
        }
        for slot, headings in fitting.items():
            free = [each for each in headings if each not in self._by_label]
            rivals = [other for other in slots if other != slot and set(free) & set(fitting[other])]
            if len(free) == 1 and not rivals:
                self._bind(slot, free[0])
            elif headings:
                self.binding.in_doubt.update(free)
                names = " or ".join(f'"{each}"' for each in free or headings)
                taken = "" if len(free) > 1 else ", whose value another step enters too"
                self._leave_open(slot, f"that could be the column {names}{taken}")

    def bind_targets(self) -> None:
        """A click on a cell's text, or on its row, follows the column. A button's caption never does."""
        for index, step in enumerate(self._steps):
            for key in ("left_click", "right_click"):
                anchor = step.get(key, {})
                for part in ("row",) if anchor.get("role") == "button" else ("name", "text", "row"):
                    text = anchor.get(part, "")
                    headings = [each for each, cell in self._row.items() if plain(cell) == plain(text)]
                    if headings and is_distinctive(text):
                        name = headings[0] if len(headings) == 1 else self._open_name(index, text, headings)
                        self.binding.params.setdefault(name, self._row.get(name, text))
                        self._change(index).setdefault(key, {})[part] = reference(name)

    def _open_name(self, index: int, text: str, headings: Sequence[str]) -> str:
        self.binding.in_doubt.update(headings)
        names = " or ".join(f'"{each}"' for each in headings)
        return self._ask(index, text, f"step {index + 1}?", f"that could be the column {names}")

    def _is_state(self, slot: _Slot) -> bool:
        return slot.key == "set" and "value" in self._steps[slot.index]

    def _matches(self, slot: _Slot, heading: str) -> bool:
        cell = self._row[heading]
        if self._is_state(slot):  # A box among several, which a cell names.
            return slot.value == "yes" and is_distinctive(cell) and plain(cell) in map(plain, slot.labels)
        if slot.key == "set" or (slot.key == "choose" and plain(cell) == plain(slot.value)):
            return plain(cell) == plain(slot.value)
        if slot.piece is not None:
            return cell.split() == slot.value.split() or (self._is_whole(slot) and is_same_value(cell, slot.value))
        return any(is_same_value(cell, shown) for shown in (slot.value, slot.rewritten) if shown is not None)

    def _is_whole(self, slot: _Slot) -> bool:
        return slot.piece is None or self._steps[slot.index][slot.key] == slot.value

    def _bind(self, slot: _Slot, heading: str) -> None:
        cell = self.binding.params[heading] = self._row[heading]
        names_box = self._is_state(slot) and state_named(cell) is None
        change = self._refer(slot, heading, as_name=names_box)
        if not self._keeps_values and self._skips(slot, names_box=names_box):
            change["skip_if_empty"] = True
        shown = next((each for each in (slot.rewritten, slot.value) if each and is_same_value(cell, each)), cell)
        if slot.key != "set" and shown != cell and (found := notation.notations(cell, shown)):
            change["written_as"] = notation.EITHER.join(found)
            if len(found) > 1:
                self._remark(
                    f'Step {slot.index + 1} enters "{shown}", where the day can\'t be told from the month: '
                    "keep one notation in its written_as."
                )

    def _skips(self, slot: _Slot, *, names_box: bool) -> bool:
        """An empty cell leaves a default alone. It turns a box off, and empties a field that should start empty."""
        if self._is_state(slot):
            return names_box
        return self._is_whole(slot) and (slot.key != "fill" or slot.has_default)

    def _refer(self, slot: _Slot, name: str, *, as_name: bool = False) -> Draft:
        step, change = self._steps[slot.index], self._change(slot.index)
        if slot.piece is not None:
            pieces = _SEPARATOR.split(change.get(slot.key) or escaped(step[slot.key]))
            pieces[slot.piece] = reference(name)
            change[slot.key] = "".join(pieces)
        elif as_name or "value" not in step:
            change[slot.key] = {part: reference(name) for part in ("name", "text") if part in step[slot.key]}
        else:
            change["value"] = reference(name)
        return change

    def _leave_open(self, slot: _Slot, cause: str) -> None:
        label = re.sub("[{}]", "", next(filter(None, slot.labels), "")) or f"step {slot.index + 1}"
        name = f"{label}?"
        while name in self.binding.params or name in self._row:
            name += "?"
        value = slot.labels[0] if self._is_state(slot) else slot.value
        self._refer(slot, self._ask(slot.index, value, name, cause), as_name=self._is_state(slot))

    def _ask(self, index: int, value: str, name: str, cause: str) -> str:
        if name not in self.binding.params:
            self.binding.params[name] = value
            self._remark(
                f'Step {index + 1} has "{value[:60]}", and {cause}. In the recipe, rename the parameter "{name}" '
                "to its column; or give it one value for all rows with --param."
            )
        return name

    def _change(self, index: int) -> Draft:
        return self.binding.changes.setdefault(index, {})

    def _remark(self, text: str) -> None:
        self.binding.remarks.append(text)
