"""A batch from start to end: what is due goes to the workers, and the folder is left whole however it ends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gui_operator.agent.connecting import connect_models
from gui_operator.batch.folder import BatchFolder
from gui_operator.batch.results import TaskResult
from gui_operator.batch.row_run import has_model
from gui_operator.batch.tasks import Task
from gui_operator.errors import UsageError
from gui_operator.secrets.masking import Secrets
from gui_operator.settings.values import Settings

_NEVER_SENT = {"api_key", "out"}


@dataclass(frozen=True)
class Batch:
    """With a `scheduler`, its workers; otherwise `workers` on this machine, or one."""

    settings: Settings
    workers: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.scheduler and self.workers:
            raise UsageError("--workers starts workers here, and --scheduler uses those that run already: keep one.")
        if (self.workers or 1) > 1 and not self.settings.sandbox:
            raise UsageError(
                "Several workers can't share your one desktop. Add --sandbox on Linux, or use --scheduler with a "
                "worker on each desktop."
            )
        if self.settings.confirm == "ask":
            raise UsageError("Nobody can be asked in a batch: use --confirm restate or --confirm deny.")

    def run(
        self,
        tasks: Sequence[Task],
        batch_folder: BatchFolder,
        *,
        on_result: Callable[[Task, TaskResult], None],
        warn: Callable[[str], None],
        goes_on: Callable[[], bool] = lambda: True,
    ) -> None:
        from gui_operator.batch.cluster import local_cluster, remote_cluster
        from gui_operator.batch.dispatch import Dispatcher

        needs_model = tasks[0].row is None
        if self.scheduler:
            cluster = remote_cluster(self.scheduler)
        else:
            if needs_model or has_model(self.settings):
                connect_models(self.settings)
            Secrets.load(self.settings.secret)
            cluster = local_cluster(min(self.workers or 1, len(tasks)))
        try:
            with cluster as client:
                local = not self.scheduler
                Dispatcher(
                    client=client,
                    batch_folder=batch_folder,
                    flags=self._flags(),
                    shared_disk=local,
                    on_result=on_result,
                    warn=warn,
                    goes_on=goes_on,
                    needs_model=needs_model,
                ).run(tasks)
        finally:
            batch_folder.end_open_starts("The batch was stopped while this task ran.")

    def _flags(self) -> dict[str, Any]:
        """What the user set. A worker takes the rest, and always its keys, from its own machine."""
        return self.settings.model_dump(mode="json", exclude_unset=True, exclude=_NEVER_SENT)
