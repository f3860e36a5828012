"""A batch's folder. Each start is on disk before its task is sent, so no kill can make a task run twice."""

import re
import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gui_operator.batch import lines
from gui_operator.batch.results import TaskResult, never_began, recovered, row_result
from gui_operator.batch.tasks import Task
from gui_operator.errors import OperatorError, UsageError
from gui_operator.evidence.folder import holds_run, restrict_to_owner
from gui_operator.evidence.report import REPORT, write_report
from gui_operator.runtime.session.file_locks import try_lock

RESULTS = "results.jsonl"
RUNS = "runs"
KNOWN_ROWS = "rows.json"
_STARTS = "started.jsonl"


class BatchFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def start(self, task: Task, *, here: bool = False) -> Path:
        """Gives the task's run folder. With `here`, the task runs in this process, so a kill of the batch ends it."""
        readable = re.sub(r"\W+", "-", task.label.lower() if task.row else task.id).strip("-")[
            :40
        ]  # An id is any text.
        name = f"{readable or 'task'}-{secrets.token_hex(6)}"
        if here:  # An empty folder then shows that nothing was sent, and a missing one that evidence was deleted.
            _make_folders(self.path / RUNS / name)
        where = {"row": "here" if here else "worker"} if task.row else {}
        lines.append(self.path / _STARTS, {"id": task.id, "digest": task.digest, "run": name, **where})
        return self.path / RUNS / name

    def end(self, task_id: str, folder: Path, result: TaskResult) -> None:
        lines.append(self.path / RESULTS, {"id": task_id, **result, "run_dir": str(folder)})
        if holds_run(folder) and not (folder / REPORT).exists():
            with suppress(OperatorError):  # The summary shows no link then, and `gui-operator report` names the cause.
                write_report(folder)

    def results(self) -> dict[str, TaskResult]:
        """The latest for each id."""
        return {result["id"]: result for result in lines.read(self.path / RESULTS) if "id" in result}

    def end_open_starts(self, cause: str) -> None:
        ended = {run_name(result) for result in self.results().values()}
        for start in self._starts().values():
            if start["run"] not in ended:
                folder = self.path / RUNS / start["run"]
                if "row" in start:
                    self.end(start["id"], folder, row_result(folder, cause, may_go_on=start["row"] != "here"))
                else:
                    self.end(start["id"], folder, recovered(folder, cause))

    def due(self, tasks: Sequence[Task], retry: Collection[str]) -> list[Task]:
        """Those that never began, and those that ended with a status in `retry`."""
        starts, results, due = self._starts(), self.results(), []
        for task in tasks:
            result = results.get(task.id)
            if result is None or never_began(result):
                due.append(task)
            elif task.id in starts and starts[task.id]["digest"] != task.digest:
                raise UsageError(
                    f"{task.place} is not the task that ran under the id {task.id!r} in {self.path}. "
                    "Give it a new id, put it back as it was, or choose another --out."
                )
            elif result["status"] in retry:
                due.append(task)
        return due

    def _starts(self) -> dict[str, dict[str, str]]:
        return {start["id"]: start for start in lines.read(self.path / _STARTS)}


def run_name(result: TaskResult) -> str:
    """The run's folder in `RUNS`, even after the batch's folder was moved to another system."""
    return re.split(r"[\\/]", result["run_dir"])[-1]


@contextmanager
def open_batch_folder(path: Path, *, of_rows: bool = False) -> Iterator[BatchFolder]:
    """A folder holds the results of tasks or of a sheet's rows, never both."""
    path = path.expanduser().resolve()
    lock = try_lock(str(path))
    if lock is None:
        raise UsageError(f"Another batch is writing to {path}: let it end, or choose another --out.")
    try:
        _make_folders(path, path / RUNS)
        if (path / _STARTS).exists() and (path / KNOWN_ROWS).exists() != of_rows:
            holds = f"results, but no {KNOWN_ROWS} that says of which rows" if of_rows else "the results of a sheet"
            raise UsageError(f"{path} holds {holds}: choose another --out.")
        batch_folder = BatchFolder(path)
        running = "row" if of_rows else "task"
        batch_folder.end_open_starts(f"The batch was killed while this {running} ran.")
        yield batch_folder
    finally:
        lock.release()


def _make_folders(*folders: Path) -> None:
    try:
        for folder in folders:
            if not folder.is_dir():
                folder.mkdir(parents=True)
                restrict_to_owner(folder)
    except OSError as error:
        raise UsageError(f"The folder {folder} can't be written ({error.strerror}): choose another --out.") from None
