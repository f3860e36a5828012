"""A sheet's rows in this process, with no scheduler. The desktop, the panel and OCR stay open from row to row."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial

from gui_operator.batch.desktops import KeptDesktop, turn_on
from gui_operator.batch.folder import BatchFolder
from gui_operator.batch.results import TaskResult
from gui_operator.batch.row_run import RowRun, with_repairs
from gui_operator.batch.tasks import Task
from gui_operator.desktop.opening import open_desktop
from gui_operator.desktop.protocol import Desktop
from gui_operator.entries import Entry, Note
from gui_operator.panel.shielding import ShieldedDesktop
from gui_operator.runtime.session.panel_start import with_panel
from gui_operator.runtime.session.person import Ask
from gui_operator.secrets.masking import Secrets
from gui_operator.settings.values import Settings


@dataclass(frozen=True)
class OneDesktop:
    """Runs rows as `Batch` does. Without a `desktop`, it takes the user's, or a new sandbox for each row."""

    settings: Settings
    desktop: Desktop | None = None
    ask: Ask | None = None

    def run(
        self,
        tasks: Sequence[Task],
        batch_folder: BatchFolder,
        *,
        on_result: Callable[[Task, TaskResult], None],
        warn: Callable[[str], None],
        goes_on: Callable[[], bool],
    ) -> None:
        with_repairs(self.settings, try_judge=True)
        Secrets.load(self.settings.secret)
        each_run, on_entry = self.settings.model_copy(update={"panel": False}), partial(_pass_on_warning, warn)
        with ExitStack() as job:
            job.callback(batch_folder.end_open_starts, "The batch was stopped while this row ran.")
            kept = None if self.settings.sandbox else self._open(job, warn)
            for position, task in enumerate(tasks, 1):
                assert task.row
                with ExitStack() as stack:
                    desktop = kept or self._open(stack, warn)
                    stack.enter_context(turn_on(desktop))
                    announce = partial(_announce, desktop, task.row.number, position, len(tasks))
                    folder = batch_folder.start(task, here=True)
                    result = RowRun(task.row, each_run, desktop, on_entry, self.ask, announce).enter(folder)
                    batch_folder.end(task.id, folder, result)
                on_result(task, result)
                if not goes_on():
                    return

    def _open(self, stack: ExitStack, warn: Callable[[str], None]) -> Desktop:
        opened = self.desktop or stack.enter_context(open_desktop(sandbox=self.settings.sandbox))
        kept = stack.enter_context(closing(KeptDesktop(opened)))
        desktop, no_panel = stack.enter_context(with_panel(self.settings, "replay", self.ask, kept))
        if no_panel:
            warn(no_panel)
        return desktop


def _announce(desktop: Desktop, number: int, position: int, total: int) -> None:
    if isinstance(desktop, ShieldedDesktop):
        desktop.panel.begin_row(number, position, total)


def _pass_on_warning(warn: Callable[[str], None], entry: Entry) -> None:
    if isinstance(entry, Note) and entry.kind == "warning":
        warn(entry.text)
