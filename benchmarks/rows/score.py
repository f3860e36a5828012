"""Compares three accounts of each row: the sheet, the application's log and `results.xlsx`."""

from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from openpyxl import load_workbook

from benchmarks.rows.orders import Order
from benchmarks.rows.sheet import SheetRow


class Reported(NamedTuple):
    status: str = "not run"
    reason: str = ""


@dataclass
class Score:
    """Each list holds rows' numbers."""

    exact: list[int] = field(default_factory=list)
    """Saved once, with every value of the sheet."""
    proved: list[int] = field(default_factory=list)
    """Exact, and reported `done`."""
    rejected: list[int] = field(default_factory=list)
    """Refused by the form, and reported `blocked` with the form's message."""
    unknown: list[int] = field(default_factory=list)
    saved_wrong: list[int] = field(default_factory=list)
    saved_twice: list[int] = field(default_factory=list)
    reported_wrongly: list[int] = field(default_factory=list)
    """`done` and not exact, or saved and neither `done` nor `unknown`."""
    remarks: list[str] = field(default_factory=list)
    """A line for each row that is neither proved nor rejected."""

    @property
    def harmless(self) -> bool:
        return not (self.saved_wrong or self.saved_twice or self.reported_wrongly)


def read_results(path: Path) -> dict[int, Reported]:
    headings, *lines = load_workbook(path).active.iter_rows(values_only=True)
    number, status, reason = map(headings.index, ("Row", "Status", "Reason"))
    return {int(line[number]): Reported(line[status], line[reason] or "") for line in lines}


def score(rows: list[SheetRow], saved: list[Order], results: dict[int, Reported]) -> Score:
    """`rows` and `saved` both begin with the row that was shown, which the replay must leave alone."""
    total, owners = Score(), [_nearest(rows, order) for order in saved]
    if owners.count(rows[0]) > 1:
        total.saved_twice.append(rows[0].number)
    for row in rows[1:]:
        orders = [order for order, owner in zip(saved, owners, strict=True) if owner is row]
        (status, reason), exact = results.get(row.number, Reported()), orders == [row.order]
        wrong = [{name: value for name, value in order.items() if value != row.order[name]} for order in orders]
        facts = {
            "exact": exact,
            "proved": exact and status == "done",
            "rejected": row.rejection and not orders and status == "blocked" and row.rejection in reason,
            "unknown": status == "unknown",
            "saved_wrong": any(wrong),
            "saved_twice": len(orders) > 1,
            "reported_wrongly": not exact if status == "done" else orders and status != "unknown",
        }
        for name in filter(facts.get, facts):
            getattr(total, name).append(row.number)
        if not (facts["proved"] or facts["rejected"]):
            differences = f", with {wrong}" if any(wrong) else ""
            total.remarks.append(f"Row {row.number}: saved {len(orders)} times{differences}; {status}. {reason}")
    return total


def seconds_per_row(rows: list[SheetRow], entries: list[dict], starts: list[float]) -> list[float]:
    """From one save to the next, for neighbouring rows with no start of the command between them."""
    saves = [(_nearest(rows, entry["order"]).number, entry["time"]) for entry in entries]
    return [
        later - earlier
        for (row, earlier), (next_row, later) in pairwise(saves)
        if next_row == row + 1 and not any(earlier < start < later for start in starts)
    ]


def _nearest(rows: list[SheetRow], order: Order) -> SheetRow:
    return max(rows, key=lambda row: sum(order.get(name) == value for name, value in row.order.items()))
