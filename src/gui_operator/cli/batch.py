"""`gui-operator batch`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gui_operator.cli import console
from gui_operator.cli.batch_progress import SchedulerOption, WorkersOption, exit_code, progress_bar, require_dask, warn
from gui_operator.cli.encoding import EncodingOption
from gui_operator.cli.exit_codes import EXIT_CODES
from gui_operator.cli.options import RUN_GROUPS, JsonFlag, with_settings
from gui_operator.errors import UsageError
from gui_operator.settings.values import Settings

if TYPE_CHECKING:
    from gui_operator.batch.summary import Summary

_RETRIED = ("interrupted", *(status for status in EXIT_CODES if status != "done"))


@with_settings(*(group for group in RUN_GROUPS if group != "Run"), "sandbox")
def batch(
    settings: Settings,
    file: Annotated[Path, typer.Argument(metavar="TASKS", help="CSV, .xlsx or JSON Lines: task, id, expect_*.")],
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The batch's folder. Default: NAME-results, beside TASKS.")
    ] = None,
    retry: Annotated[
        list[str] | None,
        typer.Option(metavar="STATUS", help=f"Run again, from the start, what ended as: {', '.join(_RETRIED)}."),
    ] = None,
    encoding: EncodingOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Run a file of tasks on many desktops. The same command again skips what has finished."""
    require_dask("batch")
    if unknown := set(retry or ()) - set(_RETRIED):
        raise UsageError(f"--retry takes one of {', '.join(_RETRIED)}, not {unknown.pop()!r}.")
    from gui_operator.batch.folder import open_batch_folder
    from gui_operator.batch.running import Batch
    from gui_operator.batch.summary import write_summary
    from gui_operator.batch.tasks import read_tasks

    plan, tasks = Batch(settings, workers, scheduler), read_tasks(file, warn, encoding)
    with open_batch_folder(out or settings.out or file.with_name(f"{file.stem}-results")) as batch_folder:
        due = batch_folder.due(tasks, retry or ())
        try:
            if due:
                console.err.print(f"{len(due)} to run, {len(tasks) - len(due)} skipped as ended earlier.")
                with progress_bar(len(due)) as bar:
                    plan.run(due, batch_folder, on_result=bar.show, warn=warn)
        finally:
            summary = write_summary(batch_folder, tasks)
            _conclude(summary, as_json=as_json)
    raise typer.Exit(exit_code(summary.statuses))


def _conclude(summary: "Summary", *, as_json: bool) -> None:
    shown = console.err if as_json else console.out
    shown.print("Result: " + ", ".join(f"{count} {status}" for status, count in summary.statuses.items()))
    if "interrupted" in summary.statuses:
        shown.print("An interrupted task may be partly done. Check it, then add --retry interrupted to run it again.")
    shown.print(console.printable(f"Summary: {summary.page}"))
    if as_json:
        console.print_json({"statuses": summary.statuses, "out": str(summary.page.parent)})
