"""Hand out tasks, one to each idle worker.

Dask would queue them all, and move a lost worker's task to another. Here a task is sent only when it can begin, and is
tied to its worker. So a kill leaves at most one task a desktop in doubt, and memory holds at most that many results.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from distributed import Client, Future

from gui_operator.batch import transfer
from gui_operator.batch.folder import BatchFolder
from gui_operator.batch.results import TaskResult, recovered, row_result
from gui_operator.batch.tasks import Task
from gui_operator.batch.worker import Assignment, WorkerReply, perform
from gui_operator.batch.worker_pool import WorkerPool
from gui_operator.errors import OperatorError

_ROLL_CALL_SECONDS = 1.0
# A worker must miss two roll calls, so that a result already on its way still arrives.
_MOST_ABSENCES = 2


@dataclass
class _Attempt:
    task: Task
    worker: str
    folder: Path
    future: Future[WorkerReply]
    absences: int = 0

    def recovered(self, cause: str) -> TaskResult:
        return row_result(self.folder, cause, may_go_on=True) if self.task.row else recovered(self.folder, cause)


@dataclass(kw_only=True)
class Dispatcher:
    client: Client
    batch_folder: BatchFolder
    flags: dict[str, Any]
    shared_disk: bool
    on_result: Callable[[Task, TaskResult], None]
    warn: Callable[[str], None]
    work: Callable[[Assignment], WorkerReply] = perform
    goes_on: Callable[[], bool] = lambda: True
    """Once it is false, running tasks end as usual and no more are sent."""
    needs_model: bool = True

    def __post_init__(self) -> None:
        self._pool = WorkerPool(self.client, self.flags, self.warn, needs_model=self.needs_model)
        self._running: dict[str, _Attempt] = {}
        self._arrivals: SimpleQueue[tuple[_Attempt, WorkerReply | BaseException]] = SimpleQueue()
        self._next_roll_call = 0.0

    def run(self, tasks: Iterable[Task]) -> None:
        """Tasks that are running when this raises are left open in the batch_folder."""
        waiting = deque(tasks)
        try:
            while waiting or self._running:
                if time.monotonic() >= self._next_roll_call:
                    self._call_roll()
                self._fill(waiting)
                with suppress(Empty):
                    self._receive(*self._arrivals.get(timeout=_ROLL_CALL_SECONDS))
        finally:
            while not self._arrivals.empty():
                self._receive(*self._arrivals.get())

    def _call_roll(self) -> None:
        try:
            self._pool.call_roll()
        except (OSError, RuntimeError, CancelledError) as error:
            raise OperatorError(f"The scheduler was lost ({error}). Start it, then run the batch again.") from None
        self._next_roll_call = time.monotonic() + _ROLL_CALL_SECONDS
        for attempt in list(self._running.values()):
            attempt.absences += attempt.worker not in self._pool.present
            if attempt.absences >= _MOST_ABSENCES:
                attempt.future.cancel()
                self._end(attempt, attempt.recovered(f"The worker {attempt.worker} was lost."))

    def _fill(self, waiting: deque[Task]) -> None:
        if not self.goes_on():
            waiting.clear()
        for worker in sorted(self._pool.fit - self._running.keys())[: len(waiting)]:
            self._send(waiting.popleft(), worker)
        if waiting and not self._running:
            self._pool.check_hope()

    def _send(self, task: Task, worker: str) -> None:
        folder = self.batch_folder.start(task)
        runs = folder.parent if self.shared_disk else None
        job = Assignment(folder.name, task.text, self.flags | task.checks, runs, task.row)
        future = self.client.submit(self.work, job, key=job.key, workers=[worker], allow_other_workers=False, retries=0)
        self._running[worker] = attempt = _Attempt(task, worker, folder, future)
        threading.Thread(target=self._fetch, args=(attempt,), name="batch-fetch", daemon=True).start()

    def _fetch(self, attempt: _Attempt) -> None:
        """In a thread, since dask waits for ever for a result whose worker has gone."""
        try:
            self._arrivals.put((attempt, attempt.future.result()))
        except BaseException as error:  # noqa: BLE001 - Whatever the worker raised becomes the task's summary.
            self._arrivals.put((attempt, error))

    def _receive(self, attempt: _Attempt, arrival: WorkerReply | BaseException) -> None:
        if self._running.get(attempt.worker) is not attempt:
            return
        if isinstance(arrival, BaseException):
            self._next_roll_call = 0  # The worker may be gone, and must not be given the next task.
            self._end(attempt, attempt.recovered(f"No result came from {attempt.worker}: {arrival!r}."))
        else:
            transfer.unpack(arrival.files, attempt.folder)
            self._end(attempt, arrival.result)

    def _end(self, attempt: _Attempt, result: TaskResult) -> None:
        del self._running[attempt.worker]
        self.batch_folder.end(attempt.task.id, attempt.folder, result)
        attempt.future.release()
        self._pool.note(attempt.worker, result)
        self.on_result(attempt.task, result)
