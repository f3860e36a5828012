"""A task's result as a file: JSON, CSV or a workbook, in which text stays text."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gui_operator.errors import EvidenceError, UsageError
from gui_operator.files import write_atomically

# What a spreadsheet would run. A signed number or a telephone number calls nothing, and stays as it is.
_FORMULA = re.compile(r"\s*(?:[=@＝]|[-+](?![-\d\s.,%()$€£¥]*\Z))")
_ALTERED_ON_OPENING = re.compile(r"0\d+|\d{12,}|\d+[eE]\d+|\+[-\d\s()]+")
# What XML can't hold, and text that looks like the escape for it.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_CELL_CHARACTERS, _SHEET_COLUMNS, _EXACT_DIGITS = 32_767, 16_384, 15


@dataclass(frozen=True)
class ResultFile:
    path: Path
    replace: bool = False

    def check(self) -> None:
        """Raises `UsageError` for all that can be known before the run."""
        if self.path.suffix.lower() not in _FORMATS:
            raise UsageError(f"--result-file {self.path} must end in one of {', '.join(_FORMATS)}.")
        try:
            self._probe()
        except OSError as error:
            raise UsageError(
                f"--result-file {self.path} can't be written ({error.strerror}). Check the path."
            ) from None

    def write(self, result: Any) -> list[str]:
        """Gives what its reader should know. Raises `EvidenceError`, and leaves any earlier file whole."""
        suffix = self.path.suffix.lower()
        try:
            if self.path.exists() and not self.replace:
                raise EvidenceError(f"{self.path} was made during the run, so it is not replaced.")
            write_atomically(self.path, _FORMATS[suffix](result))
        except OSError as error:
            raise EvidenceError(f"{self.path} can't be written ({error.strerror}).") from None
        return _csv_warnings(result) if suffix == ".csv" else []

    def _probe(self) -> None:
        if self.path.exists():
            self.path.open("r+b").close()  # Fails for a folder, and for a file that Excel has open.
            if not self.replace:
                raise UsageError(f"--result-file {self.path} exists. Choose another name, or add --force.")
        tempfile.TemporaryFile(dir=self.path.parent).close()


def rows_of(result: Any) -> list[list[Any]]:
    """Objects get their keys as headers, a flat list is a column, and a single value is one cell."""
    if isinstance(result, dict):
        values = list(result.values())
        wraps_table = len(values) == 1 and is_table(values[0])
        result = values[0] if wraps_table else [result]
    items = result if isinstance(result, list) else [result]
    if items and all(isinstance(item, dict) for item in items):
        names = list(dict.fromkeys(name for item in items for name in item))
        return [names, *([item.get(name) for name in names] for item in items)]
    return [item if isinstance(item, list) else [item] for item in items]


def is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list | dict) for row in value)


def cell_text(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _json(result: Any) -> bytes:
    return f"{json.dumps(result, ensure_ascii=False, indent=2)}\n".encode(errors="replace")


def _csv(result: Any) -> bytes:
    """The byte order mark is what makes Excel read UTF-8."""
    text = io.StringIO()
    rows = ([f"'{cell}" if _is_formula(cell) else cell_text(cell) for cell in row] for row in rows_of(result))
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _is_formula(cell: Any) -> bool:
    return isinstance(cell, str) and bool(_FORMULA.match(cell))


def _csv_warnings(result: Any) -> list[str]:
    cells = [cell for row in rows_of(result) for cell in row]
    warnings = []
    if formula := next(filter(_is_formula, cells), None):
        warnings.append(f"A cell that a spreadsheet would run, such as {formula[:40]!r}, has an apostrophe before it.")
    if code := next(filter(_ALTERED_ON_OPENING.fullmatch, map(cell_text, cells)), None):
        warnings.append(f"The file has {code[:40]!r} exactly, but Excel will show such a cell as a number.")
    return [*warnings, "An .xlsx file keeps every cell as it is."] if warnings else []


def workbook_of(result: Any, finish: Callable[[Any], None] = lambda sheet: None) -> bytes:
    """An .xlsx file. `finish` gets its filled sheet, to add links and styles."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    rows = [list(map(_sheet_value, row)) for row in rows_of(result)]
    if any(len(row) > _SHEET_COLUMNS for row in rows):
        raise EvidenceError(f"The result has more than a sheet's {_SHEET_COLUMNS:,} columns.")
    book, data = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            size = sheet.column_dimensions[get_column_letter(column)]
            size.width = max(size.width, min(len(cell_text(value).encode()) + 2, 60))
    finish(sheet)
    book.save(data)
    return data.getvalue()


def _sheet_value(value: Any) -> Any:
    """A whole number that a sheet would round is stored as text."""
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**_EXACT_DIGITS):
        return value
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", cell_text(value))
    if len(text) > _CELL_CHARACTERS:
        raise EvidenceError(f"The result has a value longer than a cell's {_CELL_CHARACTERS:,} characters.")
    return text.encode(errors="replace").decode() or None


_FORMATS: dict[str, Callable[[Any], bytes]] = {".json": _json, ".csv": _csv, ".xlsx": workbook_of}
