"""Which row is which, from one version of a sheet to the next.

A row's number changes when rows are inserted or sorted, so a row is known by its cells. Each gets an id when it is
first seen, and the batch's folder keeps its results under that id.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from gui_operator.batch.folder import KNOWN_ROWS
from gui_operator.batch.sheet import Sheet, SheetRow
from gui_operator.errors import EvidenceError, UsageError
from gui_operator.files import write_atomically

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_DATE = re.compile(r"(\d{1,4})[-/.年](\d{1,2})[-/.月](\d{1,4})日?")


class KnownRow(BaseModel):
    id: str
    number: int | None
    """None for a row that was entered or left out, and has since been deleted from the sheet."""
    cells: dict[str, str]
    left_out: bool = False
    """By `--start-row`."""


class KnownRows(BaseModel):
    """The sheet as it was last run. Later releases must read this, so add fields with defaults and rename none."""

    format: Literal[1] = 1
    start_row: int = 1
    rows: list[KnownRow] = []

    @classmethod
    def load(cls, folder: Path) -> "KnownRows":
        try:
            return cls.model_validate_json((folder / KNOWN_ROWS).read_bytes())
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError):
            raise UsageError(
                f"{folder / KNOWN_ROWS} is damaged or from a later release, so it is not known which rows were "
                "entered. Restore it or upgrade; or choose another --out, with --start-row."
            ) from None

    def save(self, folder: Path) -> None:
        try:
            write_atomically(folder / KNOWN_ROWS, self.model_dump_json().encode(), durable=True)
        except OSError as error:
            raise EvidenceError(f"{folder} can't be written ({error.strerror}): fix that, then run again.") from None

    def updated(self, sheet: Sheet, start_row: int | None, entered: Collection[str]) -> "KnownRows":
        """The sheet's rows in its order, then deleted ones. `entered` has the ids of those that may have been saved."""
        spent = {row.id for row in self.rows if row.left_out or row.id in entered}
        start_row = self.start_row if start_row is None else start_row
        same = _matches(sheet, self.rows, spent)
        rows = [self._known(row, same.get(row.number), start_row) for row in sheet.rows]
        kept = {row.id for row in rows}
        missing = [row for row in self.rows if row.id not in kept]
        new = [
            row for row, known in zip(sheet.rows, rows, strict=True) if row.number not in same and not known.left_out
        ]
        _refuse_edits(sheet, new, [row for row in missing if row.number is not None], spent)
        deleted = [row.model_copy(update={"number": None}) for row in missing if row.id in spent]
        return KnownRows(start_row=start_row, rows=rows + deleted)

    def _known(self, row: SheetRow, earlier: KnownRow | None, start_row: int) -> KnownRow:
        """While the start row stays the same, the rows that it left out stay out and the others in, however sorted."""
        left_out = row.number < start_row
        if earlier and start_row == self.start_row:
            left_out = earlier.left_out
        elif earlier and start_row > self.start_row:
            left_out |= earlier.left_out
        name = earlier.id if earlier else f"row-{row.number}-{secrets.token_hex(4)}"
        return KnownRow(id=name, number=row.number, cells=row.cells, left_out=left_out)


def _matches(sheet: Sheet, known: Sequence[KnownRow], spent: Collection[str]) -> dict[int, KnownRow]:
    """By the row's number now. Rows that are the same in every cell come first, then in what the recipe enters."""
    used = [name for name in sheet.used if all(name in row.cells for row in known)]
    keys: list[Callable[[Mapping[str, str]], Hashable]] = [lambda cells: frozenset(cells.items())]
    if used:
        keys.append(lambda cells: tuple(cells[name] for name in used))
        keys.append(lambda cells: tuple(_meaning(cells[name]) for name in used))
    same: dict[int, KnownRow] = {}
    for key in keys:
        taken = {row.id for row in same.values()}
        groups: defaultdict[Hashable, tuple[list[int], list[KnownRow]]] = defaultdict(lambda: ([], []))
        for row in sheet.rows:
            if row.number not in same:
                groups[key(row.cells)][0].append(row.number)
        for earlier in known:
            if earlier.id not in taken:
                groups[key(earlier.cells)][1].append(earlier)
        for numbers, twins in groups.values():
            if len(numbers) < len(twins):  # Whichever twin remains may be the one that was entered.
                twins.sort(key=lambda twin: (twin.number is None, twin.id not in spent))
            same.update(zip(numbers, twins, strict=False))
    return same


def _meaning(cell: str) -> Hashable:
    """What stays of a cell when Excel saves a CSV file again, and writes 2026-03-05 as 3/5/2026 and 007 as 7."""
    if _NUMBER.fullmatch(cell):
        return Decimal(cell)
    if date := _DATE.fullmatch(cell):
        return tuple(sorted(int(part) % 100 for part in date.groups()))
    return cell.casefold()


def _refuse_edits(sheet: Sheet, new: Sequence[SheetRow], missing: Sequence[KnownRow], spent: Collection[str]) -> None:
    """When an entered row is missing, a new row may be that one edited, unless it is more like another missing row."""
    if not any(row.id in spent for row in missing):
        return
    candidates = list(missing)
    for row in new:
        closest = max(candidates, key=lambda earlier: (_likeness(row, earlier), earlier.id in spent))
        if closest.id in spent:
            raise UsageError(_edited(sheet, row, closest))
        candidates.remove(closest)


def _likeness(row: SheetRow, earlier: KnownRow) -> int:
    return sum(_meaning(text) == _meaning(earlier.cells.get(name, "")) for name, text in row.cells.items())


def _edited(sheet: Sheet, row: SheetRow, earlier: KnownRow) -> str:
    was = {name: earlier.cells.get(name, "") for name in sheet.used}
    changes = ", ".join(f"{name} {text[:60]!r}" for name, text in was.items() if text != row.cells[name])
    return (
        f"{row.place} is new, and the earlier row {earlier.number}, which had {changes[:400]}, is gone. That one was "
        f"{'left out by --start-row' if earlier.left_out else 'entered, or may have been'}, so this may be the same "
        "row a second time. Put the earlier row back as it was. For a sheet of other rows, choose another --out."
    )
