"""The rows of a CSV file or a workbook, however a spreadsheet or a person saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from gui_operator.errors import UsageError
from gui_operator.textfiles import read_text, unfenced
from gui_operator.workbooks import LOST_DIGITS, Cell, UnreadableCell, read_workbook

MAX_TEXT_BYTES = 100_000_000
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".et", ".numbers")
# The first occurs in no text: a file of one column has no delimiter, so its commas are part of the cells.
_DELIMITERS = ("\x1f", ",", ";", "\t", "|", "，", "；")
_MOST_TITLE_ROWS = 30
_MOST_HEADER_LINES = 10  # A heading may hold line breaks.
_FORMULA_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!|NUM!|NULL!|SPILL!)")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+(?:1[1-9]|[2-9]\d)")  # How Excel saves a number of 12 digits or more.
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # How exports keep Excel from dropping leading zeros.


class NoHeaderError(UsageError):
    """No row has the columns that the caller needs."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it, where a cell of several lines is still one row."""
    place: str
    """For messages, such as "tasks.csv, row 3"."""
    cells: Sequence[tuple[str, str]]
    """Each named column with its text."""


@dataclass(frozen=True)
class Columns:
    """What the caller looks for. The header is the row with all the `required` names and most of the `known` ones."""

    known: Sequence[str]
    required: Sequence[str] = ()
    as_written: bool = False
    """Whether other columns keep their spelling too."""

    def name(self, heading: str) -> str:
        """A known column in the caller's spelling, whatever its case, spaces and dashes; any other in lower case."""
        plain = _plain(heading)
        other = " ".join(heading.split()) if self.as_written else plain
        return next((name for name in self.known if _plain(name) == plain), other)

    def names(self, cells: Iterable[Cell]) -> list[str]:
        return [self.name(cell) if isinstance(cell, str) else "" for cell in cells]

    def score(self, cells: Iterable[Cell]) -> int:
        """How many known columns a row names; 0 if it can't be the header."""
        names = set(self.names(cells))
        return len(names.intersection(self.known)) if names.issuperset(self.required) else 0


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (*_WORKBOOKS, *_OTHER_WORKBOOKS)


def read_sheet(path: Path, columns: Columns, *, what: str, encoding: str | None = None) -> Iterator[Row]:
    """The rows below the header, without blank ones. `what` names the file in errors."""
    if not is_workbook(path):
        return parse_csv(_read_csv(path, what, encoding), path, columns)
    return _workbook_rows(path, _read_workbook(path, what, encoding), columns)


def first_row(path: Path, encoding: str | None = None) -> Row:
    """The first data row of a sheet whose headings are not known beforehand, with a cell for each heading."""
    if is_workbook(path):
        book = _read_workbook(path, "sheet", encoding)
        columns = _likely_columns(path, (row for rows in book.values() for row in rows[:_MOST_TITLE_ROWS]))
        rows = _workbook_rows(path, book, columns)
    else:
        text = _read_csv(path, "sheet", encoding)
        columns = _likely_columns(path, _likely_records(text))
        rows = parse_csv(text, path, columns)
    if (row := next(rows, None)) is None:
        raise UsageError(f"{path} has no row below its headings. Add the row that you will show.")
    return row


