"""`results.xlsx`: each row of a sheet with its status, the reason, the values read and a link to its evidence."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gui_operator.batch.sheet import SheetRow
from gui_operator.errors import EvidenceError
from gui_operator.evidence.result_file import workbook_of
from gui_operator.files import DRAFT_SUFFIX, write_atomically

WORKBOOK = "results.xlsx"
_LONGEST_CELL = 4000  # A cell holds 32,767 characters, and an escaped one takes seven.
_FILLS = {"done": "D9F2DF", "blocked": "FCE8B2", "unknown": "F8C9C4"}
_LINK_COLOUR = "0563C1"
_FONT: dict[str, Any] = {"name": "Calibri", "size": 11}  # That of the other cells.
_STATUS_COLUMN = 2  # It stays in view, however wide the sheet is.


@dataclass(frozen=True)
class RowAccount:
    row: SheetRow
    status: str
    reason: str = ""
    values: dict[str, str] = field(default_factory=dict)
    """Those that were read from the screen."""
    report: str = ""
    """Its path from the batch's folder."""


def write_workbook(folder: Path, accounts: Sequence[RowAccount], *, last: bool) -> Path:
    """Windows can't replace a file that Excel has open. Then only the `last` version is kept, under another name."""
    path, data = folder / WORKBOOK, workbook_of(_table(accounts), partial(_style, accounts))
    with suppress(OSError):
        for draft in folder.glob(f"results*.xlsx.*{DRAFT_SUFFIX}"):  # What a kill left.
            draft.unlink()
    with suppress(OSError):
        write_atomically(path, data)
        return path
    if last:
        path = path.with_stem(f"{path.stem}-{time.strftime('%Y%m%d-%H%M%S')}")
        try:
            write_atomically(path, data)
        except OSError as error:
            raise EvidenceError(f"{path} can't be written ({error.strerror}): fix that, then run again.") from None
    return path


def _table(accounts: Sequence[RowAccount]) -> list[list[str]]:
    read = list(dict.fromkeys(name for account in accounts for name in account.values))
    table = [_distinct(list(accounts[0].row.cells), read)]
    for each in accounts:
        values = [each.values.get(name, "") for name in read]
        table.append([str(each.row.number), each.status, *each.row.cells.values(), each.reason, *values, each.report])
    return [[cell[:_LONGEST_CELL] for cell in row] for row in table]


def _distinct(headings: Sequence[str], read: Sequence[str]) -> list[str]:
    """Our own headings stay as they are, so that a script finds them in any sheet."""
    ours = ("row", "status", "reason", "evidence")
    given = [f"{name} (sheet)" if name.casefold() in ours else name for name in headings]
    values = [f"{name} (read)" if name.casefold() in ours or name in given else name for name in read]
    return ["Row", "Status", *given, "Reason", *values, "Evidence"]


def _style(accounts: Sequence[RowAccount], sheet: Any) -> None:
    from openpyxl.styles import Font, PatternFill

    sheet.title, sheet.freeze_panes, sheet.auto_filter.ref = "Results", "C2", sheet.dimensions
    for cell in sheet[1]:
        cell.font = Font(**_FONT, bold=True)
    fills = {status: PatternFill("solid", start_color=colour) for status, colour in _FILLS.items()}
    link, link_column = Font(**_FONT, color=_LINK_COLOUR, underline="single"), sheet.max_column
    for number, account in enumerate(accounts, 2):
        if account.status in fills:
            sheet.cell(number, _STATUS_COLUMN).fill = fills[account.status]
        if account.report:
            cell = sheet.cell(number, link_column)
            cell.hyperlink, cell.font = quote(account.report), link
