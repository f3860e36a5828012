"""What runs on a worker. Keys and secrets are read here, from this machine, and are never sent."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from distributed import get_worker

from gui_operator.agent.connecting import connect_models
from gui_operator.agent.tasks import run_task
from gui_operator.batch import transfer
from gui_operator.batch.desktops import turn_on
from gui_operator.batch.results import TaskResult, failed_to_start, recovered, row_result
from gui_operator.batch.row_run import RowRun, has_model
from gui_operator.batch.tasks import RowInput
from gui_operator.desktop.opening import open_desktop
from gui_operator.entries import Entry, ModelCall, Step
from gui_operator.errors import OperatorError, Stopped
from gui_operator.evidence.folder import holds_run, runs_home
from gui_operator.secrets.masking import Secrets
from gui_operator.settings.loading import load_settings


@dataclass(frozen=True)
class Assignment:
    name: str
    """Of the run's folder. Each attempt has its own."""
    text: str
    flags: dict[str, Any]
    runs: Path | None
    """The caller's folder of runs, where the worker shares its disk. Otherwise the evidence is sent."""
    row: RowInput | None = None

    @property
    def key(self) -> tuple[str, str]:
        """Dask keeps statistics for ever for each first part of a key, so all jobs share one."""
        return ("gui-operator", self.name)


class WorkerReply(NamedTuple):
    result: TaskResult
    files: dict[str, bytes]


def objection(flags: dict[str, Any], needs_model: bool) -> str | None:
    """Why this worker would fail every task, if it would."""
    try:
        settings = load_settings(**flags)
        if needs_model or has_model(settings):
            connect_models(settings, try_judge=True)
        Secrets.load(settings.secret)
        if not settings.sandbox:
            with open_desktop():
                return None
    except OperatorError as error:
        return str(error)
    return None


def perform(job: Assignment) -> WorkerReply:
    """Dask calls this again when it has lost a worker or a result. Only the call that makes the folder acts."""
    folder = (job.runs or runs_home()) / job.name
    try:
        folder.mkdir(parents=True)
    except FileExistsError:
        cause = "The worker was restarted while this task ran."
        result = row_result(folder, cause, may_go_on=True) if job.row else recovered(folder, cause)
    except OSError as error:
        result = failed_to_start(f"The worker can't create {folder} ({error.strerror}).")
        result |= {"status": "blocked"} if job.row else {}
    else:
        result = _run(job, folder)
    return WorkerReply(result, {} if job.runs else transfer.pack(folder))


def _run(job: Assignment, folder: Path) -> TaskResult:
    try:
        settings = load_settings(**job.flags, out=folder)
        with open_desktop(sandbox=settings.sandbox) as desktop, turn_on(desktop):
            if job.row:
                return RowRun(job.row, settings, desktop, on_entry=_stop_if_abandoned(job)).enter(folder)
            return run_task(job.text, settings, desktop=desktop, on_entry=_stop_if_abandoned(job)).to_dict()
    except OperatorError as error:
        if job.row:
            return row_result(folder, str(error))
        return recovered(folder, str(error)) if holds_run(folder) else failed_to_start(str(error))


def _stop_if_abandoned(job: Assignment) -> Callable[[Entry], None]:
    """Dask can't end a running task. This ends it after the model's answer, or after a recipe's step."""
    tasks, pause = get_worker().state.tasks, Step if job.row else ModelCall

    def check(entry: Entry) -> None:
        if isinstance(entry, pause) and (job.key not in tasks or tasks[job.key].state == "cancelled"):
            raise Stopped("The batch that sent this task has ended.")

    return check
