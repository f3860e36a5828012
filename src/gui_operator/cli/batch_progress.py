"""What `batch` and `replay --rows` show while they work, and their exit code."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from gui_operator.cli import console
from gui_operator.cli.exit_codes import EXIT_CODES
from gui_operator.errors import UsageError

if TYPE_CHECKING:
    from rich.progress import Progress

    from gui_operator.batch.results import TaskResult
    from gui_operator.batch.tasks import Task

T = TypeVar("T")
R = TypeVar("R")
WorkersOption = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Desktops on this machine. More than 1 needs --sandbox.")
]
SchedulerOption = Annotated[str | None, typer.Option(metavar="URL", help="Use this dask scheduler's workers.")]
_LONGEST_SUMMARY = 300


def require_dask(what: str) -> None:
    if find_spec("distributed") is None:
        raise UsageError(
            f'{what} needs dask. Install the extra "windows-gui-operator[batch]", as docs/install.md shows.'
        )


class ProgressBar:
    def __init__(self, progress: "Progress", total: int) -> None:
        self._progress = progress
        self._bar = progress.add_task("", total=total)

    def show(self, task: "Task", result: "TaskResult") -> None:
        line = f"{task.label}: {result['status']}. {result['summary'][:_LONGEST_SUMMARY]}"
        console.err.print(console.printable(" ".join(line.split())))
        self._progress.update(self._bar, advance=1, refresh=True)

    def hidden_during(self, question: Callable[[T], R]) -> Callable[[T], R]:
        """The bar would be drawn over a prompt."""

        def ask(asked: T) -> R:
            self._progress.stop()
            try:
                return question(asked)
            finally:
                self._progress.start()

        return ask


@contextmanager
def progress_bar(total: int, *, ticking: bool = True) -> Iterator[ProgressBar]:
    """Without `ticking`, it moves only between tasks, so a terminal on the desktop that is worked stays still."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn())
    # The time left is estimated from the tasks of the last hour. Rich's half minute may hold only one.
    with Progress(
        *columns,
        console=console.err,
        transient=True,
        auto_refresh=ticking,
        refresh_per_second=1,
        speed_estimate_period=3600,
    ) as progress:
        yield ProgressBar(progress, total)


def warn(text: str) -> None:
    console.err.print(console.printable(text), style="yellow")


def exit_code(statuses: Iterable[str]) -> int:
    """The highest that `run` would give for any of them. A status that no run has counts as failed."""
    codes = {str(status): code for status, code in EXIT_CODES.items()}
    return max((codes.get(status, codes["failed"]) for status in statuses), default=0)
