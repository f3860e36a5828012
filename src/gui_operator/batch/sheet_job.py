"""A sheet's rows as a batch: which are due, when to give up, and the account of every row."""

import secrets
import time
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import product
from pathlib import Path

from gui_operator.batch.folder import KNOWN_ROWS, RUNS, BatchFolder, run_name
from gui_operator.batch.known_rows import KnownRow, KnownRows
from gui_operator.batch.results import TaskResult, row_result, was_stopped
from gui_operator.batch.results_workbook import WORKBOOK, RowAccount, write_workbook
from gui_operator.batch.sheet import Sheet, SheetRow
from gui_operator.batch.summary import NOT_RUN, Summary, report_of, write_summary
from gui_operator.batch.tasks import RowInput, Task
from gui_operator.errors import UsageError
from gui_operator.evidence.folder import holds_run
from gui_operator.recipes.loading import RecipeFile

MOST_FAILURES = 3
SKIPPED, PENDING = "skipped", "pending"
SETTLING = (
    "Look for it in the application. If it is there, nothing is left to do. "
    "If not, add a copy of the row at the end of the sheet, and run the same command."
)
_STILL_RUNNING = "The job had not ended when this was written. If it was killed, run the same command."
_NO_COMMIT = (
    "No step of the recipe has `commit: true`, so `done` means only that it reached its end. Mark the step that saves."
)
_FAULTS_SHOWN = 10
_WORK_PER_SAVE = 30  # The workbook is saved whole, so a long one is saved less often: at most 1/30 of the time.


def read_sheet_for(recipe: RecipeFile, path: Path, fixed: Mapping[str, str], encoding: str | None) -> Sheet:
    """Each parameter that `fixed` doesn't give needs a column."""
    if path.name.startswith(Path(WORKBOOK).stem) and path.with_name(KNOWN_ROWS).exists():
        raise UsageError(f"{path} is the account of a job. Correct the rows in the sheet itself, and give that.")
    if not (used := [name for name in recipe.defaults if name not in fixed]):
        raise UsageError(
            f"{recipe.name} has no parameter that a column could fill, so every row would enter the same. "
            f"Record it with --rows {path}."
        )
    return Sheet.read(path, used, encoding)


