"""What is known of how a task ended: `run`'s JSON, with one more status, or with a row's verdict."""

from pathlib import Path
from typing import Any

from gui_operator.entries import End, Intent
from gui_operator.errors import OperatorError
from gui_operator.evidence import history, journal
from gui_operator.evidence.folder import holds_run
from gui_operator.recipes.verdict import MAY_BE_SAVED, RowVerdict, row_verdict
from gui_operator.records import Outcome

TaskResult = dict[str, Any]
INTERRUPTED = "interrupted"


def failed_to_start(cause: str) -> TaskResult:
    return Outcome(status="failed", summary=cause, run_dir="").to_dict()


def interrupted(cause: str) -> TaskResult:
    return failed_to_start(f"{cause} Some or all of the task may have been done.") | {
        "status": INTERRUPTED,
        "suggestion": "Check the application. To run the task from its start, add --retry interrupted.",
    }


def recovered(folder: Path, cause: str) -> TaskResult:
    """For a task whose result never arrived: its journal's verdict, if it has one there."""
    try:
        entries = journal.read(folder)
    except OperatorError:
        return interrupted(cause)
    end = history.verdict(entries)
    return history.outcome(entries, end, folder).to_dict() if end else interrupted(cause)


def row_result(folder: Path, cause: str = "", *, may_go_on: bool = False) -> TaskResult:
    """From the row's journal. `cause` is why that may have no end; with `may_go_on`, a worker may still be at it."""
    try:
        entries, verdict = journal.read(folder) if holds_run(folder) else [], row_verdict(folder)
    except OperatorError as error:
        entries, verdict = [], RowVerdict("unknown", f"{MAY_BE_SAVED} {error}")
    end, status, reason = history.verdict(entries), verdict.status, verdict.reason
    if end is None:
        status = "unknown" if status == "blocked" and (may_go_on or not folder.is_dir()) else status
        reason = f"{MAY_BE_SAVED} {cause}" if status == "unknown" and cause else cause or reason
    return history.outcome(entries, End(status="failed", summary=reason), folder).to_dict() | {
        "status": status,
        "verified_by": list(end.verified_by) if end else [],
        "ended_as": end.status if end else INTERRUPTED,
        "sent": any(isinstance(entry, Intent) for entry in entries),
        "values": verdict.values,
        "repaired": verdict.repaired,
    }


def was_stopped(result: TaskResult) -> bool:
    return bool(result.get("ended_as", result["status"]) == "stopped")


def never_began(result: TaskResult) -> bool:
    """No action was sent, since no model answered or no step of a recipe fitted. Running it again repeats nothing."""
    return result["status"] in ("failed", "blocked") and result["model_calls"] == 0 and not result.get("sent")
