"""The tasks of a file. The whole file is checked first, so a fault in its last row stops the batch before it acts."""

import difflib
import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from gui_operator.agent.tasks import checked_task
from gui_operator.batch.rows import COLUMNS, read_rows
from gui_operator.errors import UsageError
from gui_operator.sheets import Row

_MAX_ID_CHARACTERS = 200
_LOOKS_MISSPELLED = 0.8


@dataclass(frozen=True, slots=True)
class RowInput:
    """What replays a recipe for one row of a sheet."""

    number: int
    values: dict[str, str]
    recipe_text: str
    recipe_name: str
    job: str
    """The same for all rows that share a batch's folder."""
    command: str
    """The same for all rows that one command enters."""


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    text: str
    checks: dict[str, str]
    """Its `expect_*` settings."""
    place: str
    row: RowInput | None = None
    """For a row of a sheet, which a recipe enters. `text` then only describes it."""

    @property
    def label(self) -> str:
        return f"Row {self.row.number}" if self.row else self.id

    @property
    def digest(self) -> str:
        """Tells a task that was edited from the one that ran under its id."""
        return hashlib.sha256(json.dumps([self.text, self.checks], sort_keys=True).encode()).hexdigest()[:16]


def read_tasks(path: Path, warn: Callable[[str], None], encoding: str | None = None) -> list[Task]:
    """A task without an id gets its number in the file."""
    tasks: dict[str, Task] = {}
    ignored: set[str] = set()
    for number, row in enumerate(read_rows(path, encoding), 1):
        task = _task(row, number)
        if twin := tasks.get(task.id):
            raise UsageError(f"{task.place} has the id {task.id!r}, and so has {twin.place}. Give each its own id.")
        tasks[task.id] = task
        ignored.update(name for name, _ in row.cells if name not in COLUMNS)
    if not tasks:
        raise UsageError(f"{path} holds no tasks. Add one on each row.")
    if ignored:
        warn(f"These columns of {path} are ignored: {', '.join(sorted(ignored))[:400]}.")
    return list(tasks.values())


def _task(row: Row, number: int) -> Task:
    values = {name: text for name, text in _values(row).items() if text}
    if "task" not in values:
        raise UsageError(f'{row.place} has no "task". Fill it in, or remove the row.')
    task_id, text = values.pop("id", str(number)), values.pop("task")
    if len(task_id) > _MAX_ID_CHARACTERS:
        raise UsageError(f"{row.place} has an id of more than {_MAX_ID_CHARACTERS} characters. Shorten it.")
    try:
        return Task(task_id, checked_task(text), values, row.place)
    except UsageError as error:
        raise UsageError(f"{row.place}: {error}") from None


def _values(row: Row) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, value in row.cells:
        if name in values:
            raise UsageError(f'{row.place} has "{name}" twice. Keep one.')
        if name in COLUMNS:
            values[name] = value.strip()
        elif (meant := _meant_by(name)) and (meant.startswith("expect") or meant not in dict(row.cells)):
            raise UsageError(f'{row.place}: the column "{name[:80]}" is unknown. Is it "{meant}"? If not, rename it.')
    return values


@lru_cache(maxsize=256)
def _meant_by(name: str) -> str | None:
    """A misspelled check must not be dropped in silence: the task would pass without it."""
    cutoff = 0 if name.startswith("expect") else _LOOKS_MISSPELLED
    return next(iter(difflib.get_close_matches(name, COLUMNS, 1, cutoff)), None)