class SheetJob:
    """Raises `UsageError` if any row that is due can't be entered. Nothing has been stored or sent by then."""

    def __init__(
        self,
        recipe: RecipeFile,
        sheet: Sheet,
        fixed: Mapping[str, str],
        start_row: int | None,
        folder: BatchFolder,
        secret_names: Collection[str],
    ) -> None:
        self._sheet, self._folder = sheet, folder
        self._results = _with_later_progress(folder)
        self._command = secrets.token_hex(8)
        self._failures = 0
        self._next_save = 0.0
        self.stopped = False
        """By the person."""
        if start_row and start_row > (last := sheet.rows[-1].number) + 1:
            raise UsageError(f"--start-row {start_row} is past the end of {sheet.path}, whose last row is {last}.")
        entered = {name for name, result in self._results.items() if result["status"] != "blocked"}
        known = KnownRows.load(folder.path).updated(sheet, start_row, entered)
        self._rows: list[tuple[SheetRow, KnownRow]] = list(zip(sheet.rows, known.rows, strict=False))
        self._tasks = {
            each.id: self._task(each.id, row, recipe, fixed)
            for row, each in self._rows
            if not each.left_out or each.id in self._results
        }
        self.due = [self._tasks[each.id] for _, each in self._rows if not each.left_out and each.id not in entered]
        self.entered_earlier = sum(each.id in entered for _, each in self._rows)
        self._waiting = {task.id for task in self.due}
        self._recipe = recipe
        self._check(fixed, secret_names)
        known.save(folder.path)

    @property
    def gave_up(self) -> bool:
        return self._failures >= MOST_FAILURES and bool(self._waiting)

    @property
    def repaired(self) -> Path | None:
        """The latest recipe that a model's repair gave."""
        repairs = (each for each in reversed(self._results.values()) if each.get("repaired"))
        return next((self._folder.path / RUNS / run_name(each) / Path(each["repaired"]).name for each in repairs), None)

    def remarks(self) -> list[str]:
        """What may be a mistake, and may be meant. For a job with rows that are due."""
        remarks = []
        if unused := [name for name in self._sheet.headings if name not in self._sheet.used]:
            remarks.append(f"The recipe does not enter these columns: {', '.join(unused)[:400]}.")
        if totals := self._sheet.totals:
            remarks.append(f"These rows are totals, and are not entered: {', '.join(map(str, totals))[:400]}.")
        counts = Counter(tuple(row.cells.values()) for row in self._sheet.rows)
        due = (row for row, each in self._rows if each.id in self._waiting)
        if twins := [str(row.number) for row in due if counts[tuple(row.cells.values())] > 1]:
            remarks.append(f"These rows are the same as another, and each is entered: {', '.join(twins)[:400]}.")
        if (first := self.due[0].row) and not any(step.commit for step in self._recipe.filled(first.values).steps):
            remarks.append(_NO_COMMIT)
        return remarks

    def goes_on(self) -> bool:
        return not (self.stopped or self.gave_up)

    def note(self, task: Task, result: TaskResult) -> None:
        """A row that fails again, after input, doesn't count: three uncorrected rows would stop every later run."""
        again = task.id in self._results and result["status"] == "blocked" and result.get("sent")
        if not self.gave_up:
            self._failures = 0 if result["status"] == "done" else self._failures + (not again)
        self.stopped |= was_stopped(result)
        self._results[task.id] = result
        self._waiting.discard(task.id)
        self.save_progress()

    def save_progress(self) -> None:
        if (began := time.monotonic()) >= self._next_save:
            write_workbook(self._folder.path, self.accounts(running=True), last=False)
            self._next_save = began + (time.monotonic() - began) * _WORK_PER_SAVE

    def conclude(self) -> tuple[Summary, Path]:
        """Write the summary and the workbook, and give where that is."""
        self._results = self._folder.results()
        workbook = write_workbook(self._folder.path, self.accounts(running=False), last=True)
        return write_summary(self._folder, list(self._tasks.values())), workbook

    def accounts(self, *, running: bool = False) -> list[RowAccount]:
        return [self._account(row, known, running=running) for row, known in self._rows]

    def _account(self, row: SheetRow, known: KnownRow, *, running: bool) -> RowAccount:
        if running and known.id in self._waiting:
            return RowAccount(row, PENDING, _STILL_RUNNING)
        if (result := self._results.get(known.id)) is None:
            if known.left_out:
                return RowAccount(row, SKIPPED, "It was left out by --start-row.")
            return RowAccount(row, NOT_RUN, "The job ended before this row.")
        reason = f"{result['summary']} {SETTLING}" if result["status"] == "unknown" else result["summary"]
        return RowAccount(row, result["status"], reason, result.get("values", {}), report_of(self._folder.path, result))

    def _task(self, name: str, row: SheetRow, recipe: RecipeFile, fixed: Mapping[str, str]) -> Task:
        values = self._sheet.values(row)
        job = str(self._folder.path)
        entering = RowInput(row.number, values | dict(fixed), recipe.text, recipe.name, job, self._command)
        return Task(name, " | ".join(values.values()), {}, row.place, entering)

    def _check(self, fixed: Mapping[str, str], secret_names: Collection[str]) -> None:
        faults: dict[str, list[int]] = {}
        for row in filter(None, (task.row for task in self.due)):
            try:
                cells = {name: text for name, text in row.values.items() if name not in fixed}
                _refuse_secrets(cells, {*secret_names, *self._recipe.filled(row.values).secrets})
            except UsageError as error:
                faults.setdefault(str(error), []).append(row.number)
            if len(faults) == _FAULTS_SHOWN:
                break
        if faults:
            lines = [f"Row {', '.join(map(str, rows[:_FAULTS_SHOWN]))}: {cause}" for cause, rows in faults.items()]
            raise UsageError(
                "\n".join([f"Nothing was entered, since {self._sheet.path} has rows that don't fit.", *lines])
            )


def _refuse_secrets(cells: Mapping[str, str], secret_names: Collection[str]) -> None:
    """Whoever wrote a cell must not be able to have a password saved where they can read it."""
    for (column, text), name in product(cells.items(), secret_names):
        if (placeholder := f"{{{{{name}}}}}") in text:
            raise UsageError(f'"{column}" holds {placeholder}, which would enter that secret. Take it out of the cell.')


def _with_later_progress(folder: BatchFolder) -> dict[str, TaskResult]:
    """The results. A blocked row's run may have been resumed since, and have saved it."""
    for name, result in folder.results().items():
        run = folder.path / RUNS / run_name(result)
        if result["status"] == "blocked" and holds_run(run) and (now := row_result(run))["status"] != "blocked":
            folder.end(name, run, now)
    return folder.results()
