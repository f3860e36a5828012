"""A sheet whose rows give a recipe its parameters."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from gui_operator.errors import UsageError
from gui_operator.sheets import Columns, NoHeaderError, Row, read_sheet

MAX_ROWS = 20_000  # Days of work for one desktop, and still seconds to check.
_TOTAL = re.compile(r"(grand|sub-?)?totals?|sum|[合总小共]计|汇总|总和", re.IGNORECASE)
_AMOUNT = re.compile(r"[-+($¥￥€£]*\d[\d.,]*[%)]?")


@dataclass(frozen=True)
class SheetRow:
    number: int
    place: str
    cells: dict[str, str]
    """By heading. A column that the recipe uses has its parameter's name."""


@dataclass(frozen=True)
class Sheet:
    path: Path
    used: Sequence[str]
    """The columns that the recipe takes its values from."""
    rows: Sequence[SheetRow]
    totals: Sequence[int] = ()
    """The numbers of the rows that only sum up others. They are not among `rows`."""

    @classmethod
    def read(cls, path: Path, used: Sequence[str], encoding: str | None = None) -> "Sheet":
        """A row with nothing in any used column counts as blank, as one that holds only its serial number does."""
        rows: list[SheetRow] = []
        try:
            for row in read_sheet(path, Columns(used, used, as_written=True), what="sheet", encoding=encoding):
                cells = _cells(row, used)
                if any(cells[name] for name in used):
                    rows.append(SheetRow(row.number, row.place, cells))
                if len(rows) > MAX_ROWS:
                    raise UsageError(f"{path} has more than {MAX_ROWS:,} rows. Split it.")
        except NoHeaderError:
            raise _missing_columns(path, used, encoding) from None
        totals = {row.number for row in rows[1:] if _is_total(row, used, last=row is rows[-1])}
        if not rows:
            raise UsageError(f"{path} has no rows below its headings.")
        return cls(path, used, [row for row in rows if row.number not in totals], sorted(totals))

    @property
    def headings(self) -> list[str]:
        return list(self.rows[0].cells)

    def values(self, row: SheetRow) -> dict[str, str]:
        return {name: row.cells[name] for name in self.used}


def _cells(row: Row, used: Collection[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for name, text in row.cells:
        seen[name] += 1
        if seen[name] > 1 and name in used:
            raise UsageError(f'{row.place} has two columns "{name}". Rename the one that is not to be entered.')
        cells[name if seen[name] == 1 else f"{name} ({seen[name]})"] = text.strip()
    return cells


def _is_total(row: SheetRow, used: Collection[str], *, last: bool) -> bool:
    """A word such as "Total", and then only amounts. A customer of that name has a row as full as the others."""
    word, *rest = (re.sub(r"[\s:：]", "", text) for text in row.cells.values() if text)
    sparse = last or not all(row.cells[name] for name in used)
    return bool(_TOTAL.fullmatch(word) and rest and all(map(_AMOUNT.fullmatch, rest)) and sparse)


def _missing_columns(path: Path, used: Sequence[str], encoding: str | None) -> UsageError:
    try:
        first = next(read_sheet(path, Columns(used, as_written=True), what="sheet", encoding=encoding), None)
    except UsageError:
        first = None
    found = [name for name, _ in first.cells] if first else []
    missing = [name for name in used if name not in found]
    has = f" Its headings are: {', '.join(found)[:400]}." if found else ""
    return UsageError(
        f"{path} has no column for the recipe's {', '.join(missing)}.{has} "
        f"Name a column so, or give every row the same value with --param {missing[0]}=VALUE."
    )
