"""`gui-operator replay --rows`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from gui_operator.batch.folder import BatchFolder, open_batch_folder
from gui_operator.batch.one_desktop import OneDesktop
from gui_operator.batch.results import TaskResult
from gui_operator.batch.results_workbook import WORKBOOK
from gui_operator.batch.running import Batch
from gui_operator.batch.sheet_job import MOST_FAILURES, SETTLING, SheetJob, read_sheet_for
from gui_operator.batch.tasks import Task
from gui_operator.cli import console
from gui_operator.cli.batch_progress import ProgressBar, exit_code, progress_bar, require_dask, warn
from gui_operator.cli.exit_codes import EXIT_CODES
from gui_operator.cli.progress import stop_keys
from gui_operator.cli.terminal_questions import terminal_asker
from gui_operator.desktop.protocol import Desktop
from gui_operator.questions import Asker
from gui_operator.recipes.loading import RecipeFile
from gui_operator.settings.values import Settings

_ROWS_NAMED = 20


def replay_rows(
    recipe: RecipeFile,
    rows: Path,
    settings: Settings,
    *,
    fixed: Mapping[str, str] | None = None,
    start_row: int | None = None,
    encoding: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    desktop: Desktop | None = None,
    private: bool = False,
    as_json: bool = False,
) -> int:
    """Enter the rows that are due, print the account, and give the exit code.

    `fixed` has values for every row. `private` says that `desktop` is a sandbox's.
    """
    many = None
    if scheduler or (workers or 1) > 1:
        require_dask("Replaying on several desktops")
        many = Batch(settings, workers, scheduler)
    sheet = read_sheet_for(recipe, rows, fixed or {}, encoding)
    with open_batch_folder(settings.out or rows.with_name(f"{rows.stem}-results"), of_rows=True) as folder:
        job = SheetJob(recipe, sheet, fixed or {}, start_row, folder, settings.secret)
        if job.entered_earlier:
            warn(
                f"An earlier command dealt with {job.entered_earlier} of these rows, so they are not entered again. "
                f"For another job on the same sheet, choose another --out than {folder.path}."
            )
        try:
            if job.due:
                console.err.print(f"{len(job.due)} of {len(sheet.rows)} rows to enter.")
                if not many:
                    console.err.print(f"Press {stop_keys(private=private or settings.sandbox)} to stop at any time.")
                _run(job, folder, many or OneDesktop(settings, desktop))
        finally:
            statuses = _conclude(job, as_json=as_json)
    return EXIT_CODES["stopped"] if job.stopped else exit_code(statuses)


def _run(job: SheetJob, folder: BatchFolder, plan: Batch | OneDesktop) -> None:
    def on_result(task: Task, result: TaskResult) -> None:
        bar.show(task, result)
        job.note(task, result)

    for remark in job.remarks():
        warn(remark)
    job.save_progress()
    with progress_bar(len(job.due), ticking=isinstance(plan, Batch)) as bar:
        plan = replace(plan, ask=_asker(bar)) if isinstance(plan, OneDesktop) else plan
        plan.run(job.due, folder, on_result=on_result, warn=lru_cache(warn), goes_on=job.goes_on)


def _asker(bar: ProgressBar) -> Asker | None:
    asker = terminal_asker()
    if asker and asker.approve and asker.answer:
        return replace(asker, approve=bar.hidden_during(asker.approve), answer=bar.hidden_during(asker.answer))
    return asker


def _conclude(job: SheetJob, *, as_json: bool) -> dict[str, int]:
    summary, workbook = job.conclude()
    accounts, shown = job.accounts(), console.err if as_json else console.out
    counts = Counter(account.status for account in accounts)
    lines = ["Result: " + ", ".join(f"{count} {status}" for status, count in counts.items())]
    if job.gave_up:
        lines.append(f"{MOST_FAILURES} rows in a row failed, so the job stopped. Put that right, then run it again.")
    advice = {"blocked": "Nothing was saved. Correct the row or the cause, and run the same command."}
    for status, sentence in (
        advice | {"unknown": f"It may have been saved, so it is not entered again. {SETTLING}"}
    ).items():
        if numbers := [str(account.row.number) for account in accounts if account.status == status]:
            more = " and more" * (len(numbers) > _ROWS_NAMED)
            lines.append(f"{status.capitalize()}: row {', '.join(numbers[:_ROWS_NAMED])}{more}. {sentence}")
    if job.repaired:
        lines.append(f"A model repaired the recipe. Read it, and replay it with the same --out: {job.repaired}")
    if workbook.name != WORKBOOK:
        lines.append(f"{WORKBOOK} is open in another program, so it is out of date.")
    for line in [*lines, f"Summary: {summary.page}", f"Results: {workbook}"]:
        shown.print(console.printable(line))
    if as_json:
        console.print_json({"statuses": dict(counts), "out": str(workbook.parent), "results": str(workbook)})
    return summary.statuses