def parse_csv(text: str, path: Path, columns: Columns) -> Iterator[Row]:
    lines = text.split("\n", _MOST_TITLE_ROWS)
    if re.fullmatch('"?sep=."?', lines[0]):  # An order to Excel, which shows no row for it.
        del lines[0]
    scores = {
        (index, delimiter): columns.score(_record_at(lines, index, delimiter))
        for index in range(min(len(lines), _MOST_TITLE_ROWS))
        for delimiter in _DELIMITERS
    }
    if not any(scores.values()):
        raise _no_header(path, columns)
    skipped, delimiter = max(scores, key=scores.__getitem__)
    titles = csv.reader(line[: csv.field_size_limit() // _MOST_TITLE_ROWS] for line in lines[:skipped])
    records = _records(path, "\n".join(lines[skipped:]), delimiter, first=len(list(titles)) + 1)
    return _rows(str(path), records, columns, delimiter)


@lru_cache(maxsize=256)
def _plain(name: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def _no_header(path: Path, columns: Columns) -> NoHeaderError:
    wanted = " and ".join(f'a column "{name}"' for name in columns.required) or "a known column"
    return NoHeaderError(
        f"{path} has no header row with {wanted} in its first {_MOST_TITLE_ROWS} rows. "
        f"Add one above the rest, with names from: {','.join(columns.known)}"
    )


def _record_at(lines: Sequence[str], index: int, delimiter: str) -> list[str]:
    text = "\n".join(lines[index : min(index + _MOST_HEADER_LINES, _MOST_TITLE_ROWS)])[: csv.field_size_limit()]
    return next(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), [])


def _likely_records(text: str) -> list[list[str]]:
    """The first records, split at the delimiter that gives the most of them the same number of cells."""
    start = text[: csv.field_size_limit()]

    def agreement(records: list[list[str]]) -> tuple[int, int]:
        widths = Counter(len(record) for record in records if len(record) > 1)
        return max(((count, width) for width, count in widths.items() if count > 1), default=(0, 0))

    readers = (csv.reader(io.StringIO(start), delimiter=each, skipinitialspace=True) for each in _DELIMITERS)
    return max((list(islice(reader, _MOST_TITLE_ROWS)) for reader in readers), key=agreement)


def _likely_columns(path: Path, records: Iterable[Sequence[Cell]]) -> Columns:
    """The header is the first row with the most words in cells of their own, so a title above it is passed over."""

    def words(record: Sequence[Cell]) -> int:
        return len({cell for cell in record if isinstance(cell, str) and any(map(str.isalpha, cell))})

    header = max(records, key=words, default=())
    headings = [" ".join(cell.split()) for cell in header if isinstance(cell, str) and cell.strip()]
    if not words(header):
        raise UsageError(f"{path} has no row of headings. Add one that names each column.")
    if twice := next((name for name, count in Counter(map(_plain, headings)).items() if count > 1), None):
        raise UsageError(f'{path} has two columns with the heading "{twice[:80]}". Rename one.')
    return Columns(headings, required=headings)


def _records(path: Path, text: str, delimiter: str, first: int) -> Iterator[tuple[int, Sequence[Cell]]]:
    number = first
    try:
        for values in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield number, [_csv_cell(value) for value in values]
            number += 1
    except csv.Error as error:
        raise UsageError(
            f"{path}, row {number} can't be read ({error}). "
            'A cell that starts with " must end with one, and a " inside it is written twice.'
        ) from None


def _csv_cell(value: str) -> Cell:
    if kept := _KEPT_AS_TEXT.fullmatch(value):
        return kept[1]
    return LOST_DIGITS if _ROUNDED.fullmatch(value) else value


def _read_csv(path: Path, what: str, encoding: str | None) -> str:
    return unfenced(read_text(path, what=what, limit=MAX_TEXT_BYTES, encoding=encoding))


def _read_workbook(path: Path, what: str, encoding: str | None) -> dict[str, list[list[Cell]]]:
    if path.suffix.lower() in _OTHER_WORKBOOKS:
        raise UsageError(f'{path} is a kind of workbook that is not read. Save it as .xlsx or as "CSV UTF-8".')
    if encoding:
        raise UsageError(f"{path} is a workbook, which names its own encoding. Drop --encoding.")
    return read_workbook(path, what=what)


def _workbook_rows(path: Path, book: dict[str, list[list[Cell]]], columns: Columns) -> Iterator[Row]:
    found = {}
    for title, rows in book.items():
        if any(scores := [columns.score(row) for row in rows[:_MOST_TITLE_ROWS]]):
            found[title] = list(enumerate(rows, 1))[scores.index(max(scores)) :]
    if not found:
        raise _no_header(path, columns)
    if len(found) > 1:
        raise UsageError(f"{path} has rows on several sheets: {', '.join(found)}. Hide all but the one to use.")
    [(title, records)] = found.items()
    return _rows(f"{path}, sheet {title}", iter(records), columns, None)


def _rows(
    source: str, records: Iterator[tuple[int, Sequence[Cell]]], columns: Columns, delimiter: str | None
) -> Iterator[Row]:
    """`records` start with the header."""
    header = columns.names(next(records)[1])
    width = max((index for index, name in enumerate(header, 1) if name), default=0)
    for number, cells in records:
        if not any(map(_is_filled, cells)) or _repeats(cells, header[:width], columns):
            continue
        place = f"{source}, row {number}"
        if delimiter and any(map(_is_filled, cells[width:])):
            raise UsageError(
                f"{place} has more cells than the header has names. "
                f"Put a text that holds {delimiter!r} in double quotes, or name the column."
            )
        named = [(name, cell) for name, cell in zip_longest(header, cells, fillvalue="") if name]
        yield Row(number, place, [(name, _text(cell, name, place, columns)) for name, cell in named])


def _is_filled(cell: Cell) -> bool:
    return isinstance(cell, UnreadableCell) or bool(cell.strip())


def _repeats(cells: Sequence[Cell], header: Sequence[str], columns: Columns) -> bool:
    """Whether a row is the header again, as where two files were joined."""
    pairs = zip(cells, header, strict=False)
    return len(cells) >= len(header) and all(columns.names([cell]) == [name] for cell, name in pairs)


def _text(cell: Cell, name: str, place: str, columns: Columns) -> str:
    if isinstance(cell, str) and _FORMULA_ERROR.fullmatch(cell.strip()):
        cell = UnreadableCell(
            f"is {cell.strip()}, a spreadsheet's formula error. Format the cell as text and retype it"
        )
    if isinstance(cell, str):
        return cell
    if name in columns.known:
        raise UsageError(f'{place}: "{name}" {cell.cause}.')
    return ""
