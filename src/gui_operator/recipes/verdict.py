"""What became of a row, told from its run's journal alone, so also after a kill."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from gui_operator.entries import Entry, Intent, ModelCall, Note, Step
from gui_operator.evidence import history, journal
from gui_operator.evidence.folder import holds_run

RowStatus = Literal["done", "blocked", "unknown"]
MAY_BE_SAVED = "It may have been saved."


@dataclass(frozen=True)
class RowVerdict:
    status: RowStatus
    """`done` is proved; `blocked` committed nothing; `unknown` sent what may commit, and has no proof."""
    reason: str = ""
    values: dict[str, str] = field(default_factory=dict)
    """What the `read` steps read, by their `into`."""
    repaired: str | None = None
    """The file of the recipe that a model's repair gave."""


def row_verdict(folder: Path) -> RowVerdict:
    """A folder that holds no run sent nothing. Raises `UsageError` for a journal that can't be read."""
    if not holds_run(folder):
        return RowVerdict("blocked", "The run ended before it sent anything.")
    return verdict_of(journal.read(folder))


def verdict_of(entries: Sequence[Entry]) -> RowVerdict:
    end, status = history.verdict(entries), commit_status(entries)
    notes = [entry for entry in entries if isinstance(entry, Note)]
    values = {note.data["into"]: note.data["value"] for note in notes if note.kind == "read"}
    repaired = next((note.data["file"] for note in notes if note.kind == "repair" and "file" in note.data), None)
    if end and end.status == "done":
        if status == "unknown" and any(note.data.get("marks_commits") for note in notes):
            reason = f"{MAY_BE_SAVED} The recipe reached its end, but nothing on screen proved the step that commits."
            return RowVerdict("unknown", reason, values, repaired)
        return RowVerdict("done", "", values, repaired)
    reason = end.summary if end else "The run was cut short."
    if status == "unknown" and not reason.startswith(MAY_BE_SAVED):
        reason = f"{MAY_BE_SAVED} {reason}"
    return RowVerdict(status, reason, values, repaired)


def commit_status(entries: Sequence[Entry]) -> RowStatus:
    """A `commit` note makes the next input one that may commit, unless it is refused.

    So is any input that a model chose, and any input of a recipe that does not mark the step which commits.
    """
    status: RowStatus = "blocked"
    earlier: RowStatus = "blocked"
    announced = unchecked = False
    for entry in entries:
        match entry:
            case Note(kind="commit"):
                earlier, announced = status, True
            case Note(kind="replay"):
                unchecked = not entry.data.get("marks_commits")
            case ModelCall():
                unchecked = True
            case Step() if entry.refused:
                announced = False
            case Intent() if (announced or unchecked) and status != "done":
                status, earlier = "unknown", "unknown" if unchecked else earlier
            case Note(kind="committed"):
                status, announced = "done" if entry.data.get("last") else "unknown", False
            case Note(kind="rejected"):
                status, announced = earlier, False
    return status
