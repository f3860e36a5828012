"""The rows of a task file, CSV or JSON Lines, however a spreadsheet or a person saved it."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gui_operator.errors import UsageError
from gui_operator.textfiles import read_text

COLUMNS = ("id", "task", "expect_title", "expect_text", "expect_clipboard")
_MAX_FILE_BYTES = 100_000_000
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".et")
# The first occurs in no text: a file of one column has no delimiter, so its commas are part of the tasks.
_DELIMITERS = ("\x1f", ",", ";", "\t", "|", "，", "；")
_MOST_TITLE_LINES = 30
_FENCED = re.compile(r"(\s*)```\w* *(\n.*)```", re.DOTALL)  # As copied from a chat.


class Row(NamedTuple):
    place: str
    """For messages, such as "tasks.csv, row 3"."""
    cells: list[tuple[str, object]]
    """Each column's name, spelled as in `COLUMNS`, with its value."""


def read_rows(path: Path) -> Iterator[Row]:
    """The content decides the format, since Notepad adds .txt to any name. Blank rows are left out."""
    if path.suffix.lower() in _WORKBOOKS:
        raise UsageError(f'{path} is a workbook. Save its sheet as "CSV UTF-8", and give that file.')
    text = read_text(path, what="task file", limit=_MAX_FILE_BYTES)
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    if not text.strip():
        return iter(())
    if re.match(r"\s*\[\s*[{\]]", text):
        raise UsageError(f"{path} is a JSON array. Write JSON Lines: one object on each line, with no commas between.")
    first = next((line for line in map(str.strip, io.StringIO(text)) if _says_something(line)), "")
    return _json_rows(path, text) if first.startswith("{") else _csv_rows(path, text)


def _says_something(json_line: str) -> bool:
    return bool(json_line) and not json_line.startswith(("#", "//"))


def _column(name: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def _json_rows(path: Path, text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        place, line = f"{path}, line {number}", line.strip().removeprefix("\ufeff")
        if not _says_something(line):
            continue
        try:
            # Numbers stay as they were written, and a key that is given twice stays visible.
            pairs = json.loads(line, parse_int=str, parse_float=str, object_pairs_hook=tuple)
        except (json.JSONDecodeError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            raise UsageError(
                f"{place} is not JSON ({cause}). Write one whole object on each line, and a backslash as \\\\."
            ) from None
        if not isinstance(pairs, tuple):
            raise UsageError(f'{place} is not an object. Write it as {{"task": "..."}}.')
        yield Row(place, [(_column(name), value) for name, value in pairs])


def _csv_rows(path: Path, text: str) -> Iterator[Row]:
    lines = text.split("\n", _MOST_TITLE_LINES)
    skipped, delimiter = _find_header(path, lines[:_MOST_TITLE_LINES])
    records = _records(path, "\n".join(lines[skipped:]), delimiter, first=skipped + 1)
    header = [_column(name) for name in next(records)[1]]
    for place, values in records:
        if not any(map(str.strip, values)) or list(map(_column, values)) == header:
            continue
        last_named = max(index for index, name in enumerate(header) if name)
        if any(map(str.strip, values[last_named + 1 :])):
            raise UsageError(
                f"{place} has more cells than the header has names. "
                f"Put a text that holds {delimiter!r} in double quotes, or name the column."
            )
        yield Row(place, [(name, value) for name, value in zip(header, values, strict=False) if name])


def _records(path: Path, text: str, delimiter: str, first: int) -> Iterator[tuple[str, list[str]]]:
    """Rows are numbered as a spreadsheet shows them, where a cell of several lines is still one row."""
    number = first
    try:
        for values in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield f"{path}, row {number}", values
            number += 1
    except csv.Error as error:
        raise UsageError(
            f"{path}, row {number} can't be read ({error}). "
            'A cell that starts with " must end with one, and a " inside it is written twice.'
        ) from None


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """How many lines stand above the header, and its delimiter. A title can be the word Task too."""
    candidates = []
    for index, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            shortened = line[: csv.field_size_limit()]
            names = list(map(_column, next(csv.reader([shortened], delimiter=delimiter, skipinitialspace=True))))
            if "task" in names:
                candidates.append((len(set(names) & set(COLUMNS)), index, delimiter))
    if not candidates:
        raise UsageError(
            f'{path} has no header row with a column "task". Add one above the tasks, such as: id,task,expect_text'
        )
    return max(candidates, key=lambda candidate: candidate[0])[1:]
