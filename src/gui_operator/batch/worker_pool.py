"""Which workers may get a task. One that can't work must not fail the whole queue, a second a task."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from distributed import Client

from gui_operator.batch.results import TaskResult, never_began, was_stopped
from gui_operator.batch.worker import objection
from gui_operator.errors import OperatorError, UsageError

_MOST_FALSE_STARTS = 3
_WAIT_FOR_A_WORKER_SECONDS = 300  # Long enough for a machine to restart and log in.


class WorkerPool:
    def __init__(
        self, client: Client, flags: dict[str, Any], warn: Callable[[str], None], *, needs_model: bool
    ) -> None:
        self.present: set[str] = set()
        self._client = client
        self._flags = flags
        self._warn = warn
        self._needs_model = needs_model
        self._dismissed: dict[str, str] = {}
        self._false_starts: Counter[str] = Counter()
        self._has_worked = False
        self._empty_since: float | None = None

    @property
    def fit(self) -> set[str]:
        return self.present - self._dismissed.keys()

    def call_roll(self) -> None:
        present = set(self._client.nthreads())
        if new := sorted(present - self.present):
            answers = self._client.run(objection, self._flags, self._needs_model, workers=new, on_error="return")
            for worker in new:
                self._dismissed.pop(worker, None)
                if answers[worker] is not None:
                    self._dismiss(worker, str(answers[worker]))
        self.present = present

    def note(self, worker: str, result: TaskResult) -> None:
        self._has_worked = True
        self._false_starts[worker] = self._false_starts[worker] + 1 if never_began(result) else 0
        if was_stopped(result):
            self._dismiss(worker, "The person at that desktop stopped its task.")
        elif self._false_starts[worker] >= _MOST_FALSE_STARTS:
            self._dismiss(worker, f"{_MOST_FALSE_STARTS} tasks in a row could not begin. {result['summary']}")

    def check_hope(self) -> None:
        """Raises once waiting for a fit worker is pointless."""
        if self.present:
            self._empty_since = None
            if not self.fit:
                failure = OperatorError if self._has_worked else UsageError
                raise failure(f"No worker can take a task. {self._dismissed[min(self.present)]}")
        elif self._empty_since is None:
            self._empty_since = time.monotonic()
            self._warn(f"The scheduler has no worker. Waiting up to {_WAIT_FOR_A_WORKER_SECONDS} s for one.")
        elif time.monotonic() - self._empty_since > _WAIT_FOR_A_WORKER_SECONDS:
            raise OperatorError("No worker joined the scheduler. Start one, then run the batch again.")

    def _dismiss(self, worker: str, reason: str) -> None:
        self._dismissed[worker] = reason
        self._warn(f"The worker {worker} gets no more tasks. {reason}")
