"""One page for a batch, which links each task's report."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from gui_operator.batch.folder import RUNS, BatchFolder, run_name
from gui_operator.batch.results import TaskResult
from gui_operator.batch.tasks import Task
from gui_operator.errors import EvidenceError
from gui_operator.evidence.report import REPORT
from gui_operator.evidence.report.page import render_page, save_page
from gui_operator.evidence.result_file import cell_text

NOT_RUN = "not-run"
_PAGE = "summary.html"


class Summary(NamedTuple):
    statuses: dict[str, int]
    """How many of the file's tasks have each status, earlier runs of the batch included."""
    page: Path


def write_summary(batch_folder: BatchFolder, tasks: Sequence[Task]) -> Summary:
    """Tasks that need attention come first."""
    results = batch_folder.results()
    rows = [_row(batch_folder.path, task, results.get(task.id)) for task in tasks]
    rows.sort(key=lambda row: (row["status"] == NOT_RUN, row["status"] == "done"))
    summary = Summary(dict(Counter(row["status"] for row in rows)), batch_folder.path / _PAGE)
    try:
        save_page(summary.page, render_page("batch", name=batch_folder.path.name, rows=rows, statuses=summary.statuses))
    except OSError as error:
        raise EvidenceError(f"{summary.page} can't be written ({error.strerror}): fix that, then run again.") from None
    return summary


def report_of(out: Path, result: TaskResult) -> str:
    """Its path from the batch's folder; empty if there is none."""
    report = f"{RUNS}/{run_name(result)}/{REPORT}"
    return report if (out / report).is_file() else ""


def _row(out: Path, task: Task, result: TaskResult | None) -> dict[str, Any]:
    link = quote(report_of(out, result)) if result else ""
    status, answer = (
        (result["status"], cell_text(result.get("values") or result.get("result"))) if result else (NOT_RUN, "")
    )
    return {"task": task, "result": result, "answer": answer, "status": status, "link": link}
